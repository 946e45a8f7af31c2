//! The order of the planes, and the row that each of their bits has for each side.

use std::iter::once;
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

/// What the bits of a plane stand for.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// Squares, in one word or on a wide board in two.
    Board,
    /// The squares around a king, in one word.
    Window,
    Counts(&'static [u32]),
}

/// A plane of a whole side, or of one of its kinds, with its place among those.
#[derive(Clone, Copy)]
struct Plane {
    kind: Option<usize>,
    place: usize,
    shape: Shape,
}

const SIDE_PLANES: [Shape; 8] = {
    use Shape::*;
    [Board, Board, Board, Window, Window, Window, Window, Counts(&SIDE_COUNTS)]
};
const KIND_PLANES: [Shape; 5] = {
    use Shape::*;
    [Board, Board, Window, Window, Counts(&KIND_COUNTS)]
};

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
    fn planes(&self) -> impl Iterator<Item = Plane> + use<> {
        let has_windows = self.has_leaders;
        let planes_of = |kind: Option<usize>| {
            let shapes = if kind.is_some() { &KIND_PLANES[..] } else { &SIDE_PLANES };
            shapes.iter().enumerate().map(move |(place, &shape)| Plane { kind, place, shape })
        };
        let planes = once(None).chain((0..self.kind_count()).map(Some)).flat_map(planes_of);
        planes.filter(move |plane| has_windows || !matches!(plane.shape, Shape::Window))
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
        2 * self.planes().map(|plane| self.words_of(plane.shape)).sum::<usize>()
    }

    /// The sets of rows: for a side's own planes and then for the other's. In a lopsided game
    /// those are Black's, and White's follow.
    fn sets(&self) -> usize {
        if self.is_lopsided { 4 } else { 2 }
    }

    /// Each plane of each set, with its rows.
    fn placed(&self) -> impl Iterator<Item = (Shape, Range<usize>)> + use<> {
        let variant = *self;
        (0..self.sets()).flat_map(move |_| variant.planes()).scan(
            0,
            move |end, Plane { shape, .. }| {
                let ((files, ranks), start) = (variant.extent(shape), *end);
                *end += files * ranks;
                Some((shape, start..*end))
            },
        )
    }

    pub(crate) fn row_count(&self) -> usize {
        self.placed().last().map_or(0, |(_, rows)| rows.end)
    }

    /// For each row, that of `other` for the same plane and the nearest square, if it has that plane.
    /// `kind_of` gives the kind in `other` for a plane of one of its own kinds.
    pub(super) fn rows_in(
        &self,
        other: &Variant,
        kind_of: impl Fn(usize, Shape) -> usize,
    ) -> Vec<Option<u16>> {
        let firsts = Vec::from_iter(other.placed().map(|(_, rows)| rows.start));
        let (theirs, mut rows) = (Vec::from_iter(other.planes()), Vec::new());
        for set in 0..self.sets() {
            for Plane { kind, place, shape } in self.planes() {
                let kind = kind.map(|kind| kind_of(kind, shape));
                let number = theirs.iter().position(|it| (it.kind, it.place) == (kind, place));
                let first = number.map(|number| firsts[set % 2 * theirs.len() + number]);
                let ((files, ranks), (width, height)) = (self.extent(shape), other.extent(shape));
                let nearest = |at, of: usize, to| (at * (to - 1) + (of - 1) / 2) / (of - 1).max(1);
                rows.extend((0..files * ranks).map(|at| {
                    let rank = nearest(at / files, ranks, height);
                    Some((first? + rank * width + nearest(at % files, files, width)) as u16)
                }));
            }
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
    pub(crate) fn new(Binding { variant, stretched_rows, .. }: &Binding) -> Rows {
        let stored = |row: u16| stretched_rows.as_ref().map_or(row, |rows| rows[usize::from(row)]);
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
