//! `steeplechase` with no subcommand: UCI or CECP.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::games::rules_in;
use crate::engine::{self, Start};
use crate::notation::variants::Variants;

const WAITING: &str = concat!(
    "Steeplechase ",
    env!("CARGO_PKG_VERSION"),
    " is a chess engine, and is waiting for UCI commands. Type quit to leave."
);
const BOARD: &str = if cfg!(feature = "server") {
    "To open the board in your browser, run it in a terminal as: steeplechase play"
} else {
    "This build has no board: load it in a chess GUI."
};

#[derive(clap::Args, Default, PartialEq)]
#[group(skip)]
pub(super) struct Args {
    /// Start the engine in this game, and list its name for a GUI
    #[arg(long, value_name = "GAME")]
    variant: Option<String>,
    /// Start the engine with the games of this file, in the format of Fairy-Stockfish's variants.ini
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
}

impl Args {
    fn start(self) -> anyhow::Result<Start> {
        let variants = self.variants.as_deref().map(Variants::open).transpose()?;
        let rules = self.variant.map(|name| rules_in(variants.as_ref(), &name)).transpose()?;
        let path = self.variants.unwrap_or_default().display().to_string();
        Ok(Start { rules: rules.unwrap_or_default(), variants: variants.unwrap_or_default(), path })
    }
}

/// Obeys the commands in `arguments`, or standard input if there are none.
pub(super) fn run(args: Args, arguments: &[String]) -> anyhow::Result<()> {
    let start = args.start()?;
    let Some(first) = arguments.first() else {
        // A person has started it, perhaps by a double click. A GUI would give it pipes.
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            writeln!(io::stdout(), "{WAITING}\n{BOARD}")?;
        }
        return Ok(engine::serve(start, engine::standard_input())?);
    };
    ensure!(first != "params", "params needs a build with the cargo feature `tune`");
    let commands = engine::commands_in(arguments).with_context(|| {
        format!("{first:?} is neither a subcommand nor a UCI command: see --help")
    })?;
    Ok(engine::serve(start, commands.into_iter())?)
}
