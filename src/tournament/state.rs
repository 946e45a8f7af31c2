//! What is saved of a match, so that it can go on.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::flags::flag_name;
use super::plan::Plan;
use super::schedule::{Fixture, Schedule};
use super::starts::Starts;
use crate::board::Color;
use crate::jobs::Done;
use crate::notation::pgn::Outcome;
use crate::stats::{Points, Tally};

const VERSION: u64 = 1;
/// Over twice what a tournament of the most engines needs.
const MAX_BYTES: usize = 16 << 20;
/// More games than any match has, and few enough that no sum of them overflows.
const MAX_GAMES: u64 = 1 << 48;

/// What one game adds to the results.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct GameResult {
    task: u64,
    pairing: usize,
    twin: Option<u64>,
    /// For the pairing's first engine.
    points: Points,
}

impl GameResult {
    /// `None` for a game with no result.
    pub(super) fn of(schedule: &Schedule, task: u64, outcome: Outcome) -> Option<GameResult> {
        let Fixture { pairing, twin, engines, .. } = schedule.fixture(task);
        let first_is_white = engines == schedule.pairings[pairing];
        let points = Points::of(outcome, Color::from_white(first_is_white))?;
        Some(GameResult { task, pairing, twin, points })
    }
}

/// What every version of the format has.
#[derive(Deserialize)]
struct FormatVersion {
    steeplechase_match: u64,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    /// The version of this format.
    steeplechase_match: u64,
    /// Tells this match's games from others in the same PGN file.
    pub(super) id: u32,
    pub(super) arguments: Vec<String>,
    /// The checksum of the engines' programs and files.
    #[serde(default)]
    programs: Option<u32>,
    pub(super) seed: u64,
    pub(super) identity: BTreeMap<String, String>,
    /// The PGN file and its length. Games beyond that were finished after this was saved.
    pub(super) pgn: Option<(PathBuf, u64)>,
    pub(super) done: Done,
    #[serde(default)]
    pub(super) is_over: bool,
    /// For the first engine of each pairing. It leaves out the games in `halves`.
    tallies: BTreeMap<usize, Tally>,
    /// The games whose twins are not finished, by task.
    halves: BTreeMap<u64, Points>,
}

impl State {
    pub(super) fn new(plan: &Plan, arguments: Vec<String>, programs: u32) -> State {
        // Shards must agree on the schedule without being told a seed.
        let default_seed =
            if plan.tournament.shard.count > 1 { 0 } else { rand::random::<u32>().into() };
        State {
            steeplechase_match: VERSION,
            id: rand::random(),
            arguments,
            programs: Some(programs),
            seed: plan.seed.unwrap_or(default_seed),
            identity: BTreeMap::new(),
            pgn: None,
            done: Done::default(),
            is_over: false,
            tallies: BTreeMap::new(),
            halves: BTreeMap::new(),
        }
    }

