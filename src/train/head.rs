//! The layers after the first, forwards and backwards.

use super::examples::{Example, GROUP_SAMPLES};
use super::model::{Model, Row, SPAN, add_span};
use super::tail::{Activations, dot, through_clip, total};
use crate::nnue::Architecture;
use crate::nnue::kernels::{DENSE, TILE};

/// One tile of the side to move and of the other, clipped. [`HeadPass::backward`] replaces each neuron
/// by the loss's slope against its sum.
pub(super) type Neurons = [Row; 2];

/// Each half of a tile has two blocks of this many neurons, which are multiplied.
const BLOCK: usize = TILE / 4;

/// The engine's number for one of a tile's products: it interleaves the two halves.
pub(super) fn engine_product(product: usize) -> usize {
    2 * (product % BLOCK) + product / BLOCK
}

/// What a dense head keeps between the passes. A linear one needs none of it.
pub(super) struct HeadPass {
    /// The examples' buckets and indices, sorted, so that one bucket's weights stay in the cache.
    order: Vec<(usize, usize)>,
    /// Both sides' products, by slab and example.
    products: Vec<Row>,
    activations: Vec<Activations>,
    /// The first dense layer's sums, and later the loss's slope against them, by example.
    firsts: Vec<[f32; DENSE]>,
}

impl HeadPass {
    pub(super) fn new(architecture: Architecture) -> HeadPass {
        HeadPass {
            order: Vec::new(),
            products: vec![Row::ZERO; architecture.tiles * GROUP_SAMPLES],
            activations: vec![Activations::default(); GROUP_SAMPLES],
            firsts: vec![[0.0; DENSE]; GROUP_SAMPLES],
        }
    }

