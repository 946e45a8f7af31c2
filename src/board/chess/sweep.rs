//! The attacks of a whole set of pieces at once. A loop over the pieces would end in a mispredicted
//! branch, and the sliders' tables compete with the network for the cache.
#![allow(unsafe_code)]

use shakmaty::attacks::{bishop_attacks, rook_attacks};

use super::{Bitboard, File};

/// The squares that knights on `knights` attack.
#[inline(always)]
pub(super) fn knight_sweep(knights: Bitboard) -> Bitboard {
    let aside =
        |squares: Bitboard| [squares.without(File::A).shift(-1), squares.without(File::H).shift(1)];
    let [west, east] = aside(knights);
    let (one, two) = (west | east, aside(west)[0] | aside(east)[1]);
    one.shift(16) | one.shift(-16) | two.shift(8) | two.shift(-8)
}

/// The squares that rooks on `straight` attack, and those that bishops on `diagonal` do. All of
/// them stand on `occupied`.
#[inline(always)]
pub(super) fn slider_sweep(
    straight: Bitboard,
    diagonal: Bitboard,
    occupied: Bitboard,
) -> [Bitboard; 2] {
    #[cfg(target_arch = "x86_64")]
    if crate::cpu::Level::best().instructions() >= crate::cpu::Instructions::Avx2 {
        // SAFETY: this CPU has AVX2.
        return unsafe { by_fills(straight, diagonal, occupied) };
    }
    by_tables(straight, diagonal, occupied)
}

#[cfg_attr(target_arch = "x86_64", cold)]
fn by_tables(straight: Bitboard, diagonal: Bitboard, occupied: Bitboard) -> [Bitboard; 2] {
    let mut attacks = [Bitboard::EMPTY; 2];
    straight.for_each(|from| attacks[0] |= rook_attacks(from, occupied));
    diagonal.for_each(|from| attacks[1] |= bishop_attacks(from, occupied));
    attacks
}

/// Kogge-Stone fills, with a lane for the ranks, the files and each kind of diagonal.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn by_fills(straight: Bitboard, diagonal: Bitboard, occupied: Bitboard) -> [Bitboard; 2] {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    let (all, [not_a, not_h]) = (!0, [File::A, File::H].map(|file| !Bitboard::from_file(file).0));
    let (sliders, empty) =
        (cast([straight.0, straight.0, diagonal.0, diagonal.0]), cast([!occupied.0; 4]));
    let one_step: __m256i = cast([1_u64, 8, 7, 9]);
    macro_rules! fill {
        ($shift:ident, $landings:expr) => {{
            let (mut reached, mut open, mut steps) =
                (sliders, _mm256_and_si256(empty, cast($landings)), one_step);
            for _ in 0..3 {
                reached = _mm256_or_si256(reached, _mm256_and_si256(open, $shift(reached, steps)));
                open = _mm256_and_si256(open, $shift(open, steps));
                steps = _mm256_add_epi64(steps, steps);
            }
            _mm256_and_si256($shift(reached, one_step), cast($landings))
        }};
    }
    let up = fill!(_mm256_sllv_epi64, [not_a, all, not_h, not_a]);
    let down = fill!(_mm256_srlv_epi64, [not_h, all, not_a, not_h]);
    let [ranks, files, falling, rising]: [u64; 4] = cast(_mm256_or_si256(up, down));
    [Bitboard(ranks | files), Bitboard(falling | rising)]
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};
    use shakmaty::attacks::knight_attacks;

    use super::*;

    #[test]
    fn a_sweep_is_the_attacks_of_each_piece_together() {
        let mut rng = SmallRng::seed_from_u64(1);
        let mut some = || Bitboard(rng.random::<u64>() & rng.random::<u64>());
        for _ in 0..10_000 {
            let [straight, diagonal] = [(); 2].map(|()| some() & some());
            let occupied = some() & some() | straight | diagonal;
            assert_eq!(
                slider_sweep(straight, diagonal, occupied),
                by_tables(straight, diagonal, occupied)
            );
            let knights =
                straight.into_iter().map(knight_attacks).fold(Bitboard::EMPTY, |a, b| a | b);
            assert_eq!(knight_sweep(straight), knights);
        }
    }
}
