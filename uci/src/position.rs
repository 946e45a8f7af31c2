//! The `position` command.

use std::fmt::{self, Write};

use crate::ParseError;
use crate::words::Words;
use crate::writer::OneLine;

/// The arguments of `position`. Neither the FEN nor the moves are checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The fields of the FEN, joined by single spaces, or `None` for `startpos`.
    pub fen: Option<String>,
    /// The moves played from there.
    pub moves: Vec<String>,
}

impl Position {
    pub(crate) fn parse(words: &mut Words) -> Result<Self, ParseError> {
        let expected = |what, found| Err(ParseError::expected("position", what, found));
        let fen = if words.accept("startpos") {
            None
        } else if words.accept("fen") {
            let fields = words.until(|word| word.eq_ignore_ascii_case("moves"));
            if fields.is_empty() {
                return expected("a FEN", words.peek());
            }
            Some(fields.join(" "))
        } else {
            return expected("'startpos' or 'fen'", words.peek());
        };
        if words.peek().is_some() && !words.accept("moves") {
            return expected("'moves'", words.peek());
        }
        Ok(Self { fen, moves: words.map(str::to_owned).collect() })
    }
}

/// Writes the whole command.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = OneLine(f);
        match &self.fen {
            Some(fen) => write!(line, "position fen {fen}")?,
            None => line.write_str("position startpos")?,
        }
        line.list("moves", &self.moves)
    }
}
