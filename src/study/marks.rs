//! Takes over the folder of a study in format 1, which had no journals.
//!
//! There, a `.json` mark beside each file of results says how much of it is whole, and what
//! settings made it. It has no checksums, so each entry must show for itself that it is sound.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::jobs::{Ledger, Output};

const MAX_BYTES: u64 = 4096;

#[derive(Deserialize)]
pub(super) struct Mark {
    version: u32,
    settings: String,
    pub(super) entries: u64,
    bytes: u64,
}

impl Mark {
    fn path(results: &Path) -> PathBuf {
        results.with_added_extension("json")
    }

    pub(super) fn beside(results: &Path) -> Option<Mark> {
        let path = Some(Mark::path(results)).filter(|path| path.is_file())?;
        let mark = serde_json::from_reader(File::open(path).ok()?.take(MAX_BYTES)).ok();
        mark.filter(|mark: &Mark| mark.version == 1)
    }

    /// Drops the part of an entry that was being written, which would start with `heading`.
    pub(super) fn drop_stump(&self, results: &Path, heading: &str) -> Result<()> {
        let output = Output::open(results, true)?;
        let tail = String::from_utf8_lossy(&output.read(self.bytes, 1 << 20)?).into_owned();
        let is_stump = match tail.strip_prefix(heading) {
            Some(rest) => !rest.contains("[Event") && !rest.ends_with('\n'),
            None => !tail.is_empty() && heading.starts_with(&tail),
        };
        if is_stump {
            output.cut(self.bytes)?;
        }
        Ok(())
    }
}

/// Opens a file of results in either format. `recover` finds the sound entries in one of format 1.
pub(super) fn open(
    results: &Path,
    settings: &str,
    recover: impl FnOnce(&Mark) -> Result<Vec<String>>,
) -> Result<Ledger> {
    let Some(mark) = Mark::beside(results) else { return Ledger::open(results, settings, None) };
    ensure!(
        mark.settings == settings,
        "it was made with {}, and not with {settings}",
        mark.settings
    );
    let entries = if results.exists() { recover(&mark)? } else { Vec::new() };
    ensure!(
        entries.len() as u64 >= mark.entries,
        "number {} of its {} results has been changed or removed",
        entries.len() + 1,
        mark.entries
    );
    let ledger = Ledger::open(results, settings, Some(entries))?;
    fs::remove_file(Mark::path(results))?;
    Ok(ledger)
}
