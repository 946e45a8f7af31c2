//! Sets of squares: in 64 bits where the board fits on that of chess, and otherwise in 128.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Shl, Shr};

use bytemuck::Contiguous;

use crate::board::{Color, File, Man, Rank, Square};

/// The word of a bitboard.
pub(crate) trait Width:
    Copy
    + Debug
    + Eq
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    const ZERO: Self;
    const BITS: usize;
    /// The bits from one rank to the next.
    const STRIDE: i32;
    /// The first and the last file that the word has room for.
    const EDGES: [Self; 2];
    /// [`Width::BITS`] places, by the square's number.
    type Mailbox: Copy + Eq + Send + Sync + AsRef<[Option<Man>]> + AsMut<[Option<Man>]>;
    const EMPTY_MAILBOX: Self::Mailbox;

    fn bit(square: Square) -> Self;
    /// These two need a bit that is set.
    fn lowest(self) -> Square;
    fn highest(self) -> Square;
    fn without_lowest(self) -> Self;
    fn count(self) -> usize;
    /// 64 bits that differ if the words do, but for chance.
    fn folded(self) -> u64;
    /// The 64 bits from `first` on, round the end of the word. `first` may be negative.
    fn word_from(self, first: i32) -> u64;
    /// What a rook and a bishop attack, on the largest board of this width.
    fn straight(from: Square, occupied: Self) -> Self;
    fn diagonal(from: Square, occupied: Self) -> Self;
    /// The one of two values that is for this width.
    fn pick<'a, K: ByWidth>(narrow: &'a K::Of<u64>, wide: &'a K::Of<u128>) -> &'a K::Of<Self>;
}

/// A type that there is for each width.
pub(crate) trait ByWidth {
    type Of<W: Width>;
}

macro_rules! word_methods {
    () => {
        const ZERO: Self = 0;
        const BITS: usize = Self::BITS as usize;
        const EMPTY_MAILBOX: Self::Mailbox = [None; Self::BITS as usize];

        #[inline(always)]
        fn without_lowest(self) -> Self {
            self & self.wrapping_sub(1)
        }

        #[inline(always)]
        fn count(self) -> usize {
            self.count_ones() as usize
        }

        #[inline(always)]
        fn word_from(self, first: i32) -> u64 {
            self.rotate_right(first as u32) as u64
        }
    };
}

impl Width for u64 {
    const STRIDE: i32 = 8;
    const EDGES: [u64; 2] = [u64::MAX / 255, (u64::MAX / 255) << 7];
    type Mailbox = [Option<Man>; 64];
    word_methods!();

    #[inline(always)]
    fn bit(square: Square) -> u64 {
        1 << (square.to_u32() % 64)
    }

    #[inline(always)]
    fn lowest(self) -> Square {
        Square::from_integer(self.trailing_zeros() as u8).unwrap_or(Square::A1)
    }

    #[inline(always)]
    fn highest(self) -> Square {
        Square::from_integer((self | 1).ilog2() as u8).unwrap_or(Square::A1)
    }

    #[inline(always)]
    fn folded(self) -> u64 {
        self
    }

    #[inline(always)]
    fn straight(from: Square, occupied: u64) -> u64 {
        shakmaty::attacks::rook_attacks(on_chessboard(from), occupied.into()).0
    }

    #[inline(always)]
    fn diagonal(from: Square, occupied: u64) -> u64 {
        shakmaty::attacks::bishop_attacks(on_chessboard(from), occupied.into()).0
    }

    #[inline(always)]
    fn pick<'a, K: ByWidth>(narrow: &'a K::Of<u64>, _: &'a K::Of<u128>) -> &'a K::Of<u64> {
        narrow
    }
}

/// For a square of a board that fits in 64 bits.
#[inline(always)]
pub(crate) fn on_chessboard(square: Square) -> shakmaty::Square {
    shakmaty::Square::new(square.to_u32() % 64)
}

impl Width for u128 {
    const STRIDE: i32 = 12;
    const EDGES: [u128; 2] = [((1 << 120) - 1) / 4095, (((1 << 120) - 1) / 4095) << 11];
    type Mailbox = [Option<Man>; 128];
    word_methods!();

    #[inline(always)]
    fn bit(square: Square) -> u128 {
        WIDE_BITS[square.to_usize()]
    }