    /// Adds the head's output to each example's logit.
    #[inline(always)]
    pub(super) fn forward(&mut self, model: &Model, neurons: &[Neurons], examples: &mut [Example]) {
        if model.architecture.is_dense {
            return self.dense_forward(model, neurons, examples);
        }
        for (index, example) in examples.iter_mut().enumerate() {
            example.logit += linear_forward(model, neurons, index, example.bucket);
        }
    }

    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        model: &Model,
        neurons: &mut [Neurons],
        examples: &[Example],
        gradient: &mut Model,
    ) {
        if model.architecture.is_dense {
            return self.dense_backward(model, neurons, examples, gradient);
        }
        let layout = model.layout;
        examples.iter().for_each(|one| gradient.rows[layout.ends].0[one.bucket] += one.slope);
        for (slab, neurons) in neurons.chunks_mut(GROUP_SAMPLES).enumerate() {
            for (example, neurons) in examples.iter().zip(neurons) {
                let first = slab * layout.rows + layout.head + 2 * example.bucket;
                for (neurons, row) in neurons.iter_mut().zip(first..) {
                    linear_backward(
                        neurons,
                        example.slope,
                        &model.rows[row],
                        &mut gradient.rows[row],
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn dense_forward(&mut self, model: &Model, neurons: &[Neurons], examples: &mut [Example]) {
        self.order.clear();
        self.order.extend(examples.iter().map(|example| example.bucket).zip(0..));
        self.order.sort_unstable();
        for (neurons, products) in neurons.iter().zip(&mut self.products) {
            multiply_pairs(neurons, products);
        }
        for outputs in (0..DENSE).step_by(8) {
            for &(bucket, index) in &self.order {
                let (mut lanes, first) = ([[0.0; 8]; 8], model.layout.head + bucket * DENSE);
                for (slab, rows) in model.rows.chunks(model.layout.rows).enumerate() {
                    let products = &self.products[slab * GROUP_SAMPLES + index];
                    add_dots(&mut lanes, products, &rows[first + outputs..][..8]);
                }
                // Kept from the optimiser, which would otherwise turn the lanes of the loop round.
                let lanes = std::hint::black_box(lanes);
                for (first, lanes) in self.firsts[index][outputs..].iter_mut().zip(lanes) {
                    *first = total(lanes);
                }
            }
        }
        for &(bucket, index) in &self.order {
            self.activations[index] = model.tail(bucket).forward(self.firsts[index]);
            examples[index].logit += self.activations[index].logit;
        }
    }

    #[inline(always)]
    fn dense_backward(
        &mut self,
        model: &Model,
        neurons: &mut [Neurons],
        examples: &[Example],
        gradient: &mut Model,
    ) {
        for &(bucket, index) in &self.order {
            let (seen, slope) = (&self.activations[index], examples[index].slope);
            self.firsts[index] =
                model.tail(bucket).backward(seen, slope, gradient.tail_mut(bucket));
        }
        let slabs = neurons.chunks_mut(GROUP_SAMPLES).zip(self.products.chunks(GROUP_SAMPLES));
        for (slab, (neurons, products)) in slabs.enumerate() {
            for alike in self.order.chunk_by(|a, b| a.0 == b.0) {
                let first = slab * model.layout.rows + model.layout.head + alike[0].0 * DENSE;
                for &(_, index) in alike {
                    pairs_backward(&mut neurons[index], &self.firsts[index], &model.rows[first..]);
                }
                for (output, row) in gradient.rows[first..][..DENSE].iter_mut().enumerate() {
                    for (half, span) in row.0.as_chunks_mut().0.iter_mut().enumerate() {
                        let mut sums = *span;
                        for &(_, index) in alike {
                            add_span(
                                &mut sums,
                                self.firsts[index][output],
                                products[index].span(half),
                            );
                        }
                        *span = sums;
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn linear_forward(model: &Model, neurons: &[Neurons], index: usize, bucket: usize) -> f32 {
    const LANES: usize = 32;
    let mut lanes = [0.0; LANES];
    for (slab, rows) in model.rows.chunks(model.layout.rows).enumerate() {
        let weights = &rows[model.layout.head + 2 * bucket..];
        for (neurons, weights) in neurons[slab * GROUP_SAMPLES + index].iter().zip(weights) {
            for first in (0..TILE).step_by(LANES) {
                for (lane, sum) in lanes.iter_mut().enumerate() {
                    let neuron = neurons.0[first + lane];
                    *sum += neuron * neuron * weights.0[first + lane];
                }
            }
        }
    }
    dot(&lanes, &[1.0; LANES]) + model.rows[model.layout.ends].0[bucket]
}

#[inline(always)]
fn linear_backward(neurons: &mut Row, slope: f32, weights: &Row, gradient: &mut Row) {
    for at in 0..TILE {
        let neuron = neurons.0[at];
        gradient.0[at] += slope * neuron * neuron;
        neurons.0[at] = through_clip(neuron, 2.0 * slope * neuron * weights.0[at]);
    }
}

#[inline(always)]
fn multiply_pairs(neurons: &Neurons, products: &mut Row) {
    for block in 0..4 {
        let pair = &neurons[block / 2].0[block % 2 * 2 * BLOCK..][..2 * BLOCK];
        for at in 0..BLOCK {
            products.0[block * BLOCK + at] = pair[at] * pair[BLOCK + at];
        }
    }
}

#[inline(always)]
fn add_dots(lanes: &mut [[f32; 8]; 8], inputs: &Row, weights: &[Row]) {
    for (at, inputs) in inputs.0.as_chunks::<8>().0.iter().enumerate() {
        for output in 0..8 {
            for lane in 0..8 {
                let weight = weights[output].0[8 * at + lane];
                lanes[output][lane] = inputs[lane].mul_add(weight, lanes[output][lane]);
            }
        }
    }
}

#[inline(always)]
fn pairs_backward(neurons: &mut Neurons, slopes: &[f32; DENSE], weights: &[Row]) {
    for (half, neurons) in neurons.iter_mut().enumerate() {
        let mut blame = [0.0; SPAN];
        for (&slope, weights) in slopes.iter().zip(weights) {
            add_span(&mut blame, slope, weights.span(half));
        }
        let blame = std::hint::black_box(blame);
        for (pair, blame) in
            neurons.0.as_chunks_mut::<SPAN>().0.iter_mut().zip(blame.as_chunks::<BLOCK>().0)
        {
            for at in 0..BLOCK {
                let (a, b) = (pair[at], pair[BLOCK + at]);
                pair[at] = through_clip(a, blame[at] * b);
                pair[BLOCK + at] = through_clip(b, blame[at] * a);
            }
        }
    }
}
