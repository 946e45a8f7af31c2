//! The key of a position.

use super::{Bitboard, Observer, Piece, Square};
use crate::board::keys::{Keys, key_of, scramble};
use crate::board::{Color, Role};

impl Keys {
    /// The key of the whole position. A set-up's progress shows in its men, so it needs no term.
    #[inline(always)]
    pub(super) fn whole(&self, turn: Color, castling: Bitboard, en_passant: Option<Square>) -> u64 {
        // Castling rooks stand on the back ranks and an en passant square does not, so one word
        // holds both, with a spare square for the turn.
        let turn = (turn as u64) << Square::A4.to_u32();
        let rest = castling.0 | en_passant.map_or(0, |square| 1 << square.to_u32());
        self.all() ^ scramble(rest ^ turn)
    }
}

impl Observer for Keys {
    #[inline(always)]
    fn put(&mut self, man: Piece, square: Square) {
        self.toggle(man.color(), man.is(Role::Pawn), key_of_man(man, square));
    }

    #[inline(always)]
    fn take(&mut self, man: Piece, square: Square) {
        self.put(man, square);
    }
}

#[inline(always)]
pub(super) fn key_of_man(man: Piece, square: Square) -> u64 {
    PIECE_KEYS[usize::from(man.byte())][square.to_usize()]
}

/// By [`Piece::byte`], so that each jump count has keys of its own.
static PIECE_KEYS: [[u64; 64]; 256] = {
    let mut keys = [[0; 64]; 256];
    let mut index = 0;
    while index < 256 * 64 {
        keys[index / 64][index % 64] = key_of(index as u64);
        index += 1;
    }
    keys
};
