//! Work that takes long enough to need a thread: a search, a perft or a bench.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use uci::{Command, Go, Message};

use crate::search::Control;
use crate::search::threads;

/// What a job does. A search returns its `bestmove`, which may have to wait.
pub(super) type Work = Box<dyn FnOnce(&Control) -> io::Result<Option<Message>> + Send>;

type WorkResult = thread::Result<io::Result<Option<Message>>>;

/// Steers a command from the moment that it is read, which may be long before it runs.
pub(super) struct Steering {
    control: Control,
    is_search: bool,
    pondering: bool,
    infinite: bool,
    /// It has no limit of its own.
    endless: bool,
}

impl Steering {
    /// `None` for a command that is over at once.
    pub(super) fn of(command: &Command) -> Option<Steering> {
        match command {
            Command::Go(go) if go.perft.is_none() => Some(Steering::of_search(go)),
            Command::Go(_) | Command::Bench(_) | Command::GenFens(_) => Some(Steering {
                is_search: false,
                endless: false,
                ..Steering::of_search(&Go::default())
            }),
            _ => None,
        }
    }

    pub(super) fn of_search(go: &Go) -> Steering {
        let (control, endless) = (Control::pondering(), !has_limit(go));
        Steering { control, is_search: true, pondering: go.ponder, infinite: go.infinite, endless }
    }

    pub(super) fn stop(&mut self) {
        self.control.stop();
    }

    pub(super) fn ponder_hit(&mut self) {
        if std::mem::take(&mut self.pondering) {
            self.control.ponder_hit();
        }
    }

    pub(super) fn stop_search(&mut self) {
        if self.is_search {
            self.stop();
        }
    }

    /// Stops what only further input could have ended.
    pub(super) fn end_of_input(&mut self) {
        if self.needs_input() {
            self.stop();
        }
    }

    /// Whether only further input can end this.
    pub(super) fn needs_input(&self) -> bool {
        self.awaits_input() || self.is_thinking() && self.endless
    }

    /// Whether this is a search that has not been told to stop.
    pub(super) fn is_thinking(&self) -> bool {
        self.is_search && !self.control.is_stopped()
    }

    /// Whether `bestmove` must wait for `stop` or `ponderhit`.
    pub(super) fn awaits_input(&self) -> bool {
        self.is_thinking() && (self.pondering || self.infinite)
    }
}

/// Whether the search will end by itself.
fn has_limit(go: &Go) -> bool {
    go.wtime.or(go.btime).or(go.movetime).is_some()
        || go.depth.or(go.mate).is_some()
        || go.nodes.is_some()
}

/// The thread that does each job in turn. Starting one for every move would take longer than the
/// shortest searches do.
pub(super) struct JobThread {
    jobs: Sender<(Work, Control)>,
    results: Receiver<WorkResult>,
}

impl JobThread {
    /// `on_done` is called after each job, however it ends.
    pub(super) fn spawn(mut on_done: impl FnMut() + Send + 'static) -> io::Result<JobThread> {
        let ((jobs, queue), (finished, results)) = (mpsc::channel::<(Work, _)>(), mpsc::channel());
        threads::builder().spawn(move || {
            for (work, control) in queue {
                let _ = finished.send(panic::catch_unwind(AssertUnwindSafe(|| work(&control))));
                on_done();
            }
        })?;
        Ok(JobThread { jobs, results })
    }
}

pub(super) struct Job {
    pub(super) steering: Steering,
    is_done: bool,
    answer: Option<Message>,
}

impl Job {
    /// Starts `work` and its clock.
    pub(super) fn start(work: Work, steering: Steering, thread: &JobThread) -> Job {
        let control = steering.control.clone();
        if !steering.pondering {
            control.ponder_hit();
        }
        let _ = thread.jobs.send((work, control));
        Job { steering, is_done: false, answer: None }
    }

    /// Takes the result of the work, once the thread has said that it is done.
    pub(super) fn collect(&mut self, thread: &JobThread) -> io::Result<()> {
        self.take(thread.results.try_recv().ok())
    }

    /// Waits until the work is done.
    pub(super) fn wait(&mut self, thread: &JobThread) -> io::Result<()> {
        if self.is_done { Ok(()) } else { self.take(thread.results.recv().ok()) }
    }

    fn take(&mut self, result: Option<WorkResult>) -> io::Result<()> {
        if let Some(result) = result {
            self.is_done = true;
            self.answer = result.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
        }
        Ok(())
    }

    /// Whether the work is done and its answer is due.
    pub(super) fn is_over(&self) -> bool {
        self.is_done && !self.steering.awaits_input()
    }

    pub(super) fn into_answer(self) -> Option<Message> {
        self.answer
    }
}
