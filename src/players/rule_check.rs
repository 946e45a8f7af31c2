//! Compares an engine's rules with ours, by its counts of moves.

use anyhow::{Result, bail};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::External;
use crate::board::{Game, Move, Position, Rules};
use crate::notation::coordinate::{self, Castling};
use crate::notation::{diagram, epd, excerpt, fen};

/// Positions in which each rule is easy to get wrong.
const TELLING: [&str; 4] = [
    include_str!("../../books/perft/chess.epd"),
    include_str!("../../books/perft/dynamic.epd"),
    include_str!("../../books/perft/filesharing.epd"),
    include_str!("../../books/perft/nimble.epd"),
];
const RANDOM_PLIES: usize = 120;

/// The start, and those of the telling positions that the game can have.
pub(crate) fn telling_positions(rules: Rules) -> Vec<Position> {
    let lines = TELLING.iter().flat_map(|suite| suite.lines()).filter(|_| !rules.is_defined());
    let read = lines.filter_map(|line| epd::read(rules, line).ok()).map(|record| record.position);
    [Position::start(rules)].into_iter().chain(read).collect()
}

/// Checks each position of a random game, both by its moves and by its FEN, and tells how many
/// there were. Half of the moves are of a rare kind, where there is one.
pub(crate) fn random_game(
    engine: &mut External,
    rules: Rules,
    depth: u8,
    rng: &mut impl Rng,
) -> Result<usize> {
    let mut game = Game::new(rules.random_start(rng));
    while game.ending().is_none() && game.moves().len() < RANDOM_PLIES {
        compare(engine, &game, depth)?;
        compare(engine, &Game::new(*game.position()), 1)?;
        let moves = game.position().legal_moves();
        let rare: Vec<Move> =
            moves.iter().copied().filter(|mv| !mv.is_plain() && rng.random()).collect();
        let Some(&mv) = rare.choose(rng).or(moves.choose(rng)) else { break };
        game.play(mv)?;
    }
    Ok(game.moves().len())
}

/// Fails with one position and one move on which the engine differs, if its counts do.
pub(crate) fn compare(engine: &mut External, game: &Game, depth: u8) -> Result<()> {
    let (position, counts) = (game.position(), engine.perft(game, depth)?);
    let differ = |what: String| {
        let (board, fen) = (diagram::draw(position), fen::write(position));
        bail!(
            "the engine {what}\n\n{board}\nFen: {fen}\nTo see it, send:\n{}\ngo perft {depth}",
            counts.position
        )
    };
    let name = |mv| coordinate::write(position, mv, Castling::Usual);
    let mut theirs: Vec<(Move, u64)> = Vec::new();
    for (text, count) in &counts.moves {
        match coordinate::read(position, text) {
            Ok(mv) if theirs.iter().all(|it| it.0 != mv) => theirs.push((mv, *count)),
            Ok(mv) => return differ(format!("lists {} twice", name(mv))),
            Err(_) => {
                return differ(format!(
                    "allows {}, which is illegal",
                    excerpt(text).escape_debug()
                ));
            }
        }
    }
    if let Some(mv) =
        position.legal_moves().into_iter().find(|&mv| theirs.iter().all(|it| it.0 != mv))
    {
        return differ(format!("lacks the legal move {}", name(mv)));
    }
    for (mv, count) in theirs {
        let ours = position.after(mv).perft(depth - 1);
        if count != ours {
            let mut next = game.clone();
            next.play(mv)?;
            (depth > 1).then(|| compare(engine, &next, depth - 1)).transpose()?;
            return differ(format!("counts {count} after {}, and not {ours}", name(mv)));
        }
    }
    Ok(())
}
