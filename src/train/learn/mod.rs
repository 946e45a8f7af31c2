//! Learning one game in a given time: rounds of self-play and training, each with a match that
//! decides whether the new network is kept.
//!
//! Beside the network is a folder from which a later run goes on. It has the newest games, the
//! network in training, `progress.json` and a plot.

mod plot;
mod pupil;
mod recipe;
mod replay;
mod state;
mod timer;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::{Model, Run};
use crate::board::Rules;
use crate::board::fairy::Definition;
use crate::eval::Evaluation;
use crate::jobs::{self, Halt, storage};
use crate::nnue::features::variant::Variant;
use crate::nnue::{Architecture, Network};
use crate::stats::{Tally, Unit};
use pupil::{Pupil, Start};
use recipe::Recipe;
use state::{Gain, State};
use timer::Timer;

/// A run has this many rounds, unless they would then be outside these seconds.
const ROUNDS: (f64, f64, f64) = (5.0, 60.0, 1200.0);
/// The share of a round that goes on its match. One that is short of games may take a round's time.
const FOR_THE_MATCH: f64 = 0.06;
/// A network that has learnt more of the same is kept unless it is this unlikely to be the stronger.
/// Any other has to be all but sure.
const BENEFIT_OF_THE_DOUBT: f64 = 0.15;
const SURE_ENOUGH: f64 = 0.85;
const SAVE_INTERVAL: Duration = Duration::from_secs(30);

pub(crate) struct Learner {
    pub(crate) rules: Rules,
    /// With that of earlier runs.
    pub(crate) time: Duration,
    /// Holds the best network so far, from the start.
    pub(crate) out: PathBuf,
    /// Whether to leave any built-in network of the game aside.
    pub(crate) from_scratch: bool,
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

impl Learner {
    /// The memory that it takes beside each thread's.
    pub(crate) const MEBIBYTES: usize = replay::MEBIBYTES;
    /// For each move of its matches.
    pub(crate) const NODES: u64 = trial::NODES;

    /// Plays the rounds that the time has room for, and tells `report` of each. Gives what all the
    /// runs have gained, if they have kept a network.
    pub(crate) fn run(&self, mut report: impl FnMut(Round) -> Result<()>) -> Result<Option<Gain>> {
        let _alone = Run::writing(&self.out)?;
        let mut state = self.begin()?;
        let (all, mut pupil) = (self.time.as_secs_f64(), None);
        let timer = Timer::new(self.time, state.seconds + state.data_seconds, &self.halt);
        while let Some(length) = next_round(all, all - state.seconds) {
            let pupil = match &mut pupil {
                Some(pupil) => pupil,
                none => none.insert(self.pupil(&state)?),
            };
            let due = length * (1.0 - FOR_THE_MATCH) - state.data_seconds;
            timer.run("learning", due, |halt| self.practise(pupil, &mut state, halt))?;
            let (new, best) = (pupil.network(), self.best()?);
            let players = [&Evaluation::new(&new, self.rules), &self.evaluation(&best)];
            let end = Instant::now() + Duration::from_secs_f64(length * FOR_THE_MATCH);
            let play =
                |halt: &_| trial::play(self.rules, players, state.rounds, self.threads, end, halt);
            let tally = timer.run("testing", length, play)?;
            ensure!(!self.halt.is_called(), jobs::STOPPED);
            let is_next =
                state.is_inherited || !state.gains.is_empty() && new.architecture.variant.is_some();
            let bar = if is_next { BENEFIT_OF_THE_DOUBT } else { SURE_ENOUGH };
            let is_kept =
                tally.estimate(Unit::Pairs).los >= bar && tally.games() >= trial::FEWEST_GAMES;
            (state.rounds, state.data_seconds) = (state.rounds + 1, 0.0);
            state.seconds += length;
            if is_kept {
                storage::replace(&self.out, &new.to_bytes())?;
                let (elo, margin) = trial::gain(&tally);
                state.add_gain(elo, margin);
            }
            let plot = plot::gains(&self.rules.to_string(), &state.gains, state.seconds);
            storage::replace(&self.plot(), plot.as_bytes())?;
            storage::save(&self.file("progress.json"), &state)?;
            let (number, positions) = (state.rounds, state.positions);
            timer.aside(|| report(Round { number, positions, tally, is_kept }))?;
        }
        Ok(state.gains.last().copied())
    }

    pub(crate) fn plot(&self) -> PathBuf {
        self.file("progress.svg")
    }