    pub(super) fn read(path: &Path) -> Result<State> {
        let (mut json, foreign) = (Vec::new(), "it is not a match that `steeplechase match` saved");
        File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut json)?;
        ensure!(json.len() <= MAX_BYTES, "{foreign}: it is over {} MiB", MAX_BYTES >> 20);
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&json);
        let FormatVersion { steeplechase_match: version } =
            serde_json::from_slice(json).context(foreign)?;
        ensure!(version == VERSION, "its format is version {version}: use a newer Steeplechase");
        let state: State = serde_json::from_slice(json).context("it is damaged")?;
        ensure!(state.adds_up(), "it is damaged: its results do not add up");
        Ok(state)
    }

    /// Whether `new` is this match's command again, and would put its games in the PGN file twice.
    pub(super) fn is_repeated_by(&self, new: &State) -> bool {
        let is_in_place = |(path, mark): &(PathBuf, u64)| {
            path.metadata().is_ok_and(|file| file.is_file() && (file.len() > 0 || *mark == 0))
        };
        let has_games = self.pgn.as_ref().is_some_and(is_in_place);
        self.arguments == new.arguments
            && self.has_programs_of(new)
            && has_games
            && !self.is_disposable()
    }

    pub(super) fn has_programs_of(&self, new: &State) -> bool {
        self.programs.is_none() || self.programs == new.programs
    }

    /// OpenBench and fishtest keep the results themselves, and kill a match that they have done with.
    pub(super) fn is_disposable(&self) -> bool {
        self.arguments.iter().any(|word| flag_name(word) == Some("testEnv"))
    }

    /// Whether the openings and all else that [`State::bind`] checks are as they were.
    pub(super) fn fits(&self, plan: &Plan) -> bool {
        let schedule = Schedule::new(plan.tournament, plan.entrants.len());
        let starts = Starts::new(plan, self.seed);
        starts.and_then(|starts| self.clone().bind(plan, &starts, &schedule)).is_ok()
    }

    /// Gives a new shard the id that every run of it has, since they all play the same games.
    pub(super) fn derive_id(&mut self) {
        let traits = format!("{:?} {:?}", self.identity, self.programs);
        self.id = crc32fast::hash(traits.as_bytes());
    }

    pub(super) fn with_arguments_of(self, new: State) -> State {
        State { arguments: new.arguments, programs: new.programs, ..self }
    }

    fn adds_up(&self) -> bool {
        let counts = |tally: &Tally| [tally.wins(), tally.draws(), tally.losses()];
        let games = self.tallies.values().flat_map(counts).fold(0, u64::saturating_add);
        let pairs = self.tallies.values().flat_map(Tally::pairs).fold(0, u64::saturating_add);
        games < MAX_GAMES && pairs <= games && games + self.halves.len() as u64 == self.done.count()
    }

    /// Ties the state to `plan`, with its openings. Results from another are refused.
    pub(super) fn bind(&mut self, plan: &Plan, starts: &Starts, schedule: &Schedule) -> Result<()> {
        let mut identity = BTreeMap::from_iter(plan.identity());
        identity.insert("the number of openings".into(), starts.len().to_string());
        identity.insert("the openings' checksum".into(), format!("{:016x}", starts.checksum()));
        identity.insert("-srand".into(), plan.seed.unwrap_or(self.seed).to_string());
        for (what, now) in &identity {
            if let Some(saved) = self.identity.get(what).filter(|&saved| saved != now) {
                bail!(
                    "{what} is {now}, but was {saved} in the saved match: \
                     put it back, or add stats=false to -config to start again"
                );
            }
        }
        let (tasks, done) = (schedule.tasks(), self.done.count());
        let fits = done <= tasks && self.halves.keys().all(|&task| task < tasks);
        ensure!(fits, "the saved match has {done} games, which is beyond this one: raise -rounds");
        self.identity = identity;
        Ok(())
    }

    /// Counts a game, unless it has been counted.
    pub(super) fn add(&mut self, GameResult { task, pairing, twin, points }: GameResult) {
        if self.done.contains(task) {
            return;
        }
        self.done.insert(task);
        let tally = self.tallies.entry(pairing).or_default();
        match twin.map(|twin| self.halves.remove(&twin)) {
            None => tally.add_game(points),
            Some(None) => _ = self.halves.insert(task, points),
            Some(Some(earlier)) => tally.add_pair(earlier, points),
        }
    }

    /// Every finished game, as results of the first of two engines against the second.
    pub(super) fn meetings(
        &self,
        schedule: &Schedule,
    ) -> impl Iterator<Item = ([usize; 2], Tally)> {
        let half = |(&task, &points)| (schedule.fixture(task).pairing, Tally::of_game(points));
        let tallies = self.tallies.iter().map(|(&pairing, &tally)| (pairing, tally));
        let all = tallies.chain(self.halves.iter().map(half));
        all.filter_map(|(pairing, tally)| Some((*schedule.pairings.get(pairing)?, tally)))
    }

    /// The results of a pairing's first engine, without the games whose twins are not finished.
    pub(super) fn whole_tally(&self, pairing: usize) -> Tally {
        self.tallies.get(&pairing).copied().unwrap_or_default()
    }

    /// How many games are finished, without those.
    pub(super) fn whole_games(&self) -> u64 {
        self.done.count() - self.halves.len() as u64
    }

    /// A state whose tallies leave those out.
    pub(super) fn without_halves(&self) -> State {
        State { halves: BTreeMap::new(), ..self.clone() }
    }

    /// Every finished game of the engine with this index.
    pub(super) fn tally(&self, schedule: &Schedule, engine: usize) -> Tally {
        let mut total = Tally::default();
        for (engines, tally) in self.meetings(schedule) {
            match engines {
                [first, _] if first == engine => total += tally,
                [_, second] if second == engine => total += tally.flipped(),
                _ => {}
            }
        }
        total
    }
}
