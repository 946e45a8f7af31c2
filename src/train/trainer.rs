//! Epochs of training: batches in a seeded order, shared among threads.

use std::f32::consts::PI;
use std::ops::Range;
use std::thread;

use arrayvec::ArrayVec;
use rand::Rng;

use super::gradient::{GROUP, Learner};
use super::model::{Model, Row};
use super::optimiser::{Optimiser, Step};
use super::samples::{Sample, Samples};
use crate::jobs;

const BATCH: usize = 8192;
/// The learning rate falls along a cosine to this share of where it started.
const FINAL_RATE: f32 = 0.01;

/// All that decides how training goes, beside the data and the first model.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) epochs: u32,
    pub(crate) rate: f32,
    /// The weight of the game's result in the target, beside the score's.
    pub(crate) result_weight: f32,
    /// Leaves the rows that all games share as they are.
    pub(crate) rules_only: bool,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

pub(crate) struct Trainer<'a> {
    samples: &'a Samples,
    recipe: Recipe,
    learners: Vec<Learner>,
    pub(super) optimiser: Optimiser,
    pub(super) epochs_done: u32,
}

impl<'a> Trainer<'a> {
    pub(crate) fn new(model: Model, samples: &'a Samples, recipe: Recipe) -> Trainer<'a> {
        let learner = |_| Learner::new(model.tiles(), recipe.result_weight);
        let learners = (0..recipe.threads.max(1)).map(learner).collect();
        Trainer { samples, recipe, learners, optimiser: Optimiser::new(model), epochs_done: 0 }
    }

    pub(crate) fn model(&self) -> &Model {
        &self.optimiser.model
    }

    pub(super) fn is_done(&self) -> bool {
        self.epochs_done >= self.recipe.epochs
    }

    /// The positions in an epoch.
    pub(super) fn positions(&self) -> usize {
        self.samples.training.len()
    }

    /// A number that another recipe, other data or another first model would all but surely change.
    pub(super) fn fingerprint(&self) -> u32 {
        let labels = self.samples.training.iter().step_by(101).map(|sample| sample.centipawns);
        let mut hasher = crc32fast::Hasher::new();
        labels.for_each(|label| hasher.update(&label.to_le_bytes()));
        let Recipe { epochs, rate, result_weight, rules_only, seed, threads } = self.recipe;
        let count = self.samples.training.len();
        hasher.update(
            format!("{epochs} {rate} {result_weight} {rules_only} {seed} {threads} {count}")
                .as_bytes(),
        );
        hasher.update(&self.model().to_network().to_bytes());
        hasher.finalize()
    }

    /// Learns from every training sample once, and returns their mean loss.
    pub(crate) fn epoch(&mut self, mut on_batch: impl FnMut(usize)) -> f64 {
        let samples = &self.samples.training;
        let order = Order::new(samples.len(), self.recipe.seed, self.epochs_done);
        let batches = samples.len().div_ceil(BATCH) as u64;
        let (steps, mut loss) = (batches * u64::from(self.recipe.epochs), 0.0);
        for (done, first) in
            (batches * u64::from(self.epochs_done)..).zip((0..samples.len()).step_by(BATCH))
        {
            let batch = first..samples.len().min(first + BATCH);
            loss += self.share(batch.clone(), |index| samples[order.at(index)], Learner::learn);
            let cosine = (1.0 + (PI * done as f32 / steps as f32).cos()) / 2.0;
            let rate = self.recipe.rate * (FINAL_RATE + (1.0 - FINAL_RATE) * cosine);
            let step = Step {
                number: done + 1,
                rate,
                samples: batch.len(),
                rules_only: self.recipe.rules_only,
            };
            self.optimiser.step(&self.learners, step);
            on_batch(batch.len());
        }
        self.epochs_done += 1;
        loss / samples.len() as f64
    }

    /// The mean loss on the games held out, if there are any.
    pub(crate) fn held_out_loss(&mut self) -> Option<f64> {
        let samples = &self.samples.held_out;
        let loss = self.share(0..samples.len(), |index| samples[index], Learner::loss);
        (!samples.is_empty()).then(|| loss / samples.len() as f64)
    }

    /// Gives each learner, with its gradient cleared, a part of `range` to work on. Sums the losses.
    fn share(
        &mut self,
        range: Range<usize>,
        sample: impl Fn(usize) -> Sample + Sync,
        work: fn(&mut Learner, &Model, &[Sample]) -> f64,
    ) -> f64 {
        let (model, threads) = (&self.optimiser.model, self.learners.len());
        let run = |thread: usize, learner: &mut Learner| {
            learner.gradient.rows.fill(Row::ZERO);
            let group = |first: usize| {
                let samples: ArrayVec<_, GROUP> =
                    (first..range.end.min(first + GROUP)).map(&sample).collect();
                work(learner, model, &samples)
            };
            range.clone().step_by(GROUP).skip(thread).step_by(threads).map(group).sum::<f64>()
        };
        let mut losses = vec![0.0; threads];
        thread::scope(|scope| {
            for (thread, (learner, loss)) in self.learners.iter_mut().zip(&mut losses).enumerate() {
                scope.spawn(move || *loss = run(thread, learner));
            }
        });
        losses.iter().sum()
    }
}

/// A shuffle that needs no memory: long strides round the samples, which reach each one once.
struct Order {
    count: u64,
    start: u64,
    stride: u64,
}

impl Order {
    fn new(count: usize, seed: u64, epoch: u32) -> Order {
        let (count, mut rng) = (count.max(1) as u64, jobs::rng(seed, u64::from(epoch) + 1));
        let mut stride = rng.random_range(count / 8..=count);
        while greatest_common_divisor(stride, count) != 1 {
            stride += 1;
        }
        Order { count, start: rng.random_range(0..count), stride }
    }

    fn at(&self, index: usize) -> usize {
        let place = u128::from(self.start) + index as u128 * u128::from(self.stride);
        (place % u128::from(self.count)) as usize
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
