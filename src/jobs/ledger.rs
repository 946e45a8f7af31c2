//! A text file that numbered tasks fill in order, and that a later run can go on with.
//!
//! The journal beside it is the truth, and the text file a copy that the user may edit. The first
//! record holds the job's settings, a line end, and the release that began it. Each other is an
//! entry: where it goes in the text file, as 64 bits, and its text.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::journal::{Format, Journal};
use super::surplus::Surplus;
use super::{Halt, InOrder, Output, storage};

const FORMAT: Format = Format {
    header: b"STEEPJLG\x01\0\0\0",
    name: "a journal of Steeplechase's",
    max_body_bytes: 32 << 20,
};

const RELEASE: &str = env!("CARGO_PKG_VERSION");
/// The only one whose entries are adopted.
const FIRST_RELEASE: &str = "0.1.0";

pub(crate) const STOPPED: &str = "stopped early: run the same command to go on";

const CANNOT_WRITE: &str = "cannot write the results";

pub(crate) struct Ledger {
    /// The release that began it.
    release: String,
    journal: Journal,
    /// The records that wait for the text file to prove that it is this job's, as it must if its
    /// journal was found empty.
    unproven: Option<Vec<Vec<u8>>>,
    path: PathBuf,
    output: Output,
    surplus: Surplus,
    entries: Vec<String>,
}

impl Ledger {
    pub(crate) fn journal_path(path: &Path) -> PathBuf {
        storage::beside(path, "journal")
    }

    /// Opens the file, and writes whatever its end lacks. Another job's `settings` are refused.
    ///
    /// A file with no journal is refused too, unless the caller has `adopted` entries from it.
    pub(crate) fn open(
        path: &Path,
        settings: &str,
        adopted: Option<Vec<String>>,
    ) -> Result<Ledger> {
        let journal_path = Ledger::journal_path(path);
        let has_text = storage::written_length(path).is_ok_and(|length| length > 0);
        let is_ours = adopted.is_some() || journal_path.exists();
        ensure!(is_ours || !has_text, "it is not from this job, as it has no journal");
        let mut records = Vec::new();
        let collect = |record| {
            records.push(record);
            Ok(())
        };
        let journal = Journal::open(&journal_path, FORMAT, decode, collect);
        let mut journal = journal.with_context(|| journal_path.display().to_string())?;
        let new =
            format!("{settings}\n{}", if adopted.is_some() { FIRST_RELEASE } else { RELEASE });
        let is_unproven = records.is_empty() && adopted.is_none() && has_text;
        let unproven = is_unproven.then(|| vec![encode(0, &new)]);
        if records.is_empty() && !is_unproven {
            journal.append(&encode(0, &new))?;
        }
        let head = records.first().map_or(new, |(_, head)| head.clone());
        let (saved, release) = head.rsplit_once('\n').unwrap_or_default();
        // Release 0.2.0 did not record the settings that follow a semicolon.
        ensure!(
            saved == settings || settings.split_once("; ").is_some_and(|(first, _)| first == saved),
            "by {}, it was made with {saved}, and not with {settings}",
            journal_path.display()
        );
        let mut records: Vec<_> = records.into_iter().skip(1).collect();
        for entry in adopted.into_iter().flatten().skip(records.len()) {
            let place = records.last().map_or(0, |(place, text)| end(*place, text));
            journal.append(&encode(place, &entry))?;
            records.push((place, entry));
        }
        journal.sync()?;

        let output = Output::open(path, true)?;
        let mut is_as_written = true;
        for (place, text) in &records {
            is_as_written &= complete(&output, *place, text)?;
        }
        if !is_as_written {
            let (path, journal) = (path.display(), journal_path.display());
            super::warn(format_args!(
                "{path} has been edited, and stays so. The results are in {journal}, which \
                 writes them again if {path} is removed"
            ));
        }
        let entries: Vec<String> = records.into_iter().map(|record| record.1).collect();
        let is_all_known =
            is_as_written && output.len() == entries.iter().map(|it| it.len() as u64).sum::<u64>();
        let surplus = match is_all_known {
            true => Surplus::default(),
            false => Surplus::of(output.read(0, usize::MAX)?, entries.iter().map(String::as_str)),
        };
        let (release, path) = (release.into(), path.into());
        Ok(Ledger { release, journal, unproven, path, output, surplus, entries })
    }

