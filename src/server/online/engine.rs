//! The engine as an opponent, on threads of low priority.

use std::io;
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::board::{Game, Move};
use crate::search::{Clock, Control, Limits, Searcher, Strength, threads};
use crate::server::priority::lower_priority;

const MAX_TIME: Duration = Duration::from_secs(1);
const OVERHEAD: Duration = Duration::from_millis(100);

pub(super) struct Job {
    pub(super) code: String,
    pub(super) turn: u32,
    pub(super) game: Game,
    pub(super) level: u32,
    pub(super) clock: Option<Clock>,
    /// Its time runs while the job waits, so a long queue makes for quick moves and not late ones.
    pub(super) control: Control,
}

/// `on_move` is given each job with the move that was chosen.
pub(super) fn start(
    jobs: Receiver<Job>,
    on_move: impl Fn(Job, Move) + Clone + Send + 'static,
) -> io::Result<()> {
    let jobs = Arc::new(Mutex::new(jobs));
    let cores = thread::available_parallelism().map_or(1, usize::from);
    for _ in 0..(cores - 1).clamp(1, 4) {
        let (jobs, on_move) = (Arc::clone(&jobs), on_move.clone());
        threads::builder().spawn(move || work(|| jobs.lock().ok()?.recv().ok(), on_move))?;
    }
    Ok(())
}

fn work(next: impl FnMut() -> Option<Job>, on_move: impl Fn(Job, Move)) {
    lower_priority();
    let mut searcher = Searcher::new();
    for job in std::iter::from_fn(next).filter(|job| !job.control.is_stopped()) {
        let limits = Limits {
            clock: job.clock,
            move_time: Some(MAX_TIME),
            overhead: OVERHEAD,
            strength: Strength::level(job.level),
            ..Limits::default()
        };
        if let Some(mv) = searcher.search(&job.game, &limits, &job.control, |_| {}).best {
            on_move(job, mv);
        }
    }
}
