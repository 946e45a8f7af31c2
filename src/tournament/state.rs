//! What is saved of a match, so that it can go on.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::schedule::{Schedule, Starts};
use super::stats::{Points, Tally};
use crate::board::Color;
use crate::jobs::Done;
use crate::notation::pgn::Outcome;

const VERSION: u64 = 1;
/// Over twice what a tournament of the most engines needs.
const MAX_BYTES: usize = 16 << 20;
/// More games than any match has, and few enough that no sum of them overflows.
const MAX_GAMES: u64 = 1 << 48;

pub(super) fn how_to_resume(path: &Path) -> String {
    let path = path.display().to_string();
    let quote = if path.contains(char::is_whitespace) { "\"" } else { "" };
    format!("resume with `steeplechase match -config {quote}file={path}{quote}`")
}

/// What every version of the format has.
#[derive(Deserialize)]
struct Head {
    steeplechase_match: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    /// The version of this format.
    steeplechase_match: u64,
    /// Tells this match's games from others in the same PGN file.
    pub(super) id: u32,
    pub(super) arguments: Vec<String>,
    pub(super) seed: u64,
    identity: BTreeMap<String, String>,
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
    pub(super) fn new(plan: &Plan) -> State {
        // Shards must agree on the schedule without being told a seed.
        let default_seed =
            if plan.tournament.shard.count > 1 { 0 } else { rand::random::<u32>().into() };
        State {
            steeplechase_match: VERSION,
            id: rand::random(),
            arguments: Vec::new(),
            seed: plan.seed.unwrap_or(default_seed),
            identity: BTreeMap::new(),
            pgn: None,
            done: Done::default(),
            is_over: false,
            tallies: BTreeMap::new(),
            halves: BTreeMap::new(),
        }
    }

    pub(super) fn load(path: &Path) -> Result<State> {
        let read = || -> Result<State> {
            let (mut json, foreign) =
                (Vec::new(), "it is not a match that `steeplechase match` saved");
            File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut json)?;
            ensure!(json.len() <= MAX_BYTES, "{foreign}: it is over {} MiB", MAX_BYTES >> 20);
            let Head { steeplechase_match: version } =
                serde_json::from_slice(&json).context(foreign)?;
            ensure!(
                version == VERSION,
                "its format is version {version}: use a newer Steeplechase"
            );
            let state: State = serde_json::from_slice(&json).context("it is damaged")?;
            ensure!(state.adds_up(), "it is damaged: its results do not add up");
            Ok(state)
        };
        read().with_context(|| format!("cannot resume from {}", path.display()))
    }

    /// Renames a file at `path` that a save would destroy, and says so. A match that is over, or
    /// that has nothing to go on from, may be overwritten.
    pub(super) fn make_room(&self, path: &Path) -> Result<Option<String>> {
        if !path.is_file() {
            return Ok(None);
        }
        let old = State::load(path).ok();
        let is_blank = |old: &State| old.done.count() == 0 && old.pgn.is_none();
        if old.as_ref().is_some_and(|old| old.id == self.id || old.is_over || is_blank(old)) {
            return Ok(None);
        }
        let mut names =
            (1..=u16::MAX).map(|number| path.with_added_extension(format!("{number}.bak")));
        let failed = || format!("cannot rename {}: use -config outname=FILE", path.display());
        let spare = names.find(|name| !name.exists()).with_context(failed)?;
        fs::rename(path, &spare).with_context(failed)?;
        let (from, to) = (path.display(), spare.display());
        Ok(Some(match old {
            Some(_) => format!("{from} held an unfinished match; {}", how_to_resume(&spare)),
            None => format!("{from} held something else, which is now in {to}"),
        }))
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

    /// Scores a game, unless it has been scored or has no result.
    pub(super) fn add(&mut self, schedule: &Schedule, task: u64, outcome: Outcome) {
        let fixture = schedule.fixture(task);
        let first_is_white = fixture.engines == schedule.pairings[fixture.pairing];
        let points = Points::of(outcome, Color::from_white(first_is_white));
        let Some(points) = points.filter(|_| !self.done.contains(task)) else { return };
        self.done.insert(task);
        let tally = self.tallies.entry(fixture.pairing).or_default();
        match fixture.twin.map(|twin| self.halves.remove(&twin)) {
            None => tally.add_game(points),
            Some(None) => _ = self.halves.insert(task, points),
            Some(Some(earlier)) => tally.add_pair(earlier, points),
        }
    }

    /// Every finished game of the engine with this index.
    pub(super) fn tally(&self, schedule: &Schedule, engine: usize) -> Tally {
        let halves = self.halves.iter().map(|(&task, &points)| {
            let mut tally = Tally::default();
            tally.add_game(points);
            (schedule.fixture(task).pairing, tally)
        });
        let mut total = Tally::default();
        for (pairing, tally) in self.tallies.clone().into_iter().chain(halves) {
            match schedule.pairings.get(pairing) {
                Some(&[first, _]) if first == engine => total += tally,
                Some(&[_, second]) if second == engine => total += tally.flipped(),
                _ => {}
            }
        }
        total
    }
}
