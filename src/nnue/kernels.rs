//! The network's two loops. Sums wrap, so every instruction set gives the same bits.
//!
//! Adding rows is plain code that the compiler vectorises for each level, NEON included. It does not
//! find the multiply-add in the output layer, so on x86-64 that is written out.
#![allow(unsafe_code)]

use super::network::HIDDEN_ONE;
use crate::cpu::Level;

/// The neurons that are handled at a time: as many as AVX2 keeps in its registers with ease.
pub(crate) const TILE: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Tile(pub(crate) [i16; TILE]);

impl Tile {
    pub(super) const ZERO: Tile = Tile([0; TILE]);
}

/// Writes `from`, plus and minus some rows of `table`, into `into`. A row is as long as `into`.
#[inline(always)]
pub(super) fn combine(
    into: &mut [Tile],
    from: &[Tile],
    table: &[Tile],
    plus: &[u16],
    minus: &[u16],
) {
    let tiles = into.len();
    for (index, (into, from)) in into.iter_mut().zip(from).enumerate() {
        let mut sums = from.0;
        for &row in plus {
            let row = &table[usize::from(row) * tiles + index].0;
            for (sum, weight) in sums.iter_mut().zip(row) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        for &row in minus {
            let row = &table[usize::from(row) * tiles + index].0;
            for (sum, weight) in sums.iter_mut().zip(row) {
                *sum = sum.wrapping_sub(*weight);
            }
        }
        into.0 = sums;
    }
}

/// The sum over the neurons of weight times the square of the clipped sum.
#[inline(always)]
pub(super) fn activate(level: Level, sums: &[Tile], weights: &[Tile]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    match level.instructions() {
        // SAFETY: a `Level` is only made for instructions that the CPU has.
        crate::cpu::Instructions::Avx512 => return unsafe { x86::activate_avx512(sums, weights) },
        // SAFETY: as above.
        crate::cpu::Instructions::Avx2 => return unsafe { x86::activate_avx2(sums, weights) },
        crate::cpu::Instructions::Baseline => {}
    }
    let _ = level;
    let mut total = 0i32;
    for (sums, weights) in sums.iter().zip(weights) {
        for (&sum, &weight) in sums.0.iter().zip(&weights.0) {
            // Training keeps the weights small enough for this product to fit in 16 bits.
            let clipped = sum.clamp(0, HIDDEN_ONE);
            total =
                total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
        }
    }
    total
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{HIDDEN_ONE, TILE, Tile};

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub(super) fn activate_avx512(sums: &[Tile], weights: &[Tile]) -> i32 {
        // SAFETY: both types are 256 bytes of plain integers.
        let vectors = |tile: &Tile| unsafe { transmute::<Tile, [__m512i; TILE / 32]>(*tile) };
        let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE));
        let mut total = zero;
        for (sums, weights) in sums.iter().zip(weights) {
            for (sum, weight) in vectors(sums).into_iter().zip(vectors(weights)) {
                let clipped = _mm512_min_epi16(_mm512_max_epi16(sum, zero), one);
                let product = _mm512_madd_epi16(_mm512_mullo_epi16(clipped, weight), clipped);
                total = _mm512_add_epi32(total, product);
            }
        }
        _mm512_reduce_add_epi32(total)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub(super) fn activate_avx2(sums: &[Tile], weights: &[Tile]) -> i32 {
        // SAFETY: both types are 256 bytes of plain integers.
        let vectors = |tile: &Tile| unsafe { transmute::<Tile, [__m256i; TILE / 16]>(*tile) };
        let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE));
        let mut total = zero;
        for (sums, weights) in sums.iter().zip(weights) {
            for (sum, weight) in vectors(sums).into_iter().zip(vectors(weights)) {
                let clipped = _mm256_min_epi16(_mm256_max_epi16(sum, zero), one);
                let product = _mm256_madd_epi16(_mm256_mullo_epi16(clipped, weight), clipped);
                total = _mm256_add_epi32(total, product);
            }
        }
        // SAFETY: both types are 32 bytes of plain integers.
        let lanes = unsafe { transmute::<__m256i, [i32; 8]>(total) };
        lanes.into_iter().fold(0, i32::wrapping_add)
    }
}
