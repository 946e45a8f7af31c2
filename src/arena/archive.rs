//! The PGN file of a match. It holds whole games only, and restores those that the saved state
//! is too old to know.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::plan::{PgnFile, Plan};
use super::schedule::{Fixture, Schedule};
use super::state::State;
use crate::notation::pgn;
use crate::play::Played;

/// The tag that holds the match's id and the game's task.
const ID_TAG: &str = "MatchGame";

pub(super) struct Archive<'a> {
    file: File,
    settings: &'a PgnFile,
}

impl<'a> Archive<'a> {
    pub(super) fn open(settings: &'a PgnFile, is_resumed: bool) -> Result<Archive<'a>> {
        let open = || {
            if !settings.append && !is_resumed {
                File::create(&settings.path)?;
            }
            File::options().create(true).append(true).open(&settings.path)
        };
        let file = open().with_context(|| format!("cannot open {}", settings.path.display()))?;
        Ok(Archive { file, settings })
    }

    /// Keeps our first game apart from a last line that another program left open.
    pub(super) fn end_last_line(&mut self) -> io::Result<()> {
        let Some(end) = self.len().checked_sub(1) else { return Ok(()) };
        let mut last = [0];
        self.read_from(end)?.read_exact(&mut last)?;
        if last == *b"\n" { Ok(()) } else { self.file.write_all(b"\n\n") }
    }

    /// Where the next game will go.
    pub(super) fn mark(&self) -> (PathBuf, u64) {
        (self.settings.path.clone(), self.len())
    }

    fn len(&self) -> u64 {
        self.file.metadata().map_or(0, |metadata| metadata.len())
    }

    pub(super) fn add(
        &mut self,
        plan: &Plan,
        id: u32,
        task: u64,
        fixture: &Fixture,
        played: &Played,
    ) -> Result<()> {
        let mut record = played.record(self.settings.details);
        let tags = &mut record.tags;
        tags.set("Event", &plan.event);
        tags.set("Site", &plan.site);
        tags.set("Round", fixture.round + 1);
        let entrants = fixture.engines.map(|engine| &plan.entrants[engine]);
        let same_time = entrants[0].terms.time == entrants[1].terms.time;
        for (side, entrant) in ["White", "Black"].into_iter().zip(entrants) {
            tags.set(side, &entrant.name);
            if entrant.launch.blind {
                tags.set(&format!("{side}Blind"), true);
            }
            if self.settings.details.is_some() {
                let whose = if same_time { "" } else { side };
                tags.set(&format!("{whose}TimeControl"), entrant.terms.time);
            }
        }
        tags.set(ID_TAG, format!("{id:08x}-{task}"));

        let before = self.len();
        let written = self.file.write_all(pgn::write(&record).as_bytes());
        written
            .inspect_err(|_| drop(self.cut(before)))
            .with_context(|| format!("cannot write to {}", self.settings.path.display()))
    }

    /// Scores this match's games that were written after `state` was saved, and removes a last
    /// game that was cut off.
    pub(super) fn restore(&mut self, state: &mut State, schedule: &Schedule) -> Result<()> {
        let start = match &state.pgn {
            Some((path, start)) if *path == self.settings.path && *start < self.len() => *start,
            _ => return Ok(()),
        };
        let whole = whole_games(BufReader::new(self.read_from(start)?))?;
        let prefix = format!("{:08x}-", state.id);
        for entry in pgn::Reader::new(self.read_from(start)?.take(whole))? {
            let entry = entry?;
            let id = entry.tags().get(ID_TAG);
            let task = id.and_then(|id| id.strip_prefix(&prefix)?.parse().ok());
            if let Some(task) = task.filter(|&task| task < schedule.tasks()) {
                state.add(schedule, task, entry.outcome());
            }
        }
        if start + whole < self.len() {
            self.cut(start + whole)?;
        }
        Ok(())
    }

    fn read_from(&self, start: u64) -> io::Result<File> {
        let mut file = File::open(&self.settings.path)?;
        file.seek(SeekFrom::Start(start))?;
        Ok(file)
    }

    /// Not every system lets a file that is open for appending be shortened.
    fn cut(&self, length: u64) -> io::Result<()> {
        File::options().write(true).open(&self.settings.path)?.set_len(length)
    }
}

/// The bytes up to the end of the last line that ends a game, with the blank lines after it.
fn whole_games(mut input: impl BufRead) -> io::Result<u64> {
    let (mut whole, mut read, mut line) = (0, 0, Vec::new());
    while input.read_until(b'\n', &mut line)? > 0 {
        let text = line.trim_ascii();
        let is_last =
            ["1-0", "0-1", "1/2-1/2", "*"].iter().any(|end| text.ends_with(end.as_bytes()));
        let is_whole = is_last && line.ends_with(b"\n") || text.is_empty() && whole == read;
        read += line.len() as u64;
        whole = if is_whole { read } else { whole };
        line.clear();
    }
    Ok(whole)
}
