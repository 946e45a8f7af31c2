//! Dynamic Chess (Mats Winther, 2012): a flank pawn that faces an enemy pawn may jump one rank
//! forward and two files inward, onto an empty square.

use crate::board::chess::pawns::{facing_pawns, pawn_step, shift};
use crate::board::chess::sink::Sink;
use crate::board::chess::{Bitboard, Color, Men, MoveKind, Position, RuleSet, Square};
#[cfg(feature = "api")]
use crate::board::marks::Objection;

const QUEEN_FLANK: Bitboard = Bitboard(0x0303_0303_0303_0303);
const KING_FLANK: Bitboard = QUEEN_FLANK.flip_horizontal();
/// Each flank, with the files that a jump from it crosses.
const FLANKS: [(Bitboard, i32); 2] = [(QUEEN_FLANK, 2), (KING_FLANK, -2)];

/// The ranks from which this version lets `color` jump: none, outside Dynamic Chess.
#[inline(always)]
fn jumping_ranks(rules: RuleSet, color: Color) -> Bitboard {
    let for_white = Bitboard(rules.first_jumping_rank().map_or(0, |rank| u64::MAX << (8 * rank)));
    color.fold_wb(for_white, for_white.flip_vertical())
}

/// For each flank, where the `facing` pawns of `color` can land, and how far they go.
#[inline(always)]
fn landings(men: &Men, rules: RuleSet, color: Color, facing: Bitboard) -> [(Bitboard, i32); 2] {
    let jumpers = facing & jumping_ranks(rules, color);
    let from_flank = |(flank, inward): (Bitboard, i32)| {
        let step = pawn_step(color) + inward;
        (shift(jumpers & flank, step) & !men.occupied(), step)
    };
    [from_flank(FLANKS[0]), from_flank(FLANKS[1])]
}

/// Hands out the jumps onto `targets` of the `facing` pawns.
#[inline(always)]
pub(in crate::board::chess) fn generate(
    position: &Position,
    facing: Bitboard,
    targets: Bitboard,
    sink: &mut impl Sink,
) {
    for (squares, step) in landings(&position.men, position.rules, position.turn, facing) {
        sink.pawn_moves(squares & targets, step, MoveKind::PawnJump);
    }
}

impl Men {
    /// Visits the two squares of each jump that `color` could make if its king did not matter.
    #[inline(always)]
    pub(crate) fn each_pawn_jump(
        &self,
        rules: RuleSet,
        color: Color,
        mut visit: impl FnMut(Square, Square),
    ) {
        for (squares, step) in landings(self, rules, color, facing_pawns(self, color)) {
            shift(squares, -step).into_iter().zip(squares).for_each(|(from, to)| visit(from, to));
        }
    }
}

#[cfg(feature = "api")]
pub(in crate::board::chess) fn objections(position: &Position) -> Vec<Objection> {
    let (men, us) = (&position.men, position.turn);
    let blocked = men.of(us, crate::board::Role::Pawn) & shift(men.occupied(), -pawn_step(us));
    let mut objections = Vec::new();
    for (flank, inward) in FLANKS {
        for from in blocked & flank {
            let Some(to) = from.offset(pawn_step(us) + inward) else { continue };
            let reason = if !facing_pawns(men, us).contains(from) {
                "A pawn may jump only when an enemy pawn blocks it."
            } else if jumping_ranks(position.rules, us).contains(from) {
                match men.at(to) {
                    Some(_) => "A pawn may jump only onto an empty square.",
                    None => "That jump would leave your king in check.",
                }
            } else if position.rules.has(crate::board::Rule::DynamicRank4) {
                "In this version a pawn may jump only from its own 4th rank onwards."
            } else {
                "In this version a pawn may jump only from its own 5th rank onwards."
            };
            objections.push(Objection::to_move(from, to, reason));
        }
    }
    objections
}
