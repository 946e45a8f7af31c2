//! From the evaluator's value to the one that the search uses.

use super::params::*;
use super::value::{Value, flattened};
use super::worker::Worker;
use crate::eval::Evaluated;

const AVERAGE_MEN: Value = 20;
/// More than these count for nothing, which keeps every evaluation short of a mate.
const MOST_MEN: usize = 64;

impl<P: Evaluated> Worker<'_, P> {
    /// The static evaluation fades as the board empties and as the fifty moves run out, so that the
    /// side that leads keeps pieces on and makes progress. A variant network learns from these
    /// values, and would feed on its own bias, so for that it does not fade with the pieces.
    #[inline(always)]
    pub(super) fn adjusted(&self, position: &P, eval: Value) -> Value {
        let weighted =
            if position.as_chess().is_none() && self.memory.evaluator.has_variant_network() {
                eval + self.for_reserves(position)
            } else {
                let men = position.piece_count().min(MOST_MEN) as Value;
                eval * (1024 + (men - AVERAGE_MEN) * weight_per_man()) / 1024
            };
        let eval = weighted * (fading_plies() - position.clock() as Value) / fading_plies()
            + self.shared.blur.at(self.key());
        if eval.abs() <= decided_value() { eval } else { self.towards_mate(eval) }
    }

    /// A network learns from shallow games, in which the side with more to give away often walks into
    /// a forced loss. A deep search avoids those, and wins by zugzwang with its spare moves.
    #[inline(always)]
    fn for_reserves(&self, position: &P) -> Value {
        let plies = (self.root.depth - reserves_depth()).clamp(0, reserves_plies());
        position.reserves() * plies * reserves_per_ply() / 1024
    }

    /// In a decided game, more material counts for little beside taking squares from the losing
    /// king. They are counted as they were at its side's last turn.
    #[inline(always)]
    fn towards_mate(&self, eval: Value) -> Value {
        let loser = &self.frames[self.ply.saturating_sub(usize::from(eval > 0))];
        let net = flight_value() * (usual_flights() - Value::from(loser.flights));
        let certainty = (eval.abs() - decided_value()).min(decided_value());
        flattened(eval) + eval.signum() * net * certainty / decided_value()
    }
}
