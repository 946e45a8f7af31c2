//! What a caller asks of a search, and how it steers one that is running.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::Strength;
use crate::board::{Move, Position};

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clock {
    /// The time left.
    pub time: Duration,
    /// What each move adds.
    pub increment: Duration,
    /// The moves, this one included, until the clock is refilled.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// A clock that is never refilled.
    pub fn new(time: Duration, increment: Duration) -> Clock {
        Clock { time, increment, moves_to_go: None }
    }
}

/// When to stop, and what to look at. The search stops at the first limit that it meets; with
/// none it runs until it is stopped or can go no deeper. Start from [`Limits::default`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// A clock from which the search takes its share.
    pub clock: Option<Clock>,
    /// A fixed time.
    pub move_time: Option<Duration>,
    /// The time that each move loses outside the search.
    pub overhead: Duration,
    /// A depth in plies.
    pub depth: Option<u32>,
    /// A number of nodes.
    pub nodes: Option<u64>,
    /// A number of nodes after which no further iteration starts.
    pub soft_nodes: Option<u64>,
    /// Stop on finding a mate in this many moves or fewer, or at a depth of eight plies for each
    /// move and eight more.
    pub mate: Option<u32>,
    /// The moves to choose from. If none of them is legal, all moves are searched.
    #[doc(alias("searchmoves"))]
    pub moves: Vec<Move>,
    /// How many of the best moves get a line of their own. 0 means 1.
    #[doc(alias("multipv"))]
    pub lines: usize,
    /// How well to play. Below full strength, moves vary as the coin does.
    pub strength: Strength,
}

/// Steers one search from another thread. Its clones steer the same search. Neither its clock nor a
/// stop can be reset, so each search needs a new one.
///
/// ```
/// use steeplechase::board::{Game, Position, Rules};
/// use steeplechase::search::{Control, Limits, Searcher};
///
/// let (game, control) = (Game::new(Position::start(Rules::CHESS)), Control::new());
/// let decision = Searcher::new().search(&game, &Limits::default(), &control, |report| {
///     if report.depth >= 4 {
///         control.stop();
///     }
/// });
/// assert_eq!(decision.depth, 4);
/// ```
#[derive(Clone, Debug)]
pub struct Control(Arc<Signals>);

#[derive(Default)]
struct Signals {
    stopped: AtomicBool,
    wants_stop: Option<Box<WantsStop>>,
    clock_started: OnceLock<Instant>,
    watcher: OnceLock<Box<Watcher>>,
}

type WantsStop = dyn Fn() -> bool + Send + Sync + RefUnwindSafe + UnwindSafe;
/// Hears of each move at the root as its search begins: the root, the depth, the move and its number.
type Watcher = dyn Fn(&Position, u32, Move, u32) + Send + Sync + RefUnwindSafe + UnwindSafe;

impl fmt::Debug for Signals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signals").field("stopped", &self.stopped).finish_non_exhaustive()
    }
}

impl Control {
    /// For a search whose clock starts now.
    pub fn new() -> Control {
        Control::started(Signals::default())
    }

    fn started(signals: Signals) -> Control {
        let control = Control(Arc::new(signals));
        control.ponder_hit();
        control
    }

    /// As [`Control::new`], for a search that also stops once `wants_stop` says so.
    #[cfg(any(feature = "tools", feature = "bindings"))]
    pub(crate) fn stopping_when(wants_stop: Box<WantsStop>) -> Control {
        Control::started(Signals { wants_stop: Some(wants_stop), ..Signals::default() })
    }

    /// For a search on the opponent's time, which ignores time limits until [`Control::ponder_hit`].
    pub fn pondering() -> Control {
        Control(Arc::default())
    }

    /// Gives the search a [`Watcher`].
    pub(crate) fn watch(&self, watcher: Box<Watcher>) {
        self.0.watcher.get_or_init(|| watcher);
    }

    pub(super) fn announce(&self, root: &Position, depth: u32, mv: Move, number: u32) {
        self.0.watcher.get().inspect(|watcher| watcher(root, depth, mv, number));
    }

    /// Starts the clock, if it is not running yet.
    pub fn ponder_hit(&self) {
        self.0.clock_started.get_or_init(Instant::now);
    }

    /// Makes the search return as soon as it has a move.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Whether [`Control::stop`] has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed) || self.0.wants_stop.as_ref().is_some_and(|ask| ask())
    }

    /// How long the clock has run, or `None` while pondering.
    pub(crate) fn time_used(&self) -> Option<Duration> {
        self.0.clock_started.get().map(Instant::elapsed)
    }
}

impl Default for Control {
    fn default() -> Control {
        Control::new()
    }
}
