//! Where generated moves go. They come as sets, so counting them need not list them.

use crate::board::chess::{Bitboard, Move, MoveKind, Role, Square};

pub(in crate::board::chess) trait Sink {
    fn one(&mut self, mv: Move);

    /// The man on `from` may make a normal move to each of `targets`.
    #[inline(always)]
    fn piece_moves(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.one(Move::new(from, to, MoveKind::Normal));
        }
    }

    /// A pawn may reach each of `targets`, from `step` square numbers before it.
    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, step: i32, kind: MoveKind) {
        for to in targets {
            self.one(Move::new(origin(to, step), to, kind));
        }
    }

    /// As [`Sink::pawn_moves`], with four promotions for each.
    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, step: i32) {
        for to in targets {
            for role in Role::PROMOTIONS {
                self.one(Move::promoting(origin(to, step), to, role));
            }
        }
    }
}

#[inline(always)]
fn origin(to: Square, step: i32) -> Square {
    Square::new(to.to_u32().wrapping_add_signed(-step) % 64)
}

/// Calls a function for each move.
pub(in crate::board::chess) struct Each<F>(pub(in crate::board::chess) F);

impl<F: FnMut(Move)> Sink for Each<F> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        (self.0)(mv);
    }
}

/// Counts the moves.
pub(in crate::board::chess) struct Count(pub(in crate::board::chess) usize);

impl Sink for Count {
    #[inline(always)]
    fn one(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn piece_moves(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn pawn_moves(&mut self, targets: Bitboard, _: i32, _: MoveKind) {
        self.0 += targets.count();
    }

    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, _: i32) {
        self.0 += Role::PROMOTIONS.len() * targets.count();
    }
}
