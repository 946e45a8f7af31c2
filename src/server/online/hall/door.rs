//! The way from other threads into the hall.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::Hall;
use crate::server::refusal::Refusal;

const BEAT: Duration = Duration::from_secs(1);
const FIRST_BEAT: Duration = Duration::from_secs(3);

type Task = Box<dyn FnOnce(&mut Hall) + Send>;

/// Carries tasks, and `None` to close the hall.
#[derive(Clone)]
pub(crate) struct Door(Sender<Option<Task>>);

impl Door {
    /// Gives `hall` its thread. The receiver hears when that has ended, and whether it ended well.
    pub(crate) fn open(hall: Hall) -> io::Result<(Door, oneshot::Receiver<()>)> {
        let ((sender, tasks), (done, closed)) = (mpsc::channel(), oneshot::channel());
        thread::Builder::new().name("hall".into()).spawn(move || {
            run(hall, &tasks);
            let _ = done.send(());
        })?;
        Ok((Door(sender), closed))
    }

    pub(crate) fn close(&self) {
        let _ = self.0.send(None);
    }

    pub(crate) fn tell(&self, task: impl FnOnce(&mut Hall) + Send + 'static) {
        let _ = self.0.send(Some(Box::new(task)));
    }

    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Hall) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, answer) = oneshot::channel();
        self.tell(move |hall| drop(sender.send(task(hall))));
        answer.await.unwrap_or_else(|_| Err(Refusal::busy("the server is stopping")))
    }
}

fn run(mut hall: Hall, tasks: &Receiver<Option<Task>>) {
    let mut next_beat = Instant::now() + FIRST_BEAT;
    loop {
        if next_beat <= Instant::now() {
            hall.beat();
            next_beat = Instant::now() + BEAT;
        }
        let until_beat = next_beat.saturating_duration_since(Instant::now());
        match tasks.recv_timeout(hall.ring().map_or(until_beat, |left| left.min(until_beat))) {
            Ok(Some(task)) => task(&mut hall),
            Err(RecvTimeoutError::Timeout) => {}
            Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    hall.clerk.beat();
}
