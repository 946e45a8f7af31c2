//! A UCI engine in another process, as a player.

mod audit;
pub(crate) mod compliance;
mod group;
mod launch;
mod notes;
mod options;
mod pipe;
mod process;
mod questions;
mod view;

use std::time::Duration;

use anyhow::{Result, anyhow};
use uci::{Command, Go, Message};

use super::{Choice, Fault, Player, Remarks, Turn};
use crate::board::{Color, Game, Move};
use crate::jobs::Halt;
use crate::notation::coordinate::{self, Castling};
use crate::notation::excerpt;
pub(crate) use audit::Audit;
pub(crate) use launch::{AS_ENGINE, Launch, Timeouts, split_arguments};
use notes::{BestMove, Notes, Reached};
use options::{CHESS960, Options, PONDER, VARIANT};
use process::Process;
pub(crate) use process::Transcript;
use view::View;

/// How long after its flag falls an engine may still answer, and so be spared a restart.
const GRACE: Duration = Duration::from_secs(1);

/// A running engine. Dropping it ends the process.
pub(crate) struct External {
    process: Process,
    launch: Launch,
    view: View,
    options: Options,
    /// The commands that set its options.
    settings: Vec<Command>,
    /// What it said in its last search, and the reply that it expects.
    notes: Notes,
    reply: Option<String>,
    /// While it ponders: the game that it expects.
    pondered: Option<Game>,
}

/// Starts the engine, and hears it out up to `uciok`.
fn greet(launch: &Launch, halt: &Halt) -> Result<(Process, Options)> {
    let (mut process, mut options) = (launch.spawn(halt)?, Options::default());
    launch.preamble.iter().for_each(|line| process.tell(line));
    process.tell(Command::Uci);
    let hear = |line: String| (options.hear(&line)? == Message::UciOk).then_some(());
    process.ask(launch.timeouts.startup, hear).map_err(|fault| failed("uciok", fault))?;
    Ok((process, options))
}

impl External {
    /// Starts the engine, checks that it can play the game, and sets its options. Those that it
    /// lacks are left out: see [`External::has_option`].
    pub(crate) fn start(launch: &Launch, halt: &Halt) -> Result<External> {
        let (process, options) = greet(launch, halt)?;
        External::introduced(process, options, launch)
    }

    /// What the engine calls itself, or else its command.
    #[cfg(feature = "server")]
    pub(crate) fn name_of(launch: &Launch, halt: &Halt) -> Result<String> {
        Ok(greet(launch, halt)?.1.name.as_deref().map_or_else(|| launch.command.clone(), excerpt))
    }

    /// The rest of [`External::start`], once the engine has declared its `options`.
    fn introduced(mut process: Process, options: Options, launch: &Launch) -> Result<External> {
        if launch.debugs {
            process.tell(Command::Debug(true));
        }

        let mut view = View::new(launch, &options.declared)?;
        let settings = options.commands(launch, view.rules)?;
        if settings.iter().any(turns_on_chess960) {
            view.castling = Castling::KingTakesRook;
        }
        let (launch, (notes, reply, pondered)) = (launch.clone(), Default::default());
        let mut engine =
            External { process, launch, view, options, settings, notes, reply, pondered };
        engine.set_options();
        engine.process.tell(Command::IsReady);
        let (answer, mut has_answered) =
            (format!("info string variant {} ", engine.view.rules), false);
        let ready = engine.process.ask(engine.launch.timeouts.startup, |line| {
            has_answered |= line.starts_with(&answer);
            (line.parse().ok() == Some(Message::ReadyOk)).then_some(())
        });
        ready.map_err(|fault| failed("readyok", fault))?;
        if let Some(game) = engine.view.rules.identity().filter(|_| !has_answered) {
            anyhow::ensure!(
                view::lists(&engine.options.declared, &game.name),
                "it does not offer {0}: its {VARIANT} option does not list that game, and it does \
                 not answer that option with `info string variant {0}`",
                game.name
            );
        }
        Ok(engine)
    }

    pub(crate) fn has_option(&self, name: &str) -> bool {
        self.options.find(name).is_some()
    }

    pub(crate) fn can_ponder(&self) -> bool {
        self.has_option(PONDER)
    }

    /// False once it has exited, or has been ended for hanging or flooding.
    pub(crate) fn is_running(&self) -> bool {
        self.process.is_running()
    }

    /// Sends the options again, with the next question.
    pub(crate) fn set_options(&mut self) {
        self.settings.iter().for_each(|command| self.process.tell(command));
    }

