//! Where lines come from, and what they mean.

use std::io::{self, BufReader};

use uci::{Command, Go, Line, LineReader, MAX_LINE_BYTES, ParseError};

/// The lines of standard input. One that cannot be read ends them.
pub(crate) fn standard_input() -> impl Iterator<Item = Line> + Send {
    LineReader::new(BufReader::new(io::stdin()))
        .map_while(|line| line.inspect_err(|error| log::warn!("cannot read input: {error}")).ok())
}

/// The commands in a program's arguments, or `None` if they do not start with one.
///
/// Each argument that starts with a command's keyword starts a command, so quotes are optional.
/// `quit` only ends the list, and lets a search before it finish.
pub(crate) fn commands_in(arguments: &[String]) -> Option<Vec<Line>> {
    let mut commands: Vec<String> = Vec::new();
    for argument in arguments {
        // An option's name may start with a keyword, as "Debug Log File" does.
        if let Some(last) = commands.last_mut().filter(|last| *last == "setoption name") {
            *last += &format!(" {argument}");
            continue;
        }
        match argument.split_whitespace().next().unwrap_or_default().parse() {
            Ok(Command::Quit) => break,
            Ok(_) | Err(ParseError::Malformed { .. }) => commands.push(argument.clone()),
            Err(_) => *commands.last_mut()? += &format!(" {argument}"),
        }
    }
    Some(commands.into_iter().map(Line::Text).collect())
}

/// What one line asks for.
pub(super) enum Request {
    Command(Command),
    /// Report this error.
    Refuse(String),
    /// Drop the position, which the GUI believes that it has replaced.
    ForgetPosition,
}

/// The meaning of `line`. A `position` or `go` has consequences even if it cannot be read.
pub(super) fn interpret(line: Line) -> Vec<Request> {
    let (error, attempt) = match line {
        Line::Text(text) => match text.parse() {
            Ok(command) => return vec![Request::Command(command)],
            Err(ParseError::Empty) => return Vec::new(),
            Err(error) => (error.to_string(), Err(error)),
        },
        Line::TooLong { start } => {
            (format!("the line '{start}' is over {} MiB long", MAX_LINE_BYTES >> 20), start.parse())
        }
    };
    let consequence = match attempt {
        Ok(Command::Position(_)) | Err(ParseError::Malformed { command: "position", .. }) => {
            Some(Request::ForgetPosition)
        }
        Ok(Command::Go(_)) | Err(ParseError::Malformed { command: "go", .. }) => {
            let mut at_once = Go::default();
            at_once.depth = Some(1);
            Some(Request::Command(Command::Go(at_once)))
        }
        _ => None,
    };
    [Request::Refuse(error)].into_iter().chain(consequence).collect()
}
