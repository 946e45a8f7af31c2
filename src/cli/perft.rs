//! `steeplechase perft`.

use std::io::{self, Write};

use crate::board::{Position, Rules};
use crate::notation::coordinate::{self, Castling};
use crate::notation::fen;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game
    #[arg(long, value_name = "GAME", default_value = "chess")]
    variant: Rules,
    /// The position [default: the game's start]
    #[arg(long)]
    fen: Option<String>,
    /// The length of the sequences, in plies
    #[arg(value_parser = clap::value_parser!(u8).range(1..=64))]
    depth: u8,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let position = match &args.fen {
        Some(text) => fen::read(args.variant, text)?,
        None => Position::start(args.variant),
    };
    let mut total = 0;
    for mv in position.legal_moves() {
        let count = position.after(mv).perft(args.depth - 1);
        writeln!(io::stdout(), "{}: {count}", coordinate::write(&position, mv, Castling::Usual))?;
        total += count;
    }
    Ok(writeln!(io::stdout(), "\nNodes searched: {total}")?)
}
