//! The engine behind UCI.
//!
//! Three threads share the work, so that input is never kept waiting by a search: one reads lines
//! ([`input`]), one obeys them in order ([`session`]), and one runs the current [`job`].

pub(crate) mod bench;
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
mod xboard;

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use uci::{Command, LineReader, Message};

use crate::notation::variants::Variants;
use crate::notation::{diagram, fen};
use crate::search::{Score, Searcher, Strength};
use input::Request;
pub(crate) use input::{commands_in, standard_input};
use output::{complain, note, say};
pub(crate) use session::serve;
use situation::Situation;

/// All that commands set, and that outlasts them.
struct Engine {
    situation: Situation,
    /// The games of `VariantPath`.
    variants: Variants,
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
    fn new() -> Engine {
        Engine {
            situation: Situation::default(),
            variants: Variants::default(),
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
    let mut situation = Situation::default();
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
fn introduce() -> io::Result<()> {
    say(Message::IdName(format!("Steeplechase {}", env!("CARGO_PKG_VERSION"))))?;
    say(Message::IdAuthor("the Steeplechase developers".to_owned()))?;
    options::declarations().map(Message::Option).try_for_each(say)?;
    say(Message::UciOk)
}
