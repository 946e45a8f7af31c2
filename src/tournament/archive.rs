//! The PGN file of a match. It holds whole games only, and restores those that the saved state
//! is too old to know.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::event::Event;
use super::plan::{PgnFile, Plan};
use super::schedule::Fixture;
use super::state::State;
use super::stats::{FIRST_TAG, ID_TAG};
use crate::board::Color;
use crate::notation::pgn::{self, Outcome};
use crate::players::Played;

pub(super) struct Archive<'a> {
    file: File,
    settings: &'a PgnFile,
}

impl<'a> Archive<'a> {
    pub(super) fn open(settings: &'a PgnFile, keeps_games: bool) -> Result<Archive<'a>> {
        let open = || {
            if !settings.append && !keeps_games {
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

    /// Where the next game will go, once those before it are on the disk.
    pub(super) fn mark(&self) -> Result<(PathBuf, u64)> {
        // A pipe or a terminal cannot be synced, and need not be.
        if self.file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            self.file.sync_data().with_context(|| self.cannot_write())?;
        }
        Ok((self.settings.path.clone(), self.len()))
    }

    pub(super) fn cannot_write(&self) -> String {
        format!("cannot write to {}", self.settings.path.display())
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
        tags.set(FIRST_TAG, &plan.entrants[fixture.engines[0].min(fixture.engines[1])].name);
        tags.set(ID_TAG, format!("{id:08x}-{task}"));

        let before = self.len();
        let written = self.file.write_all(pgn::write(&record).as_bytes());
        written.inspect_err(|_| drop(self.cut(before))).with_context(|| self.cannot_write())
    }

    /// Scores this match's games that were written after `state` was saved, and removes a last
    /// one that was cut off. All other text is left alone, whether it is PGN or not.
    pub(super) fn restore(&mut self, state: &mut State, event: &Event) -> io::Result<()> {
        let Event { plan, schedule, logbook, .. } = event;
        let (path, length) = (self.settings.path.display(), self.len());
        let start = match state.pgn.as_ref().filter(|(saved, _)| *saved == self.settings.path) {
            Some(&(_, mark)) if mark <= length => mark,
            Some(_) => {
                logbook.warn(format!("{path} has shrunk, so it may lack games that are scored"));
                0
            }
            // It may still be the same file, under another name.
            None => 0,
        };
        if start == length {
            return Ok(());
        }
        let id = format!("[{ID_TAG} \"{:08x}-", state.id);
        let whole = whole_games(BufReader::new(self.read_from(start)?), &id, |task, outcome| {
            if task < schedule.tasks() {
                state.add(schedule, task, outcome);
            }
        })?;
        let mut tail = Vec::new();
        self.read_from(start + whole)?.take(pgn::MAX_GAME_BYTES as u64).read_to_end(&mut tail)?;
        if start + whole + tail.len() as u64 == length && is_our_stump(&tail, plan, &id) {
            self.cut(start + whole)?;
            logbook.warn(format!("removed a half-written game from the end of {path}"));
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

/// Hands over the task and outcome of each whole game that has a line starting with `id`. Counts
/// the bytes up to the end of anyone's last whole game, with the blank lines after it.
fn whole_games(
    mut input: impl BufRead,
    id: &str,
    mut found: impl FnMut(u64, Outcome),
) -> io::Result<u64> {
    use Outcome::{Draw, Unknown, Win};
    let ends =
        [Win(Color::White), Win(Color::Black), Draw, Unknown].map(|end| (end.to_string(), end));
    let (mut whole, mut read, mut line, mut task) = (0, 0, Vec::new(), None);
    while input.by_ref().take(pgn::MAX_GAME_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
        let text = String::from_utf8_lossy(line.trim_ascii());
        let end = ends.iter().find(|(end, _)| text.ends_with(end) && line.ends_with(b"\n"));
        if text.contains('[') {
            task = text.strip_prefix(id).and_then(|rest| rest.strip_suffix("\"]")?.parse().ok());
        } else if let Some(&(_, outcome)) = end {
            task.take().inspect(|&task| found(task, outcome));
        }
        let is_whole = end.is_some() || text.is_empty() && whole == read;
        read += line.len() as u64;
        whole = if is_whole { read } else { whole };
        line.clear();
    }
    Ok(whole)
}

/// Whether `tail` is the start of one game of this match, and nothing else.
fn is_our_stump(tail: &[u8], plan: &Plan, id: &str) -> bool {
    let tail = String::from_utf8_lossy(tail);
    let head = [("Event", &*plan.event), ("Site", &plan.site)].map(pgn::tag_line).concat();
    let Some(rest) = tail.strip_prefix(&head) else {
        return !tail.is_empty() && head.starts_with(tail.trim_end_matches('\u{fffd}'));
    };
    // The id is in the last tag, and our moves and comments hold no bracket.
    match rest.split_once(id) {
        Some((tags, moves)) => !tags.contains("\n\n") && !moves.contains('['),
        None => rest.lines().all(|line| line.starts_with('[') && !line.contains("[Event ")),
    }
}
