//! A child process that talks in lines, and cannot make its caller wait for ever.
//!
//! The caller's own thread reads and writes the pipes, so a move costs no hop between threads. A
//! watchdog ends the process when an answer is overdue or the job is halted, which ends the wait.

use std::fmt::{Display, Write as _};
use std::io::{self, BufReader, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use uci::{Line, LineReader, Message};

use super::group::Group;
use super::pipe::Pipe;
use crate::jobs::Halt;
use crate::players::Fault;

/// The most that an engine may print before an answer.
const MAX_ANSWER_BYTES: usize = 16 << 20;
/// How often the watchdog looks.
const PATROL: Duration = Duration::from_millis(100);
/// How long an engine has to obey `quit`.
const FAREWELL: Duration = Duration::from_millis(300);

/// Hears each line, after `<` if it goes to the engine and `>` if it comes from it.
pub(crate) type Transcript = Arc<dyn Fn(char, &str) + Send + Sync>;

pub(super) struct Process {
    input: Pipe<ChildStdin>,
    output: LineReader<BufReader<Pipe<ChildStdout>>>,
    /// Lines wait here, so that the engine is woken once for each question.
    unsent: String,
    watched: Arc<Mutex<Watched>>,
    transcript: Option<Transcript>,
}

struct Watched {
    /// `None` once it has been ended.
    child: Option<Group>,
    deadline: Option<Instant>,
}

impl Process {
    pub(super) fn spawn(
        command: &mut Command,
        transcript: Option<Transcript>,
        halt: &Halt,
    ) -> io::Result<Process> {
        let mut child = Group::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let pipes = child.leader.stdin.take().zip(child.leader.stdout.take());
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let watched = Arc::new(Mutex::new(Watched { child: Some(child), deadline: None }));
        let (shared, halt) = (Arc::clone(&watched), halt.clone());
        let is_running = || {
            let watched = Arc::clone(&watched);
            Box::new(move || lock(&watched).child.is_some())
        };
        let input = Pipe::new(input, is_running())?;
        let output = LineReader::new(BufReader::new(Pipe::new(output, is_running())?));
        let process = Process { input, output, unsent: String::new(), watched, transcript };
        thread::Builder::new().name("watchdog".into()).spawn(move || patrol(&shared, &halt))?;
        Ok(process)
    }

    pub(super) fn is_running(&self) -> bool {
        lock(&self.watched).child.is_some()
    }

    /// Queues a line for the next [`Process::ask`].
    pub(super) fn tell(&mut self, line: impl Display) {
        let _ = writeln!(self.unsent, "{line}");
    }

    /// Sends what is queued, and waits for no answer. A fault shows at the next question.
    pub(super) fn post(&mut self, patience: Duration) {
        lock(&self.watched).deadline = Instant::now().checked_add(patience);
        let _ = self.send();
        lock(&self.watched).deadline = None;
    }

    pub(super) fn synchronise(&mut self, patience: Duration) -> Result<(), Fault> {
        self.tell(uci::Command::IsReady);
        self.ask(patience, |line| (line.parse() == Ok(Message::ReadyOk)).then_some(()))
    }

    /// Sends what is queued, and hands `hear` each line until it finds the answer. A fault ends
    /// the process.
    pub(super) fn ask<T>(
        &mut self,
        patience: Duration,
        hear: impl FnMut(String) -> Option<T>,
    ) -> Result<T, Fault> {
        lock(&self.watched).deadline = Instant::now().checked_add(patience);
        let answer = self.send().map_err(|_| Fault::Disconnected).and_then(|()| self.listen(hear));
        let mut watched = lock(&self.watched);
        watched.deadline = None;
        if watched.child.is_none() {
            return Err(Fault::Stalled);
        }
        if answer.is_err() {
            watched.end();
            drop(watched);
            // A scheduler that signals every process may reach the engine first. This gives our
            // own signal time to arrive, so that the game is not scored.
            thread::sleep(PATROL / 4);
        }
        answer
    }

    /// As [`Process::ask`], but the patience starts again at each line that shows it to be busy.
    pub(super) fn ask_while<T>(
        &mut self,
        patience: Duration,
        mut is_busy: impl FnMut(&str) -> bool,
        mut hear: impl FnMut(String) -> Option<T>,
    ) -> Result<T, Fault> {
        let watched = Arc::clone(&self.watched);
        self.ask(patience, |line| {
            if is_busy(&line) {
                lock(&watched).deadline = Instant::now().checked_add(patience);
            }
            hear(line)
        })
    }

    fn send(&mut self) -> io::Result<()> {
        if let Some(transcript) = &self.transcript {
            self.unsent.lines().for_each(|line| transcript('<', line));
        }
        let sent = self.input.write_all(self.unsent.as_bytes());
        self.unsent.clear();
        sent
    }

    fn listen<T>(&mut self, mut hear: impl FnMut(String) -> Option<T>) -> Result<T, Fault> {
        let mut bytes = 0;
        while bytes <= MAX_ANSWER_BYTES {
            let line = match self.output.next() {
                Some(Ok(Line::Text(line))) => line,
                Some(Ok(Line::TooLong { .. })) => break,
                _ => return Err(Fault::Disconnected),
            };
            bytes += line.len() + 1;
            if let Some(transcript) = &self.transcript {
                transcript('>', &line);
            }
            if line.trim_end() == "registration error" {
                self.tell(uci::Command::Register("later".into()));
                self.send().map_err(|_| Fault::Disconnected)?;
            } else if let Some(answer) = hear(line) {
                return Ok(answer);
            }
        }
        Err(Fault::Flooded)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.is_running() {
            self.tell(uci::Command::Quit);
            lock(&self.watched).deadline = Some(Instant::now() + FAREWELL);
            let _ = self.send();
            let lingers = |child: &mut Group| matches!(child.leader.try_wait(), Ok(None));
            while lock(&self.watched).child.as_mut().is_some_and(lingers) {
                thread::sleep(Duration::from_millis(1));
            }
            lock(&self.watched).end();
        }
    }
}

impl Watched {
    fn end(&mut self) {
        self.child = None;
    }
}

fn lock(watched: &Mutex<Watched>) -> MutexGuard<'_, Watched> {
    watched.lock().unwrap_or_else(PoisonError::into_inner)
}

fn patrol(watched: &Mutex<Watched>, halt: &Halt) {
    while lock(watched).child.is_some() {
        thread::sleep(PATROL);
        let mut watched = lock(watched);
        if watched.deadline.is_some_and(|deadline| halt.is_called() || Instant::now() >= deadline) {
            watched.end();
        }
    }
}
