//! Matches between engines, and what their results mean.

pub(crate) mod adjudication;
mod archive;
mod flags;
mod logbook;
mod plan;
mod report;
mod schedule;
mod scorer;
mod state;
pub(crate) mod stats;
pub(crate) mod suite;
mod table;

use std::path::PathBuf;
use std::thread;

use anyhow::{Result, bail};

use crate::play::{Halt, TimeControl, job};
pub(crate) use flags::HELP;
use logbook::Logbook;
use plan::{Plan, Shard};
use schedule::{Fixture, Schedule, Starts};
use scorer::Scorer;
use state::State;
use table::Table;

/// What stays the same through a match, and is shared by its threads.
struct Event {
    plan: Plan,
    schedule: Schedule,
    starts: Starts,
    logbook: Logbook,
    halt: Halt,
}

/// Plays the match that these flags describe, or the rest of a saved one.
pub(crate) fn run(arguments: &[String]) -> Result<()> {
    let (config, mut arguments) = flags::take_config(arguments)?;
    let saved = config.resume.as_deref().map(State::load).transpose()?;
    if let Some(saved) = saved.as_ref().filter(|_| !flags::name_engines(&arguments)) {
        arguments = [saved.arguments.clone(), arguments].concat();
    }
    let plan = flags::read(&arguments)?;
    let saved = saved.filter(|_| !config.forget_results);
    let is_resumed = saved.is_some();
    let mut state = saved.unwrap_or_else(|| State::new(&plan));
    state.arguments = arguments;
    let path = config.save_as.unwrap_or_else(|| default_path(plan.draw.shard));

    let logbook = Logbook::open(plan.log.as_ref())?;
    let played = Event::new(plan, &mut state, logbook.clone())
        .and_then(|event| event.hold(state, path, is_resumed));
    played.inspect_err(|error| logbook.note(log::Level::Error, format!("{error:#}")))
}

/// Shards often share a folder, so each has a file of its own.
fn default_path(Shard { index, count }: Shard) -> PathBuf {
    if count == 1 {
        "config.json".into()
    } else {
        format!("config-{}-of-{count}.json", index + 1).into()
    }
}

impl Event {
    fn new(mut plan: Plan, state: &mut State, mut logbook: Logbook) -> Result<Event> {
        let schedule = Schedule::new(plan.draw, plan.entrants.len());
        let starts = Starts::new(&plan, state.seed)?;
        state.bind(&plan, &starts, &schedule)?;
        starts.warnings().iter().for_each(|warning| logbook.warn(warning));
        for entrant in &mut plan.entrants {
            entrant.launch.plays_setups = starts.has_setups();
            entrant.launch.transcript = logbook.transcript(&entrant.name);
        }
        logbook.bar = job::progress_bar(state.done.count(), schedule.tasks());
        Ok(Event { plan, schedule, starts, logbook, halt: Halt::on_signals()? })
    }

    fn hold(&self, state: State, path: PathBuf, is_resumed: bool) -> Result<()> {
        let first = Table::audition(self);
        if self.halt.is_called() {
            bail!("interrupted before any game");
        }
        let mut tables = vec![first?];
        tables.resize_with(self.plan.concurrency, Table::default);
        self.introduce()?;
        let mut scorer = Scorer::new(self, state, path, is_resumed)?;
        if scorer.is_over() {
            self.halt.call();
        }
        let ending = job::run(
            scorer.state.done.remaining(self.schedule.tasks()),
            tables,
            &self.halt,
            |table, task| table.play(self, &self.schedule.fixture(task)),
            |task, scoresheet| scorer.take(task, scoresheet),
        );
        scorer.close(ending)
    }

    /// Says what makes this match less than a plain test of strength.
    fn introduce(&self) -> Result<()> {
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

    fn names(&self, fixture: &Fixture) -> String {
        fixture.engines.map(|index| self.plan.entrants[index].name.as_str()).join(" vs ")
    }
}
