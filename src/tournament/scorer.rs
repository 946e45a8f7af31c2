//! Takes in each finished game: files it, scores it, reports, and saves.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::archive::Archive;
use super::event::Event;
use super::report::{Standings, farewell};
use super::saves::{Saves, how_to_resume};
use super::schedule::Fixture;
use super::state::{Score, State};
use super::stats::{Unit, lines};
use super::table::Scoresheet;
use crate::players::{Fault, Played};

/// A save waits for the disk, which would slow a match of very short games.
const LEAST_BETWEEN_SAVES: Duration = Duration::from_secs(1);

pub(super) struct Scorer<'a> {
    event: &'a Event,
    pub(super) state: State,
    saves: Saves,
    archive: Option<Archive<'a>>,
    repeats: Repeats,
    /// How many games were finished when the ratings were last printed.
    rated: u64,
    saved: Instant,
}

impl<'a> Scorer<'a> {
    /// Opens the match's files.
    pub(super) fn new(
        event: &'a Event,
        mut state: State,
        saves: Saves,
        is_resumed: bool,
    ) -> Result<Scorer<'a>> {
        let set_aside = saves.make_room(state.id)?.inspect(|warning| event.logbook.warn(warning));
        // A match that was set aside needs its games to go on.
        let keeps_games = is_resumed || set_aside.is_some();
        let mut archive = None;
        if let Some(settings) = &event.plan.pgn {
            let mut opened = Archive::open(settings, keeps_games)?;
            if is_resumed || event.plan.tournament.shard.count > 1 {
                let restored = opened.restore(&mut state, event);
                opened = restored
                    .with_context(|| format!("cannot read back {}", settings.path.display()))?;
            }
            archive.insert(opened).end_last_line()?;
        }
        let (repeats, saved) = (Repeats::new(), Instant::now());
        let mut scorer = Scorer { event, state, saves, archive, repeats, rated: 0, saved };
        scorer.save()?;
        Ok(scorer)
    }

    fn standings(&self) -> Standings<'_> {
        Standings { plan: &self.event.plan, schedule: &self.event.schedule, state: &self.state }
    }

    pub(super) fn is_over(&self) -> bool {
        self.state.done.count() >= self.event.schedule.tasks()
            || self.standings().verdict().is_some()
    }

    pub(super) fn take(
        &mut self,
        task: u64,
        Scoresheet { played, crashed }: Scoresheet,
    ) -> Result<()> {
        let Event { plan, schedule, halt, .. } = self.event;
        let fixture = schedule.fixture(task);
        // The file comes first: a game that cannot be written is not scored.
        if let Some(archive) = &mut self.archive {
            archive.add(plan, self.state.id, task, &fixture, &played)?;
        }
        if let Some(score) = Score::of(schedule, task, played.outcome) {
            self.state.add(score);
            self.saves.note(self.state.id, score, self.archive.as_ref().map_or(0, Archive::len))?;
        }
        self.announce(&fixture, &played)?;
        let is_due = self.state.done.count().is_multiple_of(plan.autosave_interval);
        if is_due && self.saved.elapsed() >= LEAST_BETWEEN_SAVES {
            self.save()?;
        }
        if let Some(engine) = crashed.filter(|_| !plan.recover) {
            let is_stall = matches!(played.fault, Some((_, Fault::Stalled)));
            let hint = if is_stall { ", or raise -ping-ms if it was only slow" } else { "" };
            bail!(
                "engine {} failed in game {} ({}): add -recover to restart it and go on{hint}",
                plan.entrants[engine].name,
                fixture.number,
                played.reason()
            );
        }
        if self.standings().verdict().is_some() {
            halt.call();
        }
        Ok(())
    }

    fn announce(&mut self, fixture: &Fixture, played: &Played) -> Result<()> {
        let Event { plan, logbook, .. } = self.event;
        let (number, names, games) =
            (fixture.number, self.event.names(fixture), self.state.done.count());
        logbook.say(format!(
            "Finished game {number} ({names}): {} {{{}}}",
            played.outcome,
            played.reason()
        ))?;
        if self.repeats.become_common(fixture, played) {
            logbook.warn(format!(
                "the same games keep coming up, so the error margins are false. Make a book with \
                 `steeplechase book --variant {} --count 5000 --plies 8 --seed 1 > book.epd`, and \
                 add `-openings file=book.epd`",
                plan.rules
            ));
        }
        if games.is_multiple_of(plan.reporting.score_interval) {
            self.standings().score_line().map_or(Ok(()), |line| logbook.say(line))?;
        }
        // fastchess counts its interval in pairs when it reports pairs.
        let games_per_unit = if plan.reporting.unit == Unit::Pairs { 2 } else { 1 };
        if games.is_multiple_of(plan.reporting.rating_interval * games_per_unit) {
            self.rate()?;
        }
        if !logbook.bar.is_hidden() {
            logbook.bar.set_message(self.standings().brief());
            logbook.bar.set_position(games);
        }
        Ok(())
    }

    fn rate(&mut self) -> Result<()> {
        if self.rated != self.state.done.count() {
            self.rated = self.state.done.count();
            self.event.logbook.say(self.standings().ratings())?;
        }
        Ok(())
    }

    fn save(&mut self) -> Result<()> {
        self.state.pgn = self.archive.as_ref().map(Archive::mark).transpose()?;
        self.saved = Instant::now();
        self.state.is_over = self.is_over();
        self.saves.save(&self.state)
    }

    /// Saves and reports, however the games came to an end.
    pub(super) fn close(mut self, ending: Result<()>) -> Result<()> {
        let Event { plan, logbook, .. } = self.event;
        logbook.bar.finish_and_clear();
        let (saved, rated) = (self.save(), self.rate());
        if !self.is_over() && saved.is_ok() {
            let cause = ending.err().map_or("interrupted".into(), |error| format!("{error:#}"));
            bail!("{cause}; {}", how_to_resume(&self.saves.path));
        }
        ending.and(saved).and(rated)?;
        if let Some((sprt, accepted)) = plan.sprt.zip(self.standings().verdict()) {
            logbook.say(lines::verdict(&sprt, accepted))?;
        }
        logbook.say(farewell(logbook.opened.elapsed()))
    }
}

/// Notices games that have been played before, in memory that does not grow.
struct Repeats {
    /// Hashes of games, each in a slot that a later one may take.
    seen: Vec<u64>,
    games: u64,
    repeats: u64,
    has_warned: bool,
}

impl Repeats {
    fn new() -> Repeats {
        Repeats { seen: vec![1; 1 << 16], games: 0, repeats: 0, has_warned: false }
    }

    /// True once, when a tenth of the games, and at least two, are repeats.
    fn become_common(&mut self, fixture: &Fixture, played: &Played) -> bool {
        if played.fault.is_some() {
            return false;
        }
        let mut hasher = DefaultHasher::new();
        (fixture.engines, played.game.start().key(), played.game.moves()).hash(&mut hasher);
        let (hash, slots) = (hasher.finish(), self.seen.len());
        let earlier = std::mem::replace(&mut self.seen[hash as usize % slots], hash);
        self.games += 1;
        self.repeats += u64::from(earlier == hash);
        self.repeats >= 2.max(self.games / 10) && !std::mem::replace(&mut self.has_warned, true)
    }
}
