//! Takes in each finished game: files it, scores it, reports, and saves.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::archive::Archive;
use super::contest::Contest;
use super::findings;
use super::knockout::Bracket;
use super::last_positions::LastPositions;
use super::outcomes::Outcomes;
use super::repeats::Repeats;
use super::report::{Standings, farewell};
use super::saves::{Saves, how_to_resume};
use super::schedule::Fixture;
use super::slot::Scoresheet;
use super::state::{GameResult, State};
use super::watch::Finished;
use crate::players::{Fault, Played};
use crate::stats::{Unit, lines};

/// A save waits for the disk, which would slow a match of very short games.
const LEAST_BETWEEN_SAVES: Duration = Duration::from_secs(1);

pub(super) struct Scorer<'a> {
    contest: &'a Contest,
    pub(super) state: State,
    saves: Saves,
    archive: Option<Archive<'a>>,
    last_positions: Option<LastPositions<'a>>,
    repeats: Repeats,
    outcomes: Outcomes,
    /// How many games were in the ratings that were last printed.
    rated: u64,
    saved: Instant,
}

impl<'a> Scorer<'a> {
    /// Opens the match's files.
    pub(super) fn new(
        contest: &'a Contest,
        mut state: State,
        saves: Saves,
        is_resumed: bool,
    ) -> Result<Scorer<'a>> {
        let set_aside = saves
            .make_room(is_resumed.then_some(state.id))?
            .inspect(|warning| contest.logbook.warn(warning));
        // A match that was set aside needs its games to go on.
        let keeps_games = is_resumed || set_aside.is_some();
        let read_back =
            |file: Archive<'a>| match is_resumed || contest.plan.tournament.shard.count > 1 {
                true => file.restore(&mut state, contest),
                false => Ok(file),
            };
        let archive = contest
            .plan
            .pgn
            .as_ref()
            .map(|pgn| Archive::open(pgn, keeps_games, read_back))
            .transpose()?;
        let last_positions = contest
            .plan
            .epd
            .as_ref()
            .map(|epd| LastPositions::open(epd, keeps_games))
            .transpose()?;
        let (repeats, outcomes, saved) = (Repeats::new(), Outcomes::default(), Instant::now());
        let mut scorer = Scorer {
            contest,
            state,
            saves,
            archive,
            last_positions,
            repeats,
            outcomes,
            rated: 0,
            saved,
        };
        scorer.save()?;
        contest.recall(&scorer.state);
        scorer.broadcast(None);
        Ok(scorer)
    }

    fn standings(&self) -> Standings<'_> {
        Standings { plan: &self.contest.plan, schedule: &self.contest.schedule, state: &self.state }
    }

    /// Shows the standings, and any new game, to those who watch.
    fn broadcast(&self, game: Option<(&Fixture, &Played)>) {
        let Some(broadcast) = &self.contest.broadcast else { return };
        if let Some((fixture, played)) = game {
            broadcast.file(Finished::new(fixture, &played.game, played.outcome, played.reason()));
        }
        let standings = self.standings();
        broadcast.score(standings.crosstable(), self.state.done.count(), standings.llr());
    }

    fn bracket(&self) -> Option<Bracket> {
        let Contest { plan, schedule, .. } = self.contest;
        schedule.is_knockout().then(|| Bracket::of(plan, schedule, &self.state))
    }

    /// The tasks that can be played now.
    pub(super) fn due(&self) -> Box<dyn Iterator<Item = u64> + Send> {
        let (schedule, done) = (&self.contest.schedule, &self.state.done);
        let Some(Bracket { due, .. }) = self.bracket() else {
            return Box::new(done.remaining(schedule.tasks()));
        };
        schedule.number(&due, done.count());
        Box::new(due.into_iter())
    }

    pub(super) fn is_over(&self) -> bool {
        self.state.done.count() >= self.contest.schedule.tasks()
            || self.bracket().is_some_and(|bracket| bracket.due.is_empty())
            || self.standings().verdict().is_some()
    }

    pub(super) fn take(
        &mut self,
        task: u64,
        Scoresheet { played, crashed }: Scoresheet,
    ) -> Result<()> {
        let Contest { plan, schedule, logbook, halt, .. } = self.contest;
        let fixture = schedule.fixture(task);
        // The file comes first: a game that cannot be written is not scored.
        if let Some(archive) = &mut self.archive {
            archive.add(plan, self.state.id, task, &fixture, &played)?;
        }
        if let Some(score) = GameResult::of(schedule, task, played.outcome) {
            self.state.add(score);
            self.saves.note(self.state.id, score, self.archive.as_ref().map_or(0, Archive::len))?;
        }
        self.broadcast(Some((&fixture, &played)));
        self.last_positions.iter().try_for_each(|file| file.add(played.game.position()))?;
        if let Some(archive) = self.archive.as_mut().filter(|_| plan.reporting.checksum) {
            logbook.say(archive.checksum_line()?)?;
        }
        findings::report_game(self.contest, &fixture, &played)?;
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
        logbook.be_strict()?;
        if self.standings().verdict().is_some() {
            halt.call();
        }
        Ok(())
    }

    fn announce(&mut self, fixture: &Fixture, played: &Played) -> Result<()> {
        let Contest { plan, logbook, .. } = self.contest;
        let games = self.state.done.count();
        self.contest.announce(fixture, played)?;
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
        if plan.reporting.unit == Unit::Games {
            if games.is_multiple_of(plan.reporting.rating_interval) {
                self.rate()?;
            }
        } else if fixture.twin.is_some_and(|twin| self.state.done.contains(twin)) {
            self.rate_pairs()?;
        }
        if let Some(interval) = plan.reporting.outcome_interval {
            self.outcomes.add(fixture, played);
            if games.is_multiple_of(interval) && !self.is_over() {
                logbook.say(self.outcomes.list(plan))?;
            }
        }
        if !logbook.bar.is_hidden() {
            logbook.bar.set_message(self.standings().brief());
            logbook.bar.set_position(games);
        }
        Ok(())
    }

    /// As in fastchess, the interval is in pairs, and fishtest needs the games to add up to them.
    fn rate_pairs(&mut self) -> Result<()> {
        let games = self.state.whole_games();
        if !games.is_multiple_of(2 * self.contest.plan.reporting.rating_interval) {
            return Ok(());
        }
        self.rated = games;
        let state = &self.state.without_halves();
        self.contest.logbook.say(Standings { state, ..self.standings() }.ratings())
    }

    fn rate(&mut self) -> Result<()> {
        if self.rated != self.state.done.count() {
            self.rated = self.state.done.count();
            self.contest.logbook.say(self.standings().ratings())?;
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
        let Contest { plan, logbook, .. } = self.contest;
        logbook.bar.finish_and_clear();
        let (saved, rated) = (self.save(), self.rate());
        if !self.is_over() && saved.is_ok() {
            let cause = ending.err().map_or("interrupted".into(), |error| format!("{error:#}"));
            bail!("{cause}; {}", how_to_resume(&self.saves.path));
        }
        ending.and(saved).and(rated)?;
        self.bracket().iter().flat_map(|own| &own.lines).try_for_each(|line| logbook.say(line))?;
        if plan.reporting.outcome_interval.is_some() {
            logbook.say(self.outcomes.list(plan))?;
        }
        if let Some((sprt, accepted)) = plan.sprt.zip(self.standings().verdict()) {
            logbook.say(lines::verdict(&sprt, accepted))?;
        }
        logbook.say(farewell(logbook.opened.elapsed()))
    }
}
