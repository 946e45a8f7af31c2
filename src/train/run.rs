//! One run of training, from its start or its checkpoint to the finished network.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::checkpoint::Checkpoint;
use super::trainer::Trainer;
use crate::jobs;
use crate::jobs::storage::{self, Claim};
use crate::nnue::{Network, NetworkError};

/// An epoch of a billion positions is too much to lose.
const SAVE_INTERVAL: Duration = Duration::from_secs(120);

/// Where training stands after an epoch, or at its start.
pub(crate) struct Epoch {
    pub(crate) number: u32,
    pub(crate) held_out_loss: Option<f64>,
    /// The training loss and the positions a second, if this run did the epoch.
    pub(crate) work: Option<(f64, f64)>,
}

pub(crate) struct Run(pub(super) Claim);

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
        let save = |trainer: &Trainer| storage::replace(&state, &checkpoint.to_bytes(trainer));
        let mut work = None;
        loop {
            // Saving comes before all else that can fail, and shows a full disk before any work.
            save(&trainer)?;
            let (number, held_out_loss) = (trainer.done.epochs, trainer.held_out_loss());
            report(Epoch { number, held_out_loss, work })?;
            if trainer.is_done() {
                break;
            }
            work = Some(finish_epoch(&mut trainer, save)?);
        }
        storage::replace(&self.0.path, &trainer.model().to_network().to_bytes())?;
        Ok(fs::remove_file(state)?)
    }
}

/// Returns the mean loss and the positions a second.
fn finish_epoch(
    trainer: &mut Trainer,
    save: impl Fn(&Trainer) -> Result<()>,
) -> Result<(f64, f64)> {
    let ((before, all), epoch, started) =
        (trainer.positions(), trainer.done.epochs, Instant::now());
    let (bar, mut saved, mut loss) = (jobs::progress_bar(before, all), started, 0.0);
    while trainer.done.epochs == epoch {
        if saved.elapsed() >= SAVE_INTERVAL {
            save(trainer)?;
            saved = Instant::now();
        }
        loss += trainer.learn_window(|positions| bar.inc(positions))?;
    }
    bar.finish_and_clear();
    let positions = (all - before) as f64;
    Ok((loss / positions, positions / started.elapsed().as_secs_f64()))
}
