//! The `go` command.

use std::fmt::{self, Write};
use std::time::Duration;

use crate::ParseError;
use crate::words::{Number, Words, is_one_of};
use crate::writer::OneLine;

/// The words that end the list after `searchmoves`.
const KEYWORDS: &[&str] = &[
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "perft",
];

/// The arguments of `go`.
///
/// Unknown words are skipped, as the protocol asks. A negative number is read as zero, and a time
/// saturates at `u64::MAX` milliseconds, so add it to an `Instant` with `checked_add`.
///
/// ```
/// use std::time::Duration;
/// use steeplechase_uci::Go;
///
/// let mut go = Go::default();
/// go.movetime = Some(Duration::from_secs(2));
/// assert_eq!(go.to_string(), "go movetime 2000");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Go {
    /// The only moves to consider; empty for all.
    pub searchmoves: Vec<String>,
    /// Think on the opponent's time, until `ponderhit` or `stop`.
    pub ponder: bool,
    /// White's time left.
    pub wtime: Option<Duration>,
    /// Black's time left.
    pub btime: Option<Duration>,
    /// White's increment.
    pub winc: Option<Duration>,
    /// Black's increment.
    pub binc: Option<Duration>,
    /// Moves until the next time control. Zero or less is read as `None`.
    pub movestogo: Option<u32>,
    /// The most plies to search.
    pub depth: Option<u32>,
    /// The most nodes to search.
    pub nodes: Option<u64>,
    /// Look for a mate in this many moves.
    pub mate: Option<u32>,
    /// The time to spend on this move.
    pub movetime: Option<Duration>,
    /// Search until `stop`.
    pub infinite: bool,
    /// Count the move sequences of this many plies, instead of searching.
    pub perft: Option<u32>,
}

impl Go {
    pub(crate) fn parse(words: &mut Words) -> Result<Self, ParseError> {
        let mut go = Self::default();
        while let Some(keyword) = words.keyword() {
            match keyword.as_str() {
                "searchmoves" => go.searchmoves.extend(words.until(|w| is_one_of(w, KEYWORDS))),
                "ponder" => go.ponder = true,
                "wtime" => go.wtime = limit(words, &keyword)?,
                "btime" => go.btime = limit(words, &keyword)?,
                "winc" => go.winc = limit(words, &keyword)?,
                "binc" => go.binc = limit(words, &keyword)?,
                "movestogo" => go.movestogo = limit(words, &keyword)?.filter(|&moves| moves > 0),
                "depth" => go.depth = limit(words, &keyword)?,
                "nodes" => go.nodes = limit(words, &keyword)?,
                "mate" => go.mate = limit(words, &keyword)?,
                "movetime" => go.movetime = limit(words, &keyword)?,
                "infinite" => go.infinite = true,
                "perft" => go.perft = limit(words, &keyword)?,
                _ => {}
            }
        }
        Ok(go)
    }
}

fn limit<T: Number>(words: &mut Words, keyword: &str) -> Result<Option<T>, ParseError> {
    words.number("go", &format!("a whole number after '{keyword}'")).map(Some)
}

/// Writes the whole command.
impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = OneLine(f);
        line.write_str("go")?;
        line.flag("ponder", self.ponder)?;
        for (keyword, time) in [
            ("wtime", self.wtime),
            ("btime", self.btime),
            ("winc", self.winc),
            ("binc", self.binc),
            ("movetime", self.movetime),
        ] {
            line.field(keyword, time.map(|time| time.as_millis()))?;
        }
        line.field("movestogo", self.movestogo)?;
        line.field("depth", self.depth)?;
        line.field("nodes", self.nodes)?;
        line.field("mate", self.mate)?;
        line.flag("infinite", self.infinite)?;
        line.field("perft", self.perft)?;
        // Last, because some engines take the rest of the line for moves.
        line.list("searchmoves", &self.searchmoves)
    }
}
