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

pub(crate) mod book;
pub mod coordinate;
pub(crate) mod decode;
pub(crate) mod diagram;
pub mod epd;
mod error;
pub mod fen;
pub mod pgn;
pub mod san;
pub(crate) mod text;
pub mod variants;

pub use error::ReadError;
#[cfg(feature = "api")]
pub(crate) use error::notes;
pub(crate) use error::{Place, Warnings};
pub(crate) use uci::excerpt;

use crate::board::Position;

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

impl MoveError {
    /// This error, with the move's number and side, and the game.
    fn at(&self, position: &Position) -> String {
        let (side, number, rules) = (position.turn(), position.fullmoves(), position.rules());
        format!("{side}'s move {number} in {rules}: {self}")
    }
}

/// Whether `letter` is a hyphen, or what a word processor makes of one.
fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Reads a string whose opening quote is gone, up to the first quote that `ends` accepts by what
/// follows it. Gives the string and that remainder.
fn unquote(text: &str, ends: impl Fn(&str) -> bool) -> Option<(String, &str)> {
    let read = |with_escapes: bool| {
        let (mut value, mut letters) = (String::new(), text.chars());
        loop {
            match letters.next()? {
                '\\' if with_escapes && letters.as_str().starts_with(['\\', '"']) => {
                    value.extend(letters.next());
                }
                '"' if ends(letters.as_str()) => return Some((value, letters.as_str())),
                letter => value.push(letter),
            }
        }
    };
    // Some programs escape nothing, which shows when a string ends in a backslash.
    read(true).or_else(|| read(false))
}
