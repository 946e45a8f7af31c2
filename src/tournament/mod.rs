//! Matches between engines, and what their results mean.

mod archive;
mod event;
mod flags;
mod logbook;
mod plan;
mod report;
mod schedule;
mod scorer;
mod state;
pub(crate) mod stats;
mod table;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::jobs;
use crate::jobs::storage::Claim;
use event::Event;
pub(crate) use flags::HELP;
use logbook::Logbook;
use plan::Shard;
use scorer::Scorer;
use state::State;
use table::Table;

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
    let path = config.save_as.unwrap_or_else(|| default_path(plan.tournament.shard));

    let logbook = Logbook::open(plan.log.as_ref(), is_resumed)?;
    let played = Event::new(plan, &mut state, logbook.clone())
        .and_then(|event| hold(&event, state, &path, is_resumed));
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

/// The file to save to. Where matches share a folder, a new one steps aside for one that is running.
fn claim(path: &Path, is_resumed: bool, logbook: &Logbook) -> Result<Claim> {
    let mut claimed = Claim::new(path.into());
    for number in (2..=u16::MAX).take_while(|_| !is_resumed) {
        if !claimed.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock) {
            break;
        }
        claimed = Claim::new(path.with_extension(format!("{number}.json")));
    }
    let claim = claimed.with_context(|| format!("cannot save to {}", path.display()))?;
    if claim.path != path {
        logbook.warn(format!(
            "another match is running here, so this one saves to {}",
            claim.path.display()
        ));
    }
    Ok(claim)
}

fn hold(event: &Event, state: State, path: &Path, is_resumed: bool) -> Result<()> {
    let first = Table::with_checked_engines(event);
    if event.halt.is_called() {
        bail!("interrupted before any game");
    }
    let mut tables = vec![first?];
    tables.resize_with(event.plan.concurrency, Table::default);
    event.introduce()?;
    let claim = claim(path, is_resumed, &event.logbook)?;
    let mut scorer = Scorer::new(event, state, claim.path.clone(), is_resumed)?;
    if scorer.is_over() {
        event.halt.call();
    }
    let ending = jobs::run(
        scorer.state.done.remaining(event.schedule.tasks()),
        tables,
        &event.halt,
        |table, task| table.play(event, &event.schedule.fixture(task)),
        |task, scoresheet| scorer.take(task, scoresheet),
    );
    scorer.close(ending)
}
