//! Whoever follows the pieces through a move: the board itself, the hash keys and the network.

use super::men::Men;
use super::{Piece, Square};

/// Hears of each man that a move takes up or puts down: in play, at most two of each.
pub(crate) trait Observer {
    fn put(&mut self, man: Piece, square: Square);
    fn take(&mut self, man: Piece, square: Square);
}

impl Observer for () {
    #[inline(always)]
    fn put(&mut self, _: Piece, _: Square) {}
    #[inline(always)]
    fn take(&mut self, _: Piece, _: Square) {}
}

impl Observer for Men {
    #[inline(always)]
    fn put(&mut self, man: Piece, square: Square) {
        Men::put(self, man, square);
    }

    #[inline(always)]
    fn take(&mut self, man: Piece, square: Square) {
        Men::take(self, man, square);
    }
}

impl<A: Observer, B: Observer> Observer for (&mut A, &mut B) {
    #[inline(always)]
    fn put(&mut self, man: Piece, square: Square) {
        self.0.put(man, square);
        self.1.put(man, square);
    }

    #[inline(always)]
    fn take(&mut self, man: Piece, square: Square) {
        self.0.take(man, square);
        self.1.take(man, square);
    }
}
