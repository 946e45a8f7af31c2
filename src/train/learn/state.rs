//! `progress.json`: how far learning has come. Version 1 lacks the counts and the gains.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct State {
    version: u32,
    pub(super) game: String,
    pub(super) rounds: u32,
    /// The seconds of those rounds, and those that the next has spent on learning.
    pub(super) seconds: f64,
    pub(super) data_seconds: f64,
    /// The training positions that self-play has made.
    #[serde(default)]
    pub(super) positions: u64,
    /// One for each round whose network was kept.
    #[serde(default)]
    pub(super) gains: Vec<Gain>,
    /// Whether the first network had learnt the game elsewhere.
    #[serde(default)]
    pub(super) is_inherited: bool,
}

/// How much stronger a network is than the first, by the matches of all the rounds up to it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Gain {
    pub(super) seconds: f64,
    pub(crate) elo: f64,
    pub(crate) margin: f64,
}

impl State {
    /// That of a new run of `game`, if there is no file.
    pub(super) fn read(path: &Path, game: &str) -> Result<State> {
        let (name, read) =
            (path.display(), || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?));
        let state: State = match path.exists() {
            true => read().with_context(|| format!("cannot read {name}"))?,
            false => State { game: game.into(), ..State::default() },
        };
        ensure!(state.version <= VERSION, "a later release made {name}");
        ensure!(state.seconds >= 0.0 && state.data_seconds >= 0.0, "{name} is damaged");
        Ok(State { version: VERSION, ..state })
    }

    pub(super) fn gain(&self) -> Gain {
        self.gains.last().copied().unwrap_or_default()
    }

    /// Notes that the last round's network is kept, which beat the one before by `elo`.
    pub(super) fn add_gain(&mut self, elo: f64, margin: f64) {
        let before = self.gain();
        let (elo, margin) = (before.elo + elo, before.margin.hypot(margin));
        self.gains.push(Gain { seconds: self.seconds, elo, margin });
    }
}
