//! One run of training, from its first or its saved epoch to the finished network.

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};

use super::checkpoint::Checkpoint;
use super::trainer::Trainer;
use crate::jobs;
use crate::jobs::storage::{self, Claim};
use crate::nnue::{Network, NetworkError};

/// Where training stands after an epoch, or at its start.
pub(crate) struct Epoch {
    pub(crate) number: u32,
    pub(crate) held_out_loss: Option<f64>,
    /// The training loss and the positions a second, if this run did the epoch.
    pub(crate) work: Option<(f64, f64)>,
}

pub(crate) struct Run(Claim);

impl Run {
    /// A run that will write `out`. Only a network may be there already.
    pub(crate) fn writing(out: &Path) -> Result<Run> {
        let refusal = || format!("will not write to {}", out.display());
        if let Err(foreign @ NetworkError::Foreign) = Network::load(out) {
            return Err(foreign).with_context(refusal);
        }
        Claim::new(out.into()).map(Run).with_context(refusal)
    }

    pub(crate) fn train(
        self,
        mut trainer: Trainer,
        mut report: impl FnMut(Epoch) -> Result<()>,
    ) -> Result<()> {
        let (checkpoint, state) =
            (Checkpoint::for_run(&trainer), self.0.path.with_added_extension("state"));
        let advice =
            || format!("cannot resume from {} (delete it to start afresh)", state.display());
        checkpoint.restore(&mut trainer, &state).with_context(advice)?;
        let mut work = None;
        loop {
            // Saving comes before all else that can fail, and shows a full disk before any work.
            storage::replace(&state, &checkpoint.to_bytes(&trainer))?;
            report(Epoch {
                number: trainer.epochs_done,
                held_out_loss: trainer.held_out_loss(),
                work,
            })?;
            if trainer.is_done() {
                break;
            }
            work = Some(timed_epoch(&mut trainer));
        }
        storage::replace(&self.0.path, &trainer.model().to_network().to_bytes())?;
        Ok(fs::remove_file(state)?)
    }
}

fn timed_epoch(trainer: &mut Trainer) -> (f64, f64) {
    let (bar, started) = (jobs::progress_bar(0, trainer.positions() as u64), Instant::now());
    let loss = trainer.epoch(|batch| bar.inc(batch as u64));
    bar.finish_and_clear();
    (loss, trainer.positions() as f64 / started.elapsed().as_secs_f64())
}
