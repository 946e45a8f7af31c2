//! What stays the same through a match, and is shared by its threads.

use std::thread;

use anyhow::Result;

use super::logbook::Logbook;
use super::plan::Plan;
use super::schedule::{Fixture, Schedule, Starts};
use super::state::State;
use crate::jobs::{self, Halt};
use crate::referee::TimeControl;

pub(super) struct Event {
    pub(super) plan: Plan,
    pub(super) schedule: Schedule,
    pub(super) starts: Starts,
    pub(super) logbook: Logbook,
    pub(super) halt: Halt,
}

impl Event {
    pub(super) fn new(mut plan: Plan, state: &mut State, mut logbook: Logbook) -> Result<Event> {
        let schedule = Schedule::new(plan.tournament, plan.entrants.len());
        let starts = Starts::new(&plan, state.seed)?;
        state.bind(&plan, &starts, &schedule)?;
        starts.warnings().iter().for_each(|warning| logbook.warn(warning));
        for entrant in &mut plan.entrants {
            entrant.launch.plays_setups = starts.has_setups();
            entrant.launch.transcript = logbook.transcript(&entrant.name);
        }
        logbook.bar = jobs::progress_bar(state.done.count(), schedule.tasks());
        Ok(Event { plan, schedule, starts, logbook, halt: Halt::on_signals()? })
    }

    /// Says what makes this match less than a plain test of strength.
    pub(super) fn introduce(&self) -> Result<()> {
        let Event { plan, logbook, .. } = self;
        let cores = thread::available_parallelism().map_or(usize::MAX, usize::from);
        let is_timed = plan.entrants.iter().any(|own| own.terms.time != TimeControl::Unlimited);
        if is_timed && plan.concurrency > cores && !plan.force_concurrency {
            logbook.warn(format!(
                "{} games at once on {cores} cores may lose on time",
                plan.concurrency
            ));
        }
        for entrant in plan.entrants.iter().filter(|entrant| entrant.launch.blind) {
            logbook
                .say(format!("{} plays blind: it knows only the moves of chess", entrant.name))?;
        }
        Ok(())
    }

    pub(super) fn names(&self, fixture: &Fixture) -> String {
        fixture.engines.map(|index| self.plan.entrants[index].name.as_str()).join(" vs ")
    }
}
