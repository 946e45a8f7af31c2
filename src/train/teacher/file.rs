//! Reading the network files of Stockfish 17.1, of any width.
//!
//! A file is little-endian: a version, a hash and a description; a hash and the first layer's
//! biases, weights and piece-square values, each as a block of signed LEB128; and for each bucket a
//! hash and three dense layers, each with 32-bit biases and then 8-bit weights by output.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::Zeroable;

use crate::nnue::kernels::{Bytes, DENSE, TILE, Tile, factors, weight_slot};

const VERSION: u32 = 0x7af3_2f20;
/// The first layer's hash, which names its inputs, before twice its width is mixed in.
const INPUTS_HASH: u32 = 0x7f23_4cb8;
const BLOCK_MARK: &[u8] = b"COMPRESSED_LEB128";
const MAX_WIDTH: usize = 4096;
const MAX_FILE_BYTES: u64 = 1 << 28;

/// Eleven kinds of piece, as the kings share one, on each square.
pub(super) const ROWS_PER_KING: usize = 11 * 64;
pub(super) const ROWS: usize = 32 * ROWS_PER_KING;
pub(super) const BUCKETS: usize = 8;
/// The inputs and the outputs of the second dense layer.
pub(super) const SECOND: usize = 32;

pub(crate) struct TeacherNetwork {
    /// Doubled, as are the weights, and in the order that our kernels pair them.
    pub(super) biases: Vec<Tile>,
    pub(super) weights: Vec<Tile>,
    pub(super) piece_squares: Vec<[i32; BUCKETS]>,
    pub(super) heads: Vec<LayerStack>,
}

/// The dense layers of one bucket.
pub(super) struct LayerStack {
    pub(super) first_biases: [i32; DENSE],
    pub(super) first: Vec<Bytes>,
    pub(super) second: Layer<SECOND>,
    pub(super) output: Layer<1>,
}

pub(super) struct Layer<const OUTPUTS: usize> {
    pub(super) biases: [i32; OUTPUTS],
    pub(super) weights: [[i16; SECOND]; OUTPUTS],
}

impl TeacherNetwork {
    /// Whether `path` starts as such a file does, and so is no program to run.
    pub(crate) fn is_at(path: &Path) -> bool {
        let start = || -> std::io::Result<[u8; 4]> {
            let mut start = [0; 4];
            BufReader::new(File::open(path)?).read_exact(&mut start).map(|()| start)
        };
        let is_named_so = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("nnue"));
        is_named_so || path.is_file() && start().is_ok_and(|start| start == VERSION.to_le_bytes())
    }

    pub(crate) fn load(path: &Path) -> Result<TeacherNetwork> {
        let about = path.metadata()?;
        ensure!(about.is_file() && about.len() <= MAX_FILE_BYTES, FOREIGN);
        TeacherNetwork::from_bytes(&std::fs::read(path)?)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<TeacherNetwork> {
        let mut file = Cursor(bytes);
        let width = file.header().context(FOREIGN)?;
        file.network(width).context("it is cut short or damaged")
    }
}

const FOREIGN: &str = "it is not a network of Stockfish 17.1's kind";

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    /// The width of the first layer.
    fn header(&mut self) -> Option<usize> {
        let [version, _hash, description] = self.words()?;
        self.bytes(description as u32 as usize)?;
        let width = (self.words::<1>()?[0] as u32 ^ INPUTS_HASH) as usize / 2;
        let fits = width.is_multiple_of(TILE) && (TILE..=MAX_WIDTH).contains(&width);
        (version as u32 == VERSION && fits).then_some(width)
    }

    fn network(&mut self, width: usize) -> Option<TeacherNetwork> {
        let (biases, weights) = (self.rows(1, width)?, self.rows(ROWS, width)?);
        let mut values = self.block()?;
        let mut piece_squares = vec![[0; BUCKETS]; ROWS];
        for value in piece_squares.as_flattened_mut() {
            *value = values.number()?;
        }
        let heads = (0..BUCKETS).map(|_| self.head(width)).collect::<Option<_>>()?;
        let is_whole = values.0.is_empty() && self.0.is_empty();
        is_whole.then_some(TeacherNetwork { biases, weights, piece_squares, heads })
    }

    /// The file pairs each neuron of the first half with the same one of the second.
    fn rows(&mut self, count: usize, width: usize) -> Option<Vec<Tile>> {
        let mut block = self.block().filter(|block| block.0.len() >= count * width)?;
        let mut table = vec![Tile::ZERO; count * width / TILE];
        for row in table.chunks_mut(width / TILE) {
            for half in 0..2 {
                for product in 0..width / 2 {
                    let (tile, byte) = (product / (TILE / 2), product % (TILE / 2));
                    row[tile].0[factors(byte)[half]] = block.number()?.wrapping_mul(2) as i16;
                }
            }
        }
        block.0.is_empty().then_some(table)
    }

    fn head(&mut self, width: usize) -> Option<LayerStack> {
        let [_hash] = self.words()?;
        let (first_biases, mut first) = (self.words()?, vec![Bytes::zeroed(); width / 4]);
        for (index, &weight) in self.bytes(DENSE * width)?.iter().enumerate() {
            let (group, byte) = weight_slot(index % width, index / width);
            first[group].0[byte] = weight as i8;
        }
        Some(LayerStack { first_biases, first, second: self.layer()?, output: self.layer()? })
    }

    fn layer<const OUTPUTS: usize>(&mut self) -> Option<Layer<OUTPUTS>> {
        let (biases, (rows, _)) = (self.words()?, self.bytes(OUTPUTS * SECOND)?.as_chunks());
        let widen = |output: usize| rows[output].map(|weight: u8| i16::from(weight as i8));
        Some(Layer { biases, weights: std::array::from_fn(widen) })
    }

    fn block(&mut self) -> Option<Cursor<'a>> {
        self.0 = self.0.strip_prefix(BLOCK_MARK)?;
        let [length] = self.words()?;
        self.bytes(length as u32 as usize).map(Cursor)
    }

    fn number(&mut self) -> Option<i32> {
        leb128::read::signed(&mut self.0).ok()?.try_into().ok()
    }

    fn words<const COUNT: usize>(&mut self) -> Option<[i32; COUNT]> {
        let (words, _) = self.bytes(4 * COUNT)?.as_chunks();
        Some(std::array::from_fn(|index| i32::from_le_bytes(words[index])))
    }

    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }
}
