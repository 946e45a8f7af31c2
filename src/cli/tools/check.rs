//! `steeplechase check`.

use std::io::{self, Write};

use anyhow::Result;

use super::GameFlags;
use crate::board::Game;
use crate::jobs::{self, Halt};
use crate::players::{External, Launch, rule_check};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The command that starts a UCI engine which knows `go perft`
    engine: String,
    #[command(flatten)]
    game: GameFlags,
    /// The random games to go through, after the telling positions
    #[arg(long, value_name = "N", default_value_t = 20)]
    games: u32,
    /// The plies that are counted from each position of those, and one more from a telling one
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=5))]
    depth: u8,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

pub(super) fn run(args: Args) -> Result<()> {
    let rules = args.game.rules()?;
    let launch = args.game.file.launch(args.engine, rules);
    let mut engine =
        External::start(&Launch { plays_setups: true, ..launch }, &Halt::on_signals()?)?;
    let telling = rule_check::telling_positions(rules);
    for &position in &telling {
        rule_check::compare(&mut engine, &Game::new(position), args.depth + 1)?;
    }
    let mut positions = telling.len();
    for number in 0..args.games {
        let mut rng = jobs::rng(args.seed, number.into());
        positions += rule_check::random_game(&mut engine, rules, args.depth, &mut rng)?;
    }
    Ok(writeln!(
        io::stdout(),
        "The engine agrees with our rules of {rules} in {positions} positions."
    )?)
}
