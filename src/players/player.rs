//! What the game loop asks of a player, and our own search as one.

use std::time::Duration;

use super::Terms;
use crate::board::{Game, Move};
use crate::jobs::Halt;
use crate::search::{Clock, Limits, Score, Searcher};

pub(crate) trait Player {
    /// Forgets the last game. This is off the clock.
    fn new_game(&mut self) -> Result<(), Fault>;

    /// Learns that it is to move in `game`, before its clock starts.
    fn prepare(&mut self, _game: &Game) -> Result<(), Fault> {
        Ok(())
    }

    /// A legal move in `game`, which is not over and has only grown since [`Player::new_game`].
    fn choose(&mut self, game: &Game, turn: &Turn) -> Result<Choice, Fault>;

    /// What else there is to say of the move that it has just chosen. This is off the clock.
    fn remarks(&mut self, _game: &Game, _mv: Move) -> Option<Box<Remarks>> {
        None
    }

    /// May think on while the opponent is to move in `game`.
    fn ponder(&mut self, _game: &Game, _turn: &Turn) {}
}

/// What the two sides have left when one is asked to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub(crate) terms: Terms,
    pub(crate) clock: Option<Clock>,
    pub(crate) other_clock: Option<Clock>,
    /// The longest that the move may take without losing.
    pub(crate) longest: Option<Duration>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub(crate) mv: Move,
    /// `None` if the move came from a book, or from the referee.
    pub(crate) thought: Option<Thought>,
}

/// What a player says of its search.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Thought {
    /// For the side that moves.
    pub(crate) score: Option<Score>,
    pub(crate) depth: u32,
    pub(crate) selective_depth: u32,
    pub(crate) nodes: u64,
}

/// What is known of a move besides its [`Thought`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    pub(crate) is_from_book: bool,
    /// The engine's last report of its best line, read and as it came.
    pub(crate) info: uci::Info,
    pub(crate) line: String,
    /// How long the engine says that it took.
    pub(crate) time: Option<Duration>,
    /// The lines that the user asked to keep.
    pub(crate) matched: Vec<String>,
    pub(crate) findings: Vec<Complaint>,
}

/// Something wrong in a line from an engine.
#[derive(Clone, Debug)]
pub(crate) struct Complaint {
    /// The engine's name reads on from this.
    pub(crate) flaw: String,
    pub(crate) line: String,
}

/// Why a player gave no move. Each reads on from the player's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error(" loses on time ({}ms overrun)", .0.as_millis())]
    Late(Duration),
    #[error(" makes an illegal move: {0}")]
    Illegal(String),
    #[error(" disconnects")]
    Disconnected,
    #[error("'s connection stalls")]
    Stalled,
    #[error(" floods its output")]
    Flooded,
}

/// Our own search, in this process.
pub(crate) struct Internal {
    pub(crate) searcher: Searcher,
    halt: Halt,
    finishes_iterations: bool,
}

impl Internal {
    pub(crate) fn new(searcher: Searcher, halt: Halt) -> Internal {
        Internal { searcher, halt, finishes_iterations: false }
    }

    /// Lets each search run past its nodes to the end of the iteration, so that its score is exact.
    pub(crate) fn finishing_iterations(self) -> Internal {
        Internal { finishes_iterations: true, ..self }
    }
}

impl Player for Internal {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.searcher.clear();
        Ok(())
    }

    fn choose(&mut self, game: &Game, turn: &Turn) -> Result<Choice, Fault> {
        let slack = if self.finishes_iterations { 16 } else { 1 };
        let limits = Limits {
            clock: turn.clock,
            nodes: turn.terms.nodes.map(|nodes| nodes.saturating_mul(slack)),
            soft_nodes: turn.terms.nodes,
            ..turn.terms.limits()
        };
        let (control, mut selective_depth) = (self.halt.control(), 0);
        let decision = self.searcher.search(game, &limits, &control, |report| {
            selective_depth = report.selective_depth;
        });
        let (score, depth, nodes) = (Some(decision.score), decision.depth, decision.nodes);
        let mv = decision.best.ok_or_else(|| Fault::Illegal("(none)".into()))?;
        Ok(Choice { mv, thought: Some(Thought { score, depth, selective_depth, nodes }) })
    }
}
