//! Whether a search's thoughts are shown.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::engine::output::say;

#[derive(Clone, Default)]
pub(super) struct Screen(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    posts: bool,
    /// Thoughts on a move that has not been made would not fit the GUI's board.
    is_held: bool,
    /// The last of those.
    kept: Option<String>,
}

impl Screen {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn post(&self, posts: bool) {
        self.state().posts = posts;
    }

    pub(super) fn begin(&self, is_pondering: bool) {
        let mut state = self.state();
        (state.is_held, state.kept) = (is_pondering, None);
    }

    /// An analysis is shown even after `nopost`.
    pub(super) fn show(&self, thought: String, is_analysis: bool) -> io::Result<()> {
        let mut state = self.state();
        if state.is_held {
            state.kept = Some(thought);
        } else if state.posts || is_analysis {
            say(thought)?;
        }
        Ok(())
    }

    pub(super) fn ponder_hit(&self) -> io::Result<()> {
        let mut state = self.state();
        state.is_held = false;
        state.kept.take().filter(|_| state.posts).map_or(Ok(()), say)
    }
}
