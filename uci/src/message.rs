//! What an engine says to a GUI.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::words::{Words, is_one_of};
use crate::writer::OneLine;
use crate::{Info, OptionDecl, ParseError};

/// The ways in which engines say that they have no move.
const NO_MOVE: &[&str] = &["(none)", "0000", "none", "null"];

/// A line from the engine to the GUI.
///
/// The keyword must come first, so that a banner or a trace which mentions `bestmove` is not taken
/// for a move. Such a line is [`ParseError::Unknown`], which a GUI should ignore.
///
/// ```
/// use steeplechase_uci::Message;
///
/// let message: Message = "bestmove 0000".parse()?;
/// assert_eq!(message, Message::BestMove { best: None, ponder: None });
/// assert_eq!(message.to_string(), "bestmove (none)");
/// # Ok::<(), steeplechase_uci::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Message {
    /// `id name`: the engine's name.
    IdName(String),
    /// `id author`: who wrote it.
    IdAuthor(String),
    /// `option`: a setting that the engine offers.
    Option(OptionDecl),
    /// `uciok`: the name and all options have been sent.
    UciOk,
    /// `readyok`: the answer to `isready`.
    ReadyOk,
    /// `info`: a report on the search, or free text.
    Info(Info),
    /// `bestmove`: the search is over.
    BestMove {
        /// The move, or `None` for `(none)` and `0000`.
        best: Option<String>,
        /// The reply that the engine expects.
        ponder: Option<String>,
    },
}

impl Message {
    /// The message `info string TEXT`.
    pub fn info_string(text: impl Into<String>) -> Self {
        Self::Info(Info { string: Some(text.into()), ..Info::default() })
    }
}

impl FromStr for Message {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        let mut words = Words::new(line);
        match words.keyword().as_deref() {
            Some("id") => parse_id(&mut words),
            Some("option") => OptionDecl::parse(&mut words).map(Self::Option),
            Some("uciok") => Ok(Self::UciOk),
            Some("readyok") => Ok(Self::ReadyOk),
            Some("info") => Ok(Self::Info(Info::parse(&mut words))),
            Some("bestmove") => parse_best_move(&mut words),
            _ => Err(ParseError::unknown(Words::new(line).rest())),
        }
    }
}

fn parse_id(words: &mut Words) -> Result<Message, ParseError> {
    if words.accept("name") {
        Ok(Message::IdName(words.rest().to_owned()))
    } else if words.accept("author") {
        Ok(Message::IdAuthor(words.rest().to_owned()))
    } else {
        Err(ParseError::expected("id", "'name' or 'author'", words.peek()))
    }
}

fn parse_best_move(words: &mut Words) -> Result<Message, ParseError> {
    let real_move = |word: &str| (!is_one_of(word, NO_MOVE)).then(|| word.to_owned());
    let best = words.next().ok_or_else(|| ParseError::expected("bestmove", "a move", None))?;
    let ponder = words.skip_while(|word| !word.eq_ignore_ascii_case("ponder")).nth(1);
    Ok(Message::BestMove { best: real_move(best), ponder: ponder.and_then(real_move) })
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = OneLine(f);
        match self {
            Self::IdName(name) => write!(line, "id name {name}"),
            Self::IdAuthor(author) => write!(line, "id author {author}"),
            Self::Option(option) => option.fmt(line.0),
            Self::UciOk => line.write_str("uciok"),
            Self::ReadyOk => line.write_str("readyok"),
            Self::Info(info) => info.fmt(line.0),
            Self::BestMove { best, ponder } => {
                write!(line, "bestmove {}", best.as_deref().unwrap_or("(none)"))?;
                line.field("ponder", ponder.as_ref())
            }
        }
    }
}

#[cfg(test)]
mod tests;
