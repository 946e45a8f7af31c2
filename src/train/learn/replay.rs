//! The newest games: in memory to learn from, and on disk to go on from.
//!
//! The folder has two files of them. Once `games.dat` could fill the memory by itself, it replaces
//! `older.dat`.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rand::Rng;

use crate::jobs::journal::Journal;
use crate::train::data::{FORMAT, LabelledGame};
use crate::train::sequence::{Sequence, Sequencer, Sequences, positions_in};

/// A weaker network played the older games, so only this share of all is kept, within these limits.
const SHARE: f64 = 0.5;
const FEWEST_POSITIONS: u64 = 300_000;
const MOST_POSITIONS: u64 = 6_000_000;
/// Very short games, or those with few quiet positions, fill a file first.
const MOST_BYTES: usize = 200 << 20;
/// At about 150 bytes a position.
pub(crate) const MEBIBYTES: usize = 900;

pub(super) struct Replay {
    folder: PathBuf,
    /// That of `games.dat`, while it is open, and its positions.
    journal: Option<Journal>,
    on_disk: u64,
    /// What this run has added to it.
    new_bytes: usize,
    window: VecDeque<Sequence>,
    in_window: u64,
    /// With those that are dropped.
    pub(super) positions: u64,
    /// The number of the first game that is not played yet.
    pub(super) next_game: u64,
}

impl Replay {
    /// `positions` is how many have ever been made, if that is known.
    pub(super) fn open(folder: &Path, positions: u64, sequencer: &mut Sequencer) -> Result<Replay> {
        let mut replay = Replay {
            folder: folder.into(),
            journal: None,
            on_disk: 0,
            new_bytes: 0,
            window: VecDeque::new(),
            in_window: 0,
            positions,
            next_game: 0,
        };
        for name in ["older.dat", "games.dat"].into_iter().filter(|it| folder.join(it).exists()) {
            replay.on_disk = 0;
            let journal = open(&folder.join(name), |game| {
                let mut sequences = Sequences::default();
                sequencer.add(&game, &mut sequences)?;
                replay.remember(game.number, sequences.finish());
                replay.positions = replay.positions.max(replay.on_disk);
                Ok(())
            })?;
            replay.journal = Some(journal).filter(|_| name == "games.dat");
        }
        if replay.journal.is_none() {
            replay.on_disk = 0;
        }
        Ok(replay)
    }

    pub(super) fn add(&mut self, game: &LabelledGame, sequences: Vec<Sequence>) -> Result<()> {
        let path = self.folder.join("games.dat");
        if self.on_disk >= MOST_POSITIONS || self.new_bytes >= MOST_BYTES {
            self.sync()?;
            (self.journal, self.on_disk, self.new_bytes) = (None, 0, 0);
            fs::rename(&path, self.folder.join("older.dat")).context("cannot drop old games")?;
        }
        if !game.plies.is_empty() {
            let journal = match &mut self.journal {
                Some(journal) => journal,
                closed => closed.insert(open(&path, |_| Ok(()))?),
            };
            let body = game.to_body();
            journal.append(&body).context("cannot write the games")?;
            self.new_bytes += body.len();
        }
        self.positions += positions_in(&sequences);
        self.remember(game.number, sequences);
        Ok(())
    }

    fn remember(&mut self, number: u64, sequences: Vec<Sequence>) {
        let new = positions_in(&sequences);
        (self.on_disk, self.in_window) = (self.on_disk + new, self.in_window + new);
        self.next_game = self.next_game.max(number.saturating_add(1));
        self.window.extend(sequences);
        let room = ((self.positions as f64 * SHARE) as u64).clamp(FEWEST_POSITIONS, MOST_POSITIONS);
        while self.in_window > room {
            self.in_window -= positions_in(&self.window.pop_front());
        }
    }

    pub(super) fn sync(&self) -> Result<()> {
        self.journal.iter().try_for_each(Journal::sync).context("cannot write the games")
    }

    /// Sequences at random, with about so many positions in all.
    pub(super) fn draw(&self, positions: u64, rng: &mut impl Rng) -> Vec<&Sequence> {
        let count = positions * self.window.len() as u64 / self.in_window.max(1);
        (0..count).map(|_| &self.window[rng.random_range(0..self.window.len())]).collect()
    }
}

fn open(path: &Path, each_game: impl FnMut(LabelledGame) -> Result<()>) -> Result<Journal> {
    Journal::open(path, FORMAT, LabelledGame::from_body, each_game)
        .with_context(|| format!("cannot use {}", path.display()))
}
