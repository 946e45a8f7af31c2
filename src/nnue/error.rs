//! Why a network cannot be read.

use std::io;

use super::features::KING_BUCKET_COUNTS;
use super::kernels::TILE;
use super::{MAX_WIDTH, VERSION};

/// Why a file is not a network.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("it is not a Steeplechase network")]
    Foreign,
    /// It has this format version, which a later release made.
    #[error("it has format version {0}, and this release reads up to version {VERSION}")]
    Version(u32),
    /// It claims this number of neurons, which no network has.
    #[error("its width {0} is not a multiple of {TILE} up to {MAX_WIDTH}")]
    Width(usize),
    /// It does not have this many bytes, as it should.
    #[error("it is damaged: a network of its shape has {0} bytes")]
    Length(usize),
    /// Some of its bytes have changed.
    #[error("it is damaged: its checksum does not match")]
    Checksum,
    /// It claims this number of king buckets, which no network has.
    #[error("its number of king buckets, {0}, is not one of {KING_BUCKET_COUNTS:?}")]
    KingBuckets(usize),
}
