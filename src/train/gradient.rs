//! The loss of a model on some samples, and its gradient.
//!
//! The loops are plain, and the compiler vectorises them for the CPU at hand.

use super::examples::{Change, Examples, GROUP_SAMPLES};
use super::head::{HeadPass, Neurons};
use super::model::{Model, Row, SPAN, add_span};
use super::odds::{divergence, squared_error};
use super::sequence::Sequence;
use crate::cpu::{self, Level};
use crate::nnue::Architecture;

/// How many examples ahead rows are fetched.
const AHEAD: usize = 2;

/// One thread's workspace.
pub(super) struct GradientWorker {
    /// The sum over all the samples learnt since the optimiser last cleared it.
    pub(super) gradient: Model,
    /// How many sides of those samples had each row of the first layer, by its place in a slab.
    pub(super) uses: Vec<i32>,
    examples: Examples,
    head: HeadPass,
    /// By slab and example.
    neurons: Vec<Neurons>,
}

impl GradientWorker {
    pub(super) fn new(architecture: Architecture, result_weight: f32) -> GradientWorker {
        let gradient = Model::zeros(architecture);
        GradientWorker {
            uses: vec![0; gradient.layout.head],
            gradient,
            examples: Examples::new(result_weight),
            head: HeadPass::new(architecture),
            neurons: vec![[Row::ZERO; 2]; architecture.tiles * GROUP_SAMPLES],
        }
    }

    /// The summed loss on at most [`GROUP_SAMPLES`].
    pub(super) fn loss(&mut self, model: &Model, sequences: &[&Sequence]) -> f64 {
        let GradientWorker { examples, head, neurons, .. } = self;
        let level = Level::best();
        level.run(
            #[inline(always)]
            || examples.prepare(model, sequences),
        );
        level.run_wide(
            #[inline(always)]
            || accumulate(model, examples, neurons),
        );
        level.run_wide(
            #[inline(always)]
            || head.forward(model, neurons, &mut examples.list),
        );
        let mut loss = 0.0;
        for example in &mut examples.list {
            let (own, slope) = match model.architecture.variant {
                None => squared_error(example.logit, example.target),
                Some(_) => divergence(example.logit, example.target),
            };
            example.slope = slope;
            loss += f64::from(own);
        }
        loss
    }

    /// As [`GradientWorker::loss`], and adds to the gradient.
    pub(super) fn learn(&mut self, model: &Model, sequences: &[&Sequence]) -> f64 {
        let loss = self.loss(model, sequences);
        let GradientWorker { gradient, examples, head, neurons, .. } = self;
        Level::best().run_wide(
            #[inline(always)]
            || head.backward(model, neurons, &examples.list, gradient),
        );
        Level::best().run_wide(
            #[inline(always)]
            || distribute(gradient, examples, neurons),
        );
        for side in 0..2 {
            let mut later = 0;
            for Change { is_fresh, plus, minus } in
                examples.list.iter().rev().map(|it| &it.changes[side])
            {
                later += 1;
                for &row in &examples.rows[plus.clone()] {
                    self.uses[usize::from(row)] += later;
                }
                for &row in &examples.rows[minus.clone()] {
                    self.uses[usize::from(row)] -= later;
                }
                later *= i32::from(!is_fresh);
            }
        }
        loss
    }

    /// The logits that the last samples got.
    #[cfg(test)]
    pub(super) fn logits(&self) -> Vec<f32> {
        self.examples.list.iter().map(|example| example.logit).collect()
    }
}

/// With king buckets or threats a slab outgrows the cache, and most of the time would go on waiting.
#[inline(always)]
fn prefetch(slab: &[Row], examples: &Examples, index: usize, side: usize) {
    let Some(example) = examples.list.get(index) else { return };
    let Change { plus, minus, .. } = &example.changes[side];
    for &row in &examples.rows[plus.start..plus.end.max(minus.end)] {
        slab[usize::from(row)].0.as_chunks::<16>().0.iter().for_each(cpu::prefetch);
    }
}

/// The first layer: writes each example's clipped neurons.
#[inline(always)]
fn accumulate(model: &Model, examples: &Examples, neurons: &mut [Neurons]) {
    for (slab, neurons) in
        model.rows.chunks(model.layout.rows).zip(neurons.chunks_mut(GROUP_SAMPLES))
    {
        for side in 0..2 {
            let mut sums = Row::ZERO;
            for (index, (example, neurons)) in examples.list.iter().zip(&mut *neurons).enumerate() {
                let change = &example.changes[side];
                prefetch(slab, examples, index + AHEAD, side);
                for half in 0..2 {
                    let mut span = if change.is_fresh { [0.0; SPAN] } else { *sums.span(half) };
                    for &row in &examples.rows[change.plus.clone()] {
                        add_span(&mut span, 1.0, slab[usize::from(row)].span(half));
                    }
                    for &row in &examples.rows[change.minus.clone()] {
                        add_span(&mut span, -1.0, slab[usize::from(row)].span(half));
                    }
                    *sums.span_mut(half) = span;
                    for sum in &mut span {
                        *sum = sum.clamp(0.0, 1.0);
                    }
                    *neurons[example.half(side)].span_mut(half) = span;
                }
            }
        }
    }
}

/// [`accumulate`] backwards. A row that is added counts in every example up to the next fresh one, so
/// it gets the sum of their `slopes`, and a row that is taken away gives that sum back.
#[inline(always)]
fn distribute(gradient: &mut Model, examples: &Examples, slopes: &[Neurons]) {
    let slabs = gradient.rows.chunks_mut(gradient.layout.rows);
    for (slab, slopes) in slabs.zip(slopes.chunks(GROUP_SAMPLES)) {
        for side in 0..2 {
            let mut later = Row::ZERO;
            for (index, (example, slopes)) in examples.list.iter().zip(slopes).enumerate().rev() {
                let change = &example.changes[side];
                prefetch(slab, examples, index.wrapping_sub(AHEAD), side);
                for half in 0..2 {
                    let mut span = *later.span(half);
                    add_span(&mut span, 1.0, slopes[example.half(side)].span(half));
                    for &row in &examples.rows[change.plus.clone()] {
                        add_span(slab[usize::from(row)].span_mut(half), 1.0, &span);
                    }
                    for &row in &examples.rows[change.minus.clone()] {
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
