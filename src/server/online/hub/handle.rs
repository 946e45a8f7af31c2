//! The hub's thread, and how other threads reach it.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use super::Hub;
use crate::server::refusal::Refusal;

const HEARTBEAT: Duration = Duration::from_secs(1);
const FIRST_HEARTBEAT: Duration = Duration::from_secs(3);

type Task = Box<dyn FnOnce(&mut Hub) + Send>;

/// Carries tasks, and `None` to close the hub.
#[derive(Clone)]
pub(crate) struct HubHandle(Sender<Option<Task>>);

impl HubHandle {
    /// Gives `hub` its thread. The receiver hears when that has ended, and whether it ended well.
    pub(crate) fn spawn(hub: Hub) -> io::Result<(HubHandle, oneshot::Receiver<()>)> {
        let ((sender, tasks), (done, closed)) = (mpsc::channel(), oneshot::channel());
        thread::Builder::new().name("hub".into()).spawn(move || {
            run(hub, &tasks);
            let _ = done.send(());
        })?;
        Ok((HubHandle(sender), closed))
    }

    pub(crate) fn close(&self) {
        let _ = self.0.send(None);
    }

    pub(crate) fn tell(&self, task: impl FnOnce(&mut Hub) + Send + 'static) {
        let _ = self.0.send(Some(Box::new(task)));
    }

    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Hub) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (sender, answer) = oneshot::channel();
        self.tell(move |hub| drop(sender.send(task(hub))));
        answer.await.unwrap_or_else(|_| Err(Refusal::busy("the server is stopping")))
    }
}

fn run(mut hub: Hub, tasks: &Receiver<Option<Task>>) {
    let mut next_beat = Instant::now() + FIRST_HEARTBEAT;
    loop {
        if next_beat <= Instant::now() {
            // The stored uptime must not run ahead of a flag.
            hub.call_flags();
            hub.heartbeat();
            next_beat = Instant::now() + HEARTBEAT;
        }
        let until_beat = next_beat.saturating_duration_since(Instant::now());
        match tasks.recv_timeout(hub.call_flags().map_or(until_beat, |left| left.min(until_beat))) {
            Ok(Some(task)) => task(&mut hub),
            Err(RecvTimeoutError::Timeout) => {}
            Ok(None) | Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    hub.writer.heartbeat();
}
