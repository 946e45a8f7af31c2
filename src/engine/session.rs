//! The UCI loop. Commands take effect in the order in which they came, each after the job before
//! it. Only those that steer or watch a search overtake it.

use std::collections::VecDeque;
use std::sync::mpsc::{self, SyncSender};
use std::{io, thread};

use uci::{Command, Line, Message};

use super::input::{Request, interpret};
use super::job::{Job, Reins, Work};
use super::output::{complain, say};
use super::{Engine, bench, genfens, go, introduce, options, perft};

/// How many lines the reader may be ahead of the loop.
const READ_AHEAD: usize = 16;

enum Event {
    Line(Line),
    EndOfInput,
    WorkDone,
}

/// Obeys `lines` until they end or say `quit`. It fails only if the output does, or a thread
/// cannot be started.
pub(crate) fn serve(lines: impl Iterator<Item = Line> + Send + 'static) -> io::Result<()> {
    let (sender, events) = mpsc::sync_channel(READ_AHEAD);
    let reader = sender.clone();
    thread::Builder::new().spawn(move || {
        lines
            .map(Event::Line)
            .chain([Event::EndOfInput])
            .try_for_each(|event| reader.send(event).ok())
    })?;
    let mut session = Session {
        engine: Engine::new(),
        job: None,
        waiting: VecDeque::new(),
        closing: false,
        sender,
    };
    for event in events {
        session.receive(event)?;
        session.advance()?;
        if session.closing && session.job.is_none() {
            break;
        }
    }
    Ok(())
}

struct Session {
    engine: Engine,
    job: Option<Job>,
    /// What came after the job's own command.
    waiting: VecDeque<(Request, Option<Reins>)>,
    /// No more input will be obeyed.
    closing: bool,
    sender: SyncSender<Event>,
}

impl Session {
    fn receive(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::WorkDone => self.job.as_mut().map_or(Ok(()), Job::collect),
            _ if self.closing => Ok(()),
            Event::EndOfInput => {
                self.close(Reins::end_of_input);
                Ok(())
            }
            Event::Line(line) => {
                interpret(line).into_iter().try_for_each(|asked| self.admit(asked))
            }
        }
    }

    /// Obeys what cannot wait, and queues the rest.
    fn admit(&mut self, request: Request) -> io::Result<()> {
        let Request::Command(command) = &request else {
            self.waiting.push_back((request, None));
            return Ok(());
        };
        let running = self.job.as_ref().map(|job| &job.reins);
        let is_analysing = running.is_some_and(Reins::awaits_input) && self.waiting.is_empty();
        match command {
            Command::Stop => {
                self.steer(Reins::stop_search);
                self.job.iter_mut().for_each(|job| job.reins.stop());
            }
            Command::PonderHit => self.steer(Reins::ponder_hit),
            // Scripts send `quit` straight after `go perft` or `bench`, and want the result.
            Command::Quit => self.close(Reins::stop_search),
            Command::IsReady if running.is_some_and(Reins::is_thinking) => self.obey(command)?,
            Command::Uci | Command::Diagram if is_analysing => self.obey(command)?,
            _ => {
                let reins = Reins::of(command);
                self.waiting.push_back((request, reins));
            }
        }
        Ok(())
    }

    /// Steers the running job and all that are waiting.
    fn steer(&mut self, pull: fn(&mut Reins)) {
        let waiting = self.waiting.iter_mut().filter_map(|(_, reins)| reins.as_mut());
        self.job.iter_mut().map(|job| &mut job.reins).chain(waiting).for_each(pull);
    }

    fn close(&mut self, pull: fn(&mut Reins)) {
        self.closing = true;
        self.steer(pull);
    }

    /// Ends the job if it is over, and works through the queue as far as the next one.
    fn advance(&mut self) -> io::Result<()> {
        if let Some(job) = self.job.take_if(|job| job.is_over()) {
            job.answer()?;
        }
        while self.job.is_none()
            && let Some(next) = self.waiting.pop_front()
        {
            match next {
                (Request::Command(command), Some(reins)) => self.start(&command, reins)?,
                (Request::Command(command), None) => self.obey(&command)?,
                (Request::Refuse(error), _) => complain(error)?,
                (Request::ForgetPosition, _) => self.engine.situation.forget_position(),
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: &Command) -> io::Result<()> {
        let engine = &mut self.engine;
        match command {
            Command::Uci => introduce(),
            Command::IsReady => say(Message::ReadyOk),
            Command::SetOption { name, value } => {
                options::set(engine, name, value.as_deref()).or_else(complain)
            }
            Command::NewGame => {
                engine.searcher.lock().clear();
                engine.situation.new_game();
                Ok(())
            }
            Command::Position(position) => engine.set_position(position),
            Command::Diagram => engine.draw(),
            Command::Eval => engine.evaluate(),
            Command::Debug(_) | Command::Register(_) => Ok(()),
            _ => complain(format_args!("this engine does not offer '{command}'")),
        }
    }

    fn start(&mut self, command: &Command, reins: Reins) -> io::Result<()> {
        let work = match self.plan(command) {
            Ok(work) => work,
            Err(error) => return complain(error),
        };
        if reins.is_thinking() {
            self.answer_waiting_pings()?;
        }
        let sender = self.sender.clone();
        self.job = Some(Job::start(work, reins, move || drop(sender.send(Event::WorkDone)))?);
        Ok(())
    }

    fn plan(&self, command: &Command) -> anyhow::Result<Work> {
        match command {
            Command::Go(go) => match go.perft {
                Some(depth) => perft::plan(&self.engine.situation, depth),
                None => Ok(go::plan(&self.engine, go)),
            },
            Command::Bench(words) => bench::plan(words),
            Command::GenFens(request) => {
                Ok(genfens::plan(self.engine.situation.rules(), request.clone()))
            }
            _ => anyhow::bail!("this engine does not offer '{command}'"),
        }
    }

    /// No `isready` may wait for a search, not even for one that had yet to start when it came.
    fn answer_waiting_pings(&mut self) -> io::Result<()> {
        let before = self.waiting.len();
        self.waiting.retain(|(request, _)| !matches!(request, Request::Command(Command::IsReady)));
        (self.waiting.len()..before).try_for_each(|_| say(Message::ReadyOk))
    }
}
