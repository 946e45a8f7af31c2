//! Dynamic Chess (Mats Winther, 2012): a flank pawn that faces an enemy pawn may jump one rank
//! forward and two files inward, onto an empty square.

use crate::board::attacks::{pawn_step, shift};
use crate::board::movegen::Sink;
use crate::board::{Bitboard, Color, MoveKind, Position, Rule, Rules};

const QUEEN_FLANK: Bitboard = Bitboard(0x0303_0303_0303_0303);
const KING_FLANK: Bitboard = QUEEN_FLANK.flip_horizontal();

/// The ranks from which this version lets `color` jump: none, outside Dynamic Chess.
#[inline(always)]
fn jumping_ranks(rules: Rules, color: Color) -> Bitboard {
    let from_rank =
        |rule, rank: u32| if rules.has(rule) { u64::MAX << (8 * (rank - 1)) } else { 0 };
    let for_white = Bitboard(
        from_rank(Rule::Dynamic, 2)
            | from_rank(Rule::DynamicRank4, 4)
            | from_rank(Rule::DynamicRank5, 5),
    );
    color.fold_wb(for_white, for_white.flip_vertical())
}

/// Hands out the jumps onto `targets` of the `facing` pawns.
#[inline(always)]
pub(in crate::board) fn generate(
    position: &Position,
    facing: Bitboard,
    targets: Bitboard,
    sink: &mut impl Sink,
) {
    let jumpers = facing & jumping_ranks(position.rules, position.turn);
    let landings = targets & !position.men.occupied();
    for (flank, inward) in [(QUEEN_FLANK, 2), (KING_FLANK, -2)] {
        let step = pawn_step(position.turn) + inward;
        sink.pawn_moves(shift(jumpers & flank, step) & landings, step, MoveKind::PawnJump);
    }
}
