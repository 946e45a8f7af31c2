//! Run-time choice of instructions, so that one baseline binary is fast on every CPU.
//!
//! Only code that is inlined into the closure gets the better instructions: mark the closure, and
//! everything hot below it, `#[inline(always)]`.
#![allow(unsafe_code)]

use std::sync::LazyLock;

/// The instruction sets that we have code for. One is only made if this CPU has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Level(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Instructions {
    #[cfg_attr(target_arch = "aarch64", allow(dead_code))]
    Baseline,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
}

static BEST: LazyLock<Level> = LazyLock::new(|| Level(detect()));

impl Level {
    /// The best level that this CPU has.
    #[inline(always)]
    pub(crate) fn best() -> Level {
        *BEST
    }

    /// Every level that this CPU has.
    #[cfg(test)]
    pub(crate) fn all() -> impl Iterator<Item = Level> {
        let all = [
            Instructions::Baseline,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512,
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon,
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Instructions::Simd128,
        ];
        all.into_iter().map(Level).filter(|&level| level <= Level::best())
    }

    #[inline(always)]
    pub(crate) fn instructions(self) -> Instructions {
        self.0
    }

    /// As [`Level::run`], with AVX-512 too, for code that is mostly vectors.
    #[inline(always)]
    pub(crate) fn run_wide<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.0 == Instructions::Avx512 {
            // SAFETY: a `Level` is only made for instructions that `detect` found.
            return unsafe { with_avx512(work) };
        }
        self.run(work)
    }

    /// Runs `work` with POPCNT, BMI and AVX2 where this level has them.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.0 >= Instructions::Avx2 {
            // SAFETY: a `Level` is only made for instructions that `detect` found.
            return unsafe { with_avx2(work) };
        }
        with_baseline(work)
    }
}

/// Starts fetching the cache line in which `value` begins.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes no memory.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes no memory. Its intrinsic is not stable yet.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}

// Kept out of line so that callers do not pay, in stack and cache, for a copy that rarely runs.
#[inline(never)]
fn with_baseline<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2,fma")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2,fma,avx512f,avx512bw")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
fn detect() -> Instructions {
    macro_rules! has {
        ($($feature:tt),+) => { $(std::arch::is_x86_feature_detected!($feature))&&+ };
    }
    if !has!("popcnt", "lzcnt", "bmi1", "bmi2", "avx2", "fma") {
        Instructions::Baseline
    } else if has!("avx512f", "avx512bw") {
        Instructions::Avx512
    } else {
        Instructions::Avx2
    }
}

#[cfg(target_arch = "aarch64")]
fn detect() -> Instructions {
    Instructions::Neon
}

/// A WebAssembly module cannot ask: one that has vectors loads only where they work.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
fn detect() -> Instructions {
    Instructions::Simd128
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128")))]
fn detect() -> Instructions {
    Instructions::Baseline
}
