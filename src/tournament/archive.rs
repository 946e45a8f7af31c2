//! The PGN file of a match. It holds whole games only, and restores those that the saved state
//! is too old to know.

use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use anyhow::{Context, Result};
use crc32fast::Hasher;

use super::contest::Contest;
use super::plan::{PgnFile, Plan};
use super::schedule::Fixture;
use super::state::{GameResult, State};
use crate::board::{Color, Move, MoveKind, Position};
use crate::jobs::{Done, Output};
use crate::notation::coordinate::{self, Castling};
use crate::notation::pgn::{self, Outcome};
use crate::notation::san;
use crate::players::Played;
use crate::stats::{FIRST_TAG, ID_TAG};

pub(super) struct Archive<'a> {
    file: Output,
    settings: &'a PgnFile,
    /// The checksum of the file's first so many bytes.
    checksum: (Hasher, u64),
    /// The tasks whose games it has, though they may be played again.
    filed: Done,
}

impl<'a> Archive<'a> {
    /// Opens the file, and lets `read_back` deal with what an earlier run has left in it.
    pub(super) fn open(
        settings: &'a PgnFile,
        keeps_games: bool,
        read_back: impl FnOnce(Self) -> io::Result<Self>,
    ) -> Result<Archive<'a>> {
        let path = settings.path.display();
        let file = Output::open(&settings.path, settings.append || keeps_games);
        let file = file.with_context(|| format!("cannot open {path}"))?;
        let (checksum, filed) = Default::default();
        let archive = read_back(Archive { file, settings, checksum, filed });
        let archive = archive.with_context(|| format!("cannot read back {path}"))?;
        // Keeps our first game apart from a last line that another program left open.
        archive.file.end_last_line().with_context(|| archive.cannot_write())?;
        Ok(archive)
    }

    /// Where the next game will go, once those before it are on the disk.
    pub(super) fn mark(&self) -> Result<(PathBuf, u64)> {
        self.file.sync().with_context(|| self.cannot_write())?;
        Ok((self.settings.path.clone(), self.len()))
    }

    fn cannot_write(&self) -> String {
        format!("cannot write to {}", self.settings.path.display())
    }

    pub(super) fn len(&self) -> u64 {
        self.file.len()
    }

    pub(super) fn add(
        &mut self,
        plan: &Plan,
        id: u32,
        task: u64,
        fixture: &Fixture,
        played: &Played,
    ) -> Result<()> {
        if self.filed.contains(task) {
            return Ok(());
        }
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

        let usual = if plan.reporting.test_env { san_without_slash } else { san::write };
        let text = pgn::write_with(&record, self.settings.notation.unwrap_or(usual));
        self.file.append(text.as_bytes()).with_context(|| self.cannot_write())
    }

    /// The CRC-32 of the whole file, as fastchess reports it.
    pub(super) fn checksum_line(&mut self) -> Result<String> {
        let (path, (hasher, length)) = (self.settings.path.display(), &mut self.checksum);
        let cannot_read = || format!("cannot read back {path}");
        while let bytes @ [_, ..] = &self.file.read(*length, 1 << 20).with_context(cannot_read)?[..]
        {
            hasher.update(bytes);
            *length += bytes.len() as u64;
        }
        Ok(format!("File {path} has CRC32: {:#x}", hasher.clone().finalize()))
    }

    /// Scores this match's games that were written after `state` was saved, and removes a last
    /// one that was cut off. All other text is left alone, whether it is PGN or not.
    pub(super) fn restore(self, state: &mut State, contest: &Contest) -> io::Result<Self> {
        let Contest { schedule, logbook, .. } = contest;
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
            return Ok(self);
        }
        let id = id_line(state.id);
        let whole = start
            + whole_games(self.file.read_from(start)?, &id, |task, outcome| {
                let score =
                    (task < schedule.tasks()).then(|| GameResult::of(schedule, task, outcome));
                score.flatten().into_iter().for_each(|score| state.add(score));
            })?;
        self.without_stump(whole, contest, &id, |task| state.done.contains(task))
    }

    /// Notes the games that are here and removes a last one that was cut off, for a run that keeps
    /// its scores elsewhere.
    pub(super) fn mend(
        mut self,
        contest: &Contest,
        id: u32,
        is_scored: impl Fn(u64) -> bool,
    ) -> io::Result<Self> {
        if self.len() == 0 {
            return Ok(self);
        }
        let id = id_line(id);
        let whole = whole_games(self.file.read_from(0)?, &id, |task, _| self.filed.insert(task))?;
        self.without_stump(whole, contest, &id, is_scored)
    }

    /// Removes what follows the first `whole` bytes, if it is the start of a game of ours.
    fn without_stump(
        mut self,
        whole: u64,
        Contest { plan, logbook, .. }: &Contest,
        id: &str,
        is_scored: impl Fn(u64) -> bool,
    ) -> io::Result<Self> {
        let (path, tail) =
            (self.settings.path.display(), self.file.read(whole, pgn::MAX_GAME_BYTES)?);
        let is_stump = whole + tail.len() as u64 == self.len() && is_our_stump(&tail, plan, id);
        if is_stump && !self.is_only_copy(&tail, id, is_scored)? {
            self.file = match self.file.cut(whole) {
                // It may be what the other run is writing.
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    Output::open(&self.settings.path, true)?
                }
                cut => cut.inspect(|_| {
                    logbook.warn(format!("removed a half-written game from the end of {path}"));
                })?,
            };
        }
        Ok(self)
    }

    /// Whether `tail` is all that the file has of a game that was scored. We wrote that game whole,
    /// so its present form is the user's.
    fn is_only_copy(
        &self,
        tail: &[u8],
        id: &str,
        is_scored: impl Fn(u64) -> bool,
    ) -> io::Result<bool> {
        let task = String::from_utf8_lossy(tail).lines().find_map(|line| task_in(line, id));
        let Some(task) = task.filter(|&task| is_scored(task)) else { return Ok(false) };
        let mut has_another = false;
        whole_games(self.file.read_from(0)?, id, |found, _| has_another |= found == task)?;
        Ok(!has_another)
    }
}

/// OpenBench rewrites the games that it keeps, and would cut `e4/s` down to `s`.
fn san_without_slash(position: &Position, mv: Move) -> String {
    match mv.kind() {
        MoveKind::PawnSwap => coordinate::write(position, mv, Castling::Usual),
        _ => san::write(position, mv),
    }
}

/// How the tag starts that names a game of the run `id`.
fn id_line(id: u32) -> String {
    format!("[{ID_TAG} \"{id:08x}-")
}

fn task_in(line: &str, id: &str) -> Option<u64> {
    line.strip_prefix(id)?.strip_suffix("\"]")?.parse().ok()
}

/// Hands over the task and outcome of each whole game that has a line starting with `id`. Counts
/// the bytes up to the end of anyone's last whole game, with the blank lines after it.
fn whole_games(input: impl Read, id: &str, mut found: impl FnMut(u64, Outcome)) -> io::Result<u64> {
    use Outcome::{Draw, Unknown, Win};
    let ends =
        [Win(Color::White), Win(Color::Black), Draw, Unknown].map(|end| (end.to_string(), end));
    let mut input = BufReader::new(input);
    let (mut whole, mut read, mut line, mut task) = (0, 0, Vec::new(), None);
    while input.by_ref().take(pgn::MAX_GAME_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
        let text = String::from_utf8_lossy(line.trim_ascii());
        let end = ends.iter().find(|(end, _)| text.ends_with(end) && line.ends_with(b"\n"));
        if text.contains('[') {
            task = task_in(&text, id);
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
