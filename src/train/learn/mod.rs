//! Learning one game in a given time: rounds of self-play, training, and a match that decides
//! whether the new network is kept.
//!
//! Beside the network is a folder with the games and `progress.json`, from which a later run goes on.

mod timer;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{DataWriter, Dataset, GamePlan, Labeller, Model, Reading, Recipe, Run, Trainer};
use crate::board::Rules;
use crate::jobs::{self, Halt, storage};
use crate::nnue::{Architecture, Network};
use crate::players::{Internal, Terms};
use crate::search::Searcher;
use crate::stats::{Tally, Unit};
use timer::Timer;

const VERSION: u32 = 1;
const LONGEST_ROUND: Duration = Duration::from_secs(300);
/// The share of a round that makes data. Training has up to half of the rest, and then the match.
const FOR_DATA: f64 = 0.75;
const NODES: u64 = 600;
/// A new network is kept if it is at least this likely to be the stronger.
const SURE_ENOUGH: f64 = 0.85;

const HINDSIGHT: f32 = 0.8;
/// A few minutes give too few games to move what all games share.
const RECIPE: Recipe = Recipe {
    epochs: 2,
    batch: 1024,
    rate: 0.0003,
    result_weight: 0.1,
    rules_only: true,
    seed: 1,
    threads: 1,
};

pub(crate) struct Learner {
    pub(crate) rules: Rules,
    /// With that of earlier runs.
    pub(crate) time: Duration,
    /// Holds the best network so far, from the start.
    pub(crate) out: PathBuf,
    pub(crate) threads: usize,
    pub(crate) halt: Halt,
}

/// What came of one round.
pub(crate) struct Round {
    pub(crate) number: u32,
    pub(crate) positions: u64,
    /// The new network's results against the best so far.
    pub(crate) tally: Tally,
    pub(crate) is_kept: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct LearnerState {
    version: u32,
    game: String,
    rounds: u32,
    /// The seconds of those rounds, and those that the next has spent on data.
    seconds: f64,
    data_seconds: f64,
}

impl Learner {
    /// Plays the rounds that the time has room for, and tells `report` of each.
    pub(crate) fn run(&self, mut report: impl FnMut(Round) -> Result<()>) -> Result<()> {
        let (_alone, folder) = (Run::writing(&self.out)?, storage::beside(&self.out, "learning"));
        let mut progress = self.begin(&folder)?;
        let path = folder.join("progress.json");
        let timer = Timer::new(self.time, progress.seconds + progress.data_seconds, &self.halt);
        while let Some(length) = next_round(self.time.as_secs_f64() - progress.seconds) {
            let (started, due) = (Instant::now(), length * FOR_DATA - progress.data_seconds);
            let positions = timer.run("playing", due, |halt| self.make_data(&folder, halt))?;
            progress.data_seconds += started.elapsed().as_secs_f64();
            storage::save(&path, &progress)?;
            let (started, rest, new) =
                (Instant::now(), length * (1.0 - FOR_DATA), folder.join("new.nnue"));
            timer.run("training", rest / 2.0, |halt| self.train(&folder, &new, halt))?;
            let due = (rest - started.elapsed().as_secs_f64()).max(rest / 2.0);
            let tally =
                timer.run("testing", due, |halt| trial::play(self, &new, progress.rounds, halt))?;
            let is_kept = tally.estimate(Unit::Pairs).los >= SURE_ENOUGH
                && tally.games() >= trial::FEWEST_GAMES;
            ensure!(!self.halt.is_called(), jobs::STOPPED);
            if is_kept {
                storage::replace(&self.out, &fs::read(&new)?)?;
            }
            fs::remove_file(new)?;
            (progress.rounds, progress.data_seconds) = (progress.rounds + 1, 0.0);
            progress.seconds += length;
            storage::save(&path, &progress)?;
            timer.aside(|| report(Round { number: progress.rounds, positions, tally, is_kept }))?;
        }
        Ok(())
    }

