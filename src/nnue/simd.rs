//! One thin layer over each instruction set's vectors. All of them give the same bits.
//!
//! A vector is always 64 bytes, in as many registers as that takes, so the kernels and the layout of
//! the weights are the same on every CPU.
#![allow(unsafe_code)]

use bytemuck::{Pod, cast};

use crate::cpu::Level;

/// An instruction set. A value of such a type shows that this CPU has it. Sums wrap, unless
/// they are said to saturate.
pub(crate) trait Simd: Copy {
    type Vector: Pod;
    /// How many vectors its registers hold.
    const VECTORS_IN_REGISTERS: usize;

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Saturating sums of the 8-bit lanes, and of the 16-bit ones.
    fn saturate8(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturate16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low 16 bits of each product.
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The signed high byte of each 16-bit lane.
    fn high_bytes(self, a: Self::Vector) -> Self::Vector;
    /// Each 16-bit lane, brought between 0 and `top`.
    fn clip(self, a: Self::Vector, top: Self::Vector) -> Self::Vector;
    /// The top seven bits of each lane of `low` and `high`, as that lane's two bytes.
    fn pack(self, low: Self::Vector, high: Self::Vector) -> Self::Vector;
    /// Adds to each 32-bit lane the two products of 16 bits in it.
    fn dot16(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The sum of the two products of 8 bits in each 16-bit lane. No input is negative.
    fn dot8(self, inputs: Self::Vector, weights: Self::Vector) -> Self::Vector;
    /// A bit for each 32-bit lane that is above 0.
    #[cfg(feature = "tools")]
    fn positive(self, a: Self::Vector) -> u16;
}

/// Work that is compiled once for each instruction set. Mark `run`, and everything hot below it,
/// `#[inline(always)]`.
pub(crate) trait Vectorised {
    type Output;

    fn run(self, simd: impl Simd) -> Self::Output;
}

/// Runs `work` with the best vectors of `level`.
#[inline(always)]
pub(crate) fn dispatch<W: Vectorised>(level: Level, work: W) -> W::Output {
    use crate::cpu::Instructions;
    match level.instructions() {
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx512 => level.run_wide(
            #[inline(always)]
            || work.run(x86::Avx512),
        ),
        #[cfg(target_arch = "x86_64")]
        Instructions::Avx2 => level.run(
            #[inline(always)]
            || work.run(x86::Avx2),
        ),
        #[cfg(target_arch = "aarch64")]
        Instructions::Neon => work.run(arm::Neon),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Instructions::Simd128 => work.run(wasm::Simd128),
        Instructions::Baseline => run_plainly(work),
    }
}

#[inline(never)]
fn run_plainly<W: Vectorised>(work: W) -> W::Output {
    work.run(Plain)
}

/// Methods that do the same to each register of their vectors.
macro_rules! for_each_register {
    ($($name:ident($first:ident $(, $other:ident)*) => $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe)]
        fn $name(self, $first: Self::Vector $(, $other: Self::Vector)*) -> Self::Vector {
            let mut result = $first;
            let mut index = 0;
            while index < result.len() {
                let $first = $first[index];
                $(let $other = $other[index];)*
                // SAFETY: only `dispatch` makes `self`, for a `Level` that this CPU has.
                result[index] = unsafe { $body };
                index += 1;
            }
            result
        }
    )*};
}

/// Portable code, which the compiler vectorises as it can. Its "registers" are single lanes.
#[derive(Clone, Copy)]
struct Plain;

impl Simd for Plain {
    type Vector = [i16; 32];
    const VECTORS_IN_REGISTERS: usize = 4;

