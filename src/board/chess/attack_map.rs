//! One side's men and their attacks, sorted by the roles of chess, for the evaluation.

use shakmaty::attacks::{bishop_attacks, knight_attacks, rook_attacks};

use super::pawns::pawn_shadow;
use super::{Bitboard, Color, Men, Role, RuleSet, Square};

pub(crate) struct AttackMap {
    /// By role. Pieces that are like none of chess count with the knights.
    pub(crate) attacks: [Bitboard; 6],
    /// The squares from which knights, bishops, rooks and queens would check.
    pub(crate) check_squares: [Bitboard; 4],
    pub(crate) men: Bitboard,
    /// The men that have a role of chess, but for the king.
    pub(crate) non_kings: Bitboard,
    pub(crate) pawns: Bitboard,
    /// See [`Men::pawn_shadow`].
    pub(crate) pawn_shadow: Bitboard,
    pub(crate) king: Square,
}

impl AttackMap {
    /// With no attacks and no pieces yet. `pawns` cast the shadow.
    #[inline(always)]
    pub(crate) fn blank(color: Color, men: Bitboard, pawns: Bitboard, king: Square) -> AttackMap {
        AttackMap {
            attacks: [Bitboard::EMPTY; 6],
            check_squares: [Bitboard::EMPTY; 4],
            men,
            non_kings: Bitboard::EMPTY,
            pawns: Bitboard::EMPTY,
            pawn_shadow: pawn_shadow(color, pawns),
            king,
        }
    }
}

impl Men {
    #[inline(always)]
    pub(crate) fn attack_map(&self, rules: RuleSet, color: Color) -> AttackMap {
        let pawns = self.of(color, Role::Pawn);
        AttackMap {
            attacks: self.attacks_by_role(rules, color),
            check_squares: self.check_squares(color),
            non_kings: self.side(color) & !self.all(Role::King) & !self.extras(),
            pawns,
            ..AttackMap::blank(color, self.side(color), pawns, self.king(color))
        }
    }

    /// [`AttackMap::check_squares`].
    #[inline(always)]
    pub(super) fn check_squares(&self, color: Color) -> [Bitboard; 4] {
        let (king, occupied) = (self.king(!color), self.occupied());
        let (diagonals, straights) = (bishop_attacks(king, occupied), rook_attacks(king, occupied));
        [knight_attacks(king), diagonals, straights, diagonals | straights]
    }
}
