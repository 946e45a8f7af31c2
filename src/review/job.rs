//! Works through numbered games on several threads, and writes their texts in order.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use crate::jobs::{self, Halt, InOrder, Ledger};
use crate::nnue::Network;

/// How a review or a hunt for puzzles is run.
pub(crate) struct Job {
    pub(crate) nodes: u64,
    pub(crate) network: Arc<Network>,
    pub(crate) threads: usize,
    /// A file that a later run can go on with, in place of standard output.
    pub(crate) out: Option<PathBuf>,
    pub(crate) halt: Halt,
}

/// What there is to do.
pub(super) struct Work {
    pub(super) games: usize,
    /// The steps by which the work moves its bar, in all.
    pub(super) steps: usize,
    /// All that the texts depend on, beside the nodes and the network.
    pub(super) settings: String,
}

impl Job {
    /// `work` gives `None` if it was halted.
    pub(super) fn run<W: Send>(
        &self,
        Work { games, steps, settings }: Work,
        worker: impl Fn() -> Result<W>,
        work: impl Fn(&mut W, usize, &ProgressBar) -> Result<Option<String>> + Sync,
    ) -> Result<()> {
        let workers = (0..self.threads.min(games)).map(|_| worker()).collect::<Result<_>>()?;
        if let Some(path) = &self.out {
            let settings =
                format!("--nodes {}{}, as {settings}", self.nodes, self.network.origin());
            let ledger = Ledger::open(path, &settings, None);
            let ledger = ledger.with_context(|| format!("cannot use {}", path.display()))?;
            let (job, unseen) = ((String::new(), games as u64), ProgressBar::hidden());
            let work = |worker: &mut W, game| work(worker, game as usize, &unseen);
            return ledger.fill(job, workers, &self.halt, work).map(drop);
        }
        let bar = jobs::progress_bar(0, steps as u64);
        let (mut queue, mut written) = (InOrder::from(0), 0);
        let work = |worker: &mut W, game| work(worker, game as usize, &bar);
        let outcome = jobs::run(0..games as u64, workers, &self.halt, work, |game, text| {
            for text in queue.add(game, text) {
                written += 1;
                if !text.is_empty() {
                    bar.suspend(|| io::stdout().write_all(text.as_bytes()))?;
                }
            }
            Ok(())
        });
        bar.finish_and_clear();
        outcome?;
        ensure!(
            written == games,
            "stopped after {written} games of {games}: with --out FILE, a later run goes on from there"
        );
        Ok(())
    }
}