    for_each_register! {
        add(a, b) => a.wrapping_add(b);
        sub(a, b) => a.wrapping_sub(b);
        saturate8(a, b) => {
            let high = ((a >> 8) as i8).saturating_add((b >> 8) as i8);
            cast([(a as i8).saturating_add(b as i8), high])
        };
        saturate16(a, b) => a.saturating_add(b);
        mul(a, b) => a.wrapping_mul(b);
        dot8(inputs, weights) => {
            (inputs & 255) * i16::from(weights as i8) + (inputs >> 8) * (weights >> 8)
        };
        high_bytes(a) => a >> 8;
        clip(a, top) => a.min(top).max(0);
        pack(low, high) => i16::from_ne_bytes([(low as u16 >> 9) as u8, (high as u16 >> 9) as u8]);
    }

    #[inline(always)]
    fn dot16(self, sums: [i16; 32], a: [i16; 32], b: [i16; 32]) -> [i16; 32] {
        let mut sums: [i32; 16] = cast(sums);
        for (lane, sum) in sums.iter_mut().enumerate() {
            let product = |at: usize| i32::from(a[at]) * i32::from(b[at]);
            *sum = sum.wrapping_add(product(2 * lane).wrapping_add(product(2 * lane + 1)));
        }
        cast(sums)
    }

