//! Sets of pawns, and the squares that they reach.

use super::men::Men;
use super::{Bitboard, Color, File, Role, Square};

/// How far a pawn of `color` goes in one step, in square numbers.
#[inline(always)]
pub(crate) fn pawn_step(color: Color) -> i32 {
    color.fold_wb(8, -8)
}

/// Moves every square by `step`. Pawns never stand on a back rank, so none of theirs wraps round.
#[inline(always)]
pub(super) fn shift(squares: Bitboard, step: i32) -> Bitboard {
    Bitboard(squares.0.rotate_left(step as u32))
}

/// The squares that `pawns` attack towards the a-file, and towards the h-file.
#[inline(always)]
pub(super) fn pawn_captures(color: Color, pawns: Bitboard) -> [Bitboard; 2] {
    let step = pawn_step(color);
    [shift(pawns.without(File::A), step - 1), shift(pawns.without(File::H), step + 1)]
}

/// The squares that `pawns` attack.
#[inline(always)]
pub(crate) fn pawn_threats(color: Color, pawns: Bitboard) -> Bitboard {
    let [west, east] = pawn_captures(color, pawns);
    west | east
}

/// The pawns of `color` that have an enemy pawn directly in front of them.
#[inline(always)]
pub(super) fn facing_pawns(men: &Men, color: Color) -> Bitboard {
    men.of(color, Role::Pawn) & shift(men.of(!color, Role::Pawn), -pawn_step(color))
}

impl Men {
    /// Visits each pawn of `color` that faces an enemy pawn, and that pawn.
    #[inline(always)]
    pub(crate) fn each_facing_pair(&self, color: Color, mut visit: impl FnMut(Square, Square)) {
        let ours = facing_pawns(self, color);
        ours.into_iter().zip(shift(ours, pawn_step(color))).for_each(|(from, to)| visit(from, to));
    }

    /// The squares on which an enemy pawn would not be passed: ahead of a pawn of `color`, on its
    /// file or the next.
    #[inline(always)]
    pub(crate) fn pawn_shadow(&self, color: Color) -> Bitboard {
        pawn_shadow(color, self.of(color, Role::Pawn))
    }
}

#[inline(always)]
pub(super) fn pawn_shadow(color: Color, pawns: Bitboard) -> Bitboard {
    let step = pawn_step(color);
    let near = shift(pawns, step) | pawn_threats(color, pawns);
    [1, 2, 4].into_iter().fold(near, |shadow, ranks| shadow | shadow.shift(ranks * step))
}
