//! Who wins where chess would have a draw.

use std::cmp::Ordering;

use super::bitboard::Width;
use super::families::Tiebreak;
use super::position::Position;
use crate::board::{Ending, Payoff};

const POINTS: [(&str, i32); 6] = [
    ("rook", 13),
    ("janggiCannon", 7),
    ("horse", 5),
    ("janggiElephant", 3),
    ("wazir", 3),
    ("soldier", 2),
];

impl<W: Width> Position<'_, W> {
    /// What a draw means for the side to move.
    #[inline(always)]
    pub(super) fn tiebreak(&self) -> Payoff {
        match self.game.goals.tiebreak {
            None => Payoff::Draw,
            Some(Tiebreak::Odds(color)) => Payoff::Win.if_it_is(color == self.turn),
            Some(Tiebreak::MorePieces) => self.for_more_pieces(Payoff::Win),
            Some(Tiebreak::Points) => self.by_points(),
        }
    }

    /// `payoff` if the side to move has more pieces, its opposite if fewer, and otherwise a draw.
    fn for_more_pieces(&self, payoff: Payoff) -> Payoff {
        match self.pieces.side(self.turn).count().cmp(&self.pieces.side(!self.turn).count()) {
            Ordering::Equal => Payoff::Draw,
            order => payoff.if_it_is(order.is_gt()),
        }
    }

    #[cold]
    fn by_points(&self) -> Payoff {
        let points = |(_, man): (_, crate::board::Man)| {
            let found = POINTS.iter().find(|(key, _)| *key == self.game.army[man].spec.key);
            found.map_or(0, |&(_, points)| man.color().fold_wb(points, -points))
        };
        let lead: i32 = self.pieces.on(self.pieces.occupied()).map(points).sum();
        Payoff::Win.if_it_is((lead > 1) == self.turn.is_white())
    }

    pub(super) fn stalemate_payoff(&self) -> Payoff {
        let goals = &self.game.goals;
        match if goals.stalemate_counts_pieces {
            self.for_more_pieces(-goals.stalemate)
        } else {
            goals.stalemate
        } {
            Payoff::Draw => self.tiebreak(),
            payoff => payoff,
        }
    }

    /// The result of a repetition. `cycle` has the keys from the first occurrence up to this one, and
    /// `chasers` says whether the side to move, and the other, chased all the way.
    pub(crate) fn repetition_result(&self, cycle: &[u64], chasers: [bool; 2]) -> (Ending, Payoff) {
        let rules = self.game.goals.repetition;
        // In such a game the lowest bit of a key tells a check.
        let checks = |skip| {
            rules.forbids_perpetual_check
                && cycle.iter().rev().skip(skip).step_by(2).all(|key| key & 1 == 1)
        };
        let usual = self.game.goals.draws.by_repetition();
        match ([checks(1), checks(0)], chasers) {
            ([ours, theirs], _) if ours != theirs => {
                (Ending::PerpetualCheck, Payoff::Win.if_it_is(theirs))
            }
            ([false, false], [ours, theirs]) if ours != theirs => {
                (Ending::Chase, Payoff::Win.if_it_is(theirs))
            }
            ([false, false], [false, false]) if rules.payoff != Payoff::Draw => {
                (usual, rules.payoff.if_it_is(!rules.is_for_white || self.turn.is_white()))
            }
            _ => (usual, self.tiebreak()),
        }
    }
}
