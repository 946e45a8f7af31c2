//! The call to stop a long job, from the job itself or from Ctrl-C.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::search::Control;

/// Tells games, engines and workers to stop. Its clones are the same call.
#[derive(Clone, Debug, Default)]
pub(crate) struct Halt(Arc<AtomicBool>);

impl Halt {
    /// A halt that Ctrl-C and SIGTERM (Ctrl-Break on Windows) call. From now on only a second
    /// Ctrl-C ends the process at once.
    pub(crate) fn on_signals() -> io::Result<Halt> {
        let halt = Halt::default();
        listen(&halt).map(|()| halt)
    }

    /// For a search that starts now, and that this halt stops.
    pub(crate) fn control(&self) -> Control {
        let halt = self.clone();
        Control::stopping_when(Box::new(move || halt.is_called()))
    }

    pub(crate) fn call(&self) {
        self.0.store(true, SeqCst);
    }

    pub(crate) fn is_called(&self) -> bool {
        self.0.load(SeqCst)
    }
}

#[cfg(unix)]
fn listen(halt: &Halt) -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::flag;
    let interrupted = Arc::new(AtomicBool::new(false));
    flag::register_conditional_default(SIGINT, Arc::clone(&interrupted))?;
    flag::register(SIGINT, interrupted)?;
    [SIGINT, SIGTERM].into_iter().try_for_each(|it| flag::register(it, halt.0.clone()).map(drop))
}

/// By the console's own events: signal-hook goes through the C library, and crashes under Wine.
#[cfg(windows)]
fn listen(halt: &Halt) -> io::Result<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_c};
    let (runtime, halt) = (tokio::runtime::Builder::new_current_thread().build()?, halt.clone());
    let (mut interruptions, mut breaks) = (ctrl_c()?, ctrl_break()?);
    let wait = async move {
        tokio::select! { _ = interruptions.recv() => {}, _ = breaks.recv() => {} }
        halt.call();
        interruptions.recv().await;
        std::process::exit(130)
    };
    std::thread::Builder::new().spawn(move || runtime.block_on(wait)).map(drop)
}
