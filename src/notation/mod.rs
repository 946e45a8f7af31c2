//! Positions, moves and games as text.
//!
//! ```
//! use steeplechase::notation::{fen, san};
//!
//! let text = "8/8/3k4/2p5/2P5/8/8/4K3 w - - 4 30";
//! let position = fen::read("filesharing".parse()?, text)?;
//! let swap = san::read(&position, "c5/s+")?;
//! assert_eq!(fen::write(&position.play(swap)?), "8/8/3k4/2P5/2p5/8/8/4K3 b - - 0 30");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod coordinate;
pub(crate) mod diagram;
pub mod fen;
pub mod san;

/// Why text is not a move in a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not written as a move.
    #[error("{0:?} is not a move")]
    Syntax(String),
    /// No legal move fits the text.
    #[error("{0} is not legal here")]
    Illegal(String),
    /// Several legal moves fit the text.
    #[error("{0} could be more than one move: add the file or rank that it leaves")]
    Ambiguous(String),
}

/// Enough of some bad text to recognise it in an error, however long it is.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 80;
    match text.char_indices().nth(LENGTH) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}
