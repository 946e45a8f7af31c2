//! The order of the planes, and the row that each of their bits has for each side.

use std::ops::Range;

use super::{Binding, Variant};
use crate::board::Color;
use crate::board::fairy::Width;

/// The squares from a king to the edge of the window around it, and along a side of that.
pub(super) const RADIUS: usize = 2;
const WINDOW: usize = 2 * RADIUS + 1;

/// The bits of each count of one side, and of one of its kinds. A count sets so many of the lowest.
pub(super) const SIDE_COUNTS: [u32; 5] = [1, 20, 8, 10, 3];
pub(super) const KIND_COUNTS: [u32; 9] = [10, 6, 14, 2, 2, 2, 1, 2, 6];

/// The planes of a side with a leader that come before those of its kinds.
const SIDE_PLANES: usize = 8;

/// What the bits of a plane stand for.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// Squares, in one word or on a wide board in two.
    Board,
    /// The squares around a king, in one word.
    Window,
    Counts(&'static [u32]),
}

/// Whether each side sees the board in a mirror: Black's in the low bit, and White's in the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mirrors(pub(crate) u8);

impl Mirrors {
    pub(crate) const COUNT: usize = 4;
    #[cfg(feature = "tools")]
    pub(crate) const BOTH: Mirrors = Mirrors(3);
}

/// By [`Mirrors`], and by a bit's number in the planes: its row for Black, and for White.
pub(crate) struct Rows([Vec<[u16; 2]>; Mirrors::COUNT]);

impl Variant {
    /// One side's planes, in the order in which a survey writes them. Black's come first.
    fn planes(&self) -> impl Iterator<Item = Shape> + use<> {
        let windows =
            |count| std::iter::repeat_n(Shape::Window, count * usize::from(self.has_leaders));
        let side = [Shape::Board; 3].into_iter().chain(windows(4));
        let kind = [Shape::Board; 2].into_iter().chain(windows(2));
        let kind = kind.chain([Shape::Counts(&KIND_COUNTS)]);
        let kinds = std::iter::repeat_n(kind, self.kind_count()).flatten();
        side.chain([Shape::Counts(&SIDE_COUNTS)]).chain(kinds)
    }

    /// The files and the ranks of a plane.
    fn extent(&self, shape: Shape) -> (usize, usize) {
        match shape {
            Shape::Board => (self.size.files().len(), self.size.ranks().len()),
            Shape::Window => (WINDOW, WINDOW),
            Shape::Counts(widths) => (widths.iter().sum::<u32>() as usize, 1),
        }
    }

    fn words_of(&self, shape: Shape) -> usize {
        1 + usize::from(matches!(shape, Shape::Board) && self.size.is_wide())
    }

    /// The words of both sides' planes.
    pub(crate) fn words(&self) -> usize {
        2 * self.planes().map(|shape| self.words_of(shape)).sum::<usize>()
    }

    /// Each plane with its rows: a side's own planes and then the other's. In a lopsided game
    /// those are Black's rows, and White's follow.
    fn placed(&self) -> impl Iterator<Item = (Shape, Range<usize>)> + use<> {
        let (variant, sets) = (*self, if self.is_lopsided { 4 } else { 2 });
        (0..sets).flat_map(move |_| variant.planes()).scan(0, move |end, shape| {
            let ((files, ranks), start) = (variant.extent(shape), *end);
            *end += files * ranks;
            Some((shape, start..*end))
        })
    }

    pub(crate) fn row_count(&self) -> usize {
        self.placed().last().map_or(0, |(_, rows)| rows.end)
    }

