//! Castling, with any partner and onto any files.

use super::bitboard::{Bitboard, Width};
use super::definition::Definition;
use super::families::HandRules;
use super::paths::between;
use super::position::Position;
use crate::board::{CastlingRight, CastlingSide, Color, File, Move, MoveKind, Rank, Rule, Square};

impl Definition {
    /// Where the king and its partner stand after castling.
    pub(in crate::board) fn castled(&self, king: Square, partner: Square) -> (Square, Square) {
        let files = self.castling.as_ref().map_or([File::G, File::C], |own| own.king_files);
        let (file, inward) = if partner > king { (files[0], -1) } else { (files[1], 1) };
        let king_to = Square::from_coords(file, king.rank());
        (king_to, king_to.shifted(inward, 0).unwrap_or(king_to))
    }
}

impl<W: Width> Position<'_, W> {
    /// The pieces of `color` that stand where they could castle.
    pub(in crate::board) fn possible_castlers(&self, color: Color) -> Bitboard<W> {
        let rank =
            self.game.castling.as_ref().map(|it| self.game.size.relative_rank(color, it.rank));
        let kings = self.pieces.any_of(self.game.side(color).castlers) & self.pieces.side(color);
        kings.into_iter().filter(|king| Some(king.rank()) == rank).collect()
    }

    fn is_chess960(&self) -> bool {
        self.game.is_chess960 || self.rules.has(Rule::Chess960)
    }

    /// The piece that castles, if the first of a side's letters in a FEN is `right`.
    fn castler(&self, color: Color, right: CastlingRight) -> Option<Square> {
        let (kings, usual) =
            (self.possible_castlers(color), self.game.castling.as_ref()?.king_start);
        let on = |file| kings.into_iter().find(|king| king.file() == file);
        match right {
            _ if !kings.more_than_one() => kings.first(),
            _ if !self.is_chess960() => on(usual),
            CastlingRight::On(file) => on(file).or(kings.first()),
            CastlingRight::Outermost(_) => kings.first(),
        }
    }

    /// The partner that a FEN's letter stands for.
    pub(in crate::board) fn partner(&self, color: Color, right: CastlingRight) -> Option<Square> {
        let (castling, king) = (self.game.castling.as_ref()?, self.castlers[color as usize]?);
        let rank = king.rank();
        let [h_side, a_side] = castling.partner_files;
        let fits = |square: &Square| match right {
            _ if square.rank() != rank => false,
            CastlingRight::Outermost(CastlingSide::KingSide) => square.file() <= h_side,
            CastlingRight::Outermost(CastlingSide::QueenSide) => square.file() >= a_side,
            CastlingRight::On(file) => square.file() == file,
        };
        let partners = self.pieces.any_of(self.game.side(color).castling_partners);
        let mut partners =
            (partners & self.pieces.side(color)).without(king).into_iter().filter(fits);
        match right {
            CastlingRight::Outermost(CastlingSide::KingSide) => partners.last(),
            _ => partners.next(),
        }
    }

    /// Grants the rights and opens the gates that a FEN lists for `color`. Tells whether all can hold.
    pub(super) fn grant_rights(&mut self, color: Color, rights: &[CastlingRight]) -> bool {
        let (game, own) = (self.game, self.pieces.side(color));
        let king = rights.iter().find_map(|&right| self.castler(color, right));
        self.castlers[color as usize] = king;
        let can_gate =
            |rules: &HandRules| rules.takes_captures || !self.hands.held(color).is_empty();
        let files_are_gates =
            game.has_gates && game.hands.as_ref().is_none_or(|it| !it.may_gate || can_gate(it));
        let rank = game.castling.as_ref().map_or(Rank::First, |it| it.rank);
        let on = |file| own & Square::from_coords(file, game.size.relative_rank(color, rank));
        let (mut gates, mut all_hold) = (Bitboard::EMPTY, true);
        for &right in rights {
            match right {
                CastlingRight::On(file) if files_are_gates => gates |= on(file),
                CastlingRight::On(file) if king.is_some_and(|king| king.file() == file) => {}
                // Without castling, the letter can only name a file.
                CastlingRight::Outermost(side) if game.has_gates && game.castling.is_none() => {
                    if side.is_king_side() && File::K <= game.size.last_file {
                        gates |= on(File::K);
                    }
                }
                _ => all_hold &= self.grant_castling(color, right),
            }
        }
        if king.is_some_and(|king| gates.contains(king)) && !self.castling.intersects(own) {
            gates
                .into_iter()
                .for_each(|gate| _ = self.grant_castling(color, CastlingRight::On(gate.file())));
        }
        if files_are_gates && !self.is_chess960() {
            // A file's letter is a gate's, so a FEN could not say that such a partner castles.
            for partner in self.castling & own {
                let side = CastlingSide::from_king_side(Some(partner) > king);
                if self.partner(color, CastlingRight::Outermost(side)) != Some(partner) {
                    (self.castling, all_hold) = (self.castling.without(partner), false);
                }
            }
        }
        let partners = self.castling & own;
        self.castlers[color as usize] = king.filter(|_| partners.any());
        let castling_gates =
            partners | self.castlers[color as usize].into_iter().collect::<Bitboard<W>>();
        self.gates |= (gates | castling_gates).only_if(files_are_gates);
        all_hold
    }

    /// Grants the rights that a drop of `color` on `square` brings: those of a king on its usual
    /// square, with a partner in a corner.
    #[inline(never)]
    pub(super) fn grant_castling_to_dropped(&mut self, color: Color, square: Square) {
        let usual = self.game.castling.as_ref().map(|it| it.king_start);
        let king =
            self.possible_castlers(color).into_iter().find(|king| Some(king.file()) == usual);
        let Some(king) = king.filter(|king| king.rank() == square.rank()) else { return };
        let before = self.castlers[color as usize].replace(king);
        let corners = [File::A, self.game.size.last_file].into_iter();
        let fresh = corners.filter(|&file| square == king || square.file() == file);
        if fresh.filter(|&file| self.grant_castling(color, CastlingRight::On(file))).count() == 0 {
            self.castlers[color as usize] = before;
        }
    }

    /// Takes from `next` the rights that `mv` ends.
    #[inline(always)]
    pub(super) fn revoke_castling(&self, mv: Move, next: &mut Self) {
        let untouched = next.pieces.occupied().without(mv.from()).without(mv.to());
        next.castling &= untouched;
        if let Some(side) = mv.castling_side().filter(|_| self.game.castles_on_opposite_wings()) {
            let king = self.castlers[!self.turn as usize];
            let is_other = |&partner: &Square| (Some(partner) > king) != side.is_king_side();
            next.castling = next.castling.into_iter().filter(is_other).collect();
        }
        for color in Color::ALL {
            let (own, castler) =
                (self.pieces.side(color), &mut next.state.castlers[color as usize]);
            if !castler.is_some_and(|king| untouched.contains(king))
                || !next.state.castling.intersects(own)
            {
                (*castler, next.state.castling) = (None, next.state.castling & !own);
            }
        }
    }

    /// Grants a right, in place of any other on that side of the king. Tells whether it can hold.
    fn grant_castling(&mut self, color: Color, right: CastlingRight) -> bool {
        let Some((partner, king)) = self.partner(color, right).zip(self.castlers[color as usize])
        else {
            return false;
        };
        let rivals = (self.castling & self.pieces.side(color)).into_iter();
        let rivals: Bitboard<W> =
            rivals.filter(|&other| (other > king) == (partner > king)).collect();
        self.castling = self.castling ^ rivals | partner;
        true
    }

    /// The castling moves of a king among `movers` that is not in check, all but the test of the
    /// position after.
    #[inline(always)]
    pub(super) fn castlings(&self, movers: Bitboard<W>, mut visit: impl FnMut(Move)) {
        let (us, occupied) = (self.turn, self.pieces.occupied());
        let Some(king) = self.castlers[us as usize].filter(|&it| movers.contains(it)) else {
            return;
        };
        let is_attacked = |square, occupied| self.attackers(square, !us, occupied).any();
        for partner in self.castling & self.pieces.side(us) {
            let (king_to, partner_to) = self.game.castled(king, partner);
            let crossed = (between(king, king_to) | king_to).without(king);
            let needed = crossed | between(partner, partner_to) | partner_to;
            let is_open = if needed.intersects(occupied ^ king ^ partner) {
                false
            } else if self.king(us) == Some(king) {
                (self.game.kings_may_face
                    || !crossed.intersects(self.in_sight_of_king(!us, occupied ^ king)))
                    && !crossed.into_iter().any(|square| is_attacked(square, occupied))
                    && !is_attacked(king_to, occupied ^ partner)
            } else if let Some(rules) =
                self.game.royalty().filter(|it| self.royals(it, us).each.contains(king))
            {
                let path = (between(king, king_to) | king)
                    & !self.beside_royals(self.royals(rules, !us).each);
                !path.into_iter().any(|square| is_attacked(square, occupied ^ king))
            } else {
                true
            };
            if is_open {
                visit(Move::new(king, partner, MoveKind::Castle));
            }
        }
    }

    /// Whether the king could make a move of its own to where `castling` puts it.
    pub(in crate::board) fn could_be_a_step(&self, castling: Move) -> bool {
        let (from, to) = (castling.from(), self.game.castled(castling.from(), castling.to()).0);
        let moves = &self.game.army[self.mover(castling)].tables[self.turn].moves;
        from == to || moves.reach(from, self.pieces.occupied()).contains(to)
    }
}
