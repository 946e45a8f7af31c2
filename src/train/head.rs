//! The layers after the first, forwards and backwards.

use super::gradient::GROUP_SAMPLES;
use super::lessons::Lesson;
use super::model::{Model, Row};
use crate::nnue::Architecture;
use crate::nnue::dense::{Activations, SECOND, Tail, dot, total};
use crate::nnue::kernels::{DENSE, TILE};

/// One tile of the side to move and of the other, clipped. [`Head::backward`] replaces each neuron
/// by the loss's slope against its sum.
pub(super) type Neurons = [Row; 2];

/// Each half of a tile has two blocks of this many neurons, which are multiplied.
const BLOCK: usize = TILE / 4;

/// The engine's number for one of a tile's products: it interleaves the two halves.
pub(super) fn engine_product(product: usize) -> usize {
    2 * (product % BLOCK) + product / BLOCK
}

/// What a dense head keeps between the passes. A linear one needs none of it.
pub(super) struct Head {
    /// Both sides' products, by slab and lesson.
    products: Vec<Row>,
    activations: Vec<Activations>,
    /// The loss's slope against the first dense layer's sums, by lesson.
    slopes: Vec<[f32; DENSE]>,
}

impl Head {
    pub(super) fn new(architecture: Architecture) -> Head {
        Head {
            products: vec![Row::ZERO; architecture.tiles * GROUP_SAMPLES],
            activations: vec![Activations::default(); GROUP_SAMPLES],
            slopes: vec![[0.0; DENSE]; GROUP_SAMPLES],
        }
    }

    /// Adds the head's output to each lesson's logit.
    #[inline(always)]
    pub(super) fn forward(&mut self, model: &Model, neurons: &[Neurons], lessons: &mut [Lesson]) {
        for (index, lesson) in lessons.iter_mut().enumerate() {
            lesson.logit += match model.architecture.is_dense {
                true => self.dense_forward(model, neurons, index, lesson.bucket),
                false => linear_forward(model, neurons, index, lesson.bucket),
            };
        }
    }

    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        model: &Model,
        neurons: &mut [Neurons],
        lessons: &[Lesson],
        gradient: &mut Model,
    ) {
        let (layout, is_dense) = (model.layout, model.architecture.is_dense);
        for (index, &Lesson { bucket, slope, .. }) in lessons.iter().enumerate() {
            if is_dense {
                let (tail, seen) = (model.tail(bucket), &self.activations[index]);
                self.slopes[index] = tail_backward(tail, seen, slope, gradient.tail_mut(bucket));
            } else {
                gradient.rows[layout.ends].0[bucket] += slope;
            }
        }
        for slab in 0..model.architecture.tiles {
            let head = slab * layout.rows + layout.head;
            for (index, lesson) in lessons.iter().enumerate() {
                let at = slab * GROUP_SAMPLES + index;
                let first = head + lesson.bucket * if is_dense { DENSE } else { 2 };
                let (weights, gradient) = (&model.rows[first..], &mut gradient.rows[first..]);
                if is_dense {
                    let (products, slopes) = (&self.products[at], &self.slopes[index]);
                    dense_backward(&mut neurons[at], products, slopes, weights, gradient);
                } else {
                    for (half, neurons) in neurons[at].iter_mut().enumerate() {
                        linear_backward(neurons, lesson.slope, &weights[half], &mut gradient[half]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn dense_forward(
        &mut self,
        model: &Model,
        neurons: &[Neurons],
        index: usize,
        bucket: usize,
    ) -> f32 {
        let mut lanes = [[0.0; 8]; DENSE];
        for (slab, rows) in model.rows.chunks(model.layout.rows).enumerate() {
            let at = slab * GROUP_SAMPLES + index;
            multiply_pairs(&neurons[at], &mut self.products[at]);
            let weights = &rows[model.layout.head + bucket * DENSE..][..DENSE];
            for (lanes, weights) in lanes.as_chunks_mut().0.iter_mut().zip(weights.as_chunks().0) {
                add_dots(lanes, &self.products[at], weights);
            }
        }
        self.activations[index] = model.tail(bucket).forward(lanes.map(total));
        self.activations[index].logit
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

/// A slope, unless the clipped `value` does not respond.
#[inline(always)]
fn through_clip(value: f32, slope: f32) -> f32 {
    if (value > 0.0) & (value < 1.0) { slope } else { 0.0 }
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

/// Four dot products at a time, so that no addition waits for the one before.
#[inline(always)]
fn add_dots(lanes: &mut [[f32; 8]; 4], inputs: &Row, weights: &[Row; 4]) {
    let mut sums = *lanes;
    for first in (0..TILE).step_by(8) {
        for output in 0..4 {
            for (lane, sum) in sums[output].iter_mut().enumerate() {
                *sum += inputs.0[first + lane] * weights[output].0[first + lane];
            }
        }
    }
    *lanes = sums;
}

#[inline(always)]
fn dense_backward(
    neurons: &mut Neurons,
    products: &Row,
    slopes: &[f32; DENSE],
    weights: &[Row],
    gradient: &mut [Row],
) {
    for block in 0..4 {
        let (mut blame, mut own) = ([0.0; BLOCK], [0.0; BLOCK]);
        own.copy_from_slice(&products.0[block * BLOCK..][..BLOCK]);
        for ((slope, weights), gradient) in slopes.iter().zip(weights).zip(&mut *gradient) {
            for at in 0..BLOCK {
                blame[at] += slope * weights.0[block * BLOCK + at];
                gradient.0[block * BLOCK + at] += slope * own[at];
            }
        }
        let pair = &mut neurons[block / 2].0[block % 2 * 2 * BLOCK..][..2 * BLOCK];
        for at in 0..BLOCK {
            let (a, b) = (pair[at], pair[BLOCK + at]);
            pair[at] = through_clip(a, blame[at] * b);
            pair[BLOCK + at] = through_clip(b, blame[at] * a);
        }
    }
}

/// Returns the loss's slope against the first dense layer's sums.
#[inline(always)]
fn tail_backward(tail: &Tail, seen: &Activations, slope: f32, gradient: &mut Tail) -> [f32; DENSE] {
    gradient.output_bias += slope;
    let (mut second, mut inputs, mut first) = ([0.0; SECOND], [0.0; SECOND], [0.0; DENSE]);
    for (at, blame) in second.iter_mut().enumerate() {
        gradient.output[at] += slope * seen.second[at];
        *blame = through_clip(seen.second[at], slope * tail.output[at]);
        gradient.second_biases[at] += *blame;
    }
    for (input, blame) in inputs.iter_mut().enumerate() {
        for (weight, second) in gradient.second[input].iter_mut().zip(second) {
            *weight += seen.inputs[input] * second;
        }
        *blame = through_clip(seen.inputs[input], dot(&tail.second[input], &second));
    }
    for (at, blame) in first.iter_mut().enumerate() {
        gradient.direct[at] += slope * seen.first[at];
        *blame = slope * tail.direct[at] + inputs[at] + 2.0 * seen.first[at] * inputs[DENSE + at];
        gradient.first_biases[at] += *blame;
    }
    first
}
