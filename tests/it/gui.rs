//! The GUI's end of a conversation with the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use uci::{Info, Message};

use crate::common::steeplechase;

/// A silence this long is a hang, even on a busy machine.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Gui {
    child: Child,
    lines: Receiver<String>,
}

impl Gui {
    pub fn start() -> Gui {
        Gui::running(steeplechase(&[]))
    }

    pub fn running(mut command: Command) -> Gui {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            output.lines().try_for_each(|line| sender.send(line.unwrap()).ok())
        });
        Gui { child, lines }
    }

    /// Sends commands all at once. ` ; ` separates them.
    pub fn send(&mut self, commands: &str) -> &mut Gui {
        self.send_bytes(format!("{}\n", commands.replace(" ; ", "\n")).as_bytes())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) -> &mut Gui {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
        self
    }

    fn line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the engine hangs");
        line.ok()
    }

    /// The output up to and including the next line that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Transcript {
        let mut lines = Vec::new();
        while lines.last().is_none_or(|line: &String| !line.starts_with(prefix)) {
            lines.push(self.line().unwrap_or_else(|| panic!("no {prefix} in {lines:#?}")));
        }
        Transcript(lines)
    }

    /// The output until the engine exits, which must be with success.
    pub fn until_exit(&mut self) -> Transcript {
        let lines: Vec<String> = std::iter::from_fn(|| self.line()).collect();
        assert!(self.child.wait().unwrap().success(), "{lines:#?}");
        Transcript(lines)
    }

    /// Ends the input, and returns the rest of the output.
    pub fn finish(&mut self) -> Transcript {
        self.child.stdin = None;
        self.until_exit()
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// All the output for `commands`, sent as through a shell pipe.
pub fn pipe(commands: &str) -> Transcript {
    Gui::start().send(commands).finish()
}

#[derive(Debug)]
pub struct Transcript(pub Vec<String>);

impl Transcript {
    /// What follows `prefix`, in each line that starts with it.
    pub fn after(&self, prefix: &str) -> Vec<&str> {
        self.0.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
    }

    pub fn errors(&self) -> Vec<&str> {
        self.after("info string error: ")
    }

    pub fn best_moves(&self) -> Vec<&str> {
        self.after("bestmove ").iter().map(|rest| rest.split(' ').next().unwrap()).collect()
    }

    /// The `info` lines that have a score.
    pub fn reports(&self) -> Vec<Info> {
        let report = |line: &String| match line.parse() {
            Ok(Message::Info(info)) if info.score.is_some() => Some(info),
            _ => None,
        };
        self.0.iter().filter_map(report).collect()
    }

    pub fn last_report(&self) -> Info {
        self.reports().pop().unwrap_or_else(|| panic!("no report in {self:#?}"))
    }
}
