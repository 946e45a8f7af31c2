//! Counting move sequences.

use super::bitboard::Width;
use super::position::Position;
use crate::board::{All, Searchable};

impl<W: Width> Position<'_, W> {
    pub(in crate::board) fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves() as u64,
            _ => {
                let (mut next, mut total) = (*self, 0);
                self.each_move::<All>(|mv| {
                    self.play_into(mv, &mut next, &mut ());
                    total += next.perft(depth - 1);
                });
                total
            }
        }
    }
}
