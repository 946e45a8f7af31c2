//! `steeplechase puzzles`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::review::{GameArgs, JobArgs};
use crate::review::{self, Games, PUZZLE_NODES};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The games to look through [default: it plays its own]
    #[arg(value_name = "FILE.pgn")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
    /// Keep only the puzzles whose solution a rule makes that chess lacks
    #[arg(long)]
    needs_rule: bool,
    /// The nodes of each search that checks a puzzle
    #[arg(long, value_name = "N", default_value_t = PUZZLE_NODES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, conflicts_with = "files")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1, conflicts_with = "files")]
    seed: u64,
    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let input = args.game.input(args.files)?;
    if let Some(rules) = input.variant.filter(|_| args.needs_rule) {
        ensure!(
            !rules.is_defined(),
            "--needs-rule compares the inventors' games with chess, and {rules} is another game: leave it out"
        );
    }
    let job = args.job.job(args.nodes, &input.files)?;
    let games = if input.files.is_empty() {
        let rules = input.variant.unwrap_or_default();
        ensure!(
            !(args.needs_rule && rules.play_is_orthodox()),
            "{rules} has the moves of chess: give another --variant, or leave out --needs-rule"
        );
        Games::Played { rules, count: args.games as usize, seed: args.seed }
    } else {
        Games::Files(input)
    };
    review::mine(&games, args.needs_rule, &job)
}