    #[inline(always)]
    fn lowest(self) -> Square {
        WIDE_SQUARES[self.trailing_zeros() as usize % 128]
    }

    #[inline(always)]
    fn highest(self) -> Square {
        WIDE_SQUARES[(self | 1).ilog2() as usize]
    }

    #[inline(always)]
    fn folded(self) -> u64 {
        self as u64 ^ ((self >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn straight(from: Square, occupied: u128) -> u128 {
        let [rank, file, ..] = &WIDE_LINES[from.to_usize()];
        along(rank, occupied) | along(file, occupied)
    }

    #[inline(always)]
    fn diagonal(from: Square, occupied: u128) -> u128 {
        let [.., rising, falling] = &WIDE_LINES[from.to_usize()];
        along(rising, occupied) | along(falling, occupied)
    }

    #[inline(always)]
    fn pick<'a, K: ByWidth>(_: &'a K::Of<u64>, wide: &'a K::Of<u128>) -> &'a K::Of<u128> {
        wide
    }
}

/// Obstruction difference: a subtraction spans the nearest piece below and the nearest above.
#[inline(always)]
fn along(&[below, above]: &[u128; 2], occupied: u128) -> u128 {
    let (nearest_below, upper) = (1 << (below & occupied | 1).ilog2(), above & occupied);
    (upper ^ upper.wrapping_sub(nearest_below)) & (below | above)
}

/// By bit.
static WIDE_SQUARES: [Square; 128] = {
    let (mut squares, mut bit) = ([Square::A1; 128], 0);
    while bit < Square::COUNT as u32 {
        squares[bit as usize] = Square::from_coords(File::new(bit % 12), Rank::new(bit / 12));
        bit += 1;
    }
    squares
};

static WIDE_BITS: [u128; Square::COUNT] = {
    let (mut bits, mut bit) = ([0; Square::COUNT], 0);
    while bit < Square::COUNT {
        bits[WIDE_SQUARES[bit].to_usize()] = 1 << bit;
        bit += 1;
    }
    bits
};

/// For each of the four lines through a square, the part below it and the part above.
static WIDE_LINES: [[[u128; 2]; 4]; Square::COUNT] = {
    let (mut lines, mut pair) = ([[[0; 2]; 4]; Square::COUNT], 0);
    while pair < Square::COUNT * Square::COUNT {
        let (from, to) = ((pair / Square::COUNT) as i32, (pair % Square::COUNT) as i32);
        let (files, ranks) = (to % 12 - from % 12, to / 12 - from / 12);
        let line = match (files, ranks) {
            (_, 0) => 0,
            (0, _) => 1,
            _ if files == ranks => 2,
            _ if files == -ranks => 3,
            _ => 4,
        };
        if line < 4 && from != to {
            lines[WIDE_SQUARES[from as usize].to_usize()][line][(to > from) as usize] |= 1 << to;
        }
        pair += 1;
    }
    lines
};

/// A set of squares. It lists them by rank, and then by file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bitboard<W>(pub(crate) W);

impl<W: Width> Bitboard<W> {
    pub(crate) const EMPTY: Self = Bitboard(W::ZERO);

    #[inline(always)]
    pub(crate) fn full() -> Self {
        !Self::EMPTY
    }

    #[inline(always)]
    pub(crate) fn of(square: Square) -> Self {
        Bitboard(W::bit(square))
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.0 != W::ZERO
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        !self.any()
    }

    #[inline(always)]
    pub(crate) fn contains(self, square: Square) -> bool {
        (self & square).any()
    }

    #[inline(always)]
    pub(crate) fn intersects(self, other: Self) -> bool {
        (self & other).any()
    }

    #[inline(always)]
    pub(crate) fn without(self, square: Square) -> Self {
        self & !Self::of(square)
    }

    #[inline(always)]
    pub(crate) fn count(self) -> usize {
        self.0.count()
    }

    #[inline(always)]
    pub(crate) fn more_than_one(self) -> bool {
        self.0.without_lowest() != W::ZERO
    }

    #[inline(always)]
    pub(crate) fn first(self) -> Option<Square> {
        self.any().then(|| self.0.lowest())
    }

    #[inline(always)]
    pub(crate) fn last(self) -> Option<Square> {
        self.any().then(|| self.0.highest())
    }

    /// Itself if `condition` holds, and otherwise no squares.
    #[inline(always)]
    pub(crate) fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::EMPTY }
    }

    /// Moves every square by `bits`, with no care for the edges.
    #[inline(always)]
    pub(crate) fn shifted(self, bits: i32) -> Self {
        Bitboard(if bits < 0 { self.0 >> bits.unsigned_abs() } else { self.0 << bits as u32 })
    }

    /// The bits of one step forward for `color`.
    #[inline(always)]
    pub(crate) fn forward(color: Color) -> i32 {
        color.fold_wb(W::STRIDE, -W::STRIDE)
    }

    /// Each square's neighbour on the left or the right, as `files` is -1 or 1. It may be off a
    /// small board.
    #[inline(always)]
    pub(crate) fn aside(self, files: i32) -> Self {
        match files {
            0 => self,
            ..0 => Bitboard((self.0 & !W::EDGES[0]) >> 1),
            _ => Bitboard((self.0 & !W::EDGES[1]) << 1),
        }
    }

    /// One rank forward for `color`. It may be off the board.
    #[inline(always)]
    pub(crate) fn advanced(self, color: Color) -> Self {
        let stride = W::STRIDE as u32;
        Bitboard(color.fold_wb(self.0 << stride, self.0 >> stride))
    }

    /// What pawns of `color` on these squares attack. It may be off the board.
    #[inline(always)]
    pub(crate) fn pawn_threats(self, color: Color) -> Self {
        (self.aside(-1) | self.aside(1)).advanced(color)
    }

    /// These squares and all that touch them. Some may be off the board.
    #[inline(always)]
    pub(crate) fn grown(self) -> Self {
        let row = self | self.aside(-1) | self.aside(1);
        row | row.advanced(Color::White) | row.advanced(Color::Black)
    }
}

/// The squares of a [`Bitboard`].
#[derive(Clone)]
pub(crate) struct Iter<W>(Bitboard<W>);

impl<W: Width> Iterator for Iter<W> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0 = Bitboard(self.0.0.without_lowest());
        Some(square)
    }
}

