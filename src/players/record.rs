//! A finished game as PGN, with what the players thought of each move.

use std::time::{Duration, SystemTime};

use super::{Fault, Played, Ply, Remarks};
use crate::board::{Color, Ending};
use crate::notation::pgn::{Outcome, Record};
use crate::referee::{Termination, Verdict};
use crate::search::Score;

/// What a move's comment holds besides the score, the depth and the time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Details {
    pub(crate) time_left: bool,
    pub(crate) nodes: bool,
    pub(crate) selective_depth: bool,
    pub(crate) speed: bool,
    pub(crate) latency: bool,
    pub(crate) hashfull: bool,
    pub(crate) table_hits: bool,
    pub(crate) pv: bool,
}

impl Played {
    /// Why the game ended, in the words that testers' scripts look for.
    pub(crate) fn reason(&self) -> String {
        let name = |side: Color| side.fold_wb("White", "Black");
        let Played { outcome, termination, .. } = *self;
        match (&self.fault, termination, outcome) {
            (Some((side, _)), _, Outcome::Draw) => {
                format!("Draw by timeout: {} is out of time against a bare king", name(*side))
            }
            (Some((side, fault)), ..) => format!("{}{fault}", name(*side)),
            (_, Termination::Rules(Ending::Checkmate), Outcome::Win(side))
                if side != self.game.position().turn() =>
            {
                format!("{} mates", name(side))
            }
            (_, Termination::Rules(Ending::InsufficientMaterial), Outcome::Draw) => {
                "Draw by insufficient mating material".into()
            }
            (_, Termination::Rules(Ending::FiftyMoves), Outcome::Draw) => {
                "Draw by fifty moves rule".into()
            }
            (_, Termination::Rules(Ending::Repetition), Outcome::Draw) => {
                "Draw by 3-fold repetition".into()
            }
            (_, Termination::Adjudication, _) if self.by_tables => {
                format!("{}: SyzygyTB", Verdict { outcome, termination })
            }
            _ => Verdict { outcome, termination }.to_string(),
        }
    }

    /// The game with its date and result. With `details`, it has comments and says how it ended.
    pub(crate) fn record(&self, details: Option<Details>) -> Record {
        let mut record = Record::new(self.game.clone());
        record.outcome = self.outcome;
        let now = SystemTime::now();
        record.tags.set("Date", utc(self.began, "%Y.%m.%d"));
        let Some(details) = details else { return record };

        let moves = self.game.moves();
        let book = std::iter::repeat_n("book".to_owned(), moves.len() - self.plies.len());
        let own = (book.len()..).zip(&self.plies);
        let comments = book
            .chain(own.map(|(index, ply)| comment(ply, index < self.game.setup_plies(), details)));
        record.comments = (1..).zip(comments).collect();
        let last = record.comments.entry(moves.len()).or_default();
        last.extend([if last.is_empty() { "" } else { ", " }, &self.reason()]);

        record.tags.set("GameDuration", hours(now.duration_since(self.began).unwrap_or_default()));
        for (name, time) in [("GameStartTime", self.began), ("GameEndTime", now)] {
            record.tags.set(name, utc(time, "%Y-%m-%dT%H:%M:%S +0000"));
        }
        record.tags.set("PlyCount", moves.len() - self.game.setup_plies());
        record.tags.set(
            "Termination",
            match &self.fault {
                Some((_, Fault::Illegal(_))) => "illegal move",
                Some((_, Fault::Disconnected)) => "abandoned",
                Some((_, Fault::Stalled | Fault::Flooded)) => "stalled connection",
                _ => self.termination.tag(),
            },
        );
        record
    }
}

impl Ply {
    /// The milliseconds that the move took beyond those that the engine reported.
    pub(crate) fn latency(&self) -> i128 {
        let reported = self.remarks.as_ref().and_then(|remarks| remarks.time).unwrap_or_default();
        self.time.as_millis() as i128 - reported.as_millis() as i128
    }
}

fn comment(ply: &Ply, in_setup: bool, details: Details) -> String {
    let none = Remarks::default();
    let Remarks { is_from_book, info, matched, .. } = ply.remarks.as_deref().unwrap_or(&none);
    let Some(thought) = ply.thought else {
        let mover = if in_setup { "coin" } else { "moved by the referee" };
        return if *is_from_book { "book" } else { mover }.into();
    };
    let score = match thought.score {
        Some(score @ Score::Centipawns(_)) => score.to_string(),
        // PGN readers expect the distance in plies.
        Some(Score::Mate(moves @ 1..)) => format!("+M{}", 2 * i64::from(moves) - 1),
        Some(Score::Mate(moves)) => format!("-M{}", -2 * i64::from(moves)),
        None => String::new(),
    };
    let seconds = ply.time.as_secs_f64();
    let mut text = format!("{score}/{} {seconds:.3}s", thought.depth);
    if let Some(left) = ply.time_left.filter(|_| details.time_left) {
        text += &format!(", tl={:.3}s", left.as_secs_f64());
    }
    if details.latency {
        text += &format!(", latency={:.3}s", ply.latency() as f64 / 1e3);
    }
    for (is_wanted, name, value) in [
        (details.nodes, "n", thought.nodes),
        (details.selective_depth, "sd", thought.selective_depth.into()),
        (details.speed, "nps", info.nps.unwrap_or((thought.nodes as f64 / seconds) as u64)),
        (details.hashfull, "hashfull", info.hashfull.unwrap_or(0).into()),
        (details.table_hits, "tbhits", info.tbhits.unwrap_or(0)),
    ] {
        if is_wanted {
            text += &format!(", {name}={value}");
        }
    }
    let pv = details.pv.then(|| ("pv", info.pv.join(" ")));
    for (name, words) in pv.into_iter().chain(matched.iter().map(|line| ("line", line.clone()))) {
        // A match that resumes would take a bracket for a tag.
        text += &format!(", {name}=\"{}\"", words.replace('[', "(").replace(']', ")"));
    }
    text
}

/// A moment in UTC, in the `format` of `strftime`.
pub(crate) fn utc(time: SystemTime, format: &str) -> String {
    jiff::Timestamp::try_from(time).unwrap_or_default().strftime(format).to_string()
}

/// A duration as `HH:MM:SS`.
pub(crate) fn hours(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
