//! Why a file cannot be read, or what is amiss in it, and where.

use std::sync::Arc;
use std::{error, fmt};

use crate::board::Repair;

/// How many lines get a warning of their own, for each kind of warning.
const MAX_LISTED: usize = 10;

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

/// What the user should hear about the lines of a file, kept short however many there are.
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    listed: Vec<String>,
    skipped: usize,
    repaired: usize,
}

impl Warnings {
    /// For a line that is left out, whole or in part.
    pub(crate) fn skipped(&mut self, place: &Place, cause: &str) {
        self.skipped += 1;
        if self.skipped <= MAX_LISTED {
            self.listed.push(place.error(cause).to_string());
        }
    }

    pub(crate) fn repaired(&mut self, place: &Place, repairs: &[Repair]) {
        self.repaired += usize::from(!repairs.is_empty());
        if self.repaired <= MAX_LISTED {
            self.listed.extend(notes(repairs).map(|note| place.error(note).to_string()));
        }
    }

    pub(crate) fn has_skipped(&self) -> bool {
        self.skipped > 0
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        let rest = [(self.skipped, "were skipped or shortened"), (self.repaired, "lost a right")];
        let rest = rest.into_iter().filter(|&(count, _)| count > MAX_LISTED);
        let rest = rest.map(|(count, what)| format!("{} more lines {what}", count - MAX_LISTED));
        self.listed.iter().cloned().chain(rest).collect()
    }
}

/// The repairs in words. Both of a side's castling rights take one note.
pub(crate) fn notes(repairs: &[Repair]) -> impl Iterator<Item = String> {
    repairs.chunk_by(PartialEq::eq).map(|same| same[0].to_string())
}
