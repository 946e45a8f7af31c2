//! The search's own scale of values, with mates at its ends.

use super::params::{flattening, won_value};
use super::{Bound, Score};
use crate::board::Payoff;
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
/// No estimate is shown as more, so that it cannot be taken for an endgame table's verdict.
pub(crate) const MOST_CENTIPAWNS: i32 = 10_000;
const MOST_SHOWN: Value = MOST_CENTIPAWNS * UNITS_PER_CENTIPAWN;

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

pub(super) fn of_draw(payoff: Payoff) -> Value {
    // It may depend on the path, so a side that wins it gets no mate score.
    (payoff as Value - Payoff::Draw as Value) * crate::nnue::MAX_EVALUATION
}

pub(super) fn is_loss(value: Value) -> bool {
    value <= -WIN
}

pub(super) fn is_decisive(value: Value) -> bool {
    value.abs() >= WIN
}

/// `value` with a proven result cut down to the largest estimate.
pub(super) fn as_estimate(value: Value) -> Value {
    value.clamp(-MOST_SHOWN, MOST_SHOWN)
}

/// An evaluation on the search's scale, where all large leads are much alike.
#[inline(always)]
pub(super) fn flattened(eval: Value) -> Value {
    let near = eval.clamp(-won_value(), won_value());
    near + (eval - near) / flattening()
}

/// Undoes [`flattened`], as users adjudicate by the score.
fn unflattened(value: Value) -> Value {
    let (near, limit) = (value.clamp(-won_value(), won_value()), value.abs().max(MOST_SHOWN));
    (near + (value - near) * flattening()).clamp(-limit, limit)
}

pub(super) fn to_score(value: Value) -> Score {
    match value {
        WIN.. => Score::Mate((MATE - value + 1) / 2),
        _ if is_loss(value) => Score::Mate(-(MATE + value + 1) / 2),
        _ => Score::Centipawns(unflattened(value) / UNITS_PER_CENTIPAWN),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_lead_is_flat_in_the_search_but_shown_in_full() {
        for centipawns in [0, 300, -700, 900, -2500, 9000] {
            let value = flattened(centipawns * UNITS_PER_CENTIPAWN);
            assert_eq!(to_score(value), Score::Centipawns(centipawns));
        }
        assert!(flattened(6000) - flattened(5000) < flattened(500));
        assert_eq!(to_score(-WIN / 2), Score::Centipawns(-10_000));
        assert_eq!(to_score(WIN - 2), Score::Centipawns(15_871));
    }
}
