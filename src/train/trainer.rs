//! Epochs of training: windows of the data in a seeded order, in batches shared among threads.

use std::f64::consts::PI;
use std::thread;

use anyhow::Result;
use rand::seq::SliceRandom;

use super::dataset::{Dataset, Window};
use super::examples::{GROUP, RUN};
use super::gradient::Learner;
use super::model::Model;
use super::optimiser::{Optimiser, Step};
use super::samples::Sample;
use crate::jobs;

/// The learning rate falls along a cosine to this share of where it started.
const FINAL_RATE: f64 = 0.01;
/// Before that it rises over this share of the run, so that a trained network is not jolted.
const WARM_UP: f64 = 0.01;

/// All that decides how training goes, beside the data and the first model.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) epochs: u32,
    pub(crate) batch: usize,
    pub(crate) rate: f32,
    /// The weight of the game's result in the target, beside the score's.
    pub(crate) result_weight: f32,
    /// Leaves the rows that all games share as they are.
    pub(crate) rules_only: bool,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Progress {
    pub(super) epochs: u32,
    /// Of the present epoch.
    pub(super) windows: u32,
    pub(super) steps: u32,
}

pub(crate) struct Trainer<'a> {
    data: &'a Dataset,
    pub(super) recipe: Recipe,
    learners: Vec<Learner>,
    pub(super) optimiser: Optimiser,
    pub(super) done: Progress,
}

impl<'a> Trainer<'a> {
    pub(crate) fn new(model: Model, data: &'a Dataset, recipe: Recipe) -> Trainer<'a> {
        let learner = |_| Learner::new(model.architecture, recipe.result_weight);
        let learners = (0..recipe.threads.max(1)).map(learner).collect();
        Trainer {
            data,
            recipe,
            learners,
            optimiser: Optimiser::new(model),
            done: Progress::default(),
        }
    }

    pub(crate) fn model(&self) -> &Model {
        &self.optimiser.model
    }

    pub(super) fn is_done(&self) -> bool {
        self.done.epochs >= self.recipe.epochs
    }

    /// The positions of the present epoch that are learnt, and all of them.
    pub(super) fn positions(&self) -> (u64, u64) {
        let windows = self.windows();
        let done = windows.iter().take(self.done.windows as usize).map(Window::positions).sum();
        (done, self.data.counts().0)
    }

    /// A number that another recipe, other data or another first model would all but surely change.
    pub(super) fn fingerprint(&self) -> u32 {
        let Recipe { epochs, batch, rate, result_weight, rules_only, seed, threads } = self.recipe;
        let mut hasher = crc32fast::Hasher::new_with_initial(self.data.fingerprint());
        let recipe =
            format!("{epochs} {batch} {rate} {result_weight} {rules_only} {seed} {threads}");
        hasher.update(recipe.as_bytes());
        hasher.update(bytemuck::cast_slice(&self.model().rows));
        hasher.finalize()
    }

    fn windows(&self) -> Vec<Window<'a>> {
        self.data.windows(&mut jobs::rng(self.recipe.seed, u64::from(self.done.epochs) + 1))
    }

    /// Learns the next window, and returns its summed loss. `on_batch` hears of each batch's size.
    pub(super) fn learn_window(&mut self, mut on_batch: impl FnMut(u64)) -> Result<f64> {
        let (windows, (mut learnt, all)) = (self.windows(), self.positions());
        let window = windows.get(self.done.windows as usize);
        let chunks = window.map(|window| window.load(self.recipe.threads)).transpose()?;
        let mut runs: Vec<_> =
            chunks.iter().flatten().flat_map(|chunk| chunk.chunks(RUN)).collect();
        runs.shuffle(&mut jobs::rng(!self.recipe.seed, self.done.steps.into()));
        // Equal batches, as a small last one would make a step of full size out of noise.
        let batches = (runs.len() * RUN).div_ceil(self.recipe.batch).max(1);
        let mut loss = 0.0;
        for batch in runs.chunks(runs.len().div_ceil(batches).max(1)) {
            let samples: usize = batch.iter().map(|run| run.len()).sum();
            loss += self.share(batch, Learner::learn);
            let epochs = f64::from(self.done.epochs) + learnt as f64 / all as f64;
            let rate = self.rate(epochs, samples as f64 / all as f64);
            self.done.steps = self.done.steps.saturating_add(1);
            let step =
                Step { number: self.done.steps, rate, samples, rules_only: self.recipe.rules_only };
            self.optimiser.step(&mut self.learners, step);
            learnt += samples as u64;
            on_batch(samples as u64);
        }
        self.done.windows += 1;
        if self.done.windows as usize >= windows.len() {
            (self.done.epochs, self.done.windows) = (self.done.epochs + 1, 0);
        }
        Ok(loss)
    }

    /// For a step over `length` epochs that starts after `done`.
    fn rate(&self, done: f64, length: f64) -> f32 {
        let all = f64::from(self.recipe.epochs);
        let cosine = (1.0 + (PI * done / all).cos()) / 2.0;
        let warmth = ((done + length) / all / WARM_UP).min(1.0);
        self.recipe.rate * (warmth * (FINAL_RATE + (1.0 - FINAL_RATE) * cosine)) as f32
    }

    /// The mean loss on the games held out, if there are any.
    pub(crate) fn held_out_loss(&mut self) -> Option<f64> {
        let samples = self.data.held_out();
        let loss = self.share(&samples.chunks(RUN).collect::<Vec<_>>(), Learner::loss);
        (!samples.is_empty()).then(|| loss / samples.len() as f64)
    }

    /// Gives each learner a part of `runs` to work on, and sums the losses.
    fn share(
        &mut self,
        runs: &[&[Sample]],
        work: fn(&mut Learner, &Model, &[&[Sample]]) -> f64,
    ) -> f64 {
        let (model, threads) = (&self.optimiser.model, self.learners.len());
        let mut losses = vec![0.0; threads];
        thread::scope(|scope| {
            for (thread, (learner, loss)) in self.learners.iter_mut().zip(&mut losses).enumerate() {
                let groups = runs.chunks(GROUP).skip(thread).step_by(threads);
                scope.spawn(move || *loss = groups.map(|group| work(learner, model, group)).sum());
            }
        });
        losses.iter().sum()
    }
}
