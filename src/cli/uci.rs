//! `steeplechase` with no subcommand: UCI.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, ensure};

use crate::engine;

const WAITING: &str = concat!(
    "Steeplechase ",
    env!("CARGO_PKG_VERSION"),
    " is a chess engine, and is waiting for UCI commands. Type quit to leave."
);
const BOARD: &str = if cfg!(feature = "tools") {
    "To open the board in your browser, run it in a terminal as: steeplechase play"
} else {
    "This build has no board: load it in a chess GUI."
};

/// Obeys the commands in `arguments`, or standard input if there are none.
pub(super) fn run(arguments: &[String]) -> anyhow::Result<()> {
    let Some(first) = arguments.first() else {
        // A person has started it, perhaps by a double click. A GUI would give it pipes.
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            writeln!(io::stdout(), "{WAITING}\n{BOARD}")?;
        }
        return Ok(engine::serve(engine::standard_input())?);
    };
    ensure!(first != "params", "params needs a build with the cargo feature `tune`");
    let commands = engine::commands_in(arguments).with_context(|| {
        format!("{first:?} is neither a subcommand nor a UCI command: see --help")
    })?;
    Ok(engine::serve(commands.into_iter())?)
}
