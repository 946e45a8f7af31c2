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
    pub(crate) posts: [Bitboard; 4],
    /// The men that have a role of chess, but for the king.
    pub(crate) commoners: Bitboard,
    pub(crate) pawns: Bitboard,
}

impl Men {
    #[inline(always)]
    pub(crate) fn forces(&self, rules: Rules, color: Color) -> Forces {
        if let Some(game) = rules.definition() {
            return Scene::new(game, rules, self).forces(color);
        }
        let (king, occupied) = (self.king(!color), self.occupied());
        let (diagonals, straights) = (bishop_attacks(king, occupied), rook_attacks(king, occupied));
        Forces {
            attacks: self.attacks_by_role(rules, color),
            posts: [knight_attacks(king), diagonals, straights, diagonals | straights],
            commoners: self.side(color) & !self.all(Role::King) & !self.extras(),
            pawns: self.of(color, Role::Pawn),
        }
    }
}