    /// Reads how far earlier runs have come, and sees that there is a network to start from.
    fn begin(&self, folder: &Path) -> Result<LearnerState> {
        let (path, game) = (folder.join("progress.json"), self.rules.portable());
        let read = || Ok::<LearnerState, anyhow::Error>(serde_json::from_slice(&fs::read(&path)?)?);
        let progress = match path.exists() {
            true => read().with_context(|| format!("cannot read {}", path.display()))?,
            false => {
                LearnerState { version: VERSION, game: game.clone(), ..LearnerState::default() }
            }
        };
        let name = self.out.display();
        ensure!(progress.version == VERSION, "a later release made {}", path.display());
        ensure!(
            progress.game == game,
            "{name} is learning other rules: name a new file with --out"
        );
        ensure!(
            progress.seconds >= 0.0 && progress.data_seconds >= 0.0,
            "{} is damaged",
            path.display()
        );
        let first = if self.out.exists() { Arc::new(self.best()?) } else { Network::embedded() };
        let fits = [0, self.army()].contains(&first.architecture.army);
        ensure!(fits, "{name} has learnt other pieces: name a new file with --out");
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        if !self.out.exists() {
            storage::replace(&self.out, &first.to_bytes())?;
        }
        storage::save(&path, &progress).map(|()| progress)
    }

    fn army(&self) -> u32 {
        self.rules.definition().map_or(0, |game| game.army.checksum)
    }

    fn best(&self) -> Result<Network> {
        storage::load(&self.out, Network::load)
    }

    /// Gives the number of positions that there are in all.
    fn make_data(&self, folder: &Path, halt: &Halt) -> Result<u64> {
        let plan = GamePlan::new(self.rules, 0, Terms { nodes: Some(NODES), ..Terms::default() });
        let path = folder.join("games.dat");
        let mut writer = DataWriter::open(&path, &plan)
            .with_context(|| format!("cannot use {}", path.display()))?;
        let seat =
            |_| Ok(Box::new(player(&self.out, halt)?.finishing_iterations()) as Box<dyn Labeller>);
        let players = (0..self.threads).map(seat).collect::<Result<_>>()?;
        writer.gather(&plan, players, u64::MAX, halt, |_| {})?;
        Ok(writer.positions())
    }

    /// Trains `new` from the best so far, for its epochs or until `halt` is called.
    fn train(&self, folder: &Path, new: &Path, halt: &Halt) -> Result<()> {
        let reading = Reading { hindsight: HINDSIGHT, threads: self.threads, scratch: folder };
        let data = Dataset::open(&[folder.join("games.dat")], reading)?;
        let best = self.best()?;
        let shape = Architecture { army: self.army(), ..best.architecture };
        let model = Model::from_network(&best).grown(shape, &mut jobs::rng(0, 0));
        let recipe = Recipe { threads: self.threads, ..RECIPE };
        let mut trainer = Trainer::new(model.context("the network cannot grow")?, &data, recipe);
        while !trainer.is_done() && !halt.is_called() {
            trainer.learn_window(|_| {})?;
        }
        storage::replace(new, &trainer.model().to_network().to_bytes())
    }

    /// Whether a network has ever beaten the built-in one.
    pub(crate) fn has_learnt(&self) -> Result<bool> {
        Ok(self.best()?.to_bytes() != Network::embedded().to_bytes())
    }
}

/// Shares the seconds that are `left` evenly, so that no round is too short to learn anything.
fn next_round(left: f64) -> Option<f64> {
    (left >= 0.001).then(|| left / (left / LONGEST_ROUND.as_secs_f64()).ceil())
}

fn player(network: &Path, halt: &Halt) -> Result<Internal> {
    let mut searcher = Searcher::new();
    searcher.set_hash(1)?;
    searcher.set_network(Some(network))?;
    Ok(Internal::new(searcher, halt.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_is_shared_among_rounds_of_up_to_five_minutes() {
        let lengths = [900.0, 360.0, 301.0, 45.0, 0.0, -60.0].map(next_round);
        assert_eq!(lengths, [Some(300.0), Some(180.0), Some(150.5), Some(45.0), None, None]);
    }
}
