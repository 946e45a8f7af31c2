//! What the game loop asks of a player, and our own search as one.

use std::time::Duration;

use super::Terms;
use crate::board::{Game, Move};
use crate::jobs::Halt;
use crate::search::{Clock, Limits, Score, Searcher};

pub(crate) trait Player {
    /// Forgets the last game. This is off the clock.
    fn new_game(&mut self) -> Result<(), Fault>;

    /// A legal move in `game`, which is not over and has only grown since [`Player::new_game`].
    fn choose(&mut self, game: &Game, turn: &Turn) -> Result<Choice, Fault>;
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
    /// `None` if the referee had to move for the player.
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
    searcher: Searcher,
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
            move_time: turn.terms.move_time(),
            depth: turn.terms.depth,
            nodes: turn.terms.nodes.map(|nodes| nodes.saturating_mul(slack)),
            soft_nodes: turn.terms.nodes,
            ..Limits::default()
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
