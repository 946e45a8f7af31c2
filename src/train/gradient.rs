//! The loss of a model on some samples, and its gradient.
//!
//! The loss is the squared error of the expected score. The loops are plain, and the compiler
//! vectorises them for the CPU at hand.

use arrayvec::ArrayVec;

use super::model::{BIAS_ROW, Model, OUTPUT_BIAS_ROW, OUTPUT_ROWS, Row, SLAB_ROWS};
use super::odds::{logit, sigmoid};
use super::samples::Sample;
use crate::cpu::Level;
use crate::nnue::inputs::{View, bucket, each_input, extra_material};
use crate::nnue::kernels::TILE;

/// The samples that pass over a slab together: their neurons and the slab fit in the cache.
pub(super) const GROUP: usize = 96;

/// More than a position switches on: each man has a row, two corrections and two situations.
const MAX_ROWS: usize = 5 * 32 + 1;

/// A sample, made ready.
struct Lesson {
    /// For the side to move and the other, the bias among them.
    rows: [ArrayVec<u16, MAX_ROWS>; 2],
    bucket: usize,
    target: f32,
    logit: f32,
    /// The loss's slope against the logit.
    slope: f32,
}

impl Lesson {
    #[inline(always)]
    fn new(sample: &Sample, result_weight: f32) -> Lesson {
        let men = sample.board();
        let views = [sample.turn, !sample.turn].map(|color| View::new(color, men.king(color)));
        let mut rows = [(); 2].map(|()| ArrayVec::from_iter([BIAS_ROW as u16]));
        each_input(&men, sample.rules, |input| {
            rows[0].push(input.row(views[0]));
            rows[1].push(input.row(views[1]));
        });
        let (score, result) =
            (sigmoid(logit(sample.centipawns.into())), f32::from(sample.half_points) / 2.0);
        let target = score + (result - score) * result_weight;
        Lesson {
            rows,
            bucket: bucket(&men),
            target,
            logit: logit(extra_material(&men, sample.turn)),
            slope: 0.0,
        }
    }
}

/// One thread's workspace.
pub(super) struct Learner {
    /// The sum over all the samples learnt since it was last cleared.
    pub(super) gradient: Model,
    result_weight: f32,
    lessons: Vec<Lesson>,
    /// The clipped sums of both sides, by slab and lesson.
    neurons: Vec<[Row; 2]>,
}

impl Learner {
    pub(super) fn new(tiles: usize, result_weight: f32) -> Learner {
        let neurons = vec![[Row::ZERO; 2]; tiles * GROUP];
        Learner { gradient: Model::zeros(tiles), result_weight, lessons: Vec::new(), neurons }
    }

    /// The summed loss on at most [`GROUP`] samples.
    pub(super) fn loss(&mut self, model: &Model, samples: &[Sample]) -> f64 {
        Level::best().run_wide(
            #[inline(always)]
            || self.forward(model, samples),
        )
    }

    /// As [`Learner::loss`], and adds to the gradient.
    pub(super) fn learn(&mut self, model: &Model, samples: &[Sample]) -> f64 {
        let loss = self.loss(model, samples);
        Level::best().run_wide(
            #[inline(always)]
            || self.backward(model),
        );
        loss
    }

    /// The logits that the last samples got.
    #[cfg(test)]
    pub(super) fn logits(&self) -> Vec<f32> {
        self.lessons.iter().map(|lesson| lesson.logit).collect()
    }

    #[inline(always)]
    fn forward(&mut self, model: &Model, samples: &[Sample]) -> f64 {
        self.lessons.clear();
        for sample in samples {
            self.lessons.push(Lesson::new(sample, self.result_weight));
        }
        for (slab, neurons) in model.rows.chunks(SLAB_ROWS).zip(self.neurons.chunks_mut(GROUP)) {
            for (lesson, neurons) in self.lessons.iter_mut().zip(neurons) {
                for (half, neurons) in neurons.iter_mut().enumerate() {
                    let weights = &slab[OUTPUT_ROWS + 2 * lesson.bucket + half];
                    lesson.logit += fire(slab, &lesson.rows[half], weights, neurons);
                }
            }
        }
        let mut loss = 0.0;
        for lesson in &mut self.lessons {
            lesson.logit += model.rows[OUTPUT_BIAS_ROW].0[lesson.bucket];
            let expected = sigmoid(lesson.logit);
            let error = expected - lesson.target;
            lesson.slope = 2.0 * error * expected * (1.0 - expected);
            loss += f64::from(error * error);
        }
        loss
    }

    #[inline(always)]
    fn backward(&mut self, model: &Model) {
        let slabs = model.rows.chunks(SLAB_ROWS).zip(self.gradient.rows.chunks_mut(SLAB_ROWS));
        for ((slab, gradient), neurons) in slabs.zip(self.neurons.chunks(GROUP)) {
            for (lesson, neurons) in self.lessons.iter().zip(neurons) {
                for (half, neurons) in neurons.iter().enumerate() {
                    let output = OUTPUT_ROWS + 2 * lesson.bucket + half;
                    let blame = blame(lesson.slope, neurons, &slab[output], &mut gradient[output]);
                    for &row in &lesson.rows[half] {
                        add(&mut gradient[usize::from(row)], &blame);
                    }
                }
            }
        }
        for lesson in &self.lessons {
            self.gradient.rows[OUTPUT_BIAS_ROW].0[lesson.bucket] += lesson.slope;
        }
    }
}

#[inline(always)]
pub(super) fn add(sum: &mut Row, row: &Row) {
    for (sum, number) in sum.0.iter_mut().zip(&row.0) {
        *sum += number;
    }
}

/// Sums `rows` into `neurons`, and returns their part of the output.
#[inline(always)]
fn fire(slab: &[Row], rows: &[u16], weights: &Row, neurons: &mut Row) -> f32 {
    const LANES: usize = 16;
    let mut sums = Row::ZERO;
    for &row in rows {
        add(&mut sums, &slab[usize::from(row)]);
    }
    // Floating-point sums may not be reordered, so the lanes are spelt out.
    let mut lanes = [0.0; LANES];
    for first in (0..TILE).step_by(LANES) {
        for (lane, total) in lanes.iter_mut().enumerate() {
            let clipped = sums.0[first + lane].clamp(0.0, 1.0);
            neurons.0[first + lane] = clipped;
            *total += clipped * clipped * weights.0[first + lane];
        }
    }
    lanes.iter().sum()
}

/// Adds to the output weights' gradient, and returns the loss's slope against each neuron's sum.
#[inline(always)]
fn blame(slope: f32, neurons: &Row, weights: &Row, gradient: &mut Row) -> Row {
    let mut blame = Row::ZERO;
    for index in 0..TILE {
        let clipped = neurons.0[index];
        gradient.0[index] += slope * clipped * clipped;
        let responds = if clipped < 1.0 { clipped } else { 0.0 };
        blame.0[index] = 2.0 * slope * responds * weights.0[index];
    }
    blame
}
