//! All that the search needs of a board. It is compiled once for each.

use crate::board::chess;
use crate::board::fairy::{self, Width};
use crate::eval::Evaluated;

pub(super) trait Board: Evaluated {
    /// The position, if endgame tables could know it.
    fn as_chess(&self) -> Option<&chess::Position>;
}

impl Board for chess::Position {
    #[inline(always)]
    fn as_chess(&self) -> Option<&chess::Position> {
        Some(self)
    }
}

impl<W: Width> Board for fairy::Position<'_, W>
where
    Self: Evaluated,
{
    #[inline(always)]
    fn as_chess(&self) -> Option<&chess::Position> {
        None
    }
}
