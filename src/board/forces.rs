//! One side's men and their attacks, sorted by the roles of chess, for the evaluation.

use shakmaty::attacks::{bishop_attacks, knight_attacks, rook_attacks};

use super::defined::Scene;
use super::{Bitboard, Color, Men, Role, Rules};

/// In a game from a file, each piece counts as the piece of chess that stands in for it.
#[derive(Default)]
pub(crate) struct Forces {
    /// By role. Pieces that are like none count with the knights.
    pub(crate) attacks: [Bitboard; 6],
    /// The squares from which knights, bishops, rooks and queens would check.
    pub(crate) check_squares: [Bitboard; 4],
    /// The men that have a role of chess, but for the king.
    pub(crate) non_kings: Bitboard,
    pub(crate) pawns: Bitboard,
}

impl Men {
    #[inline(always)]
    pub(crate) fn forces(&self, rules: Rules, color: Color) -> Forces {
        if let Some(game) = rules.definition() {
            return Scene::new(game, rules, self).forces(color);
        }
        Forces {
            attacks: self.attacks_by_role(rules, color),
            check_squares: self.check_squares(color),
            non_kings: self.side(color) & !self.all(Role::King) & !self.extras(),
            pawns: self.of(color, Role::Pawn),
        }
    }

    /// [`Forces::check_squares`], for the pieces of chess.
    #[inline(always)]
    pub(super) fn check_squares(&self, color: Color) -> [Bitboard; 4] {
        let (king, occupied) = (self.king(!color), self.occupied());
        let (diagonals, straights) = (bishop_attacks(king, occupied), rook_attacks(king, occupied));
        [knight_attacks(king), diagonals, straights, diagonals | straights]
    }
}
