//! The match between a new network and the best so far.

use std::path::Path;

use anyhow::Result;

use super::{Learner, NODES, player};
use crate::board::{Color, Game};
use crate::jobs::{self, Halt};
use crate::players::{GameLoop, Internal, Terms};
use crate::stats::{Points, Tally};
use crate::train::GamePlan;
use crate::train::datagen::ADJUDICATION;

/// A few games that happen to agree look surer than they are.
pub(super) const FEWEST_GAMES: u64 = 20;

/// Plays pairs of games, from openings that made no data, until `halt` is called.
pub(super) fn play(learner: &Learner, new: &Path, round: u32, halt: &Halt) -> Result<Tally> {
    let terms = Terms { nodes: Some(2 * NODES), ..Terms::default() };
    let openings = GamePlan::new(learner.rules, u64::from(round) + 1, terms);
    let seats = |_| Ok([player(new, halt)?, player(&learner.out, halt)?]);
    let workers = (0..learner.threads).map(seats).collect::<Result<_>>()?;
    let pair = |[new, old]: &mut [Internal; 2], number| {
        let start = openings.opening(number)?.0;
        let game = |white: &mut Internal, black: &mut Internal, side| {
            let game_loop = GameLoop { terms: [terms; 2], coin: false, halt };
            let watch = |game: &_, plies: &_| ADJUDICATION.verdict(game, plies);
            Points::of(game_loop.play(Game::new(start), &mut [white, black], watch)?.outcome, side)
        };
        Ok(game(new, old, Color::White).zip(game(old, new, Color::Black)))
    };
    let mut tally = Tally::default();
    jobs::run(0..u64::MAX, workers, halt, pair, |_, (first, second)| {
        tally.add_pair(first, second);
        Ok(())
    })?;
    Ok(tally)
}
