//! Random openings for any game: the starts of matches, training games and experiments.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Control, Limits, Score, Searcher};
use crate::board::{Game, Position, Rules};

/// Enough random plies for millions of openings, and few enough to leave many of them level.
pub(crate) const DEFAULT_PLIES: usize = 8;

/// The searches that a level opening passes: their nodes, and the centipawns that each may find
/// either way. The first is there to save the second's time.
const TRIALS: [(u64, i32); 2] = [(300, 200), (4_000, 100)];

/// How many openings in a row may fail their trials, and how many may be used or over, before it
/// is taken that no new level one will come.
const MAX_LOPSIDED: usize = 2_000;
const MAX_DRAWS: usize = 100_000;

#[derive(Debug, thiserror::Error)]
#[error("no opening can be drawn, as every game ends within its first few random moves")]
#[cfg(feature = "tools")]
pub(crate) struct NoOpening;

/// The first opening that `draw` gives.
#[cfg(feature = "tools")]
pub(crate) fn first_drawn<T>(mut draw: impl FnMut() -> Option<T>) -> Result<T, NoOpening> {
    (0..MAX_DRAWS).find_map(|_| draw()).ok_or(NoOpening)
}

/// How to draw an opening: a random start, a random set-up if it has one, then random plies.
#[derive(Clone, Debug)]
pub(crate) struct Opener {
    starts: Vec<Position>,
    plies: usize,
}

impl Opener {
    /// From the game's own start, or in Chess960 from any of its arrays.
    pub(crate) fn new(rules: Rules, plies: usize) -> Opener {
        Opener::from_starts(rules.starts(), plies)
    }

    pub(crate) fn from_starts(starts: Vec<Position>, plies: usize) -> Opener {
        Opener { starts, plies }
    }

    /// One opening, unjudged, in microseconds. `None` if the game ended on the way: draw again.
    pub(crate) fn draw(&self, rng: &mut impl Rng) -> Option<Game> {
        let mut game = Game::new(*self.starts.choose(rng)?);
        while game.ending().is_none() {
            if !game.position().in_setup() && game.moves().len() == game.setup_plies() + self.plies
            {
                return Some(game);
            }
            let mut moves = game.position().legal_moves();
            // Stored jobs go on from a seed, and the general board promises no order.
            if game.position().as_chess().is_none() {
                moves.sort_unstable_by_key(|mv| mv.bits());
            }
            game.play(*moves.choose(rng)?).ok()?;
        }
        None
    }

    /// Level openings, each to a position of its own, and the same for the same seed. They end when
    /// no more can be found.
    pub(crate) fn openings(self, seed: u64) -> impl Iterator<Item = Game> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (mut searcher, mut seen) = (Searcher::new(), HashSet::new());
        let par = self.par(&mut searcher).unwrap_or(0);
        searcher.clear();
        std::iter::from_fn(move || {
            let drawn = (0..MAX_DRAWS).filter_map(|_| self.draw(&mut rng));
            let fresh = drawn.filter(|game| seen.insert(game.position().key()));
            fresh.take(MAX_LOPSIDED).find(|game| is_level(&mut searcher, game, par))
        })
    }

    /// White's score at the game's own start, if even that is not level, as between unequal armies.
    fn par(&self, searcher: &mut Searcher) -> Option<i32> {
        let ([start], [_, (nodes, margin)]) = (&self.starts[..], TRIALS) else { return None };
        (start.rules().is_defined() && *start == Position::orthodox(start.rules())).then_some(())?;
        white_score(searcher, &Game::new(*start), nodes).filter(|score| score.abs() > margin)
    }
}

/// Whether short searches find White's score within a pawn of `par`.
fn is_level(searcher: &mut Searcher, game: &Game, par: i32) -> bool {
    TRIALS.into_iter().all(|(nodes, margin)| {
        white_score(searcher, game, nodes).is_some_and(|score| (score - par).abs() <= margin)
    })
}

/// The centipawns for White by a short search, unless that sees a mate.
pub(crate) fn white_score(searcher: &mut Searcher, game: &Game, nodes: u64) -> Option<i32> {
    let limits = Limits { nodes: Some(nodes), ..Limits::default() };
    match searcher
        .search(game, &limits, &Control::new(), |_| {})
        .score
        .for_white(game.position().turn())
    {
        Score::Centipawns(score) => Some(score),
        Score::Mate(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::fen;

    #[test]
    fn the_plies_follow_a_whole_set_up_in_every_game() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for rules in Rules::all() {
            let game = Opener::new(rules, 3).draw(&mut rng).unwrap();
            assert_eq!(game.plies().filter(|(position, _)| !position.in_setup()).count(), 3);
        }
    }

    #[test]
    fn a_seed_gives_the_same_distinct_openings() {
        let opener = Opener::new("jockey+nimble".parse().unwrap(), 4);
        let keys = |seed| -> Vec<u64> {
            opener.clone().openings(seed).take(12).map(|game| game.position().key()).collect()
        };
        let first = keys(1);
        assert_eq!(first.iter().collect::<HashSet<_>>().len(), 12);
        assert_eq!(first, keys(1));
        assert_ne!(first, keys(2));
    }

    #[test]
    fn lopsided_and_finished_games_are_never_given() {
        let starts = [
            "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
            "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq -",
            "k7/2Q5/8/8/8/8/8/K7 b - -",
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -",
        ]
        .map(|text| fen::read(Rules::CHESS, text).unwrap());
        let openings: Vec<Game> = Opener::from_starts(starts.to_vec(), 0).openings(1).collect();
        assert_eq!(openings, [Game::new(starts[3])]);
    }
}
