//! Matches between engines.

mod archive;
mod contest;
mod files;
mod findings;
mod flags;
mod identity;
mod knockout;
mod last_positions;
mod logbook;
mod outcomes;
mod plan;
mod repeats;
mod report;
mod saves;
mod schedule;
mod scorer;
mod slot;
mod starts;
mod state;
pub(crate) mod tune;
pub(crate) mod watch;
mod watching;

use std::path::{Path, PathBuf};
use std::thread;

use anyhow::Result;

use crate::jobs;
use contest::Contest;
pub(crate) use flags::{
    HELP, compliance_engine, configured_engines, read_engines, with_dated_files,
};
use logbook::Logbook;
use plan::{Plan, Shard};
use saves::Saves;
use scorer::Scorer;
use slot::Slot;
use state::State;
use watch::Serve;

const REBUILT: &str =
    "an engine's program or one of its files has changed since the match was saved";

/// Plays the match that these flags describe, or the rest of a saved one.
pub(crate) fn run(arguments: &[String], serve: Serve) -> Result<()> {
    let (config, mut arguments) = flags::take_config(arguments);
    let saved = config.resume.as_deref().map(saves::load).transpose()?;
    if let Some(saved) = saved.as_ref().filter(|_| !flags::name_engines(&arguments)) {
        arguments = [saved.arguments.clone(), arguments].concat();
    }
    let plan = flags::read(&arguments)?;
    let path = config.save_as.unwrap_or_else(|| default_path(plan.tournament.shard));
    files::keep_apart(&plan, config.resume.as_deref(), &path)?;
    let _claim = files::claim_games(&plan)?;
    let new = State::new(&plan, arguments, files::programs_checksum(&plan));
    let begun =
        (saved.is_none() && !config.starts_afresh).then(|| begun_before(&new, &plan, &path));
    let begun = begun.flatten().filter(|begun| begun.fits(&plan));
    let is_repeated = begun.is_some();
    let saved = saved.or(begun).filter(|_| !config.forget_results);
    let is_resumed = saved.is_some();
    let is_rebuilt = saved.as_ref().is_some_and(|saved| !saved.has_programs_of(&new));
    let mut state = match saved {
        Some(saved) => saved.with_arguments_of(new),
        None => new,
    };

    let logbook = Logbook::open(&plan, is_resumed)?;
    if is_repeated {
        let (path, games) = (path.display(), state.done.count());
        logbook.warn(format!(
            "{path} has {games} games from this same command, so it goes on from there: add \
             -config discard=true to start afresh"
        ));
    }
    if is_rebuilt {
        logbook.warn(REBUILT);
    }
    let played = Contest::new(plan, &mut state, logbook.clone()).and_then(|contest| {
        if contest.plan.tournament.shard.count > 1 && !is_resumed && !config.starts_afresh {
            state.derive_id();
        }
        contest.start_broadcast(serve)?;
        let played = play_match(&contest, state, &path, is_resumed);
        contest.end_broadcast(played.is_ok()).and(played)
    });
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

/// The match at `path`, if `new` is only its command again, as a batch system gives it after a
/// stop. A whole match that is over may be played anew, but a shard's games are always the same.
fn begun_before(new: &State, plan: &Plan, path: &Path) -> Option<State> {
    let saved = saves::load(Some(path).filter(|path| path.is_file())?).ok()?;
    let is_shard = plan.tournament.shard.count > 1;
    let is_going_on = saves::is_running(path) && !is_shard;
    (saved.is_repeated_by(new) && (is_shard || !saved.is_over) && !is_going_on).then_some(saved)
}

fn play_match(contest: &Contest, state: State, path: &Path, is_resumed: bool) -> Result<()> {
    let mut slots = Slot::open_all(contest)?;
    contest.introduce()?;
    let saves = Saves::claim(path, is_resumed, &contest.logbook)?;
    let mut scorer = Scorer::new(contest, state, saves, is_resumed)?;
    let ending = play(contest, &mut slots, &mut scorer);
    // An engine may be slow to quit, so they all go at once.
    thread::scope(|scope| {
        for slot in slots {
            let _ = thread::Builder::new().spawn_scoped(scope, || drop(slot));
        }
    });
    scorer.close(ending)
}

/// A knockout's games come in waves, each of which follows from the last.
fn play(contest: &Contest, slots: &mut [Slot], scorer: &mut Scorer) -> Result<()> {
    let Contest { schedule, halt, .. } = contest;
    while !halt.is_called() && !scorer.is_over() {
        jobs::run(
            scorer.due(),
            slots.iter_mut().collect(),
            halt,
            |slot, task| slot.play(contest, &schedule.fixture(task), &Default::default()),
            |task, scoresheet| scorer.take(task, scoresheet),
        )?;
    }
    Ok(())
}
