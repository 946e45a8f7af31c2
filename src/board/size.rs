//! The size of a board.

use std::fmt;

use super::{Color, File, Rank, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) last_file: File,
    pub(crate) last_rank: Rank,
}

impl Size {
    pub(crate) const CHESS: Size = Size { last_file: File::H, last_rank: Rank::Eighth };
    pub(crate) const LARGEST: Size = Size { last_file: File::L, last_rank: Rank::Tenth };

    pub(crate) fn files(self) -> &'static [File] {
        static FILES: [File; 12] = File::EVERY;
        &FILES[..=self.last_file.to_usize()]
    }

    pub(crate) fn ranks(self) -> &'static [Rank] {
        static RANKS: [Rank; 10] = Rank::EVERY;
        &RANKS[..=self.last_rank.to_usize()]
    }

    /// By rank, and then by file.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let row = move |&rank| self.files().iter().map(move |&file| Square::from((file, rank)));
        self.ranks().iter().flat_map(row)
    }

    pub(crate) fn contains(self, square: Square) -> bool {
        square.file() <= self.last_file && square.rank() <= self.last_rank
    }

    /// Whether it does not fit on the board of chess.
    #[inline(always)]
    pub(crate) fn is_wide(self) -> bool {
        self.last_file > File::H || self.last_rank > Rank::Eighth
    }

    /// The steps along its longer side.
    pub(crate) fn longest_ride(self) -> i32 {
        (self.last_file as i32).max(self.last_rank as i32)
    }

    /// The rank that `color` sees as White sees `rank`, which is on the board.
    #[inline(always)]
    pub(crate) fn relative_rank(self, color: Color, rank: Rank) -> Rank {
        color.fold_wb(rank, self.last_rank.offset(-(rank as i32)).unwrap_or(Rank::First))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} files and {} ranks", self.files().len(), self.ranks().len())
    }
}
