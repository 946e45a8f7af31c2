//! What a definition keeps for both widths of bitboard, so that it need not be generic itself.

use super::bitboard::{Bitboard, ByWidth, Width};
use crate::board::{Size, Square};

/// A set of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    narrow: Bitboard<u64>,
    wide: Bitboard<u128>,
}

impl ByWidth for Region {
    type Of<W: Width> = Bitboard<W>;
}

impl Region {
    pub(crate) const EMPTY: Region = Region { narrow: Bitboard::EMPTY, wide: Bitboard::EMPTY };

    /// The squares of a board for which `keep` holds.
    pub(crate) fn of(size: Size, keep: impl Fn(Square) -> bool) -> Region {
        size.squares().filter(|&square| keep(square)).collect()
    }

    pub(crate) fn whole(size: Size) -> Region {
        Region::of(size, |_| true)
    }

    #[inline(always)]
    pub(crate) fn bits<W: Width>(&self) -> Bitboard<W> {
        *W::pick::<Region>(&self.narrow, &self.wide)
    }

    #[inline(always)]
    pub(crate) fn any(&self) -> bool {
        self.wide.any()
    }

    #[inline(always)]
    pub(crate) fn contains(&self, square: Square) -> bool {
        self.wide.contains(square)
    }

    pub(crate) fn intersects(&self, other: &Region) -> bool {
        self.wide.intersects(other.wide)
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        self.wide.into_iter()
    }

    /// The part of it that is on a board.
    pub(crate) fn on(&self, size: Size) -> Region {
        Region::of(size, |square| self.contains(square))
    }
}

impl Default for Region {
    fn default() -> Region {
        Region::EMPTY
    }
}

impl FromIterator<Square> for Region {
    fn from_iter<T: IntoIterator<Item = Square>>(squares: T) -> Region {
        let wide: Bitboard<u128> = squares.into_iter().collect();
        let narrow = wide.into_iter().filter(|&square| Size::CHESS.contains(square)).collect();
        Region { narrow, wide }
    }
}

/// `N` sets of squares for each square of a board, in that board's width only.
#[derive(Clone, Default)]
pub(crate) struct SquareTable<const N: usize> {
    narrow: Vec<[Bitboard<u64>; N]>,
    wide: Vec<[Bitboard<u128>; N]>,
}

impl<const N: usize> ByWidth for SquareTable<N> {
    type Of<W: Width> = Vec<[Bitboard<W>; N]>;
}

impl<const N: usize> SquareTable<N> {
    /// `sets` gives those of one square, each as its members.
    pub(crate) fn new<I: Iterator<Item = Square>>(
        size: Size,
        sets: impl Fn(Square) -> [I; N],
    ) -> Self {
        fn rows<W: Width, const N: usize, I: Iterator<Item = Square>>(
            size: Size,
            sets: impl Fn(Square) -> [I; N],
        ) -> Vec<[Bitboard<W>; N]> {
            let mut rows = vec![[Bitboard::EMPTY; N]; W::BITS.min(Square::COUNT)];
            for square in size.squares() {
                rows[square.to_usize()] = sets(square).map(Iterator::collect);
            }
            rows
        }
        match size.is_wide() {
            true => SquareTable { narrow: Vec::new(), wide: rows(size, sets) },
            false => SquareTable { narrow: rows(size, sets), wide: Vec::new() },
        }
    }

    #[inline(always)]
    pub(crate) fn at<W: Width>(&self, square: Square) -> &[Bitboard<W>; N] {
        &W::pick::<Self>(&self.narrow, &self.wide)[square.to_usize()]
    }
}
