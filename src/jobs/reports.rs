//! Files that a job writes whole, again and again, in a folder that may also hold the user's.
//!
//! A journal in the folder has a record for each that was written: its CRC-32, then its name.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::journal::{Format, Journal};
use super::storage;

const FORMAT: Format = Format {
    header: b"STEEPJRP\x01\0\0\0",
    name: "a journal of Steeplechase's",
    max_body_bytes: 4096,
};
/// No report of ours is longer.
const MAX_BYTES: u64 = 64 << 20;

pub(crate) struct Reports {
    folder: PathBuf,
    journal: Journal,
    written: HashSet<Vec<u8>>,
}

impl Reports {
    pub(crate) fn open(folder: &Path) -> Result<Reports> {
        let (path, mut written) = (folder.join("reports.journal"), HashSet::new());
        let note = |record| {
            written.insert(record);
            Ok(())
        };
        let journal = Journal::open(&path, FORMAT, |body| Some(body.to_vec()), note);
        let journal = journal.with_context(|| format!("cannot use {}", path.display()))?;
        Ok(Reports { folder: folder.into(), journal, written })
    }

    /// Lets a later [`Reports::write`] replace a file that came before the journal. Since it may
    /// have been edited, a copy stays.
    pub(crate) fn adopt(&mut self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        if let Some(bytes) = read(&path).filter(|bytes| !self.is_ours(name, bytes)) {
            let spare = storage::spare_name(&path)?;
            storage::replace(&spare, &bytes)?;
            super::warn(format_args!("the earlier {name} is kept as {}", spare.display()));
            self.note(name, &bytes)?;
        }
        Ok(())
    }

    /// Writes `name`, or a numbered name if the user has made or edited that file. Tells which.
    pub(crate) fn write(&mut self, name: &str, text: &str) -> Result<String> {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let numbered = (2..=u16::MAX).map(|number| format!("{stem}.{number}.{extension}"));
        let is_free = |name: &String| {
            let path = self.folder.join(name);
            let is_ours = |old: Vec<u8>| old == text.as_bytes() || self.is_ours(name, &old);
            fs::symlink_metadata(&path).is_err() || read(&path).is_some_and(is_ours)
        };
        let free = std::iter::once(name.to_owned()).chain(numbered).find(is_free);
        let free = free.with_context(|| format!("found no free name for {name}"))?;
        if free != name {
            let theirs = self.folder.join(name);
            super::warn(format_args!("{} is yours, so this run writes {free}", theirs.display()));
        }
        self.note(&free, text.as_bytes())?;
        storage::replace(&self.folder.join(&free), text.as_bytes())?;
        Ok(free)
    }

    fn is_ours(&self, name: &str, bytes: &[u8]) -> bool {
        self.written.contains(&record(name, bytes))
    }

    fn note(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        if self.written.insert(record(name, bytes)) {
            let written =
                self.journal.append(&record(name, bytes)).and_then(|()| self.journal.sync());
            written.with_context(|| format!("cannot write to {}", self.folder.display()))?;
        }
        Ok(())
    }
}

fn record(name: &str, bytes: &[u8]) -> Vec<u8> {
    [&crc32fast::hash(bytes).to_le_bytes(), name.as_bytes()].concat()
}

fn read(path: &Path) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() <= MAX_BYTES)?;
    fs::read(path).ok()
}
