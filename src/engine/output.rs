//! Lines for the GUI, from any thread.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use uci::Message;

use super::xboard;

/// Prints a line in one write, so that the GUI never wakes for part of one.
pub(super) fn say(line: impl Display) -> io::Result<()> {
    io::stdout().write_all(format!("{line}\n").as_bytes())
}

pub(super) fn note(text: impl Display) -> io::Result<()> {
    say(Message::info_string(xboard::defuse(text.to_string())))
}

/// Reports an error that the engine outlives.
pub(super) fn complain(error: impl Display) -> io::Result<()> {
    note(format_args!("error: {error:#}"))
}

pub(super) fn nodes_per_second(nodes: u64, elapsed: Duration) -> u64 {
    (u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)) as u64
}
