//! Steps of gradient descent, each on a batch that is shared among threads.

use super::examples::GROUP;
use super::gradient::Learner;
use super::model::Model;
use super::optimiser::{Optimiser, Step};
use super::sequence::{SEQUENCE, Sequence, positions_in};
use crate::jobs::side_by_side;

pub(super) struct Descent {
    learners: Vec<Learner>,
    pub(super) optimiser: Optimiser,
    /// Whether it leaves the rows that all games share as they are.
    rules_only: bool,
}

impl Descent {
    pub(super) fn new(model: Model, threads: usize, result_weight: f32, rules_only: bool) -> Self {
        let learner = |_| Learner::new(model.architecture, result_weight);
        let learners = (0..threads.max(1)).map(learner).collect();
        Descent { learners, optimiser: Optimiser::new(model), rules_only }
    }

    /// Returns the summed loss before the step, whose `number` counts from 1.
    pub(super) fn step(&mut self, batch: &[&Sequence], number: u32, rate: f32) -> f64 {
        let (loss, samples) =
            (self.share(batch, Learner::learn), positions_in(batch.iter().copied()));
        let step = Step { number, rate, samples: samples as usize, rules_only: self.rules_only };
        self.optimiser.step(&mut self.learners, step);
        loss
    }

    pub(super) fn loss(&mut self, sequences: &[&Sequence]) -> f64 {
        self.share(sequences, Learner::loss)
    }

    /// Gives each learner a part of `sequences` to work on, and sums the losses.
    fn share(
        &mut self,
        sequences: &[&Sequence],
        work: fn(&mut Learner, &Model, &[&Sequence]) -> f64,
    ) -> f64 {
        let (model, threads) = (&self.optimiser.model, self.learners.len());
        let mut losses = vec![0.0; threads];
        let parts = self.learners.iter_mut().zip(&mut losses).enumerate();
        side_by_side(parts, |(thread, (learner, loss))| {
            let groups = sequences.chunks(GROUP).skip(thread).step_by(threads);
            *loss = groups.map(|group| work(learner, model, group)).sum();
        });
        losses.iter().sum()
    }
}

/// Equal batches of about `samples`, as a small last one would make a step of full size out of noise.
pub(super) fn batches<T>(sequences: &[T], samples: usize) -> impl Iterator<Item = &[T]> {
    let count = (sequences.len() * SEQUENCE).div_ceil(samples).max(1);
    sequences.chunks(sequences.len().div_ceil(count).max(1))
}