    /// Does the tasks below `total` that it lacks, and gives the entries of all of them. `work`
    /// gives `None` if it was halted.
    pub(crate) fn fill<W: Send>(
        mut self,
        (title, total): (String, u64),
        workers: Vec<W>,
        halt: &Halt,
        work: impl Fn(&mut W, u64) -> Result<Option<String>> + Sync,
    ) -> Result<Vec<String>> {
        let first = self.entries.len() as u64;
        if self.release != RELEASE && (1..total).contains(&first) {
            super::warn(format_args!(
                "the first {first} results are from release {}, whose engine differs from this one",
                self.release
            ));
        }
        let bar = super::progress_bar(first, total).with_message(title);
        let mut queue = InOrder::from(first);
        let outcome = super::run(first..total, workers, halt, work, |task, entry| {
            let written = queue.add(task, entry).try_for_each(|entry| self.append(entry));
            bar.set_position(self.entries.len() as u64);
            written
        });
        bar.finish_and_clear();
        outcome.and(self.journal.sync().context(CANNOT_WRITE))?;
        ensure!(self.entries.len() as u64 >= total, STOPPED);
        self.entries.truncate(total as usize);
        Ok(self.entries)
    }

    fn append(&mut self, entry: String) -> Result<()> {
        let found = if entry.is_empty() { Some(0) } else { self.surplus.take(&entry) };
        ensure!(
            found.is_some() || self.unproven.is_none(),
            "{} is not from this job: its journal is empty, and it holds other results",
            self.path.display()
        );
        self.write(found, &entry).context(CANNOT_WRITE)?;
        self.entries.push(entry);
        Ok(())
    }

    /// `found` is where the text file has the entry already.
    fn write(&mut self, found: Option<u64>, entry: &str) -> io::Result<()> {
        if found.is_none() {
            self.output.end_last_line()?;
        }
        let place = found.unwrap_or(self.output.len());
        let record = encode(place, entry);
        if let Some(waiting) = self.unproven.as_mut().filter(|_| entry.is_empty()) {
            waiting.push(record);
            return Ok(());
        }
        for record in self.unproven.take().into_iter().flatten().chain([record]) {
            self.journal.append(&record)?;
        }
        match found {
            Some(_) => complete(&self.output, place, entry).map(drop),
            None => self.output.append(entry.as_bytes()),
        }
    }
}

/// Writes what a file that stops short lacks of an entry, and tells whether it then holds it unchanged.
fn complete(output: &Output, place: u64, text: &str) -> io::Result<bool> {
    let found = output.read(place, text.len())?;
    let rest = text.as_bytes().strip_prefix(&found[..]).filter(|_| place <= output.len());
    rest.map_or(Ok(false), |rest| output.append(rest).map(|()| true))
}

fn end(place: u64, text: &str) -> u64 {
    place.saturating_add(text.len() as u64)
}

fn encode(place: u64, text: &str) -> Vec<u8> {
    [&place.to_le_bytes(), text.as_bytes()].concat()
}

fn decode(body: &[u8]) -> Option<(u64, String)> {
    let (place, text) = body.split_first_chunk()?;
    Some((u64::from_le_bytes(*place), str::from_utf8(text).ok()?.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_goes_on_from_a_journal_that_lacks_its_later_settings() {
        let folder = tempfile::tempdir().unwrap();
        let opens = |settings| Ledger::open(&folder.path().join("out"), settings, None).is_ok();
        assert_eq!(["old", "old; later", "other; later"].map(opens), [true, true, false]);
    }
}
