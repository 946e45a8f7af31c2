//! The clock of `learn`, and its progress bar.

use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::jobs::{self, Halt};
use crate::search::threads::OnDrop;

const TICK: Duration = Duration::from_millis(50);

pub(super) struct Timer<'a> {
    /// It counts seconds.
    bar: ProgressBar,
    started: Instant,
    seconds_before: f64,
    interruption: &'a Halt,
}

impl Timer<'_> {
    pub(super) fn new(all: Duration, seconds_before: f64, interruption: &Halt) -> Timer<'_> {
        let bar = jobs::progress_bar(seconds_before as u64, all.as_secs());
        Timer { bar, started: Instant::now(), seconds_before, interruption }
    }

    /// Gives `work` a halt that is called after `seconds`, or at an interruption.
    pub(super) fn run<T>(
        &self,
        doing: &'static str,
        seconds: f64,
        work: impl FnOnce(&Halt) -> T,
    ) -> T {
        let (halt, started) = (Halt::default(), Instant::now());
        self.bar.set_message(doing);
        let watch = || {
            while started.elapsed().as_secs_f64() < seconds
                && !self.interruption.is_called()
                && !halt.is_called()
            {
                let spent = self.seconds_before + self.started.elapsed().as_secs_f64();
                self.bar.set_position(spent as u64);
                thread::sleep(TICK);
            }
            halt.call();
        };
        thread::scope(|scope| {
            scope.spawn(watch);
            let _ends_the_watch = OnDrop(|| halt.call());
            work(&halt)
        })
    }

    /// Runs `print` with the bar out of its way.
    pub(super) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Timer<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
