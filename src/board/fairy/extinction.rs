//! Games that end when a kind of piece dies out, and those in which its last ones are royal.

use super::bitboard::{Bitboard, Width};
use super::families::Extinction;
use super::paths::corridor;
use super::position::{Peril, Position};
use crate::board::{Color, Ending, Man, Move, MoveKind, Payoff, Role, Square};

/// One side's pieces of the kinds that are counted.
#[derive(Clone, Copy)]
pub(super) struct Royals<W> {
    /// Each of them must be kept safe.
    pub(super) each: Bitboard<W>,
    /// One of them must be. It is empty without duple check.
    pub(super) any: Bitboard<W>,
}

impl<W: Width> Position<'_, W> {
    #[inline(always)]
    fn of_kind(&self, color: Color, kind: Option<Role>) -> Bitboard<W> {
        kind.map_or(self.pieces.side(color), |role| self.pieces.of(color, role))
    }

    /// On the board and in hand.
    #[inline(always)]
    pub(crate) fn population(&self, color: Color, kind: Option<Role>) -> usize {
        let held =
            kind.map_or_else(|| self.hands.total(color), |role| self.hands.count(color, role));
        self.of_kind(color, kind).count() + held
    }

    /// The result for the side to move, if a kind has died out.
    #[inline(always)]
    pub(super) fn extinction_result(&self, rules: &Extinction) -> Option<(Ending, Payoff)> {
        let (ending, payoff) = rules.result?;
        for (color, payoff) in [(!self.turn, -payoff), (self.turn, payoff)] {
            let lead =
                rules.opponents_count + usize::from(rules.allows_reply && color == self.turn);
            for &kind in &rules.kinds {
                if self.population(color, kind) <= rules.count
                    && self.population(!color, kind) >= lead
                {
                    return Some((ending, payoff));
                }
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn royals(&self, rules: &Extinction, color: Color) -> Royals<W> {
        let mut royals = Royals { each: Bitboard::EMPTY, any: Bitboard::EMPTY };
        for &kind in &rules.kinds {
            let pieces = self.of_kind(color, kind);
            royals.each |= pieces.only_if(pieces.count() <= rules.count + 1);
            royals.any |= pieces.only_if(rules.has_duple_check);
        }
        royals
    }

    #[inline(always)]
    pub(super) fn find_peril(&self, rules: &Extinction) -> Peril<W> {
        let (us, occupied, mut may_win) = (self.turn, self.pieces.occupied(), false);
        let (ours, theirs) = (self.royals(rules, us).each, self.royals(rules, !us).each);
        for square in theirs {
            may_win |= self.attackers(square, us, occupied).any();
        }
        Peril { vital: ours | theirs, is_threatened: self.threats().intersects(ours), may_win }
    }

    /// The squares on which no piece can be taken, as that would blow up one of the taker's royals.
    #[inline(always)]
    pub(super) fn beside_royals(&self, theirs: Bitboard<W>) -> Bitboard<W> {
        theirs.only_if(self.game.blast.is_some()).grown()
    }

    /// Whether a side that has `royals` is in check from `by`, whose own are `theirs`.
    #[inline(always)]
    pub(super) fn checks_royals(&self, royals: Royals<W>, by: Color, theirs: Bitboard<W>) -> bool {
        let safe = self.beside_royals(theirs);
        let is_attacked = |square| {
            !safe.contains(square) && self.attackers(square, by, self.pieces.occupied()).any()
        };
        royals.each.into_iter().any(is_attacked)
            || royals.any.any() && royals.any.into_iter().all(is_attacked)
    }

    /// The squares that a move must touch to answer a check on a royal piece.
    #[inline(never)]
    pub(super) fn answers_for_royals(&self) -> Bitboard<W> {
        let (them, occupied) = (!self.turn, self.pieces.occupied());
        let attacked = self.danger.royals & self.threats();
        let sole = attacked.first().filter(|_| !attacked.more_than_one());
        let (Some(royal), Some(rules)) = (sole, self.game.royalty()) else {
            return Bitboard::full();
        };
        let checkers = self.attackers(royal, them, occupied);
        let Some(checker) =
            checkers.first().filter(|_| !checkers.more_than_one() && !rules.has_duple_check)
        else {
            return Bitboard::full();
        };
        // Any capture may blow up the checker, and a promotion may end a piece's royalty.
        let captures = self.pieces.side(them).only_if(self.game.blast.is_some());
        let promotions = self.game.side(self.turn).promotion_zone.bits();
        corridor(checker, royal) | checker | royal | captures | promotions
    }

    /// Where the royal piece on `from` may surely not go, and where only a test can tell.
    #[inline(always)]
    pub(super) fn perils_of_royal(&self, from: Square) -> (Bitboard<W>, Bitboard<W>) {
        let Some(rules) =
            self.game.royalty().filter(|it| !it.has_duple_check && self.attacks_are_plain())
        else {
            return (Bitboard::EMPTY, Bitboard::full());
        };
        let theirs = self.pieces.side(!self.turn);
        let excused = match self.game.blast {
            Some(_) => self.beside_royals(self.royals(rules, !self.turn).each) | theirs,
            None => Bitboard::EMPTY,
        };
        // The threats pass through a king that is in check, and stop at any other piece.
        let is_sure = self.danger.checkers.is_empty()
            && !self.game.promotes(self.pieces.at(from).map_or(Role::King, Man::role), self.turn);
        let unsure =
            if self.threats().contains(from) || !is_sure { Bitboard::full() } else { excused };
        ((self.threats() & !excused).only_if(is_sure), unsure)
    }

    /// Whether `mv`, which leaves the pieces as in `after`, keeps the mover's royals as they must be.
    #[inline(always)]
    pub(super) fn keeps_royals(&self, rules: &Extinction, mv: Move, after: &Self) -> bool {
        let (us, from, left) = (self.turn, mv.from(), after.pieces.occupied());
        let (mut ours, theirs) = (self.royals(rules, us), self.royals(rules, !us).each);
        let landing =
            if mv.is(MoveKind::Castle) { self.game.castled(from, mv.to()).0 } else { mv.to() };
        for royals in [&mut ours.each, &mut ours.any] {
            *royals = royals.without(from) | Bitboard::of(landing).only_if(royals.contains(from));
        }
        let role = mv.promotion().unwrap_or(self.mover(mv).role());
        match mv.kind() {
            MoveKind::Drop if rules.counts(role) => ours.each |= landing,
            MoveKind::Promotion if rules.counts(role) => {
                let others = self.pieces.of(us, role);
                ours.each = if others.count() > rules.count {
                    ours.each & !others
                } else {
                    ours.each | landing
                };
                ours.any |= Bitboard::of(landing).only_if(rules.has_duple_check);
            }
            _ => {}
        }
        if (ours.each & !left).any() {
            return false;
        }
        // Blowing up one of their royals wins at once.
        ours.each = ours.each.only_if((theirs & !left).is_empty());
        !after.checks_royals(ours, !us, theirs)
    }

    /// Whether `color` would lose the game with one of its pieces of this role.
    #[inline(always)]
    pub(crate) fn is_last_of_its_kind(&self, color: Color, role: Role) -> bool {
        self.game.goals.extinction.as_ref().is_some_and(|rules| {
            rules.is_fatal()
                && rules.counts(role)
                && self.population(color, Some(role)) <= rules.count + 1
        })
    }
}
