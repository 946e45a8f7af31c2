//! Long jobs made of numbered tasks, which run on several threads, stop when halted, and resume.

mod file_uses;
mod halt;
pub(crate) mod journal;
mod ledger;
mod output;
mod reports;
pub(crate) mod storage;
mod surplus;
#[cfg(windows)]
mod windows;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::search::threads::{self, OnDrop};
pub(crate) use file_uses::{FileKey, FileUses};
pub(crate) use halt::Halt;
pub(crate) use ledger::{Ledger, STOPPED};
pub(crate) use output::Output;
pub(crate) use reports::Reports;

/// The tasks that are finished. They finish nearly in order, so this stays small.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Done {
    /// Every task below this.
    below: u64,
    also: BTreeSet<u64>,
}

impl Done {
    pub(crate) fn insert(&mut self, task: u64) {
        if task >= self.below {
            self.also.insert(task);
        }
        while self.also.remove(&self.below) {
            self.below += 1;
        }
    }

    pub(crate) fn contains(&self, task: u64) -> bool {
        task < self.below || self.also.contains(&task)
    }

    pub(crate) fn count(&self) -> u64 {
        self.below.saturating_add(self.also.len() as u64)
    }

    /// The tasks below `total` that are not finished now.
    pub(crate) fn remaining(&self, total: u64) -> impl Iterator<Item = u64> + Send + use<> {
        let done = self.clone();
        (self.below..total).filter(move |&task| !done.contains(task))
    }
}

/// Holds back the results that come before their turn.
pub(crate) struct InOrder<T> {
    next: u64,
    early: BTreeMap<u64, T>,
}

impl<T> InOrder<T> {
    pub(crate) fn from(first_task: u64) -> InOrder<T> {
        InOrder { next: first_task, early: BTreeMap::new() }
    }

    /// Takes in a result, and gives those whose turn has come.
    pub(crate) fn add(&mut self, task: u64, result: T) -> impl Iterator<Item = T> {
        self.early.insert(task, result);
        std::iter::from_fn(|| self.early.remove(&self.next).inspect(|_| self.next += 1))
    }
}

/// Shares `tasks` among `workers`, a thread for each, until they run out or `halt` is called.
///
/// `work` gives `None` for a task that the halt cut short. `collect` gets each result, one at a
/// time, and none after the halt. An error from either calls the halt, and the first is returned.
pub(crate) fn run<W: Send, T>(
    tasks: impl Iterator<Item = u64> + Send,
    workers: Vec<W>,
    halt: &Halt,
    work: impl Fn(&mut W, u64) -> Result<Option<T>> + Sync,
    collect: impl FnMut(u64, T) -> Result<()> + Send,
) -> Result<()> {
    let (tasks, collect, failure) = (Mutex::new(tasks), Mutex::new(collect), Mutex::new(None));
    let fail = |error| {
        // Once halted, engines are ended on purpose, and the errors that follow mean nothing.
        if !halt.is_called() {
            failure.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
            halt.call();
        }
    };
    let next = || tasks.lock().ok()?.next().filter(|_| !halt.is_called());
    let serve = |mut worker: W| {
        // After a panic the others must not work on for ever.
        let _guard = OnDrop(|| _ = thread::panicking().then(|| halt.call()));
        while let Some(task) = next() {
            let result = work(&mut worker, task);
            let Ok(mut collect) = collect.lock() else { return };
            match result {
                Ok(Some(result)) if !halt.is_called() => collect(task, result).unwrap_or_else(fail),
                Ok(_) => {}
                Err(error) => fail(error),
            }
        }
    };
    thread::scope(|scope| {
        for worker in workers {
            if let Err(error) = threads::builder().spawn_scoped(scope, || serve(worker)) {
                fail(anyhow::Error::new(error).context("cannot start a thread: use fewer"));
            }
        }
    });
    failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
}

/// Works on each part at once: the first on this thread, and each other on one of its own.
pub(crate) fn side_by_side<T: Send>(mut parts: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
    thread::scope(|scope| {
        let (first, work) = (parts.next(), &work);
        parts.for_each(|part| _ = scope.spawn(move || work(part)));
        first.map(work);
    });
}

/// The RNG for one task of a seeded job. It owes nothing to other tasks, so the job can resume.
pub(crate) fn rng(seed: u64, task: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(task);
    rng
}

fn in_use() -> io::Error {
    io::Error::new(io::ErrorKind::WouldBlock, "another run is using it")
}

pub(crate) fn warn(text: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {text}");
}

/// A bar on standard error, with a message and the time left. It shows only on a terminal.
pub(crate) fn progress_bar(done: u64, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len}, {eta} left  {wide_msg}");
    let bar = ProgressBar::new(total).with_position(done);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.reset_eta();
    bar
}

#[cfg(test)]
mod tests {
    use anyhow::ensure;

    use super::*;

    #[test]
    fn a_job_that_fails_and_resumes_does_each_task_once() {
        let (mut done, mut results) = (Done::default(), Vec::new());
        for fails_at in [Some(40), None] {
            let square = |(): &mut (), task| {
                ensure!(Some(task) != fails_at, "task {task} failed");
                Ok(Some(task * task))
            };
            let tasks = done.remaining(100);
            let outcome = run(tasks, vec![(); 3], &Halt::default(), square, |task, result| {
                done.insert(task);
                results.push(result);
                Ok(())
            });
            let expected = fails_at.map(|task| format!("task {task} failed"));
            assert_eq!(outcome.err().map(|error| error.to_string()), expected);
        }
        results.sort_unstable();
        assert!(results.into_iter().eq((0..100).map(|task| task * task)));
        assert_eq!(done, Done { below: 100, also: BTreeSet::new() });
    }
}
