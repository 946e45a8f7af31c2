//! Castling, with any partner and onto any files.

use arrayvec::ArrayVec;
use shakmaty::attacks::between;

use super::Definition;
use crate::board::{
    Bitboard, CastlingRight, CastlingSide, Color, File, Men, Move, MoveKind, Position, Repair,
    Role, Square,
};

impl Definition {
    /// Where the king and its partner stand after castling.
    pub(in crate::board) fn castled(&self, king: Square, partner: Square) -> (Square, Square) {
        let files = self.castling.as_ref().map_or([File::G, File::C], |own| own.king_files);
        let (file, inward) = if partner > king { (files[0], -1) } else { (files[1], 1) };
        let king_to = Square::from_coords(file, king.rank());
        (king_to, king_to.offset(inward).unwrap_or(king_to))
    }

    /// The partner that a FEN's letter stands for.
    pub(in crate::board) fn partner(
        &self,
        men: &Men,
        (color, right): (Color, CastlingRight),
    ) -> Result<Square, Repair> {
        let find = || {
            let (castling, king) = (self.castling.as_ref()?, men.king(color));
            let rank = Some(color.relative_rank(castling.rank)).filter(|&it| it == king.rank())?;
            let [h_side, a_side] = castling.partner_files;
            let fits = |&square: &Square| match right {
                CastlingRight::Outermost(CastlingSide::KingSide) => square.file() <= h_side,
                CastlingRight::Outermost(CastlingSide::QueenSide) => square.file() >= a_side,
                CastlingRight::On(file) => square.file() == file,
            };
            let partners = (men.on((men.side(color) & rank).without(king)))
                .filter(|(_, man)| self.side(color).castling_partners.has(man.role()));
            let partners: Bitboard = partners.map(|(square, _)| square).filter(fits).collect();
            match right {
                CastlingRight::Outermost(CastlingSide::KingSide) => partners.last(),
                _ => partners.first(),
            }
        };
        find().ok_or(Repair::CastlingWithoutRook(color))
    }
}

impl Position {
    /// The castling moves of a king that is not in check, all but the test of the position after.
    pub(super) fn castlings(&self, game: &Definition) -> ArrayVec<Move, 2> {
        let (scene, us, occupied) = (self.scene(game), self.turn, self.men.occupied());
        let king = self.men.king(us);
        let is_open = |&partner: &Square| {
            let (king_to, partner_to) = game.castled(king, partner);
            let crossed = (between(king, king_to) | king_to).without(king);
            let needed = crossed | between(partner, partner_to) | partner_to;
            needed.is_disjoint(occupied ^ king ^ partner)
                && !crossed.into_iter().any(|square| scene.is_attacked(square, !us, occupied))
                && !scene.is_attacked(king_to, !us, occupied ^ partner)
        };
        let partners = (self.castling & self.men.side(us)).into_iter().filter(is_open);
        partners.map(|partner| Move::new(king, partner, MoveKind::Castle)).collect()
    }

    /// Whether the king could make a move of its own to where `castling` puts it.
    pub(crate) fn could_be_a_step(&self, castling: Move) -> bool {
        let (from, to) = (castling.from(), self.landing(castling));
        let Some(game) = self.rules.definition() else { return from.distance(to) <= 1 };
        let king = Role::King.of(self.turn);
        let [moves, ..] = game.army[king].reach(king.color(), from, self.men.occupied());
        from == to || moves.contains(to)
    }
}
