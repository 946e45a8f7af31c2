//! What a search tells its caller.

use std::time::Duration;

use crate::board::Move;

/// The worth of a position to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, in hundredths of a pawn.
    Centipawns(i32),
    /// Mate in this many moves: negative, or 0, if the side to move is the one mated.
    Mate(i32),
}

/// How a reported score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The score is exact at this depth.
    Exact,
    /// The true score is at least this.
    Lower,
    /// The true score is at most this.
    Upper,
}

/// One line of play, reported as the search deepens.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The depth of the iteration, in plies.
    pub depth: u32,
    /// The greatest number of plies that it reached.
    pub selective_depth: u32,
    /// 1 for the best line, 2 for the next, and so on.
    pub rank: u32,
    /// The line's worth.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// The nodes searched so far, on all threads.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
    /// How full the transposition table is, in thousandths.
    pub hash_full: u32,
    /// Legal moves, which stop where the game would end. With an exact mate score they end in that
    /// mate. Empty only if there is no legal move.
    pub moves: Vec<Move>,
}

/// The result of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The move to play: `None` only at mate or stalemate.
    pub best: Option<Move>,
    /// The reply that the search expects.
    pub ponder: Option<Move>,
    /// The worth of the position.
    pub score: Score,
    /// The depth that the score comes from.
    pub depth: u32,
    /// The nodes searched, on all threads.
    pub nodes: u64,
}
