//! A text file that numbered tasks fill in order, and that a later run can go on with.
//!
//! Beside it, a small JSON file says how much of it is whole and what settings made it.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::jobs::{self, InOrder};
use crate::jobs::{Halt, storage};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Mark {
    version: u32,
    settings: String,
    entries: u64,
    bytes: u64,
}

pub(super) struct Journal {
    file: File,
    mark: Mark,
    mark_path: PathBuf,
}

impl Journal {
    pub(super) fn open(path: &Path, settings: String) -> Result<Journal> {
        let advice =
            || format!("cannot go on with {}: name another folder with --out", path.display());
        Journal::try_open(path, settings).with_context(advice)
    }

    fn try_open(path: &Path, settings: String) -> Result<Journal> {
        let mut file = storage::open_alone(path)?;
        let (length, mark_path) = (file.metadata()?.len(), path.with_added_extension("json"));
        let mark = if mark_path.try_exists()? {
            ensure!(mark_path.metadata()?.len() < 4096, "{} is not a study's", mark_path.display());
            serde_json::from_slice(&fs::read(&mark_path)?)?
        } else {
            ensure!(length == 0, "a study did not write it");
            Mark { version: VERSION, settings: settings.clone(), entries: 0, bytes: 0 }
        };
        ensure!(mark.version == VERSION, "it has format version {}", mark.version);
        ensure!(mark.settings == settings, "it was made with {}", mark.settings);
        ensure!(mark.bytes <= length, "it has been cut short");
        storage::save(&mark_path, &mark)?;
        file.set_len(mark.bytes)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Journal { file, mark, mark_path })
    }

    /// Does the tasks below `total` that the file lacks. `work` gives `None` if it was halted.
    pub(super) fn fill<W: Send>(
        mut self,
        (title, total): (String, u64),
        workers: Vec<W>,
        halt: &Halt,
        work: impl Fn(&mut W, u64) -> Result<Option<String>> + Sync,
    ) -> Result<()> {
        let bar = jobs::progress_bar(self.mark.entries, total).with_message(title);
        let (tasks, mut queue) = (self.mark.entries..total, InOrder::from(self.mark.entries));
        let outcome = jobs::run(tasks, workers, halt, work, |task, entry| {
            queue.add(task, entry).try_for_each(|entry| self.append(&entry))?;
            bar.set_position(self.mark.entries);
            Ok(())
        });
        bar.finish_and_clear();
        outcome?;
        ensure!(self.mark.entries >= total, "stopped early: run the same command to go on");
        Ok(())
    }

    fn append(&mut self, entry: &str) -> Result<()> {
        let written = self.file.write_all(entry.as_bytes()).and_then(|()| self.file.sync_data());
        written.context("cannot write the results")?;
        self.mark.entries += 1;
        self.mark.bytes += entry.len() as u64;
        storage::save(&self.mark_path, &self.mark)
    }
}
