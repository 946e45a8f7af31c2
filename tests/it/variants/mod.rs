//! Games from a file.

#[cfg(feature = "tools")]
mod commands;
mod fairy;
mod reading;
mod rules;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use steeplechase::board::{Game, Position, Rules};
use steeplechase::notation::variants::Variants;

const BUILT_IN: &str = "3check kingofthehill racingkings berolina knightmate nightrider grasshopper \
                        torpedo pawnsideways nocastle chigorin newzealand";
/// Games that try the keys one by one.
const SAMPLER: &str = include_str!("../../data/sampler.ini");

/// The game `mine`, which is chess with these settings.
fn chess_with(settings: &str) -> Rules {
    Variants::read(&format!("[mine:chess]\n{settings}")).unwrap().rules("mine").unwrap()
}

fn random_game(rules: Rules, seed: u64, max_plies: usize) -> Game {
    let (mut game, mut rng) = (Game::new(Position::start(rules)), ChaCha8Rng::seed_from_u64(seed));
    while game.ending().is_none() && game.moves().len() < max_plies {
        game.play(*game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
    }
    game
}
