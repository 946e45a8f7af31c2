//! A UCI engine in another process, as a player.

mod launch;
mod notes;
mod pipe;
mod process;
mod view;

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use uci::{Command, Go, Message, OptionDecl, OptionValue};

use super::{Choice, Fault, Player, Turn};
use crate::board::{Color, Game, Rule, Rules};
use crate::jobs::Halt;
use crate::notation::coordinate::{self, Castling};
use crate::notation::excerpt;
pub(crate) use launch::Launch;
use notes::Notes;
use process::Process;
pub(crate) use process::Transcript;
use view::{CHESS960, VARIANT, View};

/// How long after its flag falls an engine may still answer, and so be spared a restart.
const GRACE: Duration = Duration::from_secs(1);

/// A running engine. Dropping it ends the process.
pub(crate) struct External {
    process: Process,
    view: View,
    options: Vec<OptionDecl>,
    patience: Duration,
}

impl External {
    /// Starts the engine, checks that it can play the game, and sets its options. Those that it
    /// lacks are left out: see [`External::has_option`].
    pub(crate) fn start(launch: &Launch, halt: &Halt) -> Result<External> {
        let place = launch.directory.iter().map(|path| format!(" in {}", path.display()));
        let cannot_run = || format!("cannot run {}{}", launch.command, place.collect::<String>());
        let mut process = launch.spawn(halt).with_context(cannot_run)?;
        let failed = |awaited, fault| anyhow!("the program{fault} before it says {awaited}");

        let mut options = Vec::new();
        process.tell(Command::Uci);
        let introduction = process.ask(launch.startup, |line| {
            let message = line.parse().ok()?;
            if let Message::Option(option) = &message {
                options.push(option.clone());
            }
            (message == Message::UciOk).then_some(())
        });
        introduction.map_err(|fault| failed("uciok", fault))?;

        let view = View::new(launch, &options)?;
        let mut engine = External { process, view, options, patience: launch.patience };
        engine.configure(launch)?;
        engine.synchronise(launch.startup).map_err(|fault| failed("readyok", fault))?;
        Ok(engine)
    }

    pub(crate) fn has_option(&self, name: &str) -> bool {
        self.option(name).is_some()
    }

    /// False once it has exited, or has been ended for hanging or flooding.
    pub(crate) fn is_running(&self) -> bool {
        self.process.is_running()
    }

    fn option(&self, name: &str) -> Option<&OptionDecl> {
        self.options.iter().find(|option| option.is_named(name))
    }

    fn configure(&mut self, launch: &Launch) -> Result<()> {
        // Threads first: engines share out the clearing of a new hash table among them.
        let (threads, others): (Vec<_>, Vec<_>) =
            launch.options.iter().partition(|(name, _)| name.eq_ignore_ascii_case("Threads"));
        for (name, value) in threads.into_iter().chain(others) {
            self.set_option(name, value)?;
        }
        if launch.rules.has(Rule::Chess960) {
            self.set_option(CHESS960, "true")?;
        }
        if let Some(option) = self.option(VARIANT).filter(|_| self.view.rules != Rules::CHESS) {
            // A combination is not in the list, though each of its parts is.
            let game = self.view.rules.to_string();
            let value = option.check(Some(&game)).map_or(Some(game), |value| value.to_text());
            self.process.tell(Command::SetOption { name: option.name.clone(), value });
        }
        Ok(())
    }

    fn set_option(&mut self, name: &str, text: &str) -> Result<()> {
        let Some(option) = self.option(name).cloned() else { return Ok(()) };
        let value = option.check(Some(text))?;
        if option.is_named(CHESS960) && value == OptionValue::Check(true) {
            self.view.castling = Castling::KingTakesRook;
        }
        if value != OptionValue::Button || !text.eq_ignore_ascii_case("false") {
            self.process.tell(Command::SetOption { name: option.name, value: value.to_text() });
        }
        Ok(())
    }

    fn synchronise(&mut self, patience: Duration) -> Result<(), Fault> {
        self.process.tell(Command::IsReady);
        self.process.ask(patience, |line| (line.parse() == Ok(Message::ReadyOk)).then_some(()))
    }
}

impl Player for External {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.view.forget();
        self.process.tell(Command::NewGame);
        self.synchronise(self.patience)
    }

    fn choose(&mut self, game: &Game, turn: &Turn) -> Result<Choice, Fault> {
        let position = game.position();
        if self.view.rules != position.rules() {
            let moves = position.legal_moves();
            if let Some(&mv) =
                moves.first().filter(|_| !moves.iter().any(|&mv| self.view.knows(mv)))
            {
                return Ok(Choice { mv, thought: None });
            }
        }
        self.process.tell(self.view.command(game));
        self.process.tell(go(turn, position.turn()));
        let patience = turn.longest.map_or(self.patience, |longest| longest + GRACE);
        let mut notes = Notes::default();
        let best = self.process.ask(patience, |line| notes.hear(line))?;
        let mv = coordinate::read(position, &best).ok().filter(|&mv| self.view.knows(mv));
        // The text goes into a comment, where a match that resumes would take a bracket for a tag.
        let quoted = || excerpt(&best).escape_debug().to_string().replace('[', "(");
        let mv = mv.ok_or_else(|| Fault::Illegal(quoted()))?;
        Ok(Choice { mv, thought: Some(notes.thought()) })
    }
}

fn go(turn: &Turn, side: Color) -> Go {
    let mut go = Go::default();
    (go.nodes, go.depth) = (turn.terms.nodes, turn.terms.depth);
    go.movetime = turn.terms.move_time();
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
