//! The loss of a model on some samples, and its gradient.
//!
//! The loss is the squared error of the expected score. The loops are plain, and the compiler
//! vectorises them for the CPU at hand.

use super::head::{Head, Neurons};
use super::lessons::{Change, Lessons};
use super::model::{Model, Row, SPAN, add_span};
use super::odds::sigmoid;
use super::samples::Sample;
use crate::cpu::{self, Level};
use crate::nnue::Architecture;

/// The samples in a row that stay together when the data is shuffled.
pub(super) const RUN: usize = 8;
/// The runs that pass over a slab together: their neurons stay in the cache.
pub(super) const GROUP: usize = 12;
pub(super) const GROUP_SAMPLES: usize = GROUP * RUN;

/// How many lessons ahead rows are fetched.
const AHEAD: usize = 2;

/// One thread's workspace.
pub(super) struct Learner {
    /// The sum over all the samples learnt since the optimiser last cleared it.
    pub(super) gradient: Model,
    /// The first layer's rows that those samples used, by their place in a slab.
    pub(super) touched: Vec<bool>,
    result_weight: f32,
    lessons: Lessons,
    head: Head,
    /// By slab and lesson.
    neurons: Vec<Neurons>,
}

impl Learner {
    pub(super) fn new(architecture: Architecture, result_weight: f32) -> Learner {
        let gradient = Model::zeros(architecture);
        Learner {
            touched: vec![false; gradient.layout.head],
            gradient,
            result_weight,
            lessons: Lessons::default(),
            head: Head::new(architecture),
            neurons: vec![[Row::ZERO; 2]; architecture.tiles * GROUP_SAMPLES],
        }
    }

    /// The summed loss on at most [`GROUP_SAMPLES`].
    pub(super) fn loss(&mut self, model: &Model, runs: &[&[Sample]]) -> f64 {
        let Learner { lessons, head, neurons, .. } = self;
        let level = Level::best();
        level.run(
            #[inline(always)]
            || lessons.prepare(model, runs, self.result_weight),
        );
        level.run_wide(
            #[inline(always)]
            || accumulate(model, lessons, neurons),
        );
        level.run_wide(
            #[inline(always)]
            || head.forward(model, neurons, &mut lessons.list),
        );
        let mut loss = 0.0;
        for lesson in &mut lessons.list {
            let expected = sigmoid(lesson.logit);
            let error = expected - lesson.target;
            lesson.slope = 2.0 * error * expected * (1.0 - expected);
            loss += f64::from(error * error);
        }
        loss
    }

    /// As [`Learner::loss`], and adds to the gradient.
    pub(super) fn learn(&mut self, model: &Model, runs: &[&[Sample]]) -> f64 {
        let loss = self.loss(model, runs);
        let Learner { gradient, lessons, head, neurons, .. } = self;
        Level::best().run_wide(
            #[inline(always)]
            || head.backward(model, neurons, &lessons.list, gradient),
        );
        Level::best().run_wide(
            #[inline(always)]
            || distribute(gradient, lessons, neurons),
        );
        lessons.rows.iter().for_each(|&row| self.touched[usize::from(row)] = true);
        loss
    }

    /// The logits that the last samples got.
    #[cfg(test)]
    pub(super) fn logits(&self) -> Vec<f32> {
        self.lessons.list.iter().map(|lesson| lesson.logit).collect()
    }
}

/// With king buckets or threats a slab outgrows the cache, and most of the time would go on waiting.
#[inline(always)]
fn prefetch(slab: &[Row], lessons: &Lessons, index: usize, side: usize) {
    let Some(lesson) = lessons.list.get(index) else { return };
    let Change { plus, minus, .. } = &lesson.changes[side];
    for &row in &lessons.rows[plus.start..plus.end.max(minus.end)] {
        slab[usize::from(row)].0.as_chunks::<16>().0.iter().for_each(cpu::prefetch);
    }
}

/// The first layer: writes each lesson's clipped neurons.
#[inline(always)]
fn accumulate(model: &Model, lessons: &Lessons, neurons: &mut [Neurons]) {
    for (slab, neurons) in
        model.rows.chunks(model.layout.rows).zip(neurons.chunks_mut(GROUP_SAMPLES))
    {
        for side in 0..2 {
            let mut sums = Row::ZERO;
            for (index, (lesson, neurons)) in lessons.list.iter().zip(&mut *neurons).enumerate() {
                let change = &lesson.changes[side];
                prefetch(slab, lessons, index + AHEAD, side);
                for half in 0..2 {
                    let mut span = if change.is_fresh { [0.0; SPAN] } else { *sums.span(half) };
                    for &row in &lessons.rows[change.plus.clone()] {
                        add_span(&mut span, 1.0, slab[usize::from(row)].span(half));
                    }
                    for &row in &lessons.rows[change.minus.clone()] {
                        add_span(&mut span, -1.0, slab[usize::from(row)].span(half));
                    }
                    *sums.span_mut(half) = span;
                    for sum in &mut span {
                        *sum = sum.clamp(0.0, 1.0);
                    }
                    *neurons[lesson.half(side)].span_mut(half) = span;
                }
            }
        }
    }
}

/// [`accumulate`] backwards. A row that is added counts in every lesson up to the next fresh one, so
/// it gets the sum of their `slopes`, and a row that is taken away gives that sum back.
#[inline(always)]
fn distribute(gradient: &mut Model, lessons: &Lessons, slopes: &[Neurons]) {
    let slabs = gradient.rows.chunks_mut(gradient.layout.rows);
    for (slab, slopes) in slabs.zip(slopes.chunks(GROUP_SAMPLES)) {
        for side in 0..2 {
            let mut later = Row::ZERO;
            for (index, (lesson, slopes)) in lessons.list.iter().zip(slopes).enumerate().rev() {
                let change = &lesson.changes[side];
                prefetch(slab, lessons, index.wrapping_sub(AHEAD), side);
                for half in 0..2 {
                    let mut span = *later.span(half);
                    add_span(&mut span, 1.0, slopes[lesson.half(side)].span(half));
                    for &row in &lessons.rows[change.plus.clone()] {
                        add_span(slab[usize::from(row)].span_mut(half), 1.0, &span);
                    }
                    for &row in &lessons.rows[change.minus.clone()] {
                        add_span(slab[usize::from(row)].span_mut(half), -1.0, &span);
                    }
                    *later.span_mut(half) = span;
                }
                if change.is_fresh {
                    later = Row::ZERO;
                }
            }
        }
    }
}
