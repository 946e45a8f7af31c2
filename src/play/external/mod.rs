//! A UCI engine in another process, as a player.

mod pipe;
mod process;
mod view;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io, path};

use anyhow::{Context, Result, anyhow};
use uci::{Command, Go, Message, OptionDecl, OptionValue};

use super::{Choice, Fault, Halt, Player, Thought, Turn};
use crate::board::{Color, Game, Rule, Rules};
use crate::notation::coordinate::{self, Castling};
use crate::notation::excerpt;
use crate::search::Score;
use process::Process;
pub(crate) use process::Transcript;
use view::{CHESS960, VARIANT, View};

/// How long after its flag falls an engine may still answer, and so be spared a restart.
const GRACE: Duration = Duration::from_secs(1);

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
    fn spawn(&self, halt: &Halt) -> io::Result<Process> {
        let near = self.directory.as_deref().unwrap_or(Path::new("")).join(&self.command);
        let program = match self.command.as_str() {
            "self" => env::current_exe()?,
            _ if near.is_file() => path::absolute(near)?,
            command if Path::new(command).is_file() => path::absolute(command)?,
            command => command.into(),
        };
        let mut command = std::process::Command::new(program);
        command.args(&self.arguments);
        if let Some(directory) = &self.directory {
            command.current_dir(directory);
        }
        Process::spawn(&mut command, self.transcript.clone(), halt)
    }
}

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
        let patience = turn.own.longest().map_or(self.patience, |longest| longest + GRACE);
        let mut notes = Notes::default();
        let best = self.process.ask(patience, |line| notes.hear(line))?;
        let mv = coordinate::read(position, &best).ok().filter(|&mv| self.view.knows(mv));
        let mv = mv.ok_or_else(|| Fault::Illegal(excerpt(&best).escape_debug().to_string()))?;
        Ok(Choice { mv, thought: Some(notes.thought()) })
    }
}

fn go(turn: &Turn, side: Color) -> Go {
    let mut go = Go::default();
    (go.nodes, go.depth) = (turn.own.terms.nodes, turn.own.terms.depth);
    go.movetime = turn.own.move_time();
    if let Some(own) = turn.own.clock {
        let other = turn.other.clock.unwrap_or(own);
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

/// The lines of a search that matter. Only they are parsed, and only when it is over.
#[derive(Default)]
struct Notes {
    /// The last report of the best line with an exact score.
    exact: Option<String>,
    /// A later one whose score is a bound.
    bounded: Option<String>,
}

impl Notes {
    /// Gives the best move, when it comes.
    fn hear(&mut self, line: String) -> Option<String> {
        let mut words = line.split_ascii_whitespace();
        let keyword = words.next()?;
        if keyword.eq_ignore_ascii_case("bestmove") {
            return Some(words.next().unwrap_or("(none)").to_owned());
        }
        let (mut has_score, mut is_bound) = (false, false);
        while let Some(word) = words.next().filter(|_| keyword == "info") {
            match word {
                "score" => has_score = true,
                "lowerbound" | "upperbound" => is_bound = true,
                "multipv" if !matches!(words.next(), Some("0" | "1")) => return None,
                "string" => break,
                "pv" if has_score => break,
                _ => {}
            }
        }
        match (has_score, is_bound) {
            (true, true) => self.bounded = Some(line),
            (true, false) => *self = Notes { exact: Some(line), bounded: None },
            (false, _) => {}
        }
        None
    }

    fn thought(self) -> Thought {
        let mut reports = [self.exact, self.bounded].into_iter().flatten().filter_map(|line| {
            if let Ok(Message::Info(info)) = line.parse() { Some(info) } else { None }
        });
        let Some(info) = reports.next() else { return Thought::default() };
        Thought {
            score: info.score.map(|score| match score {
                uci::Score::Cp(centipawns) => Score::Centipawns(centipawns),
                uci::Score::Mate(moves) => Score::Mate(moves),
            }),
            depth: info.depth.unwrap_or(0),
            selective_depth: info.seldepth.unwrap_or(0),
            nodes: reports.next().and_then(|later| later.nodes).or(info.nodes).unwrap_or(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_thought_is_the_last_exact_report_of_the_best_line() {
        let mut notes = Notes::default();
        for line in [
            "info depth 4 multipv 1 score cp 10 nodes 50 pv d2d4",
            "info depth 5 seldepth 9 multipv 1 score cp 31 nodes 100 pv e2e4",
            "info depth 5 multipv 2 score cp -7 nodes 110 pv a2a3",
            "info depth 6 score cp 90 lowerbound nodes 150 pv e2e4",
            "info string score cp 999 bestmove a2a4",
        ] {
            assert_eq!(notes.hear(line.into()), None);
        }
        assert_eq!(notes.hear("bestmove e2e4 ponder e7e5".into()).as_deref(), Some("e2e4"));
        let Thought { score, depth, selective_depth, nodes } = notes.thought();
        assert_eq!(
            (score, depth, selective_depth, nodes),
            (Some(Score::Centipawns(31)), 5, 9, 150)
        );
    }
}
