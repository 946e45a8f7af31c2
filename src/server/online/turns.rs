//! Searches take turns: when all places are taken, the oldest search makes way for the next.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};

use crate::search::Control;

/// How long a search may run, however many others wait.
const TURN: Duration = Duration::from_secs(1);

pub(super) struct Turns {
    places: Arc<Semaphore>,
    /// The searches and the ends of their turns, the oldest first. The lock serves those who wait
    /// in the order in which they came.
    running: Mutex<VecDeque<(Instant, Control)>>,
}

/// A place for one search, which is given back when this is dropped.
pub(super) struct Turn {
    pub(super) control: Control,
    _place: OwnedSemaphorePermit,
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.control.stop();
    }
}

impl Turns {
    pub(super) fn new(places: usize) -> Turns {
        Turns { places: Arc::new(Semaphore::new(places)), running: Mutex::default() }
    }

    pub(super) async fn wait(&self) -> Turn {
        let mut running = self.running.lock().await;
        running.retain(|(_, control)| !control.is_stopped());
        if let Some((end, oldest)) = running.front()
            && timeout_at(*end, self.places.acquire()).await.is_err()
        {
            oldest.stop();
        }
        let place = Arc::clone(&self.places).acquire_owned().await.expect("nothing closes it");
        let control = Control::new();
        running.push_back((Instant::now() + TURN, control.clone()));
        Turn { control, _place: place }
    }
}
