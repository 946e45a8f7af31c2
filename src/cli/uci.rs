//! `steeplechase` with no subcommand: UCI.

use anyhow::Context;

use crate::engine;

/// Obeys the commands in `arguments`, or standard input if there are none.
pub(super) fn run(arguments: &[String]) -> anyhow::Result<()> {
    let Some(first) = arguments.first() else {
        return Ok(engine::serve(engine::standard_input())?);
    };
    let commands = engine::commands_in(arguments).with_context(|| {
        format!("{first:?} is neither a subcommand nor a UCI command: see --help")
    })?;
    Ok(engine::serve(commands.into_iter())?)
}