impl<W: Width> IntoIterator for Bitboard<W> {
    type Item = Square;
    type IntoIter = Iter<W>;

    #[inline(always)]
    fn into_iter(self) -> Iter<W> {
        Iter(self)
    }
}

impl<W: Width> FromIterator<Square> for Bitboard<W> {
    #[inline(always)]
    fn from_iter<T: IntoIterator<Item = Square>>(squares: T) -> Self {
        squares.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }
}

impl<W: Width> Not for Bitboard<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Bitboard(!self.0)
    }
}

macro_rules! operator {
    ($($trait:ident $method:ident, $assign_trait:ident $assign:ident;)*) => {$(
        impl<W: Width> $trait for Bitboard<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Bitboard(self.0.$method(other.0))
            }
        }

        impl<W: Width> $trait<Square> for Bitboard<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, square: Square) -> Self {
                self.$method(Self::of(square))
            }
        }

        impl<W: Width, T> $assign_trait<T> for Bitboard<W>
        where
            Self: $trait<T, Output = Self>,
        {
            #[inline(always)]
            fn $assign(&mut self, other: T) {
                *self = (*self).$method(other);
            }
        }
    )*};
}

operator! {
    BitAnd bitand, BitAndAssign bitand_assign;
    BitOr bitor, BitOrAssign bitor_assign;
    BitXor bitxor, BitXorAssign bitxor_assign;
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn a_slider_of_the_wide_board_stops_at_the_first_piece_and_at_the_edge() {
        let mut rng = SmallRng::seed_from_u64(1);
        for from in Square::EVERY.repeat(20) {
            let occupied = Bitboard(rng.random::<u128>() & rng.random::<u128>());
            let walk = |(files, ranks): (i32, i32)| {
                let next =
                    move |at: &Square| at.shifted(files, ranks).filter(|_| !occupied.contains(*at));
                std::iter::successors(from.shifted(files, ranks), next)
            };
            let reach =
                |steps: [_; 4]| steps.into_iter().flat_map(walk).collect::<Bitboard<u128>>().0;
            assert_eq!(u128::straight(from, occupied.0), reach([(1, 0), (-1, 0), (0, 1), (0, -1)]));
            assert_eq!(
                u128::diagonal(from, occupied.0),
                reach([(1, 1), (-1, 1), (1, -1), (-1, -1)])
            );
        }
    }
}