    /// Sets one more option, with the next question.
    pub(crate) fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        self.setting(name, value)?.iter().for_each(|command| self.process.tell(command));
        Ok(())
    }

    /// The command for a value, if the engine takes it and needs one.
    pub(crate) fn setting(&self, name: &str, value: &str) -> Result<Option<Command>> {
        anyhow::ensure!(self.has_option(name), "the engine has no such option");
        self.options.command(name, value)
    }

    pub(crate) fn stop_pondering(&mut self) -> Result<(), Fault> {
        if self.pondered.take().is_some() {
            self.process.tell(Command::Stop);
            let mut notes = Notes::default();
            self.process.ask(self.launch.timeouts.other, |line| notes.hear(line))?;
        }
        Ok(())
    }

    /// A legal move of a kind that the engine has heard of.
    fn read_move(&self, game: &Game, text: &str) -> Option<Move> {
        coordinate::read(game.position(), text)
            .ok()
            .filter(|&mv| self.view.knows(game.position(), mv))
    }

    /// The move that the referee makes for an engine that knows none of the legal ones.
    fn unknown_move(&self, game: &Game) -> Option<Move> {
        let position = game.position();
        let moves = (self.view.rules != position.rules()).then(|| position.legal_moves())?;
        moves.first().copied().filter(|_| !moves.iter().any(|&mv| self.view.knows(position, mv)))
    }

    /// `game` after the expected reply, if the engine will be asked to move there.
    fn expected(&self, game: &Game, reply: &str) -> Option<Game> {
        let mut expected = game.clone();
        expected.play(self.read_move(game, reply)?).ok()?;
        let is_asked = !expected.position().coin_is_due() && self.unknown_move(&expected).is_none();
        (is_asked && expected.ending().is_none()).then_some(expected)
    }
}

impl Player for External {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.stop_pondering()?;
        self.view.forget();
        self.process.tell(Command::NewGame);
        self.process
            .synchronise(self.launch.timeouts.new_game.unwrap_or(self.launch.timeouts.other))
    }

    fn prepare(&mut self, game: &Game) -> Result<(), Fault> {
        (self.notes, self.reply) = Default::default();
        if self.pondered.as_ref() == Some(game) { Ok(()) } else { self.stop_pondering() }
    }

    fn choose(&mut self, game: &Game, turn: &Turn) -> Result<Choice, Fault> {
        let side = game.position().turn();
        if let Some(mv) = self.unknown_move(game) {
            return Ok(Choice { mv, thought: None });
        } else if self.pondered.take().is_some() {
            self.process.tell(Command::PonderHit);
        } else {
            self.process.tell(self.view.command(game));
            self.process.tell(go(turn, side));
        }
        let patience = turn.longest.map_or(self.launch.timeouts.other, |longest| longest + GRACE);
        let (mut notes, mut reached) = (Notes::default(), Reached::default());
        // With no clock, a search may take any time to meet its limit.
        let is_busy = |line: &str| turn.longest.is_none() && reached.advances(line, turn.terms);
        let BestMove { best, reply } =
            self.process.ask_while(patience, is_busy, |line| notes.hear(line))?;
        // The text goes into a comment, where a match that resumes would take a bracket for a tag.
        let quoted = || excerpt(&best).escape_debug().to_string().replace('[', "(");
        let mv = self.read_move(game, &best).ok_or_else(|| Fault::Illegal(quoted()))?;
        let thought = notes.thought(self.launch.scores_for_white && side == Color::Black);
        (self.notes, self.reply) = (notes, reply);
        Ok(Choice { mv, thought: Some(thought) })
    }

    fn remarks(&mut self, game: &Game, mv: Move) -> Option<Box<Remarks>> {
        let audit = self.launch.audit.as_ref()?;
        Some(Box::new(audit.remarks(game, mv, &self.notes.lines, !self.launch.blind)))
    }

    fn ponder(&mut self, game: &Game, turn: &Turn) {
        let reply = self.reply.take().filter(|_| self.launch.ponders && self.can_ponder());
        self.pondered = reply.and_then(|reply| self.expected(game, &reply));
        if let Some(expected) = &self.pondered {
            let mut go = go(turn, expected.position().turn());
            go.ponder = true;
            self.process.tell(self.view.clone().command(expected));
            self.process.tell(go);
            self.process.post(self.launch.timeouts.other);
        }
    }
}

fn failed(awaited: &str, fault: Fault) -> anyhow::Error {
    anyhow!("the program{fault} before it says {awaited}")
}

fn turns_on_chess960(command: &Command) -> bool {
    matches!(command, Command::SetOption { name, value: Some(value) }
        if name.eq_ignore_ascii_case(CHESS960) && value == "true")
}

fn go(turn: &Turn, side: Color) -> Go {
    let mut go = turn.terms.go();
    if let Some(own) = turn.clock {
        let other = turn.other_clock.unwrap_or(own);
        let (white, black) = side.fold_wb((own, other), (other, own));
        // Many engines take a time of 0 for no limit.
        let time = |time: Duration| Some(time.max(Duration::from_millis(1)));
        let increment = |time: Duration| (!time.is_zero()).then_some(time);
        (go.wtime, go.btime) = (time(white.time), time(black.time));
        (go.winc, go.binc) = (increment(white.increment), increment(black.increment));
        go.movestogo = own.moves_to_go;
    }
    go
}
