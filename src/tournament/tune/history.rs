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

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Settings {
    /// Of its games in a PGN file.
    pub(super) id: u32,
    pub(super) seed: u64,
    /// All that must stay the same for the run to go on.
    pub(super) identity: BTreeMap<String, String>,
}

pub(super) struct History {
    path: PathBuf,
    journal: Journal,
    /// `None` until a new run [is bound](History::bind).
    pub(super) settings: Option<Settings>,
    /// Of the earlier runs.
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

    /// Ties the journal to one run. Another is refused.
    pub(super) fn bind(&mut self, settings: Settings) -> Result<()> {
        let Some(saved) = &self.settings else {
            self.append(&Record::Settings(settings.clone()))?;
            self.settings = Some(settings);
            return Ok(());
        };
        for (what, now) in &settings.identity {
            if let Some(saved) = saved.identity.get(what).filter(|&saved| saved != now) {
                let (what, path) = (excerpt(what), self.path.display());
                bail!(
                    "{what} is {now}, but was {saved} in {path}: put it back, or name another \
                     folder with -out"
                );
            }
        }
        Ok(())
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
