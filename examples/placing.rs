//! Prints a book of the JockeyChess arrays that arise when the engine places for one side and chance
//! for the other. Each way through the set-up gets a line, so all lines are equally likely.

use std::error::Error;

use steeplechase::board::{Color, Game, Position};
use steeplechase::notation::epd;
use steeplechase::search::{Control, Limits, Searcher};

const NODES: u64 = 1_000_000;

fn print_arrays(game: &Game, side: Color, searcher: &mut Searcher) -> Result<(), Box<dyn Error>> {
    let position = game.position();
    if !position.in_setup() {
        println!("{}", epd::write(position));
        return Ok(());
    }
    let mut placements = position.legal_moves().to_vec();
    if position.turn() == side && !position.coin_is_due() {
        let mut limits = Limits::default();
        limits.nodes = Some(NODES);
        searcher.clear();
        placements = Vec::from_iter(searcher.search(game, &limits, &Control::new(), |_| {}).best);
    }
    placements.into_iter().try_for_each(|placement| {
        let mut next = game.clone();
        next.play(placement)?;
        print_arrays(&next, side, searcher)
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let side = match std::env::args().nth(1).as_deref() {
        Some("white") => Color::White,
        Some("black") => Color::Black,
        _ => return Err("name the side that the engine places for: white or black".into()),
    };
    print_arrays(&Game::new(Position::start("jockey".parse()?)), side, &mut Searcher::new())
}
