//! Games from a file.

#[cfg(feature = "tools")]
mod commands;
mod fairy;
mod families;
mod lichess;
mod reading;
mod rules;
mod wrong_games;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use steeplechase::board::{Game, Position, Rules};
use steeplechase::notation::variants::Variants;

/// The 89 built-in games, less `chess` and `fischerandom`, which need no definition.
const BUILT_IN: &str = "3check 5check almost amazon antichess armageddon atomar atomic berolina \
    breakthrough capablanca capahouse caparandom centaur chancellor chaturanga checkshogi chessgi \
    chigorin clobber clobber10 codrus coregal courier crazyhouse dobutsu dragon embassy euroshogi \
    extinction fox-and-hounds gardner georgian giveaway gorogoro gothic grand grasshopper hoppelpoppel \
    horde janus jesonmor judkins kinglet kingofthehill knightmate kyotoshogi legan loop losalamos losers \
    manchu micro minishogi minixiangqi misere modern newzealand nightrider nocastle nocheckatomic \
    okisakishogi opulent paradigm pawnback pawnsideways perfect placement pocketknight raazuvaa \
    racingkings seirawan shako shatranj shogi shoshogi shouse sortofalmost spartan suicide tencubed \
    threekings torishogi torpedo wolf xiangqi yarishogi";
/// Games that try the keys one by one.
const SAMPLER: &str = include_str!("../../data/sampler.ini");

/// The games of the built-in file, the sampler and the example, alone and with our rules.
pub fn games_from_files() -> Vec<Rules> {
    let mut games: Vec<Rules> = BUILT_IN.split_whitespace().map(|it| it.parse().unwrap()).collect();
    for text in [SAMPLER, include_str!("../../../examples/jumpers.ini")] {
        let file = Variants::read(text).unwrap();
        games.extend(file.games().map(|(name, _)| file.rules(name).unwrap()));
    }
    let ours = ["dynamic", "filesharing", "nimble", "jockey"].map(|it| it.parse().unwrap());
    let joined = |game: Rules| ours.into_iter().filter_map(move |rule| game.join(rule).ok());
    games.iter().flat_map(|&game| joined(game).chain([game])).collect()
}

/// The game `mine`, which is chess with these settings.
pub fn chess_with(settings: &str) -> Rules {
    Variants::read(&format!("[mine:chess]\n{settings}")).unwrap().rules("mine").unwrap()
}

/// How many random games of each kind an oracle checks.
fn oracle_games(usual: u64) -> u64 {
    std::env::var("STEEPLECHASE_FAIRY_GAMES").map_or(usual, |text| text.parse().unwrap())
}

fn random_game(rules: Rules, seed: u64, max_plies: usize) -> Game {
    random_game_from(Position::start(rules), seed, max_plies)
}

fn random_game_from(start: Position, seed: u64, max_plies: usize) -> Game {
    let (mut game, mut rng) = (Game::new(start), ChaCha8Rng::seed_from_u64(seed));
    while game.ending().is_none() && game.moves().len() < max_plies {
        game.play(*game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
    }
    game
}
