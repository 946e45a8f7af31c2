//! Where generated moves go. They come as sets, so counting them need not list them.

use super::bitboard::{Bitboard, Width};
use crate::board::{Move, MoveKind};

pub(super) trait Sink<W: Width> {
    fn one(&mut self, mv: Move);

    /// `model` may be made to each of `targets`.
    #[inline(always)]
    fn fan(&mut self, model: Move, targets: Bitboard<W>) {
        for to in targets {
            self.one(model.going_to(to));
        }
    }

    /// `model`, a drop, may be made on each of `targets`.
    #[inline(always)]
    fn drops(&mut self, model: Move, targets: Bitboard<W>) {
        for to in targets {
            self.one(model.dropped_on(to));
        }
    }

    /// A pawn may reach each of `targets`, from `step` bits before it.
    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard<W>, step: i32) {
        for (from, to) in targets.shifted(-step).into_iter().zip(targets) {
            self.one(Move::new(from, to, MoveKind::Normal));
        }
    }
}

/// Calls a function for each move.
pub(super) struct Each<F>(pub(super) F);

impl<W: Width, F: FnMut(Move)> Sink<W> for Each<F> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        (self.0)(mv);
    }
}

/// Counts the moves.
pub(super) struct Count(pub(super) usize);

impl<W: Width> Sink<W> for Count {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn fan(&mut self, _: Move, targets: Bitboard<W>) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn drops(&mut self, _: Move, targets: Bitboard<W>) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard<W>, _: i32) {
        self.0 += targets.count();
    }
}
