//! Starting an engine's process.

use std::env::consts::EXE_EXTENSION;
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::audit::Audit;
use super::process::{Process, Transcript};
use crate::board::Rules;
use crate::jobs::{Halt, Output};
use crate::players::affinity;

/// Set for `cmd=self`, so that it is an engine even under a name that makes it a match runner.
pub(crate) const AS_ENGINE: &str = "STEEPLECHASE_AS_ENGINE";

/// How to start an engine, and what it is wanted for.
#[derive(Clone, Default)]
pub(crate) struct Launch {
    /// A path, a name on the `PATH`, or `self` for this program.
    pub(crate) command: String,
    pub(crate) arguments: Vec<String>,
    pub(crate) directory: Option<PathBuf>,
    /// The file to which its standard error is added.
    pub(crate) errors: Option<PathBuf>,
    /// The CPUs that it may run on. Empty for all.
    pub(crate) cpus: Vec<usize>,
    /// Lines that it gets before `uci`.
    pub(crate) preamble: Vec<String>,
    /// Names in any letter case, with their values.
    pub(crate) options: Vec<(String, String)>,
    pub(crate) rules: Rules,
    /// The file that defines the game.
    pub(crate) variants: Option<PathBuf>,
    /// Whether it will be asked for set-up plies.
    pub(crate) plays_setups: bool,
    /// Whether it is told nothing of pawn jumps and swaps.
    pub(crate) blind: bool,
    /// Whether it is told only the moves since the last capture or pawn move.
    pub(crate) short_history: bool,
    pub(crate) ponders: bool,
    /// Whether it is sent `debug on`.
    pub(crate) debugs: bool,
    /// Whether its scores are White's, whichever side it plays.
    pub(crate) scores_for_white: bool,
    pub(crate) timeouts: Timeouts,
    /// What is made of its output, besides the move and the score.
    pub(crate) audit: Option<Audit>,
    pub(crate) transcript: Option<Transcript>,
}

/// How long an engine may take over the answers that are not on a clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timeouts {
    pub(crate) startup: Duration,
    /// If not `other`.
    pub(crate) new_game: Option<Duration>,
    pub(crate) other: Duration,
}

impl Default for Timeouts {
    fn default() -> Timeouts {
        let minute = Duration::from_secs(60);
        Timeouts { startup: minute, new_game: None, other: minute }
    }
}

impl Launch {
    /// The value that it is given for an option.
    pub(crate) fn option(&self, name: &str) -> Option<&str> {
        let found = self.options.iter().find(|(own, _)| own.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub(super) fn spawn(&self, halt: &Halt) -> Result<Process> {
        let mut spawned = self.run(&self.command, &[], halt);
        // Cute Chess lets a command bring its arguments.
        let kind =
            spawned.as_ref().err().and_then(|error| error.downcast_ref().map(io::Error::kind));
        if kind == Some(io::ErrorKind::NotFound)
            && let Ok([program, first @ ..]) = split_arguments(&self.command).as_deref()
            && *program != self.command
        {
            spawned = self.run(program, first, halt);
        }
        let place = self.directory.iter().map(|path| format!(" in {}", path.display()));
        spawned.with_context(|| format!("cannot run {}{}", self.command, place.collect::<String>()))
    }

    /// The path of the program, or its bare name if it is left to the `PATH`.
    pub(crate) fn program(&self) -> io::Result<PathBuf> {
        self.find(&self.command)
    }

    fn find(&self, program: &str) -> io::Result<PathBuf> {
        let near = self.directory.as_deref().unwrap_or(Path::new("")).join(program);
        let places = [near.with_added_extension(EXE_EXTENSION), near, program.into()];
        match places.into_iter().find(|place| place.is_file()) {
            _ if program == "self" => crate::program::path(),
            Some(file) => path::absolute(file),
            None => Ok(program.into()),
        }
    }

    fn run(&self, program: &str, first_arguments: &[String], halt: &Halt) -> Result<Process> {
        let mut command = Command::new(self.find(program)?);
        if program == "self" {
            command.env(AS_ENGINE, "1");
        }
        command.args(first_arguments).args(&self.arguments).stderr(Stdio::null());
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
        if let Some(path) = &self.errors {
            let file = Output::open(path, true).map(Output::into_file);
            command.stderr(file.with_context(|| format!("cannot open {}", path.display()))?);
        }
        let spawn = || Process::spawn(&mut command, self.transcript.clone(), halt);
        Ok(affinity::confined_to(&self.cpus, spawn)?)
    }
}

/// Splits at spaces that are not between quotes. No shell sees the words.
pub(crate) fn split_arguments(text: &str) -> Result<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for letter in text.chars() {
        match quote {
            Some(open) if letter == open => quote = None,
            None if letter.is_whitespace() => words.extend(word.take()),
            None if matches!(letter, '"' | '\'') => {
                quote = Some(letter);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(letter),
        }
    }
    ensure!(quote.is_none(), "a quote is not closed");
    words.extend(word);
    Ok(words)
}

#[cfg(test)]
mod tests {
    #[test]
    fn quotes_keep_an_argument_whole() {
        let words = super::split_arguments(r#" -n "C:\my nets\a" '' it"'"s $HOME"#).unwrap();
        assert_eq!(words, ["-n", r"C:\my nets\a", "", "it's", "$HOME"]);
        assert!(super::split_arguments("'open").is_err());
    }
}
