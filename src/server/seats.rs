//! A limit on how many of something there are at once.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::refusal::Refusal;

/// Its clones count together.
#[derive(Clone)]
pub(super) struct Seats {
    free: Arc<Semaphore>,
    limit: usize,
    /// What the seats are for, as in "4 searches are running".
    state: &'static str,
}

/// Given back when it is dropped.
pub(super) type Seat = OwnedSemaphorePermit;

impl Seats {
    pub(super) fn new(limit: usize, state: &'static str) -> Seats {
        Seats { free: Arc::new(Semaphore::new(limit)), limit, state }
    }

    pub(super) fn take(&self) -> Result<Seat, Refusal> {
        let full = |_| Refusal::busy(format!("{} {}: try again", self.limit, self.state));
        Arc::clone(&self.free).try_acquire_owned().map_err(full)
    }
}
