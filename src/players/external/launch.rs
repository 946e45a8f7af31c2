//! Starting an engine's process.

use std::env::{self, consts::EXE_EXTENSION};
use std::io;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

use super::process::{Process, Transcript};
use crate::board::Rules;
use crate::jobs::Halt;

/// How to start an engine, and what it is wanted for.
#[derive(Clone)]
pub(crate) struct Launch {
    /// A path, a name on the `PATH`, or `self` for this program.
    pub(crate) command: String,
    pub(crate) arguments: Vec<String>,
    pub(crate) directory: Option<PathBuf>,
    /// Names in any letter case, with their values.
    pub(crate) options: Vec<(String, String)>,
    pub(crate) rules: Rules,
    /// Whether it will be asked for set-up plies.
    pub(crate) plays_setups: bool,
    /// Whether it is told nothing of pawn jumps and swaps.
    pub(crate) blind: bool,
    /// Whether it is told only the moves since the last capture or pawn move.
    pub(crate) short_history: bool,
    /// How long it may take to start.
    pub(crate) startup: Duration,
    /// How long it may take over any other answer that is not on a clock.
    pub(crate) patience: Duration,
    pub(crate) transcript: Option<Transcript>,
}

impl Default for Launch {
    fn default() -> Launch {
        Launch {
            command: String::new(),
            arguments: Vec::new(),
            directory: None,
            options: Vec::new(),
            rules: Rules::CHESS,
            plays_setups: false,
            blind: false,
            short_history: false,
            startup: Duration::from_secs(60),
            patience: Duration::from_secs(60),
            transcript: None,
        }
    }
}

impl Launch {
    /// The path of the program, or its bare name if it is left to the `PATH`.
    pub(crate) fn program(&self) -> io::Result<PathBuf> {
        let near = self.directory.as_deref().unwrap_or(Path::new("")).join(&self.command);
        let places = [near.with_added_extension(EXE_EXTENSION), near, self.command.clone().into()];
        Ok(match places.into_iter().find(|place| place.is_file()) {
            _ if self.command == "self" => env::current_exe()?,
            Some(file) => path::absolute(file)?,
            None => self.command.clone().into(),
        })
    }

    pub(super) fn spawn(&self, halt: &Halt) -> io::Result<Process> {
        let mut command = std::process::Command::new(self.program()?);
        command.args(&self.arguments);
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
        Process::spawn(&mut command, self.transcript.clone(), halt)
    }
}
