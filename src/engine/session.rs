//! The UCI loop. Commands take effect in the order in which they came, each after the job before
//! it. Only those that steer or watch a search overtake it.

use std::collections::VecDeque;
use std::io;

use uci::{Command, Line, Message};

use super::events::{Event, Events};
use super::input::{Request, interpret};
use super::job::{Job, JobThread, Steering, Work};
use super::output::{complain, say};
use super::{Engine, bench, genfens, go, introduce, options, perft};

/// Reading pauses while the commands that wait for a job take this many bytes.
const MAX_BACKLOG: usize = 4 << 20;
/// What the shortest command counts for, so that the queue is also quick to look through.
const LEAST_BYTES: usize = 1 << 10;

/// Obeys lines until they end or say `quit`.
pub(super) fn serve(engine: Engine, mut events: Events) -> io::Result<()> {
    let (waiting, thread) = (VecDeque::new(), events.job_thread()?);
    let mut session = Session { engine, job: None, waiting, backlog: 0, closing: false, thread };
    while let Some(event) = events.next(session.backlog < MAX_BACKLOG) {
        session.receive(event)?;
        session.advance()?;
        if session.closing && session.job.is_none() {
            break;
        }
    }
    Ok(())
}

/// A request that came after the job's own command.
struct Waiting {
    request: Request,
    steering: Option<Steering>,
    bytes: usize,
}

struct Session {
    engine: Engine,
    job: Option<Job>,
    waiting: VecDeque<Waiting>,
    /// The bytes of all that is waiting.
    backlog: usize,
    /// No more input will be obeyed.
    closing: bool,
    thread: JobThread,
}

impl Session {
    fn receive(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::WorkDone => self.job.as_mut().map_or(Ok(()), |job| job.collect(&self.thread)),
            _ if self.closing => Ok(()),
            Event::EndOfInput => {
                self.close(Steering::end_of_input);
                Ok(())
            }
            Event::Line(line) => {
                let bytes = LEAST_BYTES + if let Line::Text(text) = &line { text.len() } else { 0 };
                interpret(line).into_iter().try_for_each(|asked| self.admit(asked, bytes))
            }
        }
    }

    /// Obeys what cannot wait, and queues the rest.
    fn admit(&mut self, request: Request, bytes: usize) -> io::Result<()> {
        let Request::Command(command) = &request else {
            self.queue(Waiting { request, steering: None, bytes });
            return Ok(());
        };
        let running = self.job.as_ref().map(|job| &job.steering);
        let is_analysing = running.is_some_and(Steering::awaits_input) && self.waiting.is_empty();
        match command {
            Command::Stop => {
                self.steer(Steering::stop_search);
                self.job.iter_mut().for_each(|job| job.steering.stop());
            }
            Command::PonderHit => self.steer(Steering::ponder_hit),
            // Scripts send `quit` straight after `go perft` or `bench`, and want the result.
            Command::Quit => self.close(Steering::stop_search),
            Command::IsReady if running.is_some_and(Steering::is_thinking) => self.obey(command)?,
            Command::Uci | Command::Diagram if is_analysing => self.obey(command)?,
            _ => {
                let steering = Steering::of(command);
                self.queue(Waiting { request, steering, bytes });
            }
        }
        Ok(())
    }

    fn queue(&mut self, waiting: Waiting) {
        self.backlog += waiting.bytes;
        self.waiting.push_back(waiting);
    }

    /// Steers the running job and all that are waiting.
    fn steer(&mut self, action: fn(&mut Steering)) {
        let waiting = self.waiting.iter_mut().filter_map(|waiting| waiting.steering.as_mut());
        self.job.iter_mut().map(|job| &mut job.steering).chain(waiting).for_each(action);
    }

    fn close(&mut self, action: fn(&mut Steering)) {
        self.closing = true;
        self.steer(action);
    }

    /// Ends the job if it is over, and works through the queue as far as the next one.
    fn advance(&mut self) -> io::Result<()> {
        if let Some(job) = self.job.take_if(|job| job.is_over()) {
            job.into_answer().map_or(Ok(()), say)?;
        }
        while self.job.is_none()
            && let Some(Waiting { request, steering, bytes }) = self.waiting.pop_front()
        {
            self.backlog -= bytes;
            match (request, steering) {
                (Request::Command(command), Some(steering)) => self.start(&command, steering)?,
                (Request::Command(command), None) => self.obey(&command)?,
                (Request::Refuse(error), _) => complain(error)?,
                (Request::ForgetPosition, _) => self.engine.situation.forget_position(),
            }
        }
        self.break_deadlock()
    }

    /// While reading is paused no `stop` can come, so a search that needs one is stopped here.
    fn break_deadlock(&mut self) -> io::Result<()> {
        match &mut self.job {
            Some(job) if self.backlog >= MAX_BACKLOG && job.steering.needs_input() => {
                job.steering.stop();
                complain("too many commands are waiting for the search, so it stops")?;
                self.advance()
            }
            _ => Ok(()),
        }
    }

    fn obey(&mut self, command: &Command) -> io::Result<()> {
        let engine = &mut self.engine;
        match command {
            Command::Uci => introduce(engine),
            Command::IsReady => say(Message::ReadyOk),
            Command::SetOption { name, value } => {
                options::set(engine, name, value.as_deref()).or_else(complain)
            }
            Command::NewGame => {
                engine.new_game();
                Ok(())
            }
            Command::Position(position) => engine.set_position(position),
            Command::Diagram => engine.draw(),
            Command::Flip => engine.situation.flip().or_else(complain),
            Command::Eval => engine.evaluate(),
            Command::Debug(_) | Command::Register(_) => Ok(()),
            _ => complain(format_args!("this engine does not offer '{command}'")),
        }
    }

    fn start(&mut self, command: &Command, steering: Steering) -> io::Result<()> {
        let work = match self.plan(command) {
            Ok(work) => work,
            Err(error) => return complain(error),
        };
        if steering.is_thinking() {
            self.answer_waiting_pings()?;
        }
        self.job = Some(Job::start(work, steering, &self.thread));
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
        self.waiting
            .retain(|waiting| !matches!(waiting.request, Request::Command(Command::IsReady)));
        self.backlog = self.waiting.iter().map(|waiting| waiting.bytes).sum();
        (self.waiting.len()..before).try_for_each(|_| say(Message::ReadyOk))
    }
}
