//! `steeplechase._core`. The package's Python adds the engine's and PGN's classes, and
//! `_core.pyi` describes what is here.

mod board;
mod moves;
mod pgn;
mod search;
mod svg;
mod values;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use steeplechase::bindings;
use steeplechase::notation::variants::Variants;

fn bad(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The built-in games, or those of a file that can be played. Names join with `+`.
#[pyfunction]
#[pyo3(signature = (variants=None))]
fn games(variants: Option<PathBuf>) -> PyResult<Vec<String>> {
    let variants = variants.as_deref().map(Variants::open).transpose().map_err(bad)?;
    Ok(bindings::names(variants.as_ref()))
}

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| bindings::main(arguments));
    // Rust does this for a program of its own, but Python knows nothing of the buffer.
    let _ = io::stdout().flush();
    u8::from(status != ExitCode::SUCCESS)
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::board::Board;
    #[pymodule_export]
    use super::moves::{AmbiguousMoveError, IllegalMoveError, InvalidMoveError, LegalMoves, Move};
    #[pymodule_export]
    use super::pgn::{Reader, Tree};
    #[pymodule_export]
    use super::search::Searcher;
    #[pymodule_export]
    use super::values::{Outcome, Piece, Pocket, Termination};
    #[pymodule_export]
    use super::{games, main};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
