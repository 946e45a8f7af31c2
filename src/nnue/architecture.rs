//! The shapes that a network may have.

use std::fmt;

use super::features::chess::RULE_ROWS;
use super::features::stand_in::OWN_ROWS;
use super::features::threats::THREAT_ROWS;
use super::features::{KING_BUCKET_COUNTS, OwnRows, PIECE_ROWS};
use super::kernels::{DENSE, TILE};
use super::{MAX_WIDTH, NetworkError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Architecture {
    /// The neurons of one side's accumulator, in tiles.
    pub(crate) tiles: usize,
    /// The sets of rows for the pieces, of which the side's own king picks one.
    pub(crate) king_buckets: usize,
    /// Whether there are inputs for [threats](super::features::threats).
    pub(crate) has_threats: bool,
    /// Whether pairwise products and two dense layers follow, and not SCReLU and the output.
    pub(crate) is_dense: bool,
    /// The checksum of the army whose pieces have [rows of their own](super::features::stand_in), or 0.
    pub(crate) army: u32,
}

impl Architecture {
    /// With none of the optional parts.
    #[cfg(feature = "tools")]
    pub(crate) const PLAIN: Architecture =
        Architecture { tiles: 4, king_buckets: 1, has_threats: false, is_dense: false, army: 0 };
    pub(super) const LARGEST: Architecture = Architecture {
        tiles: MAX_WIDTH / TILE,
        king_buckets: KING_BUCKET_COUNTS[KING_BUCKET_COUNTS.len() - 1],
        has_threats: true,
        is_dense: true,
        army: 1,
    };

    pub(crate) fn new(
        width: usize,
        king_buckets: usize,
        has_threats: bool,
        is_dense: bool,
    ) -> Result<Architecture, NetworkError> {
        if !width.is_multiple_of(TILE) || !(TILE..=MAX_WIDTH).contains(&width) {
            Err(NetworkError::Width(width))
        } else if !KING_BUCKET_COUNTS.contains(&king_buckets) {
            Err(NetworkError::KingBuckets(king_buckets))
        } else {
            Ok(Architecture { tiles: width / TILE, king_buckets, has_threats, is_dense, army: 0 })
        }
    }

    #[inline(always)]
    pub(crate) fn own_rows(self) -> OwnRows {
        OwnRows(self.army)
    }

    pub(crate) fn width(self) -> usize {
        self.tiles * TILE
    }

    pub(crate) fn piece_rows(self) -> usize {
        self.king_buckets * PIECE_ROWS
    }

    pub(crate) fn context_rows(self) -> usize {
        RULE_ROWS + usize::from(self.army > 0) * OWN_ROWS
    }

    pub(crate) fn threat_rows(self) -> usize {
        usize::from(self.has_threats) * THREAT_ROWS
    }
}

/// In the field's shorthand, as in `(768x8 + threats -> 512)x2 -> 1`.
impl fmt::Display for Architecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let threats = if self.has_threats { " + threats" } else { "" };
        write!(f, "({PIECE_ROWS}x{}{threats} -> {})x2 -> ", self.king_buckets, self.width())?;
        if self.is_dense { write!(f, "{DENSE} -> {} -> 1", 2 * DENSE) } else { write!(f, "1") }
    }
}
