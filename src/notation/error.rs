//! Why a file cannot be read, and where.

use std::sync::Arc;
use std::{error, fmt};

/// Why EPD or PGN cannot be read. It is shown as the file, the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    place: Place,
    cause: String,
}

impl ReadError {
    /// The line at fault, from 1, unless it is the file as a whole.
    pub fn line(&self) -> Option<u64> {
        (self.place.line > 0).then_some(self.place.line)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.place.file, self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl error::Error for ReadError {}

/// A line of a file. Line 0 stands for the whole file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub(super) file: Option<Arc<str>>,
    pub(super) line: u64,
}

impl Place {
    /// Another line of the same file.
    pub(crate) fn at(&self, line: u64) -> Place {
        Place { file: self.file.clone(), line }
    }

    pub(crate) fn error(&self, cause: impl ToString) -> ReadError {
        ReadError { place: self.clone(), cause: cause.to_string() }
    }
}
