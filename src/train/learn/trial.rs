//! The match between a new network and the best so far.

use std::time::Instant;

use anyhow::Result;

use crate::board::{Color, Game, Position, Rules};
use crate::eval::Evaluation;
use crate::jobs::{self, Halt};
use crate::players::{GameLoop, Internal, Terms};
use crate::search::Searcher;
use crate::search::openings::white_score;
use crate::stats::{Points, Tally, Unit};
use crate::train::GamePlan;
use crate::train::datagen::ADJUDICATION;

/// For each move.
pub(crate) const NODES: u64 = 1000;
/// A few games that happen to agree look surer than they are.
pub(super) const FEWEST_GAMES: u64 = 20;

pub(super) fn player(rules: Rules, evaluation: &Evaluation, halt: &Halt) -> Result<Internal> {
    let mut searcher = Searcher::new();
    searcher.set_hash(1)?;
    searcher.set_evaluation(rules, evaluation.clone());
    Ok(Internal::new(searcher, halt.clone()))
}

/// Plays pairs of games, from openings that made no data, until there are enough and it is past
/// `end`, or `halt` is called. The results are the first evaluation's.
pub(super) fn play(
    rules: Rules,
    [new, old]: [&Evaluation; 2],
    round: u32,
    threads: usize,
    end: Instant,
    halt: &Halt,
) -> Result<Tally> {
    let terms = Terms { nodes: Some(NODES), ..Terms::default() };
    let openings = GamePlan::new(rules, u64::from(round) + 1, terms);
    let seats = |_| Ok([player(rules, new, halt)?, player(rules, old, halt)?]);
    let workers = (0..threads).map(seats).collect::<Result<_>>()?;
    let pair = |[new, old]: &mut [Internal; 2], number| {
        let start = most_level(&openings, number, &mut old.searcher)?;
        let game = |white: &mut Internal, black: &mut Internal, side| {
            let game_loop = GameLoop { terms: [terms; 2], coin: false, halt };
            let watch = |game: &_, plies: &_| ADJUDICATION.verdict(game, plies);
            Points::of(game_loop.play(Game::new(start), &mut [white, black], watch)?.outcome, side)
        };
        Ok(game(new, old, Color::White).zip(game(old, new, Color::Black)))
    };
    let mut tally = Tally::default();
    let numbers = (0..u64::MAX).take_while(|pair| 2 * pair < FEWEST_GAMES || Instant::now() < end);
    jobs::run(numbers, workers, halt, pair, |_, (first, second)| {
        tally.add_pair(first, second);
        Ok(())
    })?;
    Ok(tally)
}

/// A lopsided opening gives each player a win, and so hides what one has gained.
fn most_level(openings: &GamePlan, pair: u64, searcher: &mut Searcher) -> Result<Position> {
    const DRAWS: u64 = 4;
    let draw = |number| Ok(openings.opening(pair * DRAWS + number)?.0);
    let mut starts = (0..DRAWS).map(draw).collect::<Result<Vec<_>>>()?;
    starts.sort_by_cached_key(|&start| {
        white_score(searcher, &Game::new(start), NODES).map_or(i32::MAX, i32::abs)
    });
    Ok(starts[0])
}

/// The Elo that a match shows, and its margin. A rout has neither, so pairs of draws are added until
/// it does: the gain is then understated.
pub(super) fn gain(tally: &Tally) -> (f64, f64) {
    let mut tally = *tally;
    for _ in 0..FEWEST_GAMES {
        let estimate = tally.estimate(Unit::Pairs);
        if estimate.is_sound() {
            return (estimate.elo, estimate.elo_margin);
        }
        tally.add_pair(Points::Draw, Points::Draw);
    }
    (0.0, 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_match_has_enough_games_to_judge_by_however_little_time_it_has() {
        let rules = "gardner".parse().unwrap();
        let evaluation = &Evaluation::untrained(rules);
        let tally = play(rules, [evaluation; 2], 0, 1, Instant::now(), &Halt::default()).unwrap();
        assert_eq!(tally.games(), FEWEST_GAMES);
    }
}
