//! The `info` message.

use std::fmt::{self, Write};
use std::time::Duration;

use crate::words::{Words, number};
use crate::writer::OneLine;

/// The worth of a position to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Hundredths of a pawn.
    Cp(i32),
    /// Moves to mate: negative if the side to move is losing, and 0 if it is mated.
    Mate(i32),
}

/// How a reported score stands to the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    /// They are equal.
    #[default]
    Exact,
    /// `lowerbound`: the true score is at least this.
    Lower,
    /// `upperbound`: the true score is at most this.
    Upper,
}

/// The chances of the side to move, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wdl {
    /// The chance of a win.
    pub win: u32,
    /// The chance of a draw.
    pub draw: u32,
    /// The chance of a loss.
    pub loss: u32,
}

/// A report on the search.
///
/// Reading one never fails: unknown words, and fields with unreadable values, are skipped.
///
/// ```
/// use steeplechase_uci::{Info, Score};
///
/// let mut info = Info::default();
/// info.depth = Some(2);
/// info.score = Some(Score::Mate(1));
/// info.pv = vec!["d8h4".into()];
/// assert_eq!(info.to_string(), "info depth 2 score mate 1 pv d8h4");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The depth of the search, in plies.
    pub depth: Option<u32>,
    /// The deepest ply reached.
    pub seldepth: Option<u32>,
    /// The rank of this line among the best, from 1.
    pub multipv: Option<u32>,
    /// The score of this line.
    pub score: Option<Score>,
    /// Whether the score is exact. It is written only with a score.
    pub bound: Bound,
    /// The chances of each result.
    pub wdl: Option<Wdl>,
    /// Nodes searched.
    pub nodes: Option<u64>,
    /// Nodes a second.
    pub nps: Option<u64>,
    /// How full the hash table is, in thousandths.
    pub hashfull: Option<u32>,
    /// Positions found in endgame tables.
    pub tbhits: Option<u64>,
    /// Time spent.
    pub time: Option<Duration>,
    /// The move being searched.
    pub currmove: Option<String>,
    /// Its place in the order of search, from 1.
    pub currmovenumber: Option<u32>,
    /// The best line. In reading, it ends at the first word of letters alone.
    pub pv: Vec<String>,
    /// Free text, which runs to the end of the line.
    pub string: Option<String>,
}

impl Info {
    pub(crate) fn parse(words: &mut Words) -> Self {
        let mut info = Self::default();
        while let Some(keyword) = words.keyword() {
            match keyword.as_str() {
                "depth" => info.depth = words.next_as(number),
                "seldepth" => info.seldepth = words.next_as(number),
                "multipv" => info.multipv = words.next_as(number),
                "score" => info.parse_score(words),
                "lowerbound" | "upperbound" => info.bound = bound(&keyword).unwrap_or_default(),
                "wdl" => info.wdl = parse_wdl(words),
                "nodes" => info.nodes = words.next_as(number),
                "nps" => info.nps = words.next_as(number),
                "hashfull" => info.hashfull = words.next_as(number),
                "tbhits" => info.tbhits = words.next_as(number),
                "time" => info.time = words.next_as(number),
                "currmove" => {
                    info.currmove = words.next_as(|w| (!is_keyword(w)).then(|| w.to_owned()));
                }
                "currmovenumber" => info.currmovenumber = words.next_as(number),
                "pv" => info.pv = words.until(is_keyword),
                "string" => {
                    info.string = Some(words.rest().to_owned());
                    break;
                }
                _ => {}
            }
        }
        info
    }

    fn parse_score(&mut self, words: &mut Words) {
        // A few engines put the bound before the value.
        self.bound = words.next_as(bound).unwrap_or(self.bound);
        if words.accept("cp") {
            self.score = words.next_as(number).map(Score::Cp);
        } else if words.accept("mate") {
            self.score = words.next_as(number).map(Score::Mate);
        }
    }
}

/// Engines invent keywords, so no list would do; but every move holds a digit or a sign.
fn is_keyword(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn bound(word: &str) -> Option<Bound> {
    match word.to_ascii_lowercase().as_str() {
        "lowerbound" => Some(Bound::Lower),
        "upperbound" => Some(Bound::Upper),
        _ => None,
    }
}

fn parse_wdl(words: &mut Words) -> Option<Wdl> {
    let mut chance = || words.next_as(number);
    Some(Wdl { win: chance()?, draw: chance()?, loss: chance()? })
}

/// Writes `cp 25` or `mate -3`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cp(centipawns) => write!(f, "cp {centipawns}"),
            Self::Mate(moves) => write!(f, "mate {moves}"),
        }
    }
}

/// Writes the three chances, with spaces between.
impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.win, self.draw, self.loss)
    }
}

/// Writes the whole message.
impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = OneLine(f);
        line.write_str("info")?;
        line.field("depth", self.depth)?;
        line.field("seldepth", self.seldepth)?;
        line.field("multipv", self.multipv)?;
        if self.score.is_some() {
            line.field("score", self.score)?;
            line.flag("lowerbound", self.bound == Bound::Lower)?;
            line.flag("upperbound", self.bound == Bound::Upper)?;
        }
        line.field("wdl", self.wdl)?;
        line.field("nodes", self.nodes)?;
        line.field("nps", self.nps)?;
        line.field("hashfull", self.hashfull)?;
        line.field("tbhits", self.tbhits)?;
        line.field("time", self.time.map(|time| time.as_millis()))?;
        line.field("currmove", self.currmove.as_ref())?;
        line.field("currmovenumber", self.currmovenumber)?;
        line.list("pv", &self.pv)?;
        line.field("string", self.string.as_ref())
    }
}
