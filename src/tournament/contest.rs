//! What stays the same through a match, and is shared by its threads.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::logbook::Logbook;
use super::plan::Plan;
use super::schedule::{Fixture, Schedule};
use super::starts::Starts;
use super::state::State;
use super::watch::Broadcast;
use crate::jobs::{self, Halt};
use crate::players::Played;
use crate::players::polyglot::Polyglot;
use crate::players::syzygy::Syzygy;

pub(super) struct Contest {
    pub(super) plan: Plan,
    pub(super) schedule: Schedule,
    pub(super) starts: Starts,
    pub(super) syzygy: Option<Syzygy>,
    books: HashMap<PathBuf, Polyglot>,
    pub(super) logbook: Logbook,
    pub(super) broadcast: Option<Arc<Broadcast>>,
    pub(super) halt: Halt,
}

impl Contest {
    pub(super) fn new(mut plan: Plan, state: &mut State, mut logbook: Logbook) -> Result<Contest> {
        let schedule = Schedule::new(plan.tournament, plan.entrants.len());
        let starts = Starts::new(&plan, state.seed)?;
        state.bind(&plan, &starts, &schedule)?;
        let has_tables = !plan.syzygy.folders.is_empty();
        let syzygy = has_tables.then(|| Syzygy::open(&plan.syzygy)).transpose().context("-tb")?;
        let mut books = HashMap::new();
        for path in plan.entrants.iter().flat_map(|entrant| &entrant.book) {
            if !books.contains_key(path) {
                books.insert(path.clone(), Polyglot::open(path, plan.books_on_disk)?);
            }
        }
        plan.warnings.iter().chain(&starts.warnings()).for_each(|warning| logbook.warn(warning));
        logbook.bar = jobs::progress_bar(state.done.count(), schedule.planned());
        for (index, entrant) in plan.entrants.iter_mut().enumerate() {
            entrant.launch.plays_setups = starts.has_setups();
            entrant.launch.transcript = logbook.transcript(index, &entrant.name);
        }
        let broadcast = plan.watch.map(|_| Arc::new(Broadcast::new(&plan, schedule.planned())));
        let halt = Halt::on_signals()?;
        Ok(Contest { plan, schedule, starts, syzygy, books, logbook, broadcast, halt })
    }

    /// An entrant's Polyglot book, with the number of moves for which it is used.
    pub(super) fn book(&self, index: usize) -> Option<(&Polyglot, u32)> {
        let entrant = &self.plan.entrants[index];
        Some((self.books.get(entrant.book.as_ref()?)?, entrant.book_depth.unwrap_or(u32::MAX)))
    }

    /// Says what makes this match less than a plain test of strength.
    pub(super) fn introduce(&self) -> Result<()> {
        let Contest { plan, logbook, .. } = self;
        for entrant in plan.entrants.iter().filter(|entrant| entrant.launch.blind) {
            logbook
                .say(format!("{} plays blind: it knows only the moves of chess", entrant.name))?;
        }
        logbook.be_strict()
    }

    pub(super) fn announce(&self, fixture: &Fixture, played: &Played) -> Result<()> {
        let (number, names, reason) = (fixture.number, self.names(fixture), played.reason());
        self.logbook
            .say(format!("Finished game {number} ({names}): {} {{{reason}}}", played.outcome))
    }

    pub(super) fn names(&self, fixture: &Fixture) -> String {
        fixture.engines.map(|index| self.plan.entrants[index].name.as_str()).join(" vs ")
    }
}
