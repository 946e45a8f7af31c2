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
//! Version 4 is a variant network's. After the width, its header has the [`Variant`]. It has the
//! rows of that alone and a dense head, and all between the header and the CRC is deflated.
//!
//! Version 1 gives only the width. It has one king bucket, no threats and a linear head.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use bytemuck::{Pod, pod_collect_to_vec};
use flate2::bufread::DeflateDecoder;

use super::architecture::Architecture;
use super::dense::Tail;
use super::features::OUTPUT_BUCKETS;
use super::features::variant::Variant;
use super::kernels::{Bytes, Packed, Tile};
use super::{NetworkError, VERSION};

const _: () = assert!(cfg!(target_endian = "little"), "the weights are used as they are stored");

const MAGIC: &[u8; 8] = b"STEEPNET";
pub(super) const MAX_HEADER_BYTES: usize = MAGIC.len() + 4 * (2 + Variant::WORDS);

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

fn body_bytes(architecture: Architecture) -> usize {
    part_bytes(architecture).iter().sum()
}

/// The architecture, and the length of the header.
pub(super) fn read_header(bytes: &[u8]) -> Result<(Architecture, usize), NetworkError> {
    let header = &bytes[..bytes.len().min(MAX_HEADER_BYTES)];
    let (words, _) = header.strip_prefix(MAGIC).ok_or(NetworkError::Foreign)?.as_chunks();
    let words: Vec<_> = words.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let (width, king_buckets, threats, dense, army, length) = match words[..] {
        [1, width, ..] => (width, 1, 0, 0, 0, 16),
        [2, width, buckets, threats, dense, ..] => (width, buckets, threats, dense, 0, 28),
        [3, width, buckets, threats, dense, army @ 1..=u32::MAX, ..] => {
            (width, buckets, threats, dense, army, 32)
        }
        [VERSION, width, ..] => {
            let variant = Variant::from_words(&words[2..]).ok_or(NetworkError::Foreign)?;
            return Ok((Architecture::of_variant(variant, width as usize)?, MAX_HEADER_BYTES));
        }
        [version @ (0 | 5..), ..] => return Err(NetworkError::Version(version)),
        _ => return Err(NetworkError::Foreign),
    };
    let shape = Architecture::new(width as usize, king_buckets as usize, threats > 0, dense > 0)?;
    Ok((Architecture { army, ..shape }, length))
}

impl Network {
    pub(crate) fn load(path: &Path) -> Result<Network, NetworkError> {
        // Opening a pipe or reading a device might never end.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        (&file).take(MAX_HEADER_BYTES as u64).read_to_end(&mut bytes)?;
        file.take(2 * body_bytes(read_header(&bytes)?.0) as u64).read_to_end(&mut bytes)?;
        Network::from_bytes(&bytes)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        let (architecture, header_bytes) = read_header(bytes)?;
        let (length, is_deflated) = (body_bytes(architecture), architecture.variant.is_some());
        if !is_deflated && bytes.len() != header_bytes + length + 4 {
            return Err(NetworkError::Length(header_bytes + length + 4));
        }
        let is_sound =
            |(body, sum): &(&[u8], &[u8; 4])| crc32fast::hash(body).to_le_bytes() == **sum;
        let sound = bytes.split_last_chunk().filter(is_sound);
        let mut rest =
            sound.and_then(|it| it.0.get(header_bytes..)).ok_or(NetworkError::Checksum)?;
        let mut inflated = Vec::new();
        if is_deflated {
            inflated.resize(length, 0);
            DeflateDecoder::new(rest).read_exact(&mut inflated).or(Err(NetworkError::Checksum))?;
            rest = &inflated;
        }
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
        let shape = [width, king_buckets as u32, has_threats.into(), is_dense.into()];
        let header = match self.architecture.variant {
            Some(variant) => [vec![VERSION, width], variant.to_words()].concat(),
            None if army > 0 => [&[3], &shape[..], &[army]].concat(),
            None => [&[2], &shape[..]].concat(),
        };
        let head: [&[u8]; 2] = match &self.head {
            Head::Linear { weights, biases } => [cast_slice(weights), cast_slice(biases)],
            Head::Dense { weights, tails } => [cast_slice(weights), cast_slice(tails)],
        };
        let [pieces, context, biases] =
            [&*self.pieces, &self.context, &self.biases].map(|rows| cast_slice(rows));
        let rows = [pieces, context, cast_slice(&self.threats), biases];
        let (mut bytes, body) =
            ([MAGIC, cast_slice(&header)].concat(), [&rows[..], &head].concat().concat());
        if self.architecture.variant.is_some() {
            let mut deflated = flate2::bufread::DeflateEncoder::new(&body[..], Default::default());
            deflated.read_to_end(&mut bytes).expect("memory can always be read");
        } else {
            bytes.extend(body);
        }
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}
