//! `steeplechase book`.

use std::io::{self, Write};

use anyhow::{Result, ensure};

use super::GameFlags;
use crate::board::Game;
use crate::notation::{epd, pgn};
use crate::players::book::Format;
use crate::search::openings::{DEFAULT_PLIES, Opener};

/// After more random plies than this, hardly a game is level.
const MAX_PLIES: i64 = 100;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// Make this many distinct, roughly level openings [default: list the game's arrays]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// The random plies in each, after any set-up
    #[arg(long, value_name = "P", default_value_t = DEFAULT_PLIES as u8, requires = "count")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=MAX_PLIES))]
    plies: u8,
    /// The same seed gives the same book
    #[arg(long, value_name = "S", default_value_t = 1, requires = "count")]
    seed: u64,
    /// epd or pgn
    #[arg(long, default_value = "epd")]
    format: Format,
}

pub(super) fn run(args: Args) -> Result<()> {
    let rules = args.game.rules()?;
    let Some(count) = args.count else {
        let arrays = rules.arrays();
        ensure!(arrays.len() > 1, "{rules} has one array only: ask for openings with --count N");
        print(arrays.into_iter().map(Game::new), args.format)?;
        return Ok(());
    };
    let openings = Opener::new(rules, args.plies.into()).openings(args.seed);
    let made = print(openings.take(count as usize), args.format)?;
    ensure!(
        made == count,
        "found only {made} distinct level openings: change --plies or lower --count"
    );
    Ok(())
}

/// Tells how many games there were.
fn print(games: impl Iterator<Item = Game>, format: Format) -> io::Result<u32> {
    let mut count = 0;
    for game in games {
        count += 1;
        let text = match format {
            Format::Epd => epd::write(game.position()) + "\n",
            Format::Pgn => {
                let mut record = pgn::Record::new(game);
                record.tags.set("Event", format!("{} book", record.game.start().rules()));
                record.tags.set("Round", count);
                pgn::write(&record)
            }
        };
        io::stdout().write_all(text.as_bytes())?;
    }
    Ok(count)
}
