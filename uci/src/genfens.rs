//! OpenBench's `genfens` command.

use std::fmt::{self, Write};

use crate::ParseError;
use crate::words::Words;
use crate::writer::OneLine;

/// The arguments of `genfens N seed S book X`, by which OpenBench asks for openings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GenFens {
    /// How many openings to make.
    pub count: u64,
    /// The random seed; 0 if none is given.
    pub seed: u64,
    /// The EPD file to start from. It is `None` for `book None`, or if none is given.
    pub book: Option<String>,
    /// The words that follow, whose meaning is up to the engine.
    pub extra: Vec<String>,
}

impl GenFens {
    pub(crate) fn parse(words: &mut Words) -> Result<Self, ParseError> {
        let mut request =
            Self { count: words.number("genfens", "a number of openings")?, ..Self::default() };
        loop {
            if words.accept("seed") {
                request.seed = words.number("genfens", "a whole number after 'seed'")?;
            } else if words.accept("book") {
                let missing = || ParseError::expected("genfens", "a file or 'None'", None);
                let book = words.next().ok_or_else(missing)?;
                request.book = (!book.eq_ignore_ascii_case("none")).then(|| book.to_owned());
            } else if let Some(word) = words.next() {
                request.extra.push(word.to_owned());
            } else {
                return Ok(request);
            }
        }
    }
}

/// Writes the whole command.
impl fmt::Display for GenFens {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = OneLine(f);
        let book = self.book.as_deref().unwrap_or("None");
        write!(line, "genfens {} seed {} book {book}", self.count, self.seed)?;
        line.words(&self.extra)
    }
}
