//! The teacher's static evaluation: what Stockfish's `eval` prints as its "NNUE evaluation".

use std::sync::Arc;

use arrayvec::ArrayVec;
use bytemuck::{Zeroable, cast, cast_slice};

use super::file::{BUCKETS, Layer, LayerStack, ROWS_PER_KING, SECOND, TeacherNetwork};
use crate::board::chess::{Men, Piece, Position, Square};
use crate::board::{Color, Role, Searchable};
use crate::cpu::Level;
use crate::nnue::kernels::{Bytes, DENSE, Tile, combine, pairwise};
use crate::nnue::simd::{self, Simd, Vectorised};

/// Stockfish's figure varies with the material, by under one per cent.
pub(in crate::train) const UNITS_PER_PAWN: i64 = 378;
/// The layers count in units this much finer than the evaluation.
const FINENESS: i32 = 16;
const NEURON_TOP: i16 = 254;
const WEIGHT_BITS: u32 = 6;

/// One side's first layer for the last position that had its king on one square.
#[derive(Clone)]
struct Accumulator {
    men: Men,
    neurons: Vec<Tile>,
    piece_squares: [i32; BUCKETS],
}

pub(super) struct TeacherEvaluator {
    network: Arc<TeacherNetwork>,
    /// By colour and king's square.
    accumulators: Vec<Accumulator>,
    products: Vec<Bytes>,
}

impl TeacherEvaluator {
    pub(super) fn new(network: Arc<TeacherNetwork>) -> TeacherEvaluator {
        let neurons = network.biases.clone();
        let products = vec![Bytes::zeroed(); 2 * neurons.len()];
        let empty = Accumulator { men: Men::EMPTY, neurons, piece_squares: [0; BUCKETS] };
        TeacherEvaluator { network, accumulators: vec![empty; 2 * 64], products }
    }

    /// For the side to move, in a position of orthodox pieces.
    pub(super) fn centipawns(&mut self, position: &Position) -> i32 {
        let hundredths = 100 * i64::from(self.units(position));
        ((hundredths + hundredths.signum() * UNITS_PER_PAWN / 2) / UNITS_PER_PAWN) as i32
    }

    pub(super) fn units(&mut self, position: &Position) -> i32 {
        simd::dispatch(Level::best(), (self, position))
    }
}

impl Vectorised for (&mut TeacherEvaluator, &Position) {
    type Output = i32;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> i32 {
        let (TeacherEvaluator { network, accumulators, products }, position) = self;
        let (men, turn) = (position.board(), position.turn());
        let bucket = (men.occupied().count() - 1) / 4;
        let mut material = [0_i32; 2];
        for (half, products) in products.chunks_mut(network.biases.len()).enumerate() {
            let color = if half == 0 { turn } else { !turn };
            let accumulator = &mut accumulators[color as usize * 64 + men.king(color).to_usize()];
            accumulator.follow(simd, network, men, color, products);
            material[half] = accumulator.piece_squares[bucket];
        }
        let head = &network.heads[bucket];
        let positional = head.finish(sparse_affine(simd, products, &head.first));
        material[0].wrapping_sub(material[1]) / 2 / FINENESS + positional / FINENESS
    }
}

/// As [`affine`](crate::nnue::kernels::affine), but exact, for a wide layer of mostly zeros: it skips each such group of four.
#[inline(always)]
fn sparse_affine<S: Simd>(simd: S, inputs: &[Bytes], weights: &[Bytes]) -> [i32; DENSE] {
    let mut sums = S::Vector::zeroed();
    for (inputs, weights) in inputs.chunks(4).zip(weights.chunks(64)) {
        let mut live = 0;
        for (index, &vector) in inputs.iter().enumerate() {
            live |= u64::from(simd.positive(cast(vector))) << (16 * index);
        }
        let groups: &[i32] = cast_slice(inputs);
        while live != 0 {
            let group = live.trailing_zeros() as usize;
            let pairs = simd.dot8(cast([groups[group]; 16]), cast(weights[group]));
            sums = simd.dot16(sums, pairs, cast([1_i16; 32]));
            live &= live - 1;
        }
    }
    cast(sums)
}

impl Accumulator {
    /// Becomes that of `men` as `color` sees them, and writes its pairwise products.
    #[inline(always)]
    fn follow(
        &mut self,
        simd: impl Simd,
        network: &TeacherNetwork,
        men: &Men,
        color: Color,
        products: &mut [Bytes],
    ) {
        let changed = self.men.differences(men);
        let rows = |of: &Men| -> ArrayVec<u16, 32> {
            of.on(changed).map(|(square, man)| row(color, men.king(color), man, square)).collect()
        };
        let (plus, minus) = (rows(men), rows(&self.men));
        self.men = *men;
        for (rows, sign) in [(&plus, 1), (&minus, -1)] {
            for &row in rows {
                let values = network.piece_squares[usize::from(row)];
                for (sum, value) in self.piece_squares.iter_mut().zip(values) {
                    *sum = sum.wrapping_add(value.wrapping_mul(sign));
                }
            }
        }
        let tiles = self.neurons.len();
        for (index, (tile, products)) in self.neurons.iter_mut().zip(products).enumerate() {
            *tile = combine(
                simd,
                tile,
                (&network.weights, tiles, index),
                plus.iter().copied(),
                minus.iter().copied(),
            );
            *products = pairwise(simd, tile, NEURON_TOP);
        }
    }
}

/// The side looks from its own back rank, mirrored so that its king is on the e- to h-file.
#[inline(always)]
fn row(color: Color, king: Square, man: Piece, square: Square) -> u16 {
    let flip = color.fold_wb(0, 56) | if king.to_usize() % 8 < 4 { 7 } else { 0 };
    let from_far_corner = 63 - (king.to_usize() ^ flip);
    let king_place = from_far_corner / 8 * 4 + from_far_corner % 8;
    let kind = 2 * man.role().index() + usize::from(man.color() != color && !man.is(Role::King));
    (king_place * ROWS_PER_KING + kind * 64 + (square.to_usize() ^ flip)) as u16
}

impl LayerStack {
    /// All but the last of the first layer's sums go on, both squared and as they are. The last
    /// goes straight to the output, where its 1.0 stands for 600 units.
    #[inline(always)]
    fn finish(&self, mut sums: [i32; DENSE]) -> i32 {
        for (sum, bias) in sums.iter_mut().zip(self.first_biases) {
            *sum = sum.wrapping_add(bias);
        }
        let [hidden @ .., direct] = sums;
        let mut inputs = [0; SECOND];
        for (index, sum) in hidden.into_iter().enumerate() {
            inputs[index] = (i64::from(sum).pow(2) >> (2 * WEIGHT_BITS + 7)).min(127) as i16;
            inputs[hidden.len() + index] = clip(sum);
        }
        let [output] = self.output.apply(&self.second.apply(&inputs).map(clip));
        output.wrapping_add(direct.wrapping_mul(600 * FINENESS) / (127 << WEIGHT_BITS))
    }
}

#[inline(always)]
fn clip(sum: i32) -> i16 {
    (sum >> WEIGHT_BITS).clamp(0, 127) as i16
}

impl<const OUTPUTS: usize> Layer<OUTPUTS> {
    #[inline(always)]
    fn apply(&self, inputs: &[i16; SECOND]) -> [i32; OUTPUTS] {
        let mut sums = self.biases;
        for (sum, weights) in sums.iter_mut().zip(&self.weights) {
            let products = weights.iter().zip(inputs).map(|(&a, &b)| i32::from(a) * i32::from(b));
            *sum = sum.wrapping_add(products.sum());
        }
        sums
    }
}
