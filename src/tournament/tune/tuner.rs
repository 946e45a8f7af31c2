//! Plays the pairs of a tuning run, and takes in each: files it, learns from it, and reports.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::history::{History, Settings};
use super::spsa::{Spsa, Trial};
use crate::board::Color;
use crate::jobs::{self, Done, Reports};
use crate::players::Played;
use crate::stats::Points;
use crate::tournament::archive::Archive;
use crate::tournament::contest::Contest;
use crate::tournament::last_positions::LastPositions;
use crate::tournament::schedule::Fixture;
use crate::tournament::slot::{Scoresheet, Slot};
use crate::tournament::{REBUILT, findings};

/// The files grow with the number of options, and each waits for the disk.
const LEAST_BETWEEN_SAVES: Duration = Duration::from_secs(10);

pub(super) struct Tuner<'a> {
    contest: &'a Contest,
    spsa: Spsa,
    history: History,
    id: u32,
    done: Done,
    archive: Option<Archive<'a>>,
    last_positions: Option<LastPositions<'a>>,
    folder: PathBuf,
    reports: Reports,
    saved: Instant,
}

/// A finished pair, with the number of those that were finished when it began.
type Pair = (u64, Vec<(Fixture, Played)>);

impl<'a> Tuner<'a> {
    /// Opens the run's files, and learns again from the pairs that `history` has.
    pub(super) fn new(
        contest: &'a Contest,
        mut spsa: Spsa,
        mut history: History,
        settings: Settings,
        folder: &Path,
    ) -> Result<Tuner<'a>> {
        let (plan, id, is_resumed) = (&contest.plan, settings.id, history.settings.is_some());
        if history.bind(settings)? {
            contest.logbook.warn(REBUILT);
        }
        let mut done = Done::default();
        for trial in std::mem::take(&mut history.trials) {
            done.insert(trial.round);
            spsa.learn(trial);
        }
        let read_back = |file: Archive<'a>| match is_resumed {
            true => file.mend(contest, id, |task| done.contains(task / 2)),
            false => Ok(file),
        };
        let archive =
            plan.pgn.as_ref().map(|pgn| Archive::open(pgn, is_resumed, read_back)).transpose()?;
        let last_positions =
            plan.epd.as_ref().map(|epd| LastPositions::open(epd, is_resumed)).transpose()?;
        let (reports, folder, saved) = (Reports::open(folder)?, folder.into(), Instant::now());
        contest.logbook.bar.set_position(2 * spsa.done);
        contest.logbook.bar.reset_eta();
        Ok(Tuner {
            contest,
            spsa,
            history,
            id,
            done,
            archive,
            last_positions,
            folder,
            reports,
            saved,
        })
    }

    pub(super) fn run(self, slots: Vec<Slot>) -> Result<()> {
        let (contest, rounds) = (self.contest, self.done.remaining(self.spsa.total));
        let tuner = Mutex::new(self);
        let lock = || -> MutexGuard<Tuner> { tuner.lock().unwrap_or_else(PoisonError::into_inner) };
        let play = |slot: &mut Slot, round| {
            let (after, options) = {
                let spsa = &lock().spsa;
                (spsa.done, spsa.options(round))
            };
            Ok(play_pair(contest, slot, round, &options)?.map(|games| (after, games)))
        };
        let ending =
            jobs::run(rounds, slots, &contest.halt, play, |round, pair| lock().take(round, pair));
        lock().close(ending)
    }

    fn take(&mut self, round: u64, (after, games): Pair) -> Result<()> {
        let Contest { plan, logbook, .. } = self.contest;
        let mut lead = 0;
        for (fixture, played) in &games {
            if let Some(archive) = &mut self.archive {
                archive.add(plan, self.id, fixture.number - 1, fixture, played)?;
            }
            self.last_positions.iter().try_for_each(|file| file.add(played.game.position()))?;
            let points = Points::of(played.outcome, Color::from_white(fixture.engines[0] == 0));
            lead += points.map_or(0, |points| points as i8 - Points::Draw as i8);
        }
        let trial = Trial { round, after, lead };
        self.history.note(trial)?;
        self.spsa.learn(trial);

        let done = self.spsa.done;
        if done.is_multiple_of(plan.reporting.rating_interval * self.spsa.gains.pairs) {
            logbook.say(self.spsa.progress())?;
        }
        if !logbook.bar.is_hidden() {
            logbook.bar.set_message(self.spsa.progress());
            logbook.bar.set_position(2 * done);
        }
        let is_due = (2 * done).is_multiple_of(plan.autosave_interval);
        if is_due && self.saved.elapsed() >= LEAST_BETWEEN_SAVES {
            self.save()?;
        }
        logbook.be_strict()
    }

    /// Gives the names of the files.
    fn save(&mut self) -> Result<Vec<String>> {
        self.saved = Instant::now();
        self.archive.iter().try_for_each(|archive| archive.mark().map(drop))?;
        self.history.sync()?;
        self.spsa.files().iter().map(|(name, text)| self.reports.write(name, text)).collect()
    }

    /// Saves and reports, however the games came to an end.
    fn close(&mut self, ending: Result<()>) -> Result<()> {
        let logbook = &self.contest.logbook;
        logbook.bar.finish_and_clear();
        let (saved, Spsa { done, total, .. }) = (self.save(), &self.spsa);
        if done < total {
            let cause = ending.err().map_or("interrupted".into(), |error| format!("{error:#}"));
            bail!("{cause}; run the same command to go on from {done} of {total} pairs");
        }
        let names = ending.and(saved)?.join(", ");
        let (values, folder) = (self.spsa.values(), self.folder.display());
        logbook.say(format!("Values after {total} pairs:\n{values}Wrote {names} in {folder}"))
    }
}

/// Gives `None` if the run is halted first.
fn play_pair(
    contest: &Contest,
    slot: &mut Slot,
    round: u64,
    options: &[Vec<(String, String)>; 2],
) -> Result<Option<Vec<(Fixture, Played)>>> {
    let mut games = Vec::new();
    for fixture in contest.schedule.encounter(round, 0).map(|task| contest.schedule.fixture(task)) {
        let Some(Scoresheet { played, crashed }) = slot.play(contest, &fixture, options)? else {
            return Ok(None);
        };
        findings::report_game(contest, &fixture, &played)?;
        contest.announce(&fixture, &played)?;
        if let Some(side) = crashed {
            let (number, reason) = (fixture.number, played.reason());
            let values = options[side].iter().map(|(name, value)| format!(" {name}={value}"));
            ensure!(
                contest.plan.recover,
                "the engine failed in game {number} ({reason}) with{}: add -recover to count that \
                 as a loss",
                values.collect::<String>()
            );
        }
        games.push((fixture, played));
    }
    Ok(Some(games))
}
