//! Epochs of training: windows of the data in a seeded order, in batches.

use std::f64::consts::PI;

use anyhow::Result;
use rand::seq::SliceRandom;

use super::dataset::{Dataset, Window};
use super::descent::{Descent, batches};
use super::model::Model;
use super::sequence::positions_in;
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
    /// The positions that the first model is taken to have learnt from.
    pub(crate) inheritance: u64,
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
    pub(super) descent: Descent,
    pub(super) done: Progress,
}

impl<'a> Trainer<'a> {
    pub(crate) fn new(model: Model, data: &'a Dataset, recipe: Recipe) -> Trainer<'a> {
        let descent = Descent::new(model, recipe.threads, recipe.result_weight, recipe.rules_only);
        Trainer { data, recipe, descent, done: Progress::default() }
    }

    pub(crate) fn model(&self) -> &Model {
        &self.descent.optimiser.model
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
        let Recipe { epochs, batch, rate, result_weight, rules_only, seed, threads, .. } =
            self.recipe;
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
        let mut sequences: Vec<_> = chunks.iter().flatten().flatten().collect();
        sequences.shuffle(&mut jobs::rng(!self.recipe.seed, self.done.steps.into()));
        let mut loss = 0.0;
        for batch in batches(&sequences, self.recipe.batch) {
            let samples = positions_in(batch.iter().copied());
            let epochs = f64::from(self.done.epochs) + learnt as f64 / all as f64;
            let rate = self.rate(epochs, samples as f64 / all as f64);
            self.done.steps = self.done.steps.saturating_add(1);
            loss += self.descent.step(batch, self.done.steps, rate, all + self.recipe.inheritance);
            learnt += samples;
            on_batch(samples);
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
        let sequences: Vec<_> = self.data.held_out().iter().collect();
        let (loss, samples) = (self.descent.loss(&sequences), self.data.counts().1);
        (samples > 0).then(|| loss / samples as f64)
    }
}
