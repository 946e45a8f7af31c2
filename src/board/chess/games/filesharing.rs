//! File Sharing Chess (Jeffrey T. Kubach, 2016): a pawn may change places with the enemy pawn that
//! it faces, unless that pawn attacks one of the mover's men.

use shakmaty::attacks::pawn_attacks;

use crate::board::Searchable;
use crate::board::chess::pawns::{pawn_step, pawn_threats, shift};
use crate::board::chess::sink::Sink;
use crate::board::chess::{Bitboard, Color, Move, MoveKind, Observer, Position, Role, Rule};
#[cfg(feature = "api")]
use crate::board::{chess::Square, chess::pawns::facing_pawns, marks::Objection};

/// Hands out the swaps of the `facing` pawns.
///
/// Both squares keep a pawn, so a swap neither breaks a pin nor answers a check. The one danger to
/// the king is the enemy pawn on its new square.
#[inline(always)]
pub(in crate::board::chess) fn generate(
    position: &Position,
    facing: Bitboard,
    sink: &mut impl Sink,
) {
    if !position.rules.has(Rule::FileSharing) || position.in_check() {
        return;
    }
    let (men, us) = (&position.men, position.turn);
    // An enemy pawn attacks a man of ours from where that man would attack it, were it a pawn.
    let attacking_us = pawn_threats(us, men.side(us).without((!us).backrank()));
    let next_to_king = pawn_attacks(us, men.king(us));
    let step = pawn_step(us);
    sink.pawn_moves(shift(facing & !next_to_king, step) & !attacking_us, step, MoveKind::PawnSwap);
}

/// Completes a swap whose mover is already in hand.
#[inline(always)]
pub(in crate::board::chess) fn finish_swap(us: Color, mv: Move, hands: &mut impl Observer) {
    hands.take(Role::Pawn.piece(!us), mv.to());
    hands.put(Role::Pawn.piece(!us), mv.from());
    hands.put(Role::Pawn.piece(us), mv.to());
}

#[cfg(feature = "api")]
pub(in crate::board::chess) fn objections(position: &Position) -> Vec<Objection> {
    let (men, us) = (&position.men, position.turn);
    let objection = |from: Square| {
        let to = from.offset(pawn_step(us))?;
        let reason = match men.on(pawn_attacks(!us, to) & men.side(us)).next() {
            Some((square, man)) => {
                format!(
                    "That pawn attacks your {} on {square}, so you may not swap with it.",
                    man.role().name()
                )
            }
            None if position.in_check() => "A swap cannot answer a check.".into(),
            None => "After the swap, that pawn would attack your king.".into(),
        };
        Some(Objection::to_move(from, to, reason))
    };
    facing_pawns(men, us).into_iter().filter_map(objection).collect()
}
