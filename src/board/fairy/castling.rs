//! Castling, with any partner and onto any files.

use super::bitboard::{Bitboard, Width};
use super::definition::Definition;
use super::paths::between;
use super::position::Position;
use crate::board::{CastlingRight, CastlingSide, Color, File, Move, MoveKind, Role, Square};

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
    /// The partner that a FEN's letter stands for.
    pub(in crate::board) fn partner(&self, color: Color, right: CastlingRight) -> Option<Square> {
        let (castling, king) = (self.game.castling.as_ref()?, self.pieces.king(color)?);
        let rank = Some(self.game.size.relative_rank(color, castling.rank))
            .filter(|&it| it == king.rank())?;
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

    /// Grants a right, in place of any other on that side of the king. Tells whether it can hold.
    pub(super) fn grant_castling(&mut self, color: Color, right: CastlingRight) -> bool {
        let Some((partner, king)) = self.partner(color, right).zip(self.pieces.king(color)) else {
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
        let Some(king) = (movers & self.pieces.all(Role::King)).first() else { return };
        for partner in self.castling & self.pieces.side(us) {
            let (king_to, partner_to) = self.game.castled(king, partner);
            let crossed = (between(king, king_to) | king_to).without(king);
            let needed = crossed | between(partner, partner_to) | partner_to;
            let is_attacked = |square, occupied| self.attackers(square, !us, occupied).any();
            if !needed.intersects(occupied ^ king ^ partner)
                && !crossed.into_iter().any(|square| is_attacked(square, occupied))
                && !is_attacked(king_to, occupied ^ partner)
            {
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
