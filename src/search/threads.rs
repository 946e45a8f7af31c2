//! What every thread that searches needs.

use std::thread;

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use super::ResourceError;

/// The same on every system, whatever its default. A release build's frames are under 3 KiB, and
/// each of the search's 128 plies stacks only a few.
const STACK_BYTES: usize = 4 << 20;

pub(crate) fn builder() -> thread::Builder {
    thread::Builder::new().stack_size(STACK_BYTES)
}

pub(super) fn pool(threads: usize) -> Result<ThreadPool, ResourceError> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map_err(|_| ResourceError::OutOfThreads(threads + 1))
}

/// Calls its function however a scope ends, so that a panic leaves no other thread waiting.
pub(crate) struct OnDrop<F: FnMut()>(pub(crate) F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}
