//! The journal of a tuning run: what the run is, then each pair's result, as JSON.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::spsa::Trial;
use crate::jobs::journal::{Format, Journal};
use crate::notation::excerpt;

const FORMAT: Format = Format {
    header: b"STEEPJTU\x01\0\0\0",
    name: "the journal of a tuning run",
    max_body_bytes: 16 << 20,
};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Record {
    #[serde(rename = "head")]
    Settings(Settings),
    Trial(Trial),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Settings {
    /// Of its games in a PGN file.
    pub(super) id: u32,
    pub(super) seed: u64,
    /// The checksum of the engine's program and files.
    #[serde(default)]
    pub(super) programs: Option<u32>,
    /// All that must stay the same for the run to go on.
    pub(super) identity: BTreeMap<String, String>,
}

pub(super) struct History {
    path: PathBuf,
    journal: Journal,
    /// Of the earlier runs, as are the trials.
    pub(super) settings: Option<Settings>,
    pub(super) trials: Vec<Trial>,
}

impl History {
    pub(super) fn path(folder: &Path) -> PathBuf {
        folder.join("tuning.journal")
    }

    pub(super) fn open(folder: &Path) -> Result<History> {
        let (path, mut settings, mut trials) = (History::path(folder), None, Vec::new());
        let journal = Journal::open(
            &path,
            FORMAT,
            |body| serde_json::from_slice(body).ok(),
            |record| {
                match record {
                    Record::Settings(saved) => settings = Some(saved),
                    Record::Trial(trial) => trials.push(trial),
                }
                Ok(())
            },
        );
        let journal = journal.with_context(|| format!("cannot use {}", path.display()))?;
        Ok(History { path, journal, settings, trials })
    }

    /// Ties the journal to one run, and tells whether its engine has changed. Another run is refused.
    pub(super) fn bind(&mut self, settings: Settings) -> Result<bool> {
        let saved = self.settings.as_ref();
        for (what, now) in &settings.identity {
            if let Some(saved) = saved.and_then(|it| it.identity.get(what)).filter(|&it| it != now)
            {
                let (what, path) = (excerpt(what), self.path.display());
                bail!(
                    "{what} is {now}, but was {saved} in {path}: put it back, or name another \
                     folder with -out"
                );
            }
        }
        let programs = saved.and_then(|saved| saved.programs);
        let is_changed = programs != settings.programs;
        if is_changed {
            self.append(&Record::Settings(settings))?;
            self.sync()?;
        }
        Ok(is_changed && programs.is_some())
    }

    pub(super) fn note(&mut self, trial: Trial) -> Result<()> {
        self.append(&Record::Trial(trial))
    }

    pub(super) fn sync(&self) -> Result<()> {
        self.journal.sync().with_context(|| self.cannot_write())
    }

    fn append(&mut self, record: &Record) -> Result<()> {
        self.journal.append(&serde_json::to_vec(record)?).with_context(|| self.cannot_write())
    }

    fn cannot_write(&self) -> String {
        format!("cannot write to {}", self.path.display())
    }
}
