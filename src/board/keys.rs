//! Zobrist keys of the men on a board, in the parts that the search learns about.

use super::Color;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys {
    /// Black's pieces, White's pieces and all the pawns.
    parts: [u64; 3],
}

const PAWNS: usize = 2;

impl Keys {
    #[inline(always)]
    pub(crate) fn pawns(&self) -> u64 {
        self.parts[PAWNS]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, color: Color) -> u64 {
        self.parts[color as usize]
    }

    #[inline(always)]
    pub(super) fn all(&self) -> u64 {
        self.parts[0] ^ self.parts[1] ^ self.parts[2]
    }

    /// Puts in, or takes out, a man that has this key.
    #[inline(always)]
    pub(super) fn toggle(&mut self, color: Color, is_pawn: bool, key: u64) {
        self.parts[if is_pawn { PAWNS } else { color as usize }] ^= key;
    }
}

/// A key for a small number.
#[inline(always)]
pub(super) const fn key_of(number: u64) -> u64 {
    scramble((number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// The SplitMix64 finaliser: a bijection in which every bit of the input affects all of the output.
#[inline(always)]
pub(super) const fn scramble(mut word: u64) -> u64 {
    word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
