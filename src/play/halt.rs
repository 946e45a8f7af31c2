//! The call to stop a long job, from the job itself or from Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::search::Control;

/// Tells games, engines and workers to stop. Its clones are the same call.
#[derive(Clone, Debug, Default)]
pub(crate) struct Halt(Arc<AtomicBool>);

impl Halt {
    /// A halt that Ctrl-C and SIGTERM call. From now on they no longer end the process.
    pub(crate) fn on_signals() -> io::Result<Halt> {
        let halt = Halt::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&halt.0))?;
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
