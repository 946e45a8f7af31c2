//! The quantised network, and its file.
//!
//! The file is little-endian. It starts with `STEEPNET` and, as 32 bits each, the version and the
//! architecture: the width, the king buckets, 1 if there are threat inputs, and 1 for a dense head.
//! Then come the rows of the pieces and those of the context, in 16 bits; those of any threats,
//! [`Packed`]; the biases; the two parts of the [`Head`], each by bucket; and a CRC-32 of all that.
//!
//! Version 3 is written only for a network with rows for one game's own pieces, which end the
//! context's. Its header has one more word, the checksum of those pieces.
//!
//! Version 1 gives only the width. It has one king bucket, no threats and a linear head.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use bytemuck::{Pod, pod_collect_to_vec};

use super::architecture::Architecture;
use super::dense::Tail;
use super::features::OUTPUT_BUCKETS;
use super::kernels::{Bytes, Packed, Tile};
use super::{NetworkError, VERSION};

const _: () = assert!(cfg!(target_endian = "little"), "the weights are used as they are stored");

const MAGIC: &[u8; 8] = b"STEEPNET";
const MAX_HEADER_BYTES: usize = 32;

#[derive(Clone, PartialEq)]
pub(crate) struct Network {
    pub(crate) architecture: Architecture,
    /// The first layer's rows: see [`features`](super::features).
    pub(crate) pieces: Arc<Vec<Tile>>,
    pub(crate) context: Vec<Tile>,
    pub(crate) threats: Vec<Packed>,
    pub(crate) biases: Vec<Tile>,
    pub(crate) head: Head,
}

/// What follows the accumulators, the side to move's first.
#[derive(Clone, PartialEq)]
pub(crate) enum Head {
    Linear { weights: Vec<Tile>, biases: Vec<i16> },
    Dense { weights: Vec<Bytes>, tails: Vec<Tail> },
}

/// The bytes of the six parts between the header and the checksum.
fn part_bytes(architecture: Architecture) -> [usize; 6] {
    let row = architecture.tiles * size_of::<Tile>();
    let [weights, ends] = match architecture.is_dense {
        true => [architecture.width() / 4 * size_of::<Bytes>(), size_of::<Tail>()],
        false => [2 * row, size_of::<i16>()],
    };
    let (pieces, context) = (architecture.piece_rows(), architecture.context_rows());
    let threats = architecture.threat_rows() * architecture.tiles * size_of::<Packed>();
    [pieces * row, context * row, threats, row, OUTPUT_BUCKETS * weights, OUTPUT_BUCKETS * ends]
}

fn file_bytes(architecture: Architecture, header_bytes: usize) -> usize {
    header_bytes + part_bytes(architecture).iter().sum::<usize>() + 4
}

/// The architecture, and the length of the header.
fn read_header(bytes: &[u8]) -> Result<(Architecture, usize), NetworkError> {
    let (words, _) = bytes.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?.as_chunks();
    let words: Vec<_> = words.iter().take(6).map(|&word| u32::from_le_bytes(word)).collect();
    let (width, king_buckets, threats, dense, length) = match words[..] {
        [1, width, ..] => (width, 1, 0, 0, 16),
        [2, width, buckets, threats, dense, ..] => (width, buckets, threats, dense, 28),
        [VERSION, width, buckets, threats, dense, 1..=u32::MAX] => {
            (width, buckets, threats, dense, MAX_HEADER_BYTES)
        }
        [version @ (0 | 4..), ..] => return Err(NetworkError::Version(version)),
        _ => return Err(NetworkError::Foreign),
    };
    let shape = Architecture::new(width as usize, king_buckets as usize, threats > 0, dense > 0)?;
    let army = if length == MAX_HEADER_BYTES { words[5] } else { 0 };
    Ok((Architecture { army, ..shape }, length))
}

impl Network {
    pub(crate) fn load(path: &Path) -> Result<Network, NetworkError> {
        // Opening a pipe or reading a device might never end.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let (mut bytes, most) = (Vec::new(), file_bytes(Architecture::LARGEST, MAX_HEADER_BYTES));
        File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let (architecture, header_bytes) = read_header(bytes)?;
        let length = file_bytes(architecture, header_bytes);
        let (body, checksum) = (bytes.split_last_chunk().filter(|_| bytes.len() == length))
            .ok_or(NetworkError::Length(length))?;
        if crc32fast::hash(body).to_le_bytes() != *checksum {
            return Err(NetworkError::Checksum);
        }
        let mut rest = &body[header_bytes..];
        let [pieces, context, threats, biases, weights, ends] =
            part_bytes(architecture).map(|length| rest.split_off(..length).unwrap_or_default());
        fn read<T: Pod>(bytes: &[u8]) -> Vec<T> {
            pod_collect_to_vec(bytes)
        }
        let head = match architecture.is_dense {
            true => Head::Dense { weights: read(weights), tails: read(ends) },
            false => Head::Linear { weights: read(weights), biases: read(ends) },
        };
        let (pieces, context, biases) = (Arc::new(read(pieces)), read(context), read(biases));
        Ok(Network { architecture, pieces, context, threats: read(threats), biases, head })
    }

    #[cfg(any(test, feature = "tools"))]
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        use bytemuck::cast_slice;

        let Architecture { king_buckets, has_threats, is_dense, army, .. } = self.architecture;
        let width = self.architecture.width() as u32;
        let version = if army > 0 { VERSION } else { 2 };
        let mut header =
            vec![version, width, king_buckets as u32, has_threats.into(), is_dense.into()];
        header.extend((army > 0).then_some(army));
        let head: [&[u8]; 2] = match &self.head {
            Head::Linear { weights, biases } => [cast_slice(weights), cast_slice(biases)],
            Head::Dense { weights, tails } => [cast_slice(weights), cast_slice(tails)],
        };
        let [pieces, context, biases] =
            [&*self.pieces, &self.context, &self.biases].map(|rows| cast_slice(rows));
        let rows = [pieces, context, cast_slice(&self.threats), biases];
        let mut bytes = [&[MAGIC, cast_slice(&header)][..], &rows, &head].concat().concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
