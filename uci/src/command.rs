//! What a GUI says to an engine.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::words::Words;
use crate::writer::OneLine;
use crate::{GenFens, Go, ParseError, Position};

/// A line from the GUI to the engine. Unknown words before the command are skipped.
///
/// ```
/// use steeplechase_uci::Command;
///
/// let command: Command = "SetOption Name multipv Value 2".parse()?;
/// assert_eq!(command, Command::SetOption { name: "multipv".into(), value: Some("2".into()) });
/// assert_eq!(command.to_string(), "setoption name multipv value 2");
/// # Ok::<(), steeplechase_uci::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// `uci`: give your name and options, then `uciok`.
    Uci,
    /// `debug on` or `debug off`.
    Debug(bool),
    /// `isready`: answer `readyok`.
    IsReady,
    /// `setoption`. [`OptionDecl::check`](crate::OptionDecl::check) makes sense of the value.
    SetOption {
        /// The option's name, with single spaces between its words.
        name: String,
        /// All that follows `value`. A button has none.
        value: Option<String>,
    },
    /// `register`, with the rest of its line: `later`, or a name and a code.
    Register(String),
    /// `ucinewgame`: the next position is from another game.
    NewGame,
    /// `position`: set up the board.
    Position(Position),
    /// `go`: start a search.
    Go(Go),
    /// `stop`: end the search and give its move.
    Stop,
    /// `ponderhit`: the opponent played the expected move.
    PonderHit,
    /// `quit`: exit.
    Quit,
    /// The extension `d`: draw the board.
    Diagram,
    /// The extension `eval`: show the static evaluation.
    Eval,
    /// The extension `bench`, with the words that follow it.
    Bench(Vec<String>),
    /// The extension `genfens`: make openings.
    GenFens(GenFens),
    /// The extension `flip`: exchange the colours.
    Flip,
}

impl FromStr for Command {
    type Err = ParseError;

    fn from_str(line: &str) -> Result<Self, ParseError> {
        let mut words = Words::new(line);
        while let Some(keyword) = words.keyword() {
            return Ok(match keyword.as_str() {
                "uci" => Self::Uci,
                "debug" => parse_debug(&mut words)?,
                "isready" => Self::IsReady,
                "setoption" => parse_set_option(&mut words)?,
                "register" => Self::Register(words.rest().to_owned()),
                "ucinewgame" => Self::NewGame,
                "position" => Self::Position(Position::parse(&mut words)?),
                "go" => Self::Go(Go::parse(&mut words)?),
                "stop" => Self::Stop,
                "ponderhit" => Self::PonderHit,
                "quit" => Self::Quit,
                "d" => Self::Diagram,
                "flip" => Self::Flip,
                "eval" => Self::Eval,
                "bench" => Self::Bench(words.map(str::to_owned).collect()),
                "genfens" => Self::GenFens(GenFens::parse(&mut words)?),
                _ => continue,
            });
        }
        Err(ParseError::unknown(Words::new(line).rest()))
    }
}

fn parse_debug(words: &mut Words) -> Result<Command, ParseError> {
    match words.clone().keyword().as_deref() {
        Some("on") => Ok(Command::Debug(true)),
        Some("off") => Ok(Command::Debug(false)),
        _ => Err(ParseError::expected("debug", "'on' or 'off'", words.peek())),
    }
}

fn parse_set_option(words: &mut Words) -> Result<Command, ParseError> {
    if !words.accept("name") {
        return Err(ParseError::expected("setoption", "'name'", words.peek()));
    }
    // A name may hold the word, as in `Pawn Value value 90`, so the proper spelling wins.
    let exact = words.clone().any(|word| word == "value");
    let name = words.until(|word| word == "value" || !exact && word.eq_ignore_ascii_case("value"));
    if name.is_empty() {
        return Err(ParseError::expected("setoption", "an option's name", words.peek()));
    }
    let value = words.next().map(|_| words.rest().to_owned());
    Ok(Command::SetOption { name: name.join(" "), value })
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = OneLine(f);
        match self {
            Self::Uci => line.write_str("uci"),
            Self::Debug(on) => line.write_str(if *on { "debug on" } else { "debug off" }),
            Self::IsReady => line.write_str("isready"),
            Self::SetOption { name, value } => {
                write!(line, "setoption name {name}")?;
                line.field("value", value.as_ref())
            }
            Self::Register(details) => write!(line, "register {details}"),
            Self::NewGame => line.write_str("ucinewgame"),
            Self::Position(position) => position.fmt(line.0),
            Self::Go(go) => go.fmt(line.0),
            Self::Stop => line.write_str("stop"),
            Self::PonderHit => line.write_str("ponderhit"),
            Self::Quit => line.write_str("quit"),
            Self::Diagram => line.write_str("d"),
            Self::Flip => line.write_str("flip"),
            Self::Eval => line.write_str("eval"),
            Self::Bench(arguments) => {
                line.write_str("bench")?;
                line.words(arguments)
            }
            Self::GenFens(request) => request.fmt(line.0),
        }
    }
}

#[cfg(test)]
mod tests;
