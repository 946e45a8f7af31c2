//! `steeplechase perft`.

use super::GameFlags;
use crate::board::Position;
use crate::engine::perft;
use crate::notation::coordinate::Castling;
use crate::notation::fen;
use crate::search::Control;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// The position [default: the game's start]
    #[arg(long)]
    fen: Option<String>,
    /// The length of the sequences, in plies
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(perft::MAX_DEPTH)))]
    depth: u8,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.game.rules()?;
    let position = match &args.fen {
        Some(text) => fen::read(rules, text)?,
        None => Position::start(rules),
    };
    Ok(perft::divide(&position, args.depth, Castling::Usual, &Control::new())?)
}
