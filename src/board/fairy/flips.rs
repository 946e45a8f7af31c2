//! Pieces that promote as in shogi: each kind has one other side, to which it turns.

use super::bitboard::{Bitboard, Width};
use super::families::Flips;
use super::piece_type::PieceType;
use super::position::Position;
use crate::board::{Man, Move, MoveKind, Role, Square};

impl<W: Width> Position<'_, W> {
    /// The moves by which a piece may turn over, each to be given its last square.
    #[inline(always)]
    pub(super) fn flips_of(&self, flips: &Flips, (from, man): (Square, Man)) -> [Option<Move>; 2] {
        let promotion =
            flips.promotions[man.role().index()].filter(|&role| self.may_have_another(role));
        let demotion = man.origin().filter(|_| flips.can_demote);
        [
            promotion.map(|role| Move::turning(from, MoveKind::PiecePromotion, role)),
            demotion.map(|role| Move::turning(from, MoveKind::PieceDemotion, role)),
        ]
    }

    /// The squares on which a piece from `from` may turn over.
    #[inline(always)]
    pub(super) fn flip_zone(&self, flips: &Flips, from: Square) -> Bitboard<W> {
        let zone = self.game.side(self.turn).promotion_zone.bits::<W>();
        let zone = if zone.contains(from) { Bitboard::full() } else { zone };
        if flips.need_a_capture { zone & self.pieces.occupied() } else { zone }
    }

    /// Whether no limit keeps the side to move from promoting to `role`.
    #[inline(always)]
    pub(super) fn may_have_another(&self, role: Role) -> bool {
        let PieceType { spec, .. } = &self.game.army[role];
        spec.promotion_limit.is_none_or(|limit| self.pieces.of(self.turn, role).count() < limit)
    }
}