    #[inline(always)]
    #[cfg(feature = "tools")]
    fn positive(self, a: [i16; 32]) -> u16 {
        let lanes: [i32; 16] = cast(a);
        lanes.iter().rev().fold(0, |mask, &lane| mask << 1 | u16::from(lane > 0))
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::Simd;

    #[derive(Clone, Copy)]
    pub(super) struct Avx2;

    impl Simd for Avx2 {
        type Vector = [__m256i; 2];
        const VECTORS_IN_REGISTERS: usize = 8;

        for_each_register! {
            add(a, b) => _mm256_add_epi16(a, b);
            sub(a, b) => _mm256_sub_epi16(a, b);
            saturate8(a, b) => _mm256_adds_epi8(a, b);
            saturate16(a, b) => _mm256_adds_epi16(a, b);
            mul(a, b) => _mm256_mullo_epi16(a, b);
            high_bytes(a) => _mm256_srai_epi16::<8>(a);
            clip(a, top) => _mm256_max_epi16(_mm256_min_epi16(a, top), _mm256_setzero_si256());
            pack(low, high) => _mm256_or_si256(
                _mm256_srli_epi16::<9>(low),
                _mm256_slli_epi16::<8>(_mm256_srli_epi16::<9>(high)),
            );
            dot16(sums, a, b) => _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
            dot8(inputs, weights) => _mm256_maddubs_epi16(inputs, weights);
        }

        #[inline(always)]
        #[cfg(feature = "tools")]
        fn positive(self, [low, high]: Self::Vector) -> u16 {
            // SAFETY: only `dispatch` makes `self`, for a `Level` that this CPU has.
            unsafe {
                let low = _mm256_castsi256_ps(_mm256_cmpgt_epi32(low, _mm256_setzero_si256()));
                let high = _mm256_castsi256_ps(_mm256_cmpgt_epi32(high, _mm256_setzero_si256()));
                (_mm256_movemask_ps(low) | _mm256_movemask_ps(high) << 8) as u16
            }
        }
    }

    #[derive(Clone, Copy)]
    pub(super) struct Avx512;

    impl Simd for Avx512 {
        type Vector = [__m512i; 1];
        const VECTORS_IN_REGISTERS: usize = 32;

        for_each_register! {
            add(a, b) => _mm512_add_epi16(a, b);
            sub(a, b) => _mm512_sub_epi16(a, b);
            saturate8(a, b) => _mm512_adds_epi8(a, b);
            saturate16(a, b) => _mm512_adds_epi16(a, b);
            mul(a, b) => _mm512_mullo_epi16(a, b);
            high_bytes(a) => _mm512_srai_epi16::<8>(a);
            clip(a, top) => _mm512_max_epi16(_mm512_min_epi16(a, top), _mm512_setzero_si512());
            pack(low, high) => _mm512_or_si512(
                _mm512_srli_epi16::<9>(low),
                _mm512_slli_epi16::<8>(_mm512_srli_epi16::<9>(high)),
            );
            dot16(sums, a, b) => _mm512_add_epi32(sums, _mm512_madd_epi16(a, b));
            dot8(inputs, weights) => _mm512_maddubs_epi16(inputs, weights);
        }

        #[inline(always)]
        #[cfg(feature = "tools")]
        fn positive(self, [a]: Self::Vector) -> u16 {
            // SAFETY: only `dispatch` makes `self`, for a `Level` that this CPU has.
            unsafe { _mm512_cmpgt_epi32_mask(a, _mm512_setzero_si512()) }
        }
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use bytemuck::cast;

    use super::Simd;

    #[derive(Clone, Copy)]
    pub(super) struct Neon;

    impl Simd for Neon {
        type Vector = [int16x8_t; 4];
        const VECTORS_IN_REGISTERS: usize = 8;

        for_each_register! {
            add(a, b) => vaddq_s16(a, b);
            sub(a, b) => vsubq_s16(a, b);
            saturate8(a, b) => cast(vqaddq_s8(cast(a), cast(b)));
            saturate16(a, b) => vqaddq_s16(a, b);
            mul(a, b) => vmulq_s16(a, b);
            high_bytes(a) => vshrq_n_s16::<8>(a);
            clip(a, top) => vmaxq_s16(vminq_s16(a, top), vdupq_n_s16(0));
            pack(low, high) => {
                cast(vsliq_n_u16::<8>(vshrq_n_u16::<9>(cast(low)), vshrq_n_u16::<9>(cast(high))))
            };
            dot16(sums, a, b) => {
                let low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
                cast(vaddq_s32(cast(sums), vpaddq_s32(low, vmull_high_s16(a, b))))
            };
            dot8(inputs, weights) => {
                let (a, b) = (cast(inputs), cast(weights));
                let low = vmull_s8(vget_low_s8(a), vget_low_s8(b));
                vpaddq_s16(low, vmull_high_s8(a, b))
            };
        }

        #[inline(always)]
        #[cfg(feature = "tools")]
        fn positive(self, a: Self::Vector) -> u16 {
            // SAFETY: every AArch64 CPU has NEON.
            let bits =
                |a| unsafe { vaddvq_u32(vandq_u32(vcgtzq_s32(cast(a)), cast([1, 2, 4, 8]))) };
            a.into_iter().rev().fold(0, |mask, register| mask << 4 | bits(register) as u16)
        }
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::*;

    use super::Simd;

    #[derive(Clone, Copy)]
    pub(super) struct Simd128;

    impl Simd for Simd128 {
        type Vector = [v128; 4];
        const VECTORS_IN_REGISTERS: usize = 4;

        for_each_register! {
            add(a, b) => i16x8_add(a, b);
            sub(a, b) => i16x8_sub(a, b);
            saturate8(a, b) => i8x16_add_sat(a, b);
            saturate16(a, b) => i16x8_add_sat(a, b);
            mul(a, b) => i16x8_mul(a, b);
            high_bytes(a) => i16x8_shr(a, 8);
            clip(a, top) => i16x8_max(i16x8_min(a, top), i16x8_splat(0));
            pack(low, high) => v128_or(u16x8_shr(low, 9), u16x8_shl(u16x8_shr(high, 9), 8));
            dot16(sums, a, b) => i32x4_add(sums, i32x4_dot_i16x8(a, b));
            dot8(inputs, weights) => {
                let low = i16x8_shr(i16x8_shl(weights, 8), 8);
                let even = i16x8_mul(v128_and(inputs, i16x8_splat(255)), low);
                i16x8_add(even, i16x8_mul(i16x8_shr(inputs, 8), i16x8_shr(weights, 8)))
            };
        }

        #[inline(always)]
        #[cfg(feature = "tools")]
        fn positive(self, a: Self::Vector) -> u16 {
            let bits = |register| u16::from(i32x4_bitmask(i32x4_gt(register, i32x4_splat(0))));
            a.into_iter().rev().fold(0, |mask, register| mask << 4 | bits(register))
        }
    }
}
