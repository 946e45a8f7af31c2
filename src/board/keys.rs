//! Zobrist keys: of a whole position, and of the parts that the search learns about.

use super::{Bitboard, Color, Man, Observer, Role, Square};

/// The keys of the men alone, kept up to date as an [`Observer`] of every move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys {
    /// White's pieces, Black's pieces and all the pawns; see [`part`].
    parts: [u64; 3],
}

const PAWNS: usize = 2;

#[inline(always)]
fn part(man: Man) -> usize {
    if man.is(Role::Pawn) { PAWNS } else { man.color() as usize }
}

impl Keys {
    #[inline(always)]
    pub(crate) fn pawns(&self) -> u64 {
        self.parts[PAWNS]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, color: Color) -> u64 {
        self.parts[color as usize]
    }

    /// The key of the whole position. A set-up's progress shows in its men, so it needs no term.
    #[inline(always)]
    pub(super) fn whole(&self, turn: Color, castling: Bitboard, en_passant: Option<Square>) -> u64 {
        // Castling rooks stand on the back ranks and an en passant square does not, so one word
        // holds both, with a spare square for the turn.
        let turn = (turn as u64) << Square::A4.to_u32();
        let rest = castling.0 | en_passant.map_or(0, |square| 1 << square.to_u32());
        self.parts[0] ^ self.parts[1] ^ self.parts[2] ^ scramble(rest ^ turn)
    }
}

impl Observer for Keys {
    #[inline(always)]
    fn put(&mut self, man: Man, square: Square) {
        self.parts[part(man)] ^= MAN_KEYS[usize::from(man.byte())][square.to_usize()];
    }

    #[inline(always)]
    fn take(&mut self, man: Man, square: Square) {
        self.put(man, square);
    }
}

/// By [`Man::byte`], so that each jump count has keys of its own.
static MAN_KEYS: [[u64; 64]; 256] = {
    let mut keys = [[0; 64]; 256];
    let mut index = 0;
    while index < 256 * 64 {
        let seed = (index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        keys[index / 64][index % 64] = scramble(seed);
        index += 1;
    }
    keys
};

/// The SplitMix64 finaliser: a bijection in which every bit of the input affects all of the output.
#[inline(always)]
const fn scramble(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
