//! The network's inputs: which rows of its first layer a position switches on.
//!
//! In the chess network, each side sees the board from its own back rank, mirrored so that its king is on the a- to
//! d-file. There are two tables. The pieces' rows come in a set for each king bucket. The context's
//! are those that belong to one rule each, or to one game from a file.

pub(crate) mod chess;
pub(crate) mod goals;
pub(crate) mod mating;
pub(crate) mod stand_in;
pub(crate) mod threats;
pub(crate) mod variant;

use arrayvec::ArrayVec;

use crate::board::chess::{Bitboard, File, Piece, Square};
use crate::board::{Color, Searchable};
use threats::Threats;

/// The rows for one kind of thing on any square: ours and theirs in turn.
pub(crate) const PLANE: usize = 2 * 64;

/// The rows of one king bucket: a plane for each orthodox role.
pub(crate) const PIECE_ROWS: usize = ORTHODOX_PLANES as usize * PLANE;
pub(crate) const ORTHODOX_PLANES: u8 = 6;
pub(crate) const KING_BUCKET_COUNTS: [usize; 3] = [1, 4, 8];

/// For each piece, two inputs of the rules. A king has none, which leaves room for the counts of
/// checks.
pub(crate) const MAX_CONTEXT: usize = 64 * 2;
pub(crate) type Context = ArrayVec<Input, MAX_CONTEXT>;

/// The checksum of the army whose pieces have rows of their own in a network, or 0.
#[derive(Clone, Copy)]
pub(crate) struct OwnRows(pub(crate) u32);

/// A position as one set of inputs describes it.
pub(crate) trait Features: Searchable {
    type Placement: Placement;

    fn placement(&self) -> &Self::Placement;
    /// Adds the inputs that no move updates.
    fn context(&self, own: OwnRows, inputs: &mut Context);
    fn threats(&self, list: &mut Threats);
    /// The centipawns for the side to move that the network is not asked to find.
    fn known(&self) -> i32;
}

/// The pieces on their squares, which is all that an accumulator holds.
pub(crate) trait Placement: Copy {
    const EMPTY: Self;
    /// The roles that have a plane in each king bucket.
    const PLANES: u8;

    fn king(&self, color: Color) -> Square;
    fn occupied(&self) -> Bitboard;
    /// The squares on which `other` has another input, or none.
    fn differences(&self, other: &Self) -> Bitboard;
    fn input_on(&self, square: Square) -> Option<Input>;
}

/// How one side sees the board.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct View {
    color: Color,
    flip: u8,
    king_bucket: u8,
    /// The planes before those of its bucket.
    first_plane: u8,
}

impl View {
    /// Two colours, mirrored or not.
    pub(crate) const PER_BUCKET: usize = 4;

    /// `king_buckets` is how many the network has. They are finest where kings mostly stand.
    #[inline(always)]
    pub(crate) fn new(color: Color, king: Square, king_buckets: usize) -> View {
        let flip = color.fold_wb(0, 56) | if king.file() >= File::E { 7 } else { 0 };
        let king_bucket = match (king_buckets, (king as u8 ^ flip) / 8, (king as u8 ^ flip) % 8) {
            (1, ..) => 0,
            (4, 0, file) => file / 2,
            (4, rank, _) => 1 + rank.min(2),
            (_, 0, file) => file,
            (_, 1, file) => 4 + file / 2,
            (_, rank, _) => 6 + rank / 4,
        };
        View { color, flip, king_bucket, first_plane: king_bucket * ORTHODOX_PLANES }
    }

    /// The same view of a table that has so many planes for each bucket.
    pub(crate) fn with_planes(self, planes: u8) -> View {
        View { first_plane: self.king_bucket * planes, ..self }
    }

    /// A view of each bucket in which the rows are in the order of their squares.
    pub(crate) fn upright(king_buckets: usize) -> impl Iterator<Item = View> {
        (0..king_buckets as u8).map(|king_bucket| {
            View { color: Color::White, flip: 0, king_bucket, first_plane: 0 }
                .with_planes(ORTHODOX_PLANES)
        })
    }

    /// That of its bucket, among the pieces' rows.
    #[inline(always)]
    pub(crate) fn first_row(self) -> usize {
        usize::from(self.first_plane) * PLANE
    }

    /// The bits in which its rows of a plane differ from those of White's upright view.
    #[inline(always)]
    pub(crate) fn turning(self) -> u16 {
        2 * u16::from(self.flip) + u16::from(self.color == Color::Black)
    }

    /// Different for each view, and below [`View::PER_BUCKET`] times the buckets.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.king_bucket << 2 | (self.color as u8) << 1 | self.flip & 1)
    }
}

/// Something about one side's piece that the network is told.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Input {
    first_row: u16,
    color: Color,
    square: Option<Square>,
}

impl Input {
    #[inline(always)]
    pub(crate) fn new(first_row: usize, color: Color, square: Option<Square>) -> Input {
        Input { first_row: first_row as u16, color, square }
    }

    /// The input for a piece on a square. The extra jumpers have none among the pieces.
    #[inline(always)]
    pub(crate) fn of(man: Piece, square: Square) -> Option<Input> {
        let plane = man.role_index();
        (plane < ORTHODOX_PLANES.into())
            .then(|| Input::new(plane * PLANE, man.color(), Some(square)))
    }

    #[inline(always)]
    pub(crate) fn piece_row(self, view: View) -> u16 {
        view.first_row() as u16 + self.context_row(view)
    }

    #[inline(always)]
    pub(crate) fn context_row(self, view: View) -> u16 {
        let square = self.square.map_or(0, |square| square as u8 ^ view.flip);
        self.first_row + 2 * u16::from(square) + u16::from(self.color != view.color)
    }
}

/// The sets of output weights.
pub(crate) const OUTPUT_BUCKETS: usize = 8;

/// The set of output weights for this many pieces.
#[inline(always)]
pub(crate) fn output_bucket(pieces: usize) -> usize {
    (pieces.saturating_sub(1) / 4).min(OUTPUT_BUCKETS - 1)
}
