//! The squares between two others.

use std::sync::LazyLock;

use super::bitboard::{Bitboard, ByWidth, Width};
use crate::board::{Size, Square};

/// For each pair of squares, what [`passed_over`] and [`stops`] give.
struct Paths;

impl ByWidth for Paths {
    type Of<W: Width> = LazyLock<Vec<[Bitboard<W>; 2]>>;
}

static NARROW: LazyLock<Vec<[Bitboard<u64>; 2]>> = LazyLock::new(|| table(Size::CHESS));
static WIDE: LazyLock<Vec<[Bitboard<u128>; 2]>> = LazyLock::new(|| table(Size::LARGEST));

fn table<W: Width>(size: Size) -> Vec<[Bitboard<W>; 2]> {
    let mut table = vec![[Bitboard::EMPTY; 2]; W::BITS * W::BITS];
    for (from, to) in size.squares().flat_map(|from| size.squares().map(move |to| (from, to))) {
        table[from.to_usize() * W::BITS + to.to_usize()] = walk(from, to);
    }
    table
}

fn walk<W: Width>(from: Square, to: Square) -> [Bitboard<W>; 2] {
    let (files, ranks) = offset(from, to);
    let (short, long) = (files.abs().min(ranks.abs()), files.abs().max(ranks.abs()));
    let leaps = if short > 0 && long == 2 * short { short } else { 1 };
    let (mut passed, mut stops, mut at) = (Bitboard::EMPTY, Bitboard::EMPTY, from);
    for _ in 0..leaps {
        let landing = at.shifted(files / leaps, ranks / leaps).unwrap_or(to);
        while at != landing {
            let (files, ranks) = offset(at, landing);
            let along = |own: i32, other: i32| own.signum() * i32::from(own.abs() >= other.abs());
            at = at.shifted(along(files, ranks), along(ranks, files)).unwrap_or(landing);
            passed |= at;
        }
        stops |= landing;
    }
    [passed & !stops, stops.without(to)]
}

/// The files and the ranks from one square to another.
#[inline(always)]
pub(super) fn offset(from: Square, to: Square) -> (i32, i32) {
    (to.file() - from.file(), to.rank() - from.rank())
}

#[inline(always)]
fn path<W: Width>(from: Square, to: Square) -> [Bitboard<W>; 2] {
    W::pick::<Paths>(&NARROW, &WIDE)[from.to_usize() * W::BITS + to.to_usize()]
}

/// The squares that a move passes over. A leap goes straight first, and then diagonally.
#[inline(always)]
pub(super) fn passed_over<W: Width>(from: Square, to: Square) -> Bitboard<W> {
    path(from, to)[0]
}

/// The squares on which a nightrider lands along the way.
#[inline(always)]
pub(super) fn stops<W: Width>(from: Square, to: Square) -> Bitboard<W> {
    path(from, to)[1]
}

/// The squares that can decide whether a move is open.
#[inline(always)]
pub(super) fn corridor<W: Width>(from: Square, to: Square) -> Bitboard<W> {
    let [passed, stops] = path(from, to);
    passed | stops
}

/// The squares between two that share a rank, a file or a diagonal.
#[inline(always)]
pub(super) fn between<W: Width>(from: Square, to: Square) -> Bitboard<W> {
    let (files, ranks) = offset(from, to);
    passed_over(from, to).only_if(files == 0 || ranks == 0 || files.abs() == ranks.abs())
}
