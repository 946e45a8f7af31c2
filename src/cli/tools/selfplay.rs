//! `steeplechase selfplay`.

use std::io::{self, Write};
use std::time::Duration;

use super::{NetworkFile, VariantFile};
use crate::board::{Color, Game, Move, Position};
use crate::jobs::Halt;
use crate::notation::{diagram, fen, san};
use crate::players::{GameLoop, Internal, Terms};
use crate::referee::TimeControl;
use crate::search::Searcher;

/// How many full moves go on a line.
const MOVES_PER_LINE: u32 = 5;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The game
    #[arg(default_value = "chess", group = super::GAME)]
    game: String,
    /// The game, as a flag
    #[arg(long, value_name = "GAME", group = super::GAME)]
    variant: Option<String>,
    #[command(flatten)]
    variant_file: VariantFile,
    /// The time for each move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 25)]
    movetime: u32,
    /// The nodes for each move, in place of a time
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The plies for each move's search, in place of a time
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    #[command(flatten)]
    network: NetworkFile,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (mut out, rules) =
        (io::stdout(), args.variant_file.rules(&args.variant.unwrap_or(args.game))?);
    let searcher = Searcher::with_network(args.network.load()?);
    writeln!(out, "{}\n", rules.title())?;
    let mut position = rules.random_start(&mut rand::rng());
    if !position.in_setup() {
        writeln!(out, "{}", diagram::draw(&position))?;
    }

    let halt = Halt::default();
    let (nodes, depth) = (args.nodes, args.depth);
    let time = match (nodes, depth) {
        (None, None) => TimeControl::PerMove(Duration::from_millis(args.movetime.into())),
        _ => TimeControl::Unlimited,
    };
    // A busy machine must not decide a demonstration.
    let terms = Terms { time, margin: Duration::from_secs(86_400), nodes, depth };
    let game_loop = GameLoop { terms: [terms; 2], coin: rand::random(), halt: &halt };
    let mut player = Internal::new(searcher, halt.clone());
    let mut shown = Ok(());
    let played = game_loop.play(Game::new(position), &mut [&mut player], |game, plies| {
        shown = show(&mut out, &position, plies.last()?.mv).inspect_err(|_| halt.call());
        position = *game.position();
        None
    });
    shown?;
    if let Some(played) = played {
        writeln!(out, "\n\n{}\nFen: {}", diagram::draw(&position), fen::write(&position))?;
        writeln!(out, "Result: {} {{{}}}", played.outcome, played.reason())?;
    }
    Ok(())
}

/// Prints a move as soon as it is made, and the board when a set-up ends.
fn show(out: &mut impl Write, position: &Position, mv: Move) -> io::Result<()> {
    let (text, number) = (san::write(position, mv), position.fullmoves());
    if position.in_setup() {
        let side = position.turn().fold_wb("White places", "Black places");
        writeln!(out, "{} {text}", if position.coin_is_due() { "A coin picks" } else { side })?;
        let next = position.after(mv);
        if !next.in_setup() {
            writeln!(out, "\n{}", diagram::draw(&next))?;
        }
    } else if position.turn() == Color::Black {
        write!(out, " {text}")?;
    } else {
        let gap = if number % MOVES_PER_LINE == 1 { "\n" } else { " " };
        write!(out, "{}{number}. {text}", if number == 1 { "" } else { gap })?;
    }
    out.flush()
}
