//! Why a line could not be read.

use crate::writer::excerpt;

/// Why a line is not a [`Command`](crate::Command) or a [`Message`](crate::Message).
///
/// Its text is one short line, however long the input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// The line is blank. The protocol says to ignore it.
    #[error("the line is empty")]
    Empty,
    /// The line, whose start is given, holds no known command.
    #[error("unknown command '{0}'")]
    Unknown(String),
    /// A known command has a word wrong or missing.
    ///
    /// An engine still owes a `bestmove` for a malformed `go`, and should not keep its old
    /// position after a malformed `position`.
    #[error("{command}: expected {expected}, found {}", describe(.found.as_deref()))]
    #[non_exhaustive]
    Malformed {
        /// The command's keyword in lower case, such as `go`.
        command: &'static str,
        /// What should have come next.
        expected: String,
        /// What came instead, or `None` if the line ended.
        found: Option<String>,
    },
}

impl ParseError {
    pub(crate) fn expected(command: &'static str, expected: &str, found: Option<&str>) -> Self {
        Self::Malformed { command, expected: expected.to_owned(), found: found.map(excerpt) }
    }

    /// The error for a line in which no command was found.
    pub(crate) fn unknown(line: &str) -> Self {
        if line.is_empty() { Self::Empty } else { Self::Unknown(excerpt(line)) }
    }
}

fn describe(found: Option<&str>) -> String {
    found.map_or_else(|| "the end of the line".to_owned(), |word| format!("'{word}'"))
}
