//! What attacks what.

use super::bitboard::{Bitboard, Width};
use super::move_table::{Lines, MoveTable};
use super::paths::corridor;
use super::piece_type::PieceType;
use super::position::{Danger, Position};
use crate::board::{Color, Man, Role, Rule, Square};

impl<W: Width> Position<'_, W> {
    /// The squares that are open to `piece`, which is `man`, by one of its tables.
    #[inline(always)]
    pub(crate) fn reach(
        &self,
        piece: &PieceType,
        table: &MoveTable,
        (from, man): (Square, Man),
        occupied: Bitboard<W>,
    ) -> Bitboard<W> {
        let reach = table.reach(from, occupied) & piece.spec.zones[man.color()].bits();
        if self.minds_who_is_passed(piece) {
            self.restricted(table, reach, (from, man), occupied)
        } else {
            reach
        }
    }

    /// Whether it matters to `piece` what kind of piece it passes over.
    #[inline(always)]
    pub(super) fn minds_who_is_passed(&self, piece: &PieceType) -> bool {
        piece.spec.shuns_its_kind || self.rules.has(Rule::Nimble) && piece.is_jumper
    }

    #[inline(never)]
    fn restricted(
        &self,
        table: &MoveTable,
        mut reach: Bitboard<W>,
        (from, man): (Square, Man),
        occupied: Bitboard<W>,
    ) -> Bitboard<W> {
        if self.game.army[man].spec.shuns_its_kind {
            reach &= table.reach(from, occupied & !self.pieces.all(man.role()));
        }
        if self.rules.has(Rule::Nimble) {
            reach = self.within_skill(reach, (from, man), occupied);
        }
        reach
    }

    /// The squares on which a piece could capture.
    #[inline(always)]
    pub(crate) fn attacks(&self, (from, man): (Square, Man), occupied: Bitboard<W>) -> Bitboard<W> {
        let piece = &self.game.army[man];
        self.reach(piece, &piece.tables[man.color()].captures, (from, man), occupied)
    }

    /// The squares that the pieces of one kind and colour attack.
    #[inline(always)]
    pub(crate) fn attacks_of(
        &self,
        piece: &PieceType,
        by: Color,
        occupied: Bitboard<W>,
    ) -> Bitboard<W> {
        let origins = self.pieces.of(by, piece.role);
        if piece.is_pawn {
            return origins.pawn_threats(by) & piece.spec.zones[by].bits();
        }
        let mut attacked = Bitboard::EMPTY;
        for placed in self.pieces.on(origins) {
            attacked |= self.reach(piece, &piece.tables[by].captures, placed, occupied);
        }
        attacked
    }

    /// The pieces of `by` that might attack `target`, were the pieces between them different.
    #[inline(always)]
    pub(super) fn aiming_at(&self, target: Square, by: Color) -> Bitboard<W> {
        let mut aiming = Bitboard::EMPTY;
        for piece in self.game.army.iter() {
            // Each colour's moves are the other's, turned round.
            aiming |= piece.tables[!by].captures.span(target) & self.pieces.all(piece.role);
        }
        aiming & self.pieces.side(by)
    }

    /// Those of `aiming` that attack `target`.
    #[inline(always)]
    pub(super) fn hitting(
        &self,
        aiming: Bitboard<W>,
        target: Square,
        occupied: Bitboard<W>,
    ) -> Bitboard<W> {
        let mut hitting = Bitboard::EMPTY;
        for placed in self.pieces.on(aiming) {
            hitting |=
                Bitboard::of(placed.0).only_if(self.attacks(placed, occupied).contains(target));
        }
        hitting
    }

    /// The pieces of `by`, among those on `occupied`, that attack `target`.
    #[inline(never)]
    pub(crate) fn attackers(
        &self,
        target: Square,
        by: Color,
        occupied: Bitboard<W>,
    ) -> Bitboard<W> {
        if !self.attacks_are_plain() {
            return self.hitting(self.aiming_at(target, by) & occupied, target, occupied);
        }
        let (lines, mut attackers) = (Lines::new(target, occupied), Bitboard::EMPTY);
        for piece in self.game.army.iter() {
            let origins = piece.tables[!by].captures.reach_along(&lines);
            let may_come = piece.spec.zones[by].bits::<W>().contains(target);
            attackers |= (origins & self.pieces.all(piece.role)).only_if(may_come);
        }
        attackers & self.pieces.side(by) & occupied
    }

    /// Whether each attack runs both ways, and a piece that leaves its square can only open lines.
    #[inline(always)]
    pub(super) fn attacks_are_plain(&self) -> bool {
        self.game.army.is_plain && !self.rules.has(Rule::Nimble)
    }

    pub(super) fn is_in_check(&self, color: Color) -> bool {
        let is_attacked = |king| self.attackers(king, !color, self.pieces.occupied()).any();
        self.king(color).is_some_and(is_attacked)
    }

    /// The squares that the king of `color` sees along its file and its rank.
    #[inline(always)]
    pub(super) fn in_sight_of_king(&self, color: Color, occupied: Bitboard<W>) -> Bitboard<W> {
        self.king(color).map_or(Bitboard::EMPTY, |king| Bitboard(W::straight(king, occupied.0)))
    }

    #[inline(always)]
    pub(super) fn kings_face(&self) -> bool {
        let seen = self.in_sight_of_king(Color::White, self.pieces.occupied());
        seen.intersects(self.pieces.of(Color::Black, Role::King))
    }

    /// The squares that a move must touch to open an attack on `king` by one of `aiming`.
    #[inline(always)]
    pub(super) fn sensitive(&self, aiming: Bitboard<W>, king: Square) -> Bitboard<W> {
        let mut sensitive = Bitboard::EMPTY;
        for (from, man) in self.pieces.on(aiming) {
            let (piece, corridor) = (&self.game.army[man], corridor(from, king));
            let shields = corridor & self.pieces.occupied();
            let is_plain = piece.tables[man.color()].captures.only_leaps_or_slides();
            if !is_plain || self.minds_who_is_passed(piece) {
                sensitive |= corridor;
            } else if !shields.more_than_one() || self.game.blast.is_some() {
                sensitive |= shields;
            }
        }
        sensitive
    }

    #[inline(always)]
    pub(super) fn danger(&self) -> Danger<W> {
        let (us, them, mut danger) = (self.turn, !self.turn, Danger::NONE);
        let occupied =
            self.pieces.occupied() ^ self.pieces.of(us, Role::King).only_if(self.game.has_king);
        for piece in self.game.army.iter() {
            danger.threats[piece.tier % 4] |= self.attacks_of(piece, them, occupied);
        }
        for tier in 1..4 {
            danger.threats[tier] |= danger.threats[tier - 1];
        }
        if let Some(king) = self.king(us) {
            let aiming = self.aiming_at(king, them);
            if danger.threats[3].contains(king) {
                danger.checkers = self.hitting(aiming, king, occupied);
                danger.is_check = danger.checkers.any();
            }
            danger.sensitive = self.sensitive(aiming, king);
            if let Some(other) = self.king(them).filter(|_| !self.game.kings_may_face) {
                let shields = corridor(king, other) & occupied;
                let are_in_line = king.file() == other.file() || king.rank() == other.rank();
                let opening = if shields.any() { shields } else { Bitboard::full() };
                danger.sensitive |= opening.only_if(are_in_line && !shields.more_than_one());
            }
        }
        if let Some(rules) = self.game.royalty() {
            let royals = self.royals(rules, us);
            danger.royals = royals.each | royals.any;
            if danger.threats[3].intersects(danger.royals) {
                danger.sensitive = Bitboard::full();
                danger.is_check |= self.checks_royals(royals, them, self.royals(rules, them).each);
            }
            for square in danger.royals {
                danger.sensitive |= self.sensitive(self.aiming_at(square, them), square);
            }
        }
        danger
    }
}
