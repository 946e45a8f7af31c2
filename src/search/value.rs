//! The search's own scale of values, with mates at its ends.

use super::{Bound, Score};
use crate::board::defined::Payoff;
use crate::nnue::UNITS_PER_CENTIPAWN;
use crate::tablebase::Verdict;

/// The worth of a position to the side to move. It fits in 16 bits.
pub(super) type Value = i32;

/// No line is searched further than this from the root.
pub(super) const MAX_PLY: usize = 128;

pub(super) const DRAW: Value = 0;
pub(super) const MATE: Value = 32_000;
pub(super) const INFINITE: Value = MATE + 1;
/// Every value from here up is a proven win, and no estimate reaches it.
pub(super) const WIN: Value = MATE - 2 * MAX_PLY as Value;

/// What an endgame table's verdict is worth `ply` from the root: more than any estimate, but no mate.
pub(super) fn of_verdict(verdict: Verdict, ply: usize) -> Value {
    verdict as Value * (WIN - 1 - ply as Value)
}

pub(super) fn mated_in(ply: usize) -> Value {
    ply as Value - MATE
}

/// What a game that has ended `ply` from the root is worth.
pub(super) fn of_payoff(payoff: Payoff, ply: usize) -> Value {
    match payoff {
        Payoff::Loss => mated_in(ply),
        Payoff::Draw => DRAW,
        Payoff::Win => -mated_in(ply),
    }
}

pub(super) fn is_loss(value: Value) -> bool {
    value <= -WIN
}

pub(super) fn is_decisive(value: Value) -> bool {
    value.abs() >= WIN
}

pub(super) fn to_score(value: Value) -> Score {
    match value {
        WIN.. => Score::Mate((MATE - value + 1) / 2),
        _ if is_loss(value) => Score::Mate(-(MATE + value + 1) / 2),
        _ => Score::Centipawns(value / UNITS_PER_CENTIPAWN),
    }
}

/// The values that a node must tell apart: those above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) alpha: Value,
    pub(super) beta: Value,
}

impl Window {
    pub(super) const FULL: Window = Window { alpha: -INFINITE, beta: INFINITE };

    /// Asks only whether the value reaches `beta`.
    pub(super) fn reaching(beta: Value) -> Window {
        Window { alpha: beta - 1, beta }
    }

    /// What a search in this window has shown by returning `value`.
    pub(super) fn bound_of(self, value: Value) -> Bound {
        if value >= self.beta {
            Bound::Lower
        } else if value > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }

    /// A fail-high's `value` drawn towards beta, as it mostly overstates. It counts `trust` times
    /// as much as beta does.
    pub(super) fn softened(self, value: Value, trust: i32) -> Value {
        let is_estimate = !is_decisive(value) && !is_decisive(self.beta);
        if is_estimate { (value * trust + self.beta) / (trust + 1) } else { value }
    }

    /// The same window as the opponent sees it.
    pub(super) fn flipped(self) -> Window {
        Window { alpha: -self.beta, beta: -self.alpha }
    }
}
