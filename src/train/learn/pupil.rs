//! The network in training. It plays some games, learns from the newest, and plays again.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;

use super::recipe::Recipe;
use super::replay::Replay;
use super::trial::player;
use crate::board::Rules;
use crate::eval::Evaluation;
use crate::jobs::{self, Halt};
use crate::nnue::Network;
use crate::players::Terms;
use crate::train::descent::{Descent, batches};
use crate::train::sequence::{Sequencer, Sequences};
use crate::train::{GamePlan, Model};

/// The network changes after this share of all the positions so far, within these limits.
const CYCLE: (u64, u64, u64) = (20, 10_000, 200_000);
/// Until there are so many positions, a new network plays worse than what it starts from.
const BOOTSTRAP_POSITIONS: u64 = 100_000;
/// Some games start near the real start, which a network must know too.
const RANDOM_PLIES: RangeInclusive<usize> = 2..=10;
/// The learning rate falls to this share of where it started, and rises over so many steps.
const FINAL_RATE: f64 = 0.05;
const WARM_UP: f64 = 20.0;

pub(super) struct Pupil {
    rules: Rules,
    recipe: Recipe,
    descent: Descent,
    steps: u32,
    pub(super) replay: Replay,
    /// One for each thread.
    sequencers: Vec<Sequencer>,
    /// What plays the games until the network can.
    bootstrap: Evaluation,
}

/// Where a [`Pupil`] starts.
pub(super) struct Start {
    pub(super) model: Model,
    pub(super) bootstrap: Evaluation,
    pub(super) positions: u64,
}

impl Pupil {
    pub(super) fn new(
        rules: Rules,
        recipe: Recipe,
        start: Start,
        folder: &Path,
        threads: usize,
    ) -> Result<Pupil> {
        let variant = start.model.architecture.variant;
        let sequencer = |_| Sequencer::new(variant, recipe.hindsight);
        let mut sequencers: Vec<_> = (0..threads).map(sequencer).collect();
        Ok(Pupil {
            rules,
            recipe,
            descent: Descent::new(start.model, threads, recipe.result_weight, variant.is_none()),
            steps: 0,
            replay: Replay::open(folder, start.positions, &mut sequencers[0])?,
            sequencers,
            bootstrap: start.bootstrap,
        })
    }

    pub(super) fn network(&self) -> Arc<Network> {
        Arc::new(self.descent.optimiser.model.to_network())
    }

    /// Plays until it is time to learn or `halt` is called, and learns. `spent` is the share of the
    /// run that is over.
    pub(super) fn cycle(&mut self, spent: f64, halt: &Halt) -> Result<()> {
        let (before, (part, fewest, most)) = (self.replay.positions, CYCLE);
        let is_bootstrapping = before < BOOTSTRAP_POSITIONS || self.steps == 0;
        let evaluation = match is_bootstrapping {
            true => self.bootstrap.clone(),
            false => Evaluation::new(&self.network(), self.rules),
        };
        self.play(&evaluation, before + (before / part).clamp(fewest, most), halt)?;
        let (new, rng) = (self.replay.positions - before, &mut jobs::rng(1, self.replay.next_game));
        let evidence = self.replay.positions + self.recipe.inheritance;
        let sequences = self.replay.draw(new * self.recipe.passes, rng);
        let batches: Vec<_> = batches(&sequences, self.recipe.batch).collect();
        for (number, batch) in batches.iter().enumerate() {
            self.steps = self.steps.saturating_add(1);
            let in_the_run =
                (1.0 - spent).max(FINAL_RATE) * (f64::from(self.steps) / WARM_UP).min(1.0);
            // Smaller steps at the end leave less noise in the network that plays next.
            let in_the_cycle = (2.0 - 2.0 * number as f64 / batches.len() as f64).min(1.0);
            let rate = self.recipe.rate * (in_the_run * in_the_cycle) as f32;
            self.descent.step(batch, self.steps, rate, evidence);
        }
        Ok(())
    }

    /// Plays until there are `wanted` positions.
    fn play(&mut self, evaluation: &Evaluation, wanted: u64, halt: &Halt) -> Result<()> {
        let terms = Terms { nodes: Some(self.recipe.nodes), ..Terms::default() };
        let (plan, replay) =
            (GamePlan::opening_with(RANDOM_PLIES, self.rules, 0, terms), &mut self.replay);
        let made = AtomicU64::new(replay.positions);
        let numbers = (replay.next_game..u64::MAX).take_while(|_| made.load(Relaxed) < wanted);
        let seat = |sequencer| {
            Ok((player(self.rules, evaluation, halt)?.finishing_iterations(), sequencer))
        };
        let workers = self.sequencers.iter_mut().map(seat).collect::<Result<_>>()?;
        jobs::run(
            numbers,
            workers,
            halt,
            |(player, sequencer), number| {
                let Some(game) = plan.play(number, player, halt)? else { return Ok(None) };
                let mut sequences = Sequences::default();
                sequencer.add(&game, &mut sequences)?;
                Ok(Some((game, sequences.finish())))
            },
            |_, (game, sequences)| {
                replay.add(&game, sequences)?;
                made.store(replay.positions, Relaxed);
                Ok(())
            },
        )
    }
}
