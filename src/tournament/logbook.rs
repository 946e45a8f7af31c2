//! Where a match's words go: to the user, past the progress bar, and to the file of `-log`.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use log::Level;

use crate::jobs::Output;
use crate::players::Transcript;

#[derive(Clone, Debug)]
pub(super) struct LogFile {
    pub(super) path: PathBuf,
    pub(super) level: Level,
    pub(super) append: bool,
    /// Whether it gets every line to and from the engines.
    pub(super) engines: bool,
}

#[derive(Clone)]
pub(super) struct Logbook {
    pub(super) bar: ProgressBar,
    pub(super) opened: Instant,
    log: Option<Arc<(Output, LogFile)>>,
}

impl Logbook {
    pub(super) fn open(settings: Option<&LogFile>, is_resumed: bool) -> Result<Logbook> {
        let open = |settings: &LogFile| {
            let (path, append) = (&settings.path, settings.append || is_resumed);
            let file = Output::open(path, append);
            let file = file.with_context(|| format!("cannot open {}", path.display()))?;
            anyhow::Ok(Arc::new((file, settings.clone())))
        };
        let log = settings.map(open).transpose()?;
        Ok(Logbook { bar: ProgressBar::hidden(), opened: Instant::now(), log })
    }

    pub(super) fn say(&self, text: impl Display) -> Result<()> {
        self.note(Level::Info, &text);
        let said = self.bar.suspend(|| io::stdout().write_all(format!("{text}\n").as_bytes()));
        // Bare, a closed output would pass for a quiet end, and a script would see success.
        said.context("cannot write to standard output")
    }

    pub(super) fn warn(&self, text: impl Display) {
        self.note(Level::Warn, &text);
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "warning: {text}"));
    }

    /// Writes to the file alone.
    pub(super) fn note(&self, level: Level, text: impl Display) {
        if self.log.as_ref().is_some_and(|log| level <= log.1.level) {
            self.write(format_args!("{level} {text}"));
        }
    }

    /// What logs the lines of the engine `name`, if they are wanted.
    pub(super) fn transcript(&self, name: &str) -> Option<Transcript> {
        self.log.as_ref().filter(|log| log.1.engines)?;
        let (logbook, name) = (self.clone(), name.to_owned());
        Some(Arc::new(move |direction, line| {
            logbook.write(format_args!("{name} {direction} {line}"))
        }))
    }

    /// A log that cannot be written is no reason to lose a match.
    fn write(&self, text: impl Display) {
        if let Some((file, _)) = self.log.as_deref() {
            let (seconds, thread) = (self.opened.elapsed().as_secs_f64(), thread::current().id());
            let _ = file.append(format!("{seconds:.6} {thread:?} {text}\n").as_bytes());
        }
    }
}
