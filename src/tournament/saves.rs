//! The two files that keep a match: its state, and the journal of the games since that was saved.

use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::logbook::Logbook;
use super::state::{GameResult, State};
use crate::jobs::journal::{Format, Journal, Records};
use crate::jobs::{Output, storage};

const FORMAT: Format =
    Format { header: b"STEEPJMA\x01\0\0\0", name: "the journal of a match", max_body_bytes: 1024 };

/// A record of the journal, as JSON.
#[derive(Serialize, Deserialize)]
struct FinishedGame {
    id: u32,
    score: GameResult,
    /// The length of the PGN file with this game in it.
    pgn_bytes: u64,
}

pub(super) fn how_to_resume(path: &Path) -> String {
    let path = path.display().to_string();
    let quote = if path.contains(char::is_whitespace) { "\"" } else { "" };
    format!("resume with `steeplechase match -config {quote}file={path}{quote}`")
}

pub(super) fn journal_path(path: &Path) -> PathBuf {
    storage::beside(path, "journal")
}

pub(super) fn is_running(path: &Path) -> bool {
    let journal = journal_path(path);
    journal.is_file() && storage::open_alone(&journal).is_err()
}

/// The match that was saved to `path`, with the games that its journal adds.
pub(super) fn load(path: &Path) -> Result<State> {
    let read = || {
        let (mut state, journal) = (State::read(path)?, journal_path(path));
        if journal.is_file() {
            replay(&mut state, &journal).with_context(|| journal.display().to_string())?;
        }
        anyhow::Ok(state)
    };
    read().with_context(|| format!("cannot resume from {}", path.display()))
}

fn replay(state: &mut State, journal: &Path) -> Result<()> {
    let pgn = state.pgn.as_ref().and_then(|(path, _)| storage::written_length(path).ok());
    let pgn_bytes = pgn.unwrap_or(u64::MAX);
    let mut records = Records::new(BufReader::new(File::open(journal)?), FORMAT)?;
    while let Some(game) = records.read(|body| serde_json::from_slice::<FinishedGame>(body).ok())? {
        // A game that a power cut took from the PGN file is played again.
        if game.id == state.id && game.pgn_bytes <= pgn_bytes {
            state.add(game.score);
        }
    }
    Ok(())
}

/// The sole right to save a match to one path.
pub(super) struct Saves {
    pub(super) path: PathBuf,
    journal: Journal,
}

impl Saves {
    /// Where matches share a folder, a new one steps aside for one that is running.
    pub(super) fn claim(wanted: &Path, is_resumed: bool, logbook: &Logbook) -> Result<Saves> {
        let mut claimed = Saves::open(wanted.into());
        let is_in_use = |error: &anyhow::Error| {
            error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::WouldBlock)
        };
        for number in (2..=u16::MAX).take_while(|_| !is_resumed) {
            if !claimed.as_ref().is_err_and(is_in_use) {
                break;
            }
            claimed = Saves::open(wanted.with_extension(format!("{number}.json")));
        }
        let saves = claimed.with_context(|| format!("cannot save to {}", wanted.display()))?;
        if saves.path != wanted {
            let path = saves.path.display();
            logbook.warn(format!("another match is running here, so this one saves to {path}"));
        }
        Ok(saves)
    }

    fn open(path: PathBuf) -> Result<Saves> {
        storage::refuse_special(&path)?;
        let journal_path = journal_path(&path);
        let journal = Journal::open(&journal_path, FORMAT, |_| Some(()), Ok);
        let journal = journal.with_context(|| journal_path.display().to_string())?;
        Ok(Saves { path, journal })
    }

    /// Renames a file that saving would destroy, and says so. The match with the id `resumed` may be
    /// overwritten, as may one that is over or disposable, or that has nothing to go on from.
    pub(super) fn make_room(&self, resumed: Option<u32>) -> Result<Option<String>> {
        let path = &self.path;
        let old = load(path).ok();
        let is_blank = |old: &State| old.done.count() == 0 && old.pgn.is_none();
        let is_spent = |old: &State| {
            Some(old.id) == resumed || old.is_over || old.is_disposable() || is_blank(old)
        };
        if !path.is_file() || old.as_ref().is_some_and(is_spent) {
            return Ok(None);
        }
        let set_aside = || {
            Output::ensure_idle(path)?;
            old.iter().try_for_each(|old| storage::save(path, old))?;
            let spare = storage::spare_name(path)?;
            fs::rename(storage::resolve(path), &spare)?;
            anyhow::Ok(spare)
        };
        let from = path.display();
        let spare = set_aside()
            .with_context(|| format!("cannot rename {from}: use -config outname=FILE"))?;
        Ok(Some(match old {
            Some(_) => format!("{from} held an unfinished match; {}", how_to_resume(&spare)),
            None => format!("{from} held something else, which is now in {}", spare.display()),
        }))
    }

    pub(super) fn note(&mut self, id: u32, score: GameResult, pgn_bytes: u64) -> Result<()> {
        let body = serde_json::to_vec(&FinishedGame { id, score, pgn_bytes })?;
        self.journal.append(&body).with_context(|| self.cannot_write())
    }

    pub(super) fn save(&mut self, state: &State) -> Result<()> {
        storage::save(&self.path, state)?;
        self.journal.clear().with_context(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write to {}", journal_path(&self.path).display())
    }
}

impl Drop for Saves {
    fn drop(&mut self) {
        if self.journal.is_empty() {
            let _ = fs::remove_file(journal_path(&self.path));
        }
    }
}
