//! Where a match's words go: to the user, past the progress bar, and to the file of `-log`.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Instant, SystemTime};

use anyhow::{Context, Result, bail};
use flate2::Compression;
use flate2::write::GzEncoder;
use indicatif::ProgressBar;
use log::Level;

use super::plan::{LogFile, Plan, Reporting};
use crate::jobs::Output;
use crate::players::{Transcript, utc};

#[derive(Clone)]
pub(super) struct Logbook {
    pub(super) bar: ProgressBar,
    pub(super) opened: Instant,
    reporting: Reporting,
    log: Option<Arc<Log>>,
    first_warning: Arc<OnceLock<String>>,
}

struct Log {
    file: Mutex<Box<dyn Write + Send>>,
    settings: LogFile,
}

impl Logbook {
    pub(super) fn open(plan: &Plan, is_resumed: bool) -> Result<Logbook> {
        let log = plan.log.as_ref().map(|settings| Log::open(settings, is_resumed)).transpose()?;
        let (bar, opened, log) = (ProgressBar::hidden(), Instant::now(), log.map(Arc::new));
        Ok(Logbook { bar, opened, reporting: plan.reporting, log, first_warning: Arc::default() })
    }

    pub(super) fn say(&self, text: impl Display) -> Result<()> {
        self.note(Level::Info, &text);
        self.print(text)
    }

    pub(super) fn warn(&self, text: impl Display) {
        self.note(Level::Warn, &text);
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "warning: {text}"));
    }

    /// A warning about an engine, in fastchess's form. Its `parts` may quote the engine.
    pub(super) fn warn_scripts(&self, parts: &[String]) -> Result<()> {
        let parts: Vec<String> = parts.iter().map(|part| printable(part)).collect();
        let text = parts.join(if self.reporting.test_env { " :: " } else { "\n" });
        self.note(Level::Warn, &text);
        self.print(format_args!("Warning; {text}"))
    }

    /// Writes to the file alone.
    pub(super) fn note(&self, level: Level, text: impl Display) {
        if level == Level::Warn {
            self.first_warning.get_or_init(|| text.to_string());
        }
        if let Some(log) = self.log.as_ref().filter(|log| level <= log.settings.level) {
            log.write(self.opened, format_args!("{level} {text}"));
        }
    }

    /// Under `-strict`, fails once there has been a warning.
    pub(super) fn be_strict(&self) -> Result<()> {
        let warning = self.first_warning.get().filter(|_| self.reporting.strict);
        let Some(line) = warning.and_then(|text| text.lines().next()) else { return Ok(()) };
        bail!("-strict ends the match at a warning ({line})")
    }

    /// What logs or prints the lines of an engine, if they are wanted.
    pub(super) fn transcript(&self, index: usize, name: &str) -> Option<Transcript> {
        let log = self.log.clone().filter(|log| log.settings.engines);
        let (logbook, name) = (self.clone(), name.to_owned());
        (log.is_some() || self.reporting.debug).then_some(Arc::new(move |direction, line| {
            if let Some(log) = &log {
                log.write(logbook.opened, format_args!("{name} {direction} {line}"));
            }
            if logbook.reporting.debug {
                // Cute Chess's arrows point the other way.
                let arrow = if direction == '<' { '>' } else { '<' };
                let (millis, line) = (logbook.opened.elapsed().as_millis(), printable(line));
                let _ = logbook.print(format_args!("{millis} {arrow}{name}({index}): {line}"));
            }
        }))
    }

    fn print(&self, text: impl Display) -> Result<()> {
        let said = self.bar.suspend(|| io::stdout().write_all(format!("{text}\n").as_bytes()));
        // Bare, a closed output would pass for a quiet end, and a script would see success.
        said.context("cannot write to standard output")
    }
}

/// Text from outside, with nothing in it that a terminal would obey.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

impl Log {
    fn open(settings: &LogFile, is_resumed: bool) -> Result<Log> {
        let mut path = settings.path.clone();
        if settings.compress {
            path.as_mut_os_string().push(utc(SystemTime::now(), "%Y-%m-%dT.%H.%M.%S.gz"));
        }
        let file = match settings.compress {
            true => Output::open_for_gzip(&path),
            false => Output::open(&path, settings.append || is_resumed),
        };
        let file = BufWriter::new(file.with_context(|| format!("cannot open {}", path.display()))?);
        let file: Box<dyn Write + Send> = match settings.compress {
            true => Box::new(GzEncoder::new(file, Compression::fast())),
            false => Box::new(file),
        };
        Ok(Log { file: Mutex::new(file), settings: settings.clone() })
    }

    /// A log that cannot be written is no reason to lose a match.
    fn write(&self, opened: Instant, text: impl Display) {
        let (seconds, thread) = (opened.elapsed().as_secs_f64(), thread::current().id());
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = file.write_all(format!("{seconds:.6} {thread:?} {text}\n").as_bytes());
        if self.settings.realtime {
            let _ = file.flush();
        }
    }
}
