//! Static exchange evaluation.

use super::bitboard::{Bitboard, Width};
use super::families::Blast;
use super::position::Position;
use crate::board::{Man, Move, MoveKind, Role};

/// What a piece is worth if its loss ends the game.
const THE_GAME: i32 = 4000;

impl<W: Width> Position<'_, W> {
    #[inline(always)]
    pub(super) fn worth(&self, role: Role) -> i32 {
        self.game.army[role].worth
    }

    /// What it costs to lose `man`.
    #[inline(always)]
    pub(super) fn stake(&self, man: Man) -> i32 {
        if self.is_last_of_its_kind(man.color(), man.role()) {
            THE_GAME
        } else {
            self.worth(man.role())
        }
    }

    /// What `mv` blows up. Nothing is left to take back, so a capture is the whole exchange. A quiet
    /// move can at worst be answered by one.
    #[inline(never)]
    fn blast_gain(&self, blast: &Blast, mv: Move) -> i32 {
        let balance = |squares| -> i32 {
            let gain = |(_, man): (_, Man)| {
                if man.color() == self.turn { -self.stake(man) } else { self.stake(man) }
            };
            self.pieces.on(squares).map(gain).sum()
        };
        if let Some((_, victim)) = self.victim(mv) {
            return self.stake(victim) + balance(self.exploding(blast, mv));
        }
        if !self.threats().contains(mv.to()) {
            return 0;
        }
        let occupied = self.pieces.occupied().without(mv.from());
        let around =
            Bitboard::of(mv.to()).grown() & occupied & !self.pieces.any_of(blast.sheltered);
        let takers = self.pieces.on(self.attackers(mv.to(), !self.turn, occupied));
        let cheapest = takers
            .map(|(square, man)| if around.contains(square) { 0 } else { self.stake(man) })
            .min();
        cheapest.map_or(0, |taker| (taker + balance(around) - self.stake(self.mover(mv))).min(0))
    }

    /// Whether `mv` gains at least `threshold`. A side may stop taking whenever it likes.
    #[inline(always)]
    pub(super) fn exchange_gains(&self, mv: Move, threshold: i32) -> bool {
        // Where pieces are a burden, an exchange says nothing.
        if matches!(mv.kind(), MoveKind::Castle | MoveKind::Pass) || self.game.is_giveaway() {
            return threshold <= 0;
        }
        if let Some(blast) = &self.game.blast {
            return self.blast_gain(blast, mv) >= threshold;
        }
        let mover = self.mover(mv);
        let at_stake = mv.promotion().map_or(self.stake(mover), |role| self.worth(role));
        let gain = self.victim(mv).map_or(0, |(_, victim)| self.stake(victim));
        let growth = mv.promotion().map_or(0, |role| self.worth(role) - self.worth(mover.role()));
        let surplus = gain + growth - threshold;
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
        let is_king = |man: Man| self.game.army[man].spec.is_king;
        let rank = |man| if is_king(man) { i32::MAX } else { self.stake(man) };
        while let Some((from, taker)) =
            self.pieces.on(self.attackers(to, side, occupied)).min_by_key(|&(_, man)| rank(man))
        {
            occupied ^= from;
            if is_king(taker) && self.attackers(to, !side, occupied).any() {
                break;
            }
            side = !side;
            balance = -balance - 1 - self.stake(taker);
            if balance >= 0 {
                break;
            }
        }
        side != self.turn
    }

    /// Whether the piece that `mv` moves then attacks the enemy king.
    #[inline(always)]
    pub(super) fn gives_check(&self, mv: Move) -> bool {
        self.then_attacks(mv, self.leaders(!self.turn))
    }

    /// Whether the piece that `mv` moves then attacks any of `targets`.
    #[inline(always)]
    pub(super) fn then_attacks(&self, mv: Move, targets: Bitboard<W>) -> bool {
        let man = mv.promotion().map_or(self.mover(mv), |role| role.of(self.turn));
        self.game.army[man].tables[self.turn].captures.span(mv.to()).intersects(targets)
            && !mv.is(MoveKind::Castle)
            && self
                .attacks((mv.to(), man), self.pieces.occupied().without(mv.from()))
                .intersects(targets)
    }
}
