//! The quantised network, and its file.
//!
//! The file is little-endian: `STEEPNET`, the version and the width as 32 bits each, then as 16
//! bits each the first layer's rows, its biases, the output weights by bucket (side to move first)
//! and the output biases, and last a CRC-32 of all that.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::inputs::{BUCKETS, ROWS};
use super::kernels::{TILE, Tile};

const MAGIC: &[u8; 8] = b"STEEPNET";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 16;
pub(crate) const MAX_WIDTH: usize = 2048;

/// What 1.0 becomes in the first layer. It is also where a neuron saturates.
pub(crate) const HIDDEN_ONE: i16 = 255;
/// What 1.0 becomes in an output weight.
pub(crate) const OUTPUT_ONE: i16 = 64;
/// What 1.0 becomes in an output bias.
pub(crate) const BIAS_ONE: i16 = 4096;
/// The centipawns for an output of 1.0, which is the logit of the expected score.
pub(crate) const CENTIPAWNS_PER_LOGIT: i32 = 160;

static EMBEDDED: LazyLock<Arc<Network>> = LazyLock::new(|| {
    Arc::new(Network::from_bytes(include_bytes!("default.nnue")).expect("a test loads this file"))
});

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
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    /// It claims this number of neurons, which no network has.
    #[error("its width {0} is not a multiple of {TILE} up to {MAX_WIDTH}")]
    Width(usize),
    /// It does not have this many bytes, as it should.
    #[error("it is damaged: a network of its width has {0} bytes")]
    Length(usize),
    /// Some of its bytes have changed.
    #[error("it is damaged: its checksum does not match")]
    Checksum,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Network {
    /// The neurons for each side, in tiles.
    pub(crate) tiles: usize,
    /// The rows, then the biases as one more row.
    pub(crate) hidden: Vec<Tile>,
    /// Two rows for each bucket.
    pub(crate) output: Vec<Tile>,
    pub(crate) output_biases: [i16; BUCKETS],
}

fn file_bytes(width: usize) -> usize {
    HEADER_BYTES + 2 * ((ROWS + 1 + 2 * BUCKETS) * width + BUCKETS) + 4
}

pub(crate) fn check_width(width: usize) -> Result<(), NetworkError> {
    let is_valid = width.is_multiple_of(TILE) && (TILE..=MAX_WIDTH).contains(&width);
    if is_valid { Ok(()) } else { Err(NetworkError::Width(width)) }
}

impl Network {
    /// The network that ships in the binary.
    pub(crate) fn embedded() -> Arc<Network> {
        Arc::clone(&EMBEDDED)
    }

    pub(crate) fn load(path: &Path) -> Result<Network, NetworkError> {
        // Opening a pipe or reading a device might never end.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(file_bytes(MAX_WIDTH) as u64 + 1).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
        let (true, Some(version), Some(width)) = (bytes.starts_with(MAGIC), word(8), word(12))
        else {
            return Err(NetworkError::Foreign);
        };
        if version != VERSION {
            return Err(NetworkError::Version(version));
        }
        check_width(width as usize)?;
        let (tiles, length) = (width as usize / TILE, file_bytes(width as usize));
        if bytes.len() != length {
            return Err(NetworkError::Length(length));
        }
        if word(length - 4) != Some(crc32fast::hash(&bytes[..length - 4])) {
            return Err(NetworkError::Checksum);
        }
        let (numbers, _) = bytes[HEADER_BYTES..length - 4].as_chunks::<2>();
        let (weights, biases) = numbers.as_chunks::<TILE>();
        let mut hidden: Vec<Tile> =
            weights.iter().map(|tile| Tile(tile.map(i16::from_le_bytes))).collect();
        let output = hidden.split_off((ROWS + 1) * tiles);
        let output_biases = std::array::from_fn(|bucket| i16::from_le_bytes(biases[bucket]));
        Ok(Network { tiles, hidden, output, output_biases })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, (self.tiles * TILE) as u32].map(u32::to_le_bytes).as_flattened());
        let weights = self.hidden.iter().chain(&self.output).flat_map(|tile| tile.0);
        bytes.extend(weights.chain(self.output_biases).flat_map(i16::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
