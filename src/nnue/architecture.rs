//! The shapes that a network may have.

use std::fmt;

use super::features::chess::RULE_ROWS;
use super::features::stand_in::OWN_ROWS;
use super::features::threats::THREAT_ROWS;
use super::features::variant::Variant;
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
    /// The game whose [inputs](super::features::variant) it has in place of all those.
    pub(crate) variant: Option<Variant>,
}

impl Architecture {
    /// With none of the optional parts.
    #[cfg(feature = "tools")]
    pub(crate) const PLAIN: Architecture = Architecture {
        tiles: 4,
        king_buckets: 1,
        has_threats: false,
        is_dense: false,
        army: 0,
        variant: None,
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
            Ok(Architecture {
                tiles: width / TILE,
                king_buckets,
                has_threats,
                is_dense,
                army: 0,
                variant: None,
            })
        }
    }

    pub(crate) fn of_variant(variant: Variant, width: usize) -> Result<Architecture, NetworkError> {
        Ok(Architecture { variant: Some(variant), ..Architecture::new(width, 1, false, true)? })
    }

    #[inline(always)]
    pub(crate) fn own_rows(&self) -> OwnRows {
        OwnRows(self.army)
    }

    pub(crate) fn width(&self) -> usize {
        self.tiles * TILE
    }

    pub(crate) fn piece_rows(&self) -> usize {
        self.variant.map_or(self.king_buckets * PIECE_ROWS, |variant| variant.row_count())
    }

    pub(crate) fn context_rows(&self) -> usize {
        usize::from(self.variant.is_none()) * RULE_ROWS + usize::from(self.army > 0) * OWN_ROWS
    }

    pub(crate) fn threat_rows(&self) -> usize {
        usize::from(self.has_threats) * THREAT_ROWS
    }
}

/// In the field's shorthand, as in `(768x8 + threats -> 512)x2 -> 1`.
impl fmt::Display for Architecture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let threats = if self.has_threats { " + threats" } else { "" };
        match self.variant {
            Some(variant) => write!(f, "({}", variant.row_count())?,
            None => write!(f, "({PIECE_ROWS}x{}{threats}", self.king_buckets)?,
        }
        write!(f, " -> {})x2 -> ", self.width())?;
        if self.is_dense { write!(f, "{DENSE} -> {} -> 1", 2 * DENSE) } else { write!(f, "1") }
    }
}
