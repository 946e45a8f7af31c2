//! Steps of gradient descent, each on a batch that is shared among threads.

use super::examples::GROUP;
use super::gradient::GradientWorker;
use super::model::Model;
use super::optimiser::{Optimiser, Step};
use super::sequence::{SEQUENCE, Sequence, positions_in};
use crate::jobs::side_by_side;

pub(super) struct Descent {
    workers: Vec<GradientWorker>,
    pub(super) optimiser: Optimiser,
    /// Whether it leaves the rows that all games share as they are.
    rules_only: bool,
}

impl Descent {
    pub(super) fn new(model: Model, threads: usize, result_weight: f32, rules_only: bool) -> Self {
        let worker = |_| GradientWorker::new(model.architecture, result_weight);
        let workers = (0..threads.max(1)).map(worker).collect();
        Descent { workers, optimiser: Optimiser::new(model), rules_only }
    }

    /// Returns the summed loss before the step. See [`Step`] for the rest.
    pub(super) fn step(
        &mut self,
        batch: &[&Sequence],
        number: u32,
        rate: f32,
        evidence: u64,
    ) -> f64 {
        let (loss, samples) =
            (self.share(batch, GradientWorker::learn), positions_in(batch.iter().copied()));
        let step =
            Step { number, rate, samples: samples as usize, evidence, rules_only: self.rules_only };
        self.optimiser.step(&mut self.workers, step);
        loss
    }

    pub(super) fn loss(&mut self, sequences: &[&Sequence]) -> f64 {
        self.share(sequences, GradientWorker::loss)
    }

    /// Gives each worker a part of `sequences` to work on, and sums the losses.
    fn share(
        &mut self,
        sequences: &[&Sequence],
        work: fn(&mut GradientWorker, &Model, &[&Sequence]) -> f64,
    ) -> f64 {
        let (model, threads) = (&self.optimiser.model, self.workers.len());
        let mut losses = vec![0.0; threads];
        let parts = self.workers.iter_mut().zip(&mut losses).enumerate();
        side_by_side(parts, |(thread, (worker, loss))| {
            let groups = sequences.chunks(GROUP).skip(thread).step_by(threads);
            *loss = groups.map(|group| work(worker, model, group)).sum();
        });
        losses.iter().sum()
    }
}

/// Equal batches of about `samples`, as a small last one would make a step of full size out of noise.
pub(super) fn batches<T>(sequences: &[T], samples: usize) -> impl Iterator<Item = &[T]> {
    let count = (sequences.len() * SEQUENCE).div_ceil(samples).max(1);
    sequences.chunks(sequences.len().div_ceil(count).max(1))
}
