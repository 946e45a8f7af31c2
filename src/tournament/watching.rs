//! The start and the end of a broadcast.

use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::contest::Contest;
use super::schedule::Schedule;
use super::state::State;
use super::watch::{Finished, Serve};
use crate::jobs::{Done, Halt};
use crate::notation::pgn::{Entry, Reader};
use crate::stats::ID_TAG;

/// Between looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(50);

impl Contest {
    /// Serves the page, if the match is to be watched.
    pub(super) fn start_broadcast(&self, serve: Serve) -> Result<()> {
        let Some((broadcast, watch)) = self.broadcast.clone().zip(self.plan.watch) else {
            return Ok(());
        };
        self.logbook.say(format!("Watch the match at {}", serve(broadcast, watch)?))
    }

    /// Reads the games of earlier runs back from the PGN file, while the match goes on.
    pub(super) fn recall(&self, state: &State) {
        let Some(broadcast) = self.broadcast.clone().filter(|_| state.done.count() > 0) else {
            return;
        };
        broadcast.expect_earlier(state.done.count() as usize);
        let Some(path) = self.plan.pgn.as_ref().map(|pgn| pgn.path.clone()) else { return };
        let schedule = Schedule::new(self.plan.tournament, self.plan.entrants.len());
        let (id, done) = (format!("{:08x}-", state.id), state.done.clone());
        let read = move || broadcast.file_earlier(earlier_games(&path, &id, &done, &schedule));
        let _ = thread::Builder::new().spawn(read);
    }

    pub(super) fn end_broadcast(&self, has_ended_well: bool) -> Result<()> {
        let Some((broadcast, watch)) = self.broadcast.as_ref().zip(self.plan.watch) else {
            return Ok(());
        };
        let stays = watch.stays && has_ended_well;
        broadcast.close(stays);
        if stays {
            let halt = Halt::on_signals()?;
            self.logbook.say("The page stays up until Ctrl-C.")?;
            while !halt.is_called() {
                thread::sleep(TICK);
            }
        }
        Ok(())
    }
}

fn earlier_games(path: &Path, id: &str, done: &Done, schedule: &Schedule) -> Vec<Finished> {
    let game = |entry: Entry| {
        let task = entry.tags().get(ID_TAG)?.strip_prefix(id)?.parse().ok();
        let fixture = schedule.fixture(task.filter(|&task| done.contains(task))?);
        let record = entry.record().ok()?;
        let reason = record.tags.get("Termination").unwrap_or_default().to_owned();
        Some(Finished::new(&fixture, &record.game, record.outcome, reason))
    };
    // A pipe would give its games to us, and not to its reader.
    let reader = path.is_file().then(|| Reader::open(path).ok()).flatten();
    reader.into_iter().flatten().map_while(Result::ok).filter_map(game).collect()
}
