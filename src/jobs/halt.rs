//! The call to stop a long job, from the job itself or from Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

#[cfg(windows)]
use signal_hook::consts::SIGBREAK as TERMINATE;
use signal_hook::consts::SIGINT;
#[cfg(not(windows))]
use signal_hook::consts::SIGTERM as TERMINATE;
use signal_hook::flag;

use crate::search::Control;

/// Tells games, engines and workers to stop. Its clones are the same call.
#[derive(Clone, Debug, Default)]
pub(crate) struct Halt(Arc<AtomicBool>);

impl Halt {
    /// A halt that Ctrl-C and SIGTERM (Ctrl-Break on Windows) call. From now on only a second
    /// Ctrl-C ends the process at once.
    pub(crate) fn on_signals() -> io::Result<Halt> {
        let halt = Halt::default();
        let interrupted = Arc::new(AtomicBool::new(false));
        flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))?;
        flag::register(SIGINT, interrupted)?;
        for signal in [SIGINT, TERMINATE] {
            flag::register(signal, Arc::clone(&halt.0))?;
        }
        Ok(halt)
    }

    /// For a search that starts now, and that this halt stops.
    pub(crate) fn control(&self) -> Control {
        Control::under(Arc::clone(&self.0))
    }

    pub(crate) fn call(&self) {
        self.0.store(true, SeqCst);
    }

    pub(crate) fn is_called(&self) -> bool {
        self.0.load(SeqCst)
    }
}
