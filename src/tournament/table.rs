//! One of the places at which games are played at once, with its running engines.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::event::Event;
use super::schedule::Fixture;
use crate::jobs::Halt;
use crate::players::{External, GameLoop, Played};

#[derive(Default)]
pub(super) struct Table {
    /// The engines of the last game, each with its index among the entrants.
    engines: Vec<(usize, External)>,
}

/// A game, and what it did to its engines.
pub(super) struct Scoresheet {
    pub(super) played: Played,
    /// The entrant whose process is gone.
    pub(super) crashed: Option<usize>,
}

impl Table {
    /// Starts every entrant, so that none is found wanting once games have begun.
    pub(super) fn with_checked_engines(event: &Event) -> Result<Table> {
        let mut table = Table::default();
        for (index, entrant) in event.plan.entrants.iter().enumerate() {
            let engine = table.take(event, index)?;
            for (name, _) in entrant.launch.options.iter().filter(|own| !engine.has_option(&own.0))
            {
                event
                    .logbook
                    .warn(format!("{} has no option {name}, so it is not set", entrant.name));
            }
            if index < 2 {
                table.engines.push((index, engine));
            }
        }
        Ok(table)
    }

    /// Gives `None` if the match is halted first.
    pub(super) fn play(&mut self, event: &Event, fixture: &Fixture) -> Result<Option<Scoresheet>> {
        let Event { plan, starts, halt, .. } = event;
        self.engines.retain(|(index, _)| fixture.engines.contains(index));
        let mut white = self.take(event, fixture.engines[0])?;
        let mut black = self.take(event, fixture.engines[1])?;
        pause(plan.pause, halt);
        let (number, games) = (fixture.number, event.schedule.games());
        event
            .logbook
            .say(format!("Started game {number} of {games} ({})", event.names(fixture)))?;

        let terms = fixture.engines.map(|index| plan.entrants[index].terms);
        let game_loop = GameLoop { terms, coin: starts.coin(fixture.round), halt };
        let opening = starts.opening(fixture.round);
        let played = game_loop.play(opening, &mut [&mut white, &mut black], |game, plies| {
            plan.adjudication.verdict(game, plies)
        });

        let mut crashed = None;
        for (index, engine) in fixture.engines.into_iter().zip([white, black]) {
            if !engine.is_running() {
                crashed = Some(index);
            } else if !plan.entrants[index].restart {
                self.engines.push((index, engine));
            }
        }
        Ok(played.map(|played| Scoresheet { played, crashed }))
    }

    /// The entrant's running engine, or a new one.
    fn take(&mut self, event: &Event, index: usize) -> Result<External> {
        if let Some(place) = self.engines.iter().position(|(own, _)| *own == index) {
            return Ok(self.engines.swap_remove(place).1);
        }
        let entrant = &event.plan.entrants[index];
        External::start(&entrant.launch, &event.halt)
            .with_context(|| format!("engine {}", entrant.name))
    }
}

fn pause(length: Duration, halt: &Halt) {
    let started = Instant::now();
    while let Some(left) = length.checked_sub(started.elapsed()).filter(|_| !halt.is_called()) {
        thread::sleep(left.min(Duration::from_millis(100)));
    }
}