    fn folder(&self) -> PathBuf {
        storage::beside(&self.out, "learning")
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    /// Reads how far earlier runs have come, and sees that there is a network to start from.
    fn begin(&self) -> Result<State> {
        let (path, game, name) =
            (self.file("progress.json"), self.rules.portable(), self.out.display());
        let mut state = State::read(&path, &game)?;
        ensure!(state.game == game, "{name} is learning other rules: name a new file with --out");
        let folder = self.folder();
        ensure!(
            self.out.exists() || !path.exists(),
            "{name} is missing: restore it, or delete {} to start again",
            folder.display()
        );
        let definition = self.rules.definition();
        let built_in = |game: &Arc<Definition>| {
            let own = Network::embedded_for(game).filter(|_| !self.from_scratch);
            own.or_else(|| Network::stretched_to(game))
        };
        // A relative's network that a user has put there would be lost. Ours follows its folder.
        let may_stretch =
            |variant| folder.exists() || !self.out.exists() || variant == Variant::GENERAL;
        let first = match self.out.exists() {
            true => self.best()?,
            false => definition.as_ref().and_then(built_in).unwrap_or_else(Network::embedded),
        };
        let (variant, game) = (first.architecture.variant, definition.as_deref());
        let has_learnt = variant.zip(game).is_some_and(|(variant, game)| variant.has_learnt(game));
        let fits = match (variant, game) {
            (Some(variant), game) => {
                has_learnt || may_stretch(variant) && game.and_then(|it| variant.bind(it)).is_some()
            }
            (None, game) => {
                [0, game.map_or(0, |it| it.army.checksum)].contains(&first.architecture.army)
            }
        };
        ensure!(fits, "{name} has learnt another game: name a new file with --out");
        state.is_inherited |= !path.exists() && has_learnt;
        ensure!(
            !(self.from_scratch && state.is_inherited),
            "{name} did not start from scratch: name a new file with --out"
        );
        fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        if !self.out.exists() {
            storage::replace(&self.out, &first.to_bytes())?;
        }
        storage::save(&path, &state).map(|()| state)
    }

    fn best(&self) -> Result<Arc<Network>> {
        load(&self.out)
    }

    /// How the engine would play with `network`, but for any built-in variant network.
    fn evaluation(&self, network: &Arc<Network>) -> Evaluation {
        Evaluation::by(network, self.rules).unwrap_or_else(|| Evaluation::untrained(self.rules))
    }

    /// The 160 games improve the chess network's rows for their rules. Any other has a network of
    /// its own.
    fn pupil(&self, state: &State) -> Result<Pupil> {
        let (best, latest) = (self.best()?, self.file("latest.nnue"));
        let network = if latest.exists() { load(&latest)? } else { Arc::clone(&best) };
        let (mut model, rng) = (Model::from_network(&network), &mut jobs::rng(0, 0));
        let (core_minutes, mut recipe) =
            (self.time.as_secs_f64() / 60.0 * self.threads as f64, Recipe::FOR_RULES);
        if let Some(game) = self.rules.definition() {
            let own = model.architecture.variant.filter(|it| it.has_learnt(&game));
            let variant = own.unwrap_or_else(|| Variant::of(&game));
            let shape = Architecture::of_variant(variant, recipe::width(core_minutes))?;
            let stretched = Network::stretched_to(&game);
            let start = match (own, &stretched) {
                (Some(_), _) => Some(model),
                (None, None) => None,
                (None, Some(built_in)) => (model.specialised(&game))
                    .or_else(|| Model::from_network(built_in).specialised(&game)),
            };
            model = match start {
                Some(start) => start.grown(shape, rng).unwrap_or(start),
                None => Model::random(shape, rng),
            };
            recipe = match state.is_inherited {
                true => Recipe::for_inherited(core_minutes),
                false if stretched.is_some() => Recipe::from_stretched(core_minutes),
                false => Recipe::for_variant(core_minutes),
            };
        }
        let start = Start { model, bootstrap: self.evaluation(&best), positions: state.positions };
        Pupil::new(self.rules, recipe, start, &self.folder(), self.threads)
    }

    /// Plays and learns until `halt` is called.
    fn practise(&self, pupil: &mut Pupil, state: &mut State, halt: &Halt) -> Result<()> {
        let (started, before, mut saved) = (Instant::now(), state.data_seconds, Instant::now());
        loop {
            pupil.cycle((state.seconds + state.data_seconds) / self.time.as_secs_f64(), halt)?;
            state.data_seconds = before + started.elapsed().as_secs_f64();
            state.positions = pupil.replay.positions;
            let is_over = halt.is_called();
            if is_over || saved.elapsed() >= SAVE_INTERVAL {
                pupil.replay.sync()?;
                storage::replace(&self.file("latest.nnue"), &pupil.network().to_bytes())?;
                storage::save(&self.file("progress.json"), state)?;
                saved = Instant::now();
            }
            if is_over {
                return Ok(());
            }
        }
    }
}

fn load(path: &Path) -> Result<Arc<Network>> {
    storage::load(path, Network::load).map(Arc::new)
}

/// Shares the seconds that are `left` of `all` evenly, so that no round is too short to learn anything.
fn next_round(all: f64, left: f64) -> Option<f64> {
    let (count, shortest, longest) = ROUNDS;
    let rounds = (left / (all / count).clamp(shortest, longest)).round().max(1.0);
    (left >= 0.001).then(|| left / rounds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_is_shared_among_five_rounds_of_one_to_twenty_minutes() {
        let lengths = [900.0, 120.0, 45.0, 36_000.0].map(|all| next_round(all, all));
        assert_eq!(lengths, [180.0, 60.0, 45.0, 1200.0].map(Some));
        assert_eq!(
            [400.0, 0.0, -60.0].map(|left| next_round(900.0, left)),
            [Some(200.0), None, None]
        );
    }
}