    /// For each row, that of `other` for the same plane and the nearest square. Both have leaders.
    /// `kind_of` gives the kind in `other` for a plane of one of its own kinds.
    pub(super) fn rows_in(
        &self,
        other: &Variant,
        kind_of: impl Fn(usize, Shape) -> usize,
    ) -> Vec<u16> {
        let (count, theirs) = (self.planes().count(), Vec::from_iter(other.placed()));
        let per_kind = (count - SIDE_PLANES) / self.kind_count();
        let mut rows = Vec::new();
        for (number, (shape, _)) in self.placed().enumerate() {
            let plane = match (number % count).checked_sub(SIDE_PLANES) {
                Some(at) => SIDE_PLANES + per_kind * kind_of(at / per_kind, shape) + at % per_kind,
                None => number % count,
            };
            let first = theirs[number / count % 2 * other.planes().count() + plane].1.start;
            let ((files, ranks), (width, height)) = (self.extent(shape), other.extent(shape));
            let nearest = |at, of: usize, to| (at * (to - 1) + (of - 1) / 2) / (of - 1).max(1);
            rows.extend((0..files * ranks).map(|at| {
                let rank = nearest(at / files, ranks, height);
                (first + rank * width + nearest(at % files, files, width)) as u16
            }));
        }
        rows
    }

    /// The rows of each plane of squares. They mean much the same.
    #[cfg(feature = "tools")]
    pub(crate) fn related_rows(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        self.placed().filter(|(shape, _)| !matches!(shape, Shape::Counts(_))).map(|it| it.1)
    }

    /// The rows of the pieces on their squares.
    #[cfg(feature = "tools")]
    pub(crate) fn piece_rows(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let boards = self.placed().filter(|(shape, _)| matches!(shape, Shape::Board));
        let per_side = 3 + 2 * self.kind_count();
        let holds_pieces = move |at: usize| at % per_side >= 3 && at % per_side % 2 == 1;
        boards.enumerate().filter(move |&(at, _)| holds_pieces(at)).map(|(_, (_, rows))| rows)
    }

    /// Whether a position has no king by which to choose between itself and its mirror image.
    #[cfg(feature = "tools")]
    pub(crate) fn mirrors_freely(&self) -> bool {
        self.mirrors && !self.has_leaders
    }
}

impl Rows {
    pub(crate) fn new(Binding { variant, general_rows, .. }: &Binding) -> Rows {
        let stored = |row: u16| general_rows.as_ref().map_or(row, |rows| rows[usize::from(row)]);
        Rows(std::array::from_fn(|mirrors| {
            let [black, white] = [Color::Black, Color::White]
                .map(|viewer| rows_of(variant, viewer, mirrors >> viewer as usize & 1 == 1));
            black.into_iter().zip(white).map(|(black, white)| [black, white].map(stored)).collect()
        }))
    }

    #[inline(always)]
    pub(crate) fn get(&self, mirrors: Mirrors) -> &[[u16; 2]] {
        &self.0[usize::from(mirrors.0) % Mirrors::COUNT]
    }
}

fn rows_of(variant: &Variant, viewer: Color, is_mirrored: bool) -> Vec<u16> {
    let stride = if variant.size.is_wide() { u128::STRIDE } else { u64::STRIDE } as usize;
    let (is_flipped, count) = (viewer.is_black() && !variant.is_one_way, variant.planes().count());
    let first_set = 2 * usize::from(variant.is_lopsided && viewer.is_white());
    let mut rows = Vec::new();
    for owner in [Color::Black, Color::White] {
        let set = first_set + usize::from(owner != viewer);
        for (shape, place) in variant.placed().skip(set * count).take(count) {
            let (files, ranks) = variant.extent(shape);
            let row = |bit: usize| match (shape, bit % stride, bit / stride) {
                (Shape::Counts(_), ..) => bit.min(files - 1),
                (_, file, rank) if file < files && rank < ranks => {
                    let rank = if is_flipped { ranks - 1 - rank } else { rank };
                    rank * files + if is_mirrored { files - 1 - file } else { file }
                }
                // No such bit is ever set.
                _ => 0,
            };
            rows.extend(
                (0..64 * variant.words_of(shape)).map(|bit| (place.start + row(bit)) as u16),
            );
        }
    }
    rows
}
