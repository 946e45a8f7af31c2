//! What a search tells its caller.

use std::fmt;
use std::time::Duration;

use crate::board::{Color, Move};

/// The worth of a position to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// An estimate, in hundredths of a pawn. A win by the endgame tables is over 15,000.
    Centipawns(i32),
    /// Mate in this many moves: negative, or 0, if the side to move is the one mated.
    Mate(i32),
}

impl Score {
    /// As White sees the score of `turn`.
    pub(crate) fn for_white(self, turn: Color) -> Score {
        let sign = turn.fold_wb(1, -1);
        match self {
            Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_mul(sign)),
            Score::Mate(moves) => Score::Mate(moves.saturating_mul(sign)),
        }
    }

    /// The chances of a win, a draw and a loss, in thousandths, when the engine plays on against
    /// itself at a fast time control. The curve is fitted to such games, so it may change between
    /// releases.
    #[doc(alias("wdl"))]
    pub fn chances(self) -> [u32; 3] {
        /// The centipawns at which a win is as likely as not.
        const EVEN: f64 = 90.0;
        /// The centipawns over which the odds of a win grow by a factor of e.
        const SPREAD: f64 = 50.0;
        let wins = |centipawns: f64| {
            (1000.0 / (1.0 + ((EVEN - centipawns) / SPREAD).exp())).round() as u32
        };
        let (win, loss) = match self {
            Score::Centipawns(score) => (wins(score.into()), wins(-f64::from(score))),
            Score::Mate(1..) => (1000, 0),
            Score::Mate(_) => (0, 1000),
        };
        [win, 1000 - win - loss, loss]
    }
}

/// As analysis shows it: `+0.31`, `#3` or `#-2`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(*centipawns) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
        })
    }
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
#[doc(alias("info"))]
pub struct Report {
    /// The depth of the iteration, in plies.
    pub depth: u32,
    /// The greatest number of plies that it reached.
    #[doc(alias("seldepth"))]
    pub selective_depth: u32,
    /// 1 for the best line, 2 for the next, and so on.
    #[doc(alias("multipv"))]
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
    /// How often the endgame tables have answered.
    #[doc(alias("tbhits"))]
    pub endgame_hits: u64,
    /// Legal moves, which stop where the game would end. With an exact mate score they end in that
    /// mate. Empty only if there is no legal move.
    #[doc(alias("pv"))]
    pub moves: Vec<Move>,
}

/// The result of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("bestmove"))]
pub struct Decision {
    /// The move to play: `None` if there is no legal move.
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
