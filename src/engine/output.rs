//! Lines for the GUI, from any thread.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use uci::Message;

static SPEAKS_CECP: AtomicBool = AtomicBool::new(false);
/// `Debug Log File`.
static LOG: Mutex<Option<File>> = Mutex::new(None);

/// From now on notes are CECP's comments.
pub(super) fn speak_cecp() {
    SPEAKS_CECP.store(true, Relaxed);
}

pub(super) fn set_log(file: Option<File>) {
    *LOG.lock().unwrap_or_else(PoisonError::into_inner) = file;
}

/// Copies `text` to any log, with an arrow before each line. A log that fails is closed.
pub(super) fn log(arrow: &str, text: &str) {
    let mut log = LOG.lock().unwrap_or_else(PoisonError::into_inner);
    let lines = || text.split('\n').map(|line| format!("{arrow} {line}\n")).collect::<String>();
    if let Some(Err(error)) = log.as_mut().map(|file| file.write_all(lines().as_bytes())) {
        log::warn!("cannot write to the Debug Log File: {error}");
        *log = None;
    }
}

/// Prints a line in one write, so that the GUI never wakes for part of one.
pub(super) fn say(line: impl Display) -> io::Result<()> {
    let text = format!("{line}\n");
    log("<<", &text[..text.len() - 1]);
    io::stdout().write_all(text.as_bytes())
}

pub(super) fn note(text: impl Display) -> io::Result<()> {
    match SPEAKS_CECP.load(Relaxed) {
        true => say(format_args!("# {}", for_xboard(text.to_string()))),
        false => say(Message::info_string(text.to_string())),
    }
}

/// `text` as part of one line. XBoard takes some words, in this letter case, for those of a shell
/// that could not start the engine, and gives up.
pub(super) fn for_xboard(text: String) -> String {
    let text = text.replace(char::is_control, " ");
    ["No such file", "Permission denied"]
        .into_iter()
        .fold(text, |text, words| text.replace(words, &words.to_lowercase()))
}

/// Reports an error that the engine outlives.
pub(super) fn complain(error: impl Display) -> io::Result<()> {
    note(format_args!("error: {error:#}"))
}

pub(super) fn nodes_per_second(nodes: u64, elapsed: Duration) -> u64 {
    (u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1)) as u64
}
