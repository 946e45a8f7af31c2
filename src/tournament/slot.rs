//! One of the places at which games are played at once, with its running engines.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::contest::Contest;
use super::findings;
use super::schedule::Fixture;
use crate::jobs::Halt;
use crate::players::polyglot::Booked;
use crate::players::{External, GameLoop, Launch, Played};

pub(super) struct Slot {
    /// Among the slots, from 0.
    number: usize,
    /// The engines of the last game, each with its index among the entrants.
    engines: Vec<(usize, External)>,
}

/// A game, and what it did to its engines.
pub(super) struct Scoresheet {
    pub(super) played: Played,
    /// The entrant whose process is gone.
    pub(super) crashed: Option<usize>,
}

impl Slot {
    /// All the slots. It starts every entrant, so that none is found wanting once games have begun.
    pub(super) fn open_all(contest: &Contest) -> Result<Vec<Slot>> {
        let mut slots = Vec::from_iter(
            (0..contest.plan.concurrency).map(|number| Slot { number, engines: Vec::new() }),
        );
        for (index, entrant) in contest.plan.entrants.iter().enumerate() {
            let engine = slots[0].take(contest, index);
            ensure!(!contest.halt.is_called(), "interrupted before any game");
            let engine = engine?;
            findings::report_options(contest, entrant, &engine)?;
            if index < 2 {
                slots[0].engines.push((index, engine));
            }
        }
        Ok(slots)
    }

    /// Checks that the first entrant would take this value.
    pub(super) fn check_option(&self, name: &str, value: &str) -> Result<()> {
        self.engines
            .iter()
            .take(1)
            .try_for_each(|(_, engine)| engine.setting(name, value).map(drop))
    }

    /// Gives `None` if the match is halted first. The first two entrants get the `tuned` options.
    pub(super) fn play(
        &mut self,
        contest: &Contest,
        fixture: &Fixture,
        tuned: &[Vec<(String, String)>; 2],
    ) -> Result<Option<Scoresheet>> {
        let Contest { plan, logbook, halt, .. } = contest;
        logbook.be_strict()?;
        self.engines.retain(|(index, _)| fixture.engines.contains(index));
        let mut engines =
            [self.take(contest, fixture.engines[0])?, self.take(contest, fixture.engines[1])?];
        for (engine, index) in engines.iter_mut().zip(fixture.engines) {
            let mut options = tuned.get(index).into_iter().flatten();
            options.try_for_each(|(name, value)| engine.set_option(name, value))?;
        }
        pause(plan.pause, halt);
        let (number, games) = (fixture.number, contest.schedule.games().max(fixture.number));
        logbook.say(format!("Started game {number} of {games} ({})", contest.names(fixture)))?;
        let played = play(contest, self.number, fixture, &mut engines);

        let mut crashed = None;
        for (index, mut engine) in fixture.engines.into_iter().zip(engines) {
            // One that fails only now has done the game no harm, and is started anew.
            if !engine.is_running() {
                crashed = Some(index);
            } else if engine.stop_pondering().is_ok() && !plan.entrants[index].restart {
                self.engines.push((index, engine));
            }
        }
        Ok(played.map(|played| Scoresheet { played, crashed }))
    }

    /// The entrant's running engine, or a new one. Either has just been given its options.
    fn take(&mut self, contest: &Contest, index: usize) -> Result<External> {
        if let Some(place) = self.engines.iter().position(|(own, _)| *own == index) {
            let mut engine = self.engines.swap_remove(place).1;
            engine.set_options();
            return Ok(engine);
        }
        let entrant = &contest.plan.entrants[index];
        let cpus = contest.plan.cpus.get(self.number).cloned().unwrap_or_default();
        External::start(&Launch { cpus, ..entrant.launch.clone() }, &contest.halt)
            .with_context(|| format!("engine {}", entrant.name))
    }
}

fn play(
    contest: &Contest,
    slot: usize,
    fixture: &Fixture,
    engines: &mut [External; 2],
) -> Option<Played> {
    let Contest { plan, starts, syzygy, broadcast, halt, .. } = contest;
    let (seed, [white, black]) = (starts.book_seed(fixture.opening), engines);
    let mut white = Booked::new(white, contest.book(fixture.engines[0]), seed);
    let mut black = Booked::new(black, contest.book(fixture.engines[1]), seed);
    let terms = fixture.engines.map(|index| plan.entrants[index].terms);
    let game_loop = GameLoop { terms, coin: starts.coin(fixture.opening), halt };
    let (opening, mut by_tables) = (starts.opening(fixture.opening), None);
    let played = game_loop.play(opening, &mut [&mut white, &mut black], |game, plies| {
        broadcast.iter().for_each(|shown| shown.show(slot, plan, fixture, game, plies));
        // A closed output shows at the end of the game.
        let _ = findings::report_move(contest, fixture, game, plies);
        by_tables = syzygy.as_ref().and_then(|syzygy| syzygy.outcome(game.position()));
        by_tables.or_else(|| plan.adjudication.verdict(game, plies))
    });
    let played = Played { by_tables: by_tables.is_some(), ..played? };
    broadcast.iter().for_each(|shown| shown.end(slot, played.outcome, played.reason()));
    Some(played)
}

fn pause(length: Duration, halt: &Halt) {
    let started = Instant::now();
    while let Some(left) = length.checked_sub(started.elapsed()).filter(|_| !halt.is_called()) {
        thread::sleep(left.min(Duration::from_millis(100)));
    }
}
