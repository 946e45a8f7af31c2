//! The engine behind UCI and CECP.
//!
//! Three threads share the work, so that input is never kept waiting by a search: one reads lines
//! ([`events`]), one obeys them in order ([`session`] or [`cecp`]), and one runs the current [`job`].

pub(crate) mod bench;
mod cecp;
mod edits;
mod events;
mod games;
mod genfens;
mod go;
mod input;
mod job;
mod options;
mod output;
pub(crate) mod perft;
mod placement;
mod session;
mod situation;

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use uci::{Command, Line, LineReader, Message};

use crate::board::Rules;
use crate::notation::coordinate::Castling;
use crate::notation::variants::Variants;
use crate::notation::{diagram, fen};
use crate::search::{Score, Searcher, Strength};
use events::Events;
use input::Request;
pub(crate) use input::{commands_in, standard_input};
use output::{complain, note, say};
use situation::Situation;

const NAME: &str = concat!("Steeplechase ", env!("CARGO_PKG_VERSION"));

/// The games that the command line gives the engine.
#[derive(Default)]
pub(crate) struct Start {
    pub(crate) rules: Rules,
    pub(crate) variants: Variants,
    /// Where `variants` came from, or nothing.
    pub(crate) path: String,
}

/// Obeys `lines` until they end or say `quit`: in CECP if the first is `xboard`, and else in UCI. It
/// fails only if the output does, or a thread cannot be started.
pub(crate) fn serve(
    start: Start,
    lines: impl Iterator<Item = Line> + Send + 'static,
) -> io::Result<()> {
    let (mut events, engine) = (Events::from(lines)?, Engine::new(start));
    match events.start_with("xboard") {
        true => cecp::serve(engine, events),
        false => session::serve(engine, events),
    }
}

/// All that commands set, and that outlasts them.
struct Engine {
    situation: Situation,
    /// The games of `VariantPath`.
    variants: Variants,
    /// The defaults of `UCI_Variant` and `VariantPath`.
    first_game: Rules,
    first_path: String,
    searcher: SharedSearcher,
    /// `MultiPV`.
    lines: usize,
    /// `Move Overhead`.
    overhead: Duration,
    /// `UCI_ShowWDL`.
    shows_chances: bool,
    handicap: Handicap,
}

/// `Skill Level`, and `UCI_Elo`, which takes its place under `UCI_LimitStrength`.
#[derive(Default)]
struct Handicap {
    by_level: Strength,
    by_elo: Strength,
    uses_elo: bool,
}

impl Handicap {
    fn strength(&self) -> Strength {
        if self.uses_elo { self.by_elo } else { self.by_level }
    }
}

/// The searcher, which a running search keeps locked.
#[derive(Clone)]
struct SharedSearcher(Arc<Mutex<Searcher>>);

impl SharedSearcher {
    fn lock(&self) -> MutexGuard<'_, Searcher> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Engine {
    fn new(Start { rules, variants, path }: Start) -> Engine {
        Engine {
            situation: Situation::at_start(rules, Castling::Usual),
            variants,
            first_game: rules,
            first_path: path,
            searcher: SharedSearcher(Arc::new(Mutex::new(Searcher::new()))),
            lines: 1,
            overhead: options::DEFAULT_OVERHEAD,
            shows_chances: false,
            handicap: Handicap {
                by_elo: Strength::elo(options::DEFAULT_ELO),
                ..Handicap::default()
            },
        }
    }

    fn new_game(&mut self) {
        self.searcher.lock().clear();
        self.situation.new_game();
    }

    fn set_position(&mut self, command: &uci::Position) -> io::Result<()> {
        match self.situation.set_position(command) {
            Ok(notes) => notes.into_iter().try_for_each(note),
            Err(error) => complain(error),
        }
    }

    fn draw(&self) -> io::Result<()> {
        let name = self.situation.rules();
        let position = match self.situation.game() {
            Ok(game) => game.position(),
            Err(error) => return complain(error),
        };
        let (board, fen) = (diagram::draw(position), fen::write(position));
        say(format_args!("\n{board}\nGame: {name}\nFen: {fen}\nKey: {:016X}", position.key()))
    }

    fn evaluate(&self) -> io::Result<()> {
        let position = match self.situation.game() {
            Ok(game) => game.position(),
            Err(error) => return complain(error),
        };
        match self.searcher.lock().evaluate(position) {
            Some(score) => {
                let score = Score::Centipawns(position.turn().fold_wb(score, -score));
                say(format_args!("Final evaluation: {score} (white side)"))
            }
            None => say("Final evaluation: none (the set-up is not over)"),
        }
    }
}

/// The FEN after each command in `input` that sets the game or the position. It prints nothing.
pub(crate) fn positions_set_by(input: &[u8]) -> Vec<String> {
    let mut situation = Situation::at_start(Rules::CHESS, Castling::Usual);
    let follow = |request| {
        match request {
            Request::Command(Command::SetOption { value, .. }) => {
                situation.set_variant(&value?, &Variants::default()).ok()?
            }
            Request::Command(Command::Position(command)) => {
                drop(situation.set_position(&command).ok()?)
            }
            _ => return None,
        }
        Some(fen::write(situation.game().ok()?.position()))
    };
    LineReader::new(input).flatten().flat_map(input::interpret).filter_map(follow).collect()
}

/// Answers `uci`.
fn introduce(engine: &Engine) -> io::Result<()> {
    say(Message::IdName(NAME.into()))?;
    say(Message::IdAuthor("the Steeplechase developers".to_owned()))?;
    options::declarations(engine).into_iter().map(Message::Option).try_for_each(say)?;
    say(Message::UciOk)
}
