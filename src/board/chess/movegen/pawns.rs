//! Pawn moves, for all the pawns at once.

use shakmaty::attacks::ray;

use super::{Scope, Sink};
use crate::board::Selection;
use crate::board::chess::games::{dynamic, filesharing};
use crate::board::chess::pawns::{facing_pawns, pawn_captures, pawn_step, shift};
use crate::board::chess::{Bitboard, Move, MoveKind, Position, Rank, Role};

#[inline(always)]
pub(super) fn generate<S: Selection>(position: &Position, scope: &Scope, sink: &mut impl Sink) {
    let pawns = scope.movers & position.men.all(Role::Pawn);
    let pinned = pawns & position.danger.pinned;
    steps_and_captures::<S>(position, pawns ^ pinned, scope.targets, sink);
    for from in pinned {
        steps_and_captures::<S>(position, from.into(), scope.targets & ray(scope.king, from), sink);
    }
    if S::NOISY
        && let Some(square) = position.en_passant
    {
        for from in position.en_passant_capturers(square) & pawns {
            let mv = Move::new(from, square, MoveKind::EnPassant);
            if position.leaves_king_safe(mv) {
                sink.one(mv);
            }
        }
    }
    if S::QUIET && !position.rules.play_is_orthodox() {
        let facing = pawns & facing_pawns(&position.men, position.turn);
        // A jump leaves every line, so no pinned pawn makes one.
        dynamic::generate(position, facing & !pinned, scope.targets, sink);
        filesharing::generate(position, facing, sink);
    }
}

#[inline(always)]
fn steps_and_captures<S: Selection>(
    position: &Position,
    pawns: Bitboard,
    targets: Bitboard,
    sink: &mut impl Sink,
) {
    let us = position.turn;
    let (step, empty) = (pawn_step(us), !position.men.occupied());
    let single = shift(pawns, step) & empty;
    if S::QUIET {
        let double = shift(single & us.relative_rank(Rank::Third), step) & empty;
        sink.pawn_moves(single & targets & !Bitboard::BACKRANKS, step, MoveKind::Normal);
        sink.pawn_moves(double & targets, 2 * step, MoveKind::Normal);
    }
    if S::NOISY {
        let victims = position.men.side(!us) & targets;
        let [west, east] = pawn_captures(us, pawns);
        let (west, east) = (west & victims, east & victims);
        sink.pawn_moves(west & !Bitboard::BACKRANKS, step - 1, MoveKind::Normal);
        sink.pawn_moves(east & !Bitboard::BACKRANKS, step + 1, MoveKind::Normal);
        if (west | east | single).intersects(Bitboard::BACKRANKS) {
            for (reached, step) in [(west, step - 1), (east, step + 1), (single & targets, step)] {
                sink.promotions(reached & Bitboard::BACKRANKS, step);
            }
        }
    }
}
