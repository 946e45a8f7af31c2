//! Static exchange evaluation.

use super::bitboard::{Bitboard, Width};
use super::position::Position;
use crate::board::{Move, MoveKind, Role};

impl<W: Width> Position<'_, W> {
    #[inline(always)]
    pub(super) fn worth(&self, role: Role) -> i32 {
        self.game.army[role].worth
    }

    /// Whether `mv` gains at least `threshold`. A side may stop taking whenever it likes.
    #[inline(always)]
    pub(super) fn exchange_gains(&self, mv: Move, threshold: i32) -> bool {
        if mv.is(MoveKind::Castle) {
            return threshold <= 0;
        }
        let mover = self.mover(mv).role();
        let at_stake = self.worth(mv.promotion().unwrap_or(mover));
        let gain = self.captured(mv).map_or(0, |victim| self.worth(victim));
        let surplus = gain + at_stake - self.worth(mover) - threshold;
        let is_contested = self.threats().intersects(Bitboard::of(mv.from()) | mv.to());
        if surplus < 0 || surplus >= at_stake || !is_contested {
            return surplus >= 0;
        }
        self.survives_recaptures(mv, surplus - at_stake)
    }

    /// `balance` is what the mover has, above the threshold, if its man is taken for nothing.
    #[inline(never)]
    fn survives_recaptures(&self, mv: Move, mut balance: i32) -> bool {
        let (to, mut side) = (mv.to(), !self.turn);
        let mut occupied = self.pieces.occupied().without(mv.from()).without(to);
        let rank = |role| if role == Role::King { i32::MAX } else { self.worth(role) };
        while let Some((from, taker)) = self
            .pieces
            .on(self.attackers(to, side, occupied))
            .min_by_key(|(_, man)| rank(man.role()))
        {
            occupied ^= from;
            if taker.is(Role::King) && self.attackers(to, !side, occupied).any() {
                break;
            }
            side = !side;
            balance = -balance - 1 - self.worth(taker.role());
            if balance >= 0 {
                break;
            }
        }
        side != self.turn
    }

    /// Whether the piece that `mv` moves then attacks the enemy king.
    #[inline(always)]
    pub(super) fn gives_check(&self, mv: Move) -> bool {
        let man = mv.promotion().map_or(self.mover(mv), |role| role.of(self.turn));
        let king = self.pieces.of(!self.turn, Role::King);
        self.game.army[man].tables[self.turn].captures.span(mv.to()).intersects(king)
            && !mv.is(MoveKind::Castle)
            && self
                .attacks((mv.to(), man), self.pieces.occupied().without(mv.from()))
                .intersects(king)
    }
}
