//! What a position is worth: by a network where one can play the game, and otherwise by its rules.

mod handcrafted;
mod profile;

use std::sync::Arc;

use crate::board::chess::{self, Men};
use crate::board::fairy::{self, Pieces};
use crate::board::{Move, Position, Rules, Searchable, on_board};
use crate::nnue::{self, Network, Weights};
use profile::Profile;

/// The evaluation of one game, which threads share.
pub(crate) enum Evaluation {
    Chess(Arc<Weights>),
    StandIn(Arc<Weights>),
    Handcrafted(Arc<Profile>),
}

/// One thread's, along a path of moves.
pub(crate) enum Evaluator {
    Chess(nnue::Evaluator<Men>),
    StandIn(nnue::Evaluator<Pieces<u64>>),
    Handcrafted(Arc<Profile>),
}

impl Evaluation {
    pub(crate) fn new(network: &Arc<Network>, rules: Rules) -> Evaluation {
        let weights = || Arc::new(Weights::new(Arc::clone(network), rules));
        match rules.definition() {
            None => Evaluation::Chess(weights()),
            Some(game) if game.is_like_chess() => Evaluation::StandIn(weights()),
            Some(game) => Evaluation::Handcrafted(Arc::new(Profile::of(&game))),
        }
    }

    /// An evaluator for paths of up to `plies` moves.
    pub(crate) fn evaluator(&self, plies: usize) -> Evaluator {
        match self {
            Evaluation::Chess(weights) => {
                Evaluator::Chess(nnue::Evaluator::new(Arc::clone(weights), plies))
            }
            Evaluation::StandIn(weights) => {
                Evaluator::StandIn(nnue::Evaluator::new(Arc::clone(weights), plies))
            }
            Evaluation::Handcrafted(profile) => Evaluator::Handcrafted(Arc::clone(profile)),
        }
    }
}

impl Evaluator {
    /// Starts a path at `position`, which is in play, and evaluates it.
    pub(crate) fn reset(&mut self, position: &Position) -> i32 {
        on_board!(position, it => it.start_path(self))
    }
}

/// A position that an [`Evaluator`] for its game can follow. Values are for the side to move, in
/// the [network's units](nnue::UNITS_PER_CENTIPAWN).
pub(crate) trait Evaluated: Searchable {
    /// Starts a path here, and evaluates the position.
    fn start_path(&self, evaluator: &mut Evaluator) -> i32;
    /// Steps down the path by `mv`, and writes the new position into `next`.
    fn make(&self, mv: Self::Move, next: &mut Self, evaluator: &mut Evaluator);
    fn unmake(evaluator: &mut Evaluator);
    /// The position must have the pieces that are at the end of the path.
    fn evaluate(&self, evaluator: &mut Evaluator) -> i32;
}

#[inline(always)]
fn of_chess(evaluator: &mut Evaluator) -> &mut nnue::Evaluator<Men> {
    let Evaluator::Chess(network) = evaluator else { unreachable!("it is another game's") };
    network
}

impl Evaluated for chess::Position {
    fn start_path(&self, evaluator: &mut Evaluator) -> i32 {
        of_chess(evaluator).reset(self)
    }

    #[inline(always)]
    fn make(&self, mv: chess::Move, next: &mut Self, evaluator: &mut Evaluator) {
        self.play_into(mv, next, of_chess(evaluator).push());
    }

    #[inline(always)]
    fn unmake(evaluator: &mut Evaluator) {
        of_chess(evaluator).pop();
    }

    #[inline(always)]
    fn evaluate(&self, evaluator: &mut Evaluator) -> i32 {
        of_chess(evaluator).evaluate(self)
    }
}

impl Evaluated for fairy::Position<'_, u64> {
    fn start_path(&self, evaluator: &mut Evaluator) -> i32 {
        match evaluator {
            Evaluator::StandIn(network) => network.reset(self),
            _ => self.evaluate(evaluator),
        }
    }

    #[inline(always)]
    fn make(&self, mv: Move, next: &mut Self, evaluator: &mut Evaluator) {
        match evaluator {
            Evaluator::StandIn(network) => self.play_into(mv, next, network.push()),
            _ => self.play_into(mv, next, &mut ()),
        }
    }

    #[inline(always)]
    fn unmake(evaluator: &mut Evaluator) {
        if let Evaluator::StandIn(network) = evaluator {
            network.pop();
        }
    }

    fn evaluate(&self, evaluator: &mut Evaluator) -> i32 {
        match evaluator {
            Evaluator::StandIn(network) => network.evaluate(self),
            Evaluator::Handcrafted(profile) => handcrafted::evaluate(self, profile),
            Evaluator::Chess(_) => unreachable!("it is another game's"),
        }
    }
}

impl Evaluated for fairy::Position<'_, u128> {
    fn start_path(&self, evaluator: &mut Evaluator) -> i32 {
        self.evaluate(evaluator)
    }

    #[inline(always)]
    fn make(&self, mv: Move, next: &mut Self, _: &mut Evaluator) {
        self.play_into(mv, next, &mut ());
    }

    #[inline(always)]
    fn unmake(_: &mut Evaluator) {}

    fn evaluate(&self, evaluator: &mut Evaluator) -> i32 {
        let Evaluator::Handcrafted(profile) = evaluator else {
            unreachable!("it is another game's")
        };
        handcrafted::evaluate(self, profile)
    }
}
