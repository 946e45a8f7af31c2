//! A finished game as PGN, with what the players thought of each move.

use std::time::SystemTime;

use super::{Fault, Played, Ply};
use crate::notation::pgn::Record;
use crate::search::Score;

/// What a move's comment holds besides the score, the depth and the time.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Details {
    pub(crate) time_left: bool,
    pub(crate) nodes: bool,
    pub(crate) selective_depth: bool,
    pub(crate) speed: bool,
}

impl Played {
    /// The game with its date and result. With `details`, it has comments and says how it ended.
    pub(crate) fn record(&self, details: Option<Details>) -> Record {
        let mut record = Record::new(self.game.clone());
        record.outcome = self.outcome;
        let seconds = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
        record.tags.set("Date", date(seconds / 86_400));
        let Some(details) = details else { return record };

        let moves = self.game.moves();
        let book = std::iter::repeat_n("book".to_owned(), moves.len() - self.plies.len());
        let comments = book.chain(self.plies.iter().map(|ply| comment(ply, details)));
        record.comments = (1..).zip(comments).collect();
        let last = record.comments.entry(moves.len()).or_default();
        last.extend([if last.is_empty() { "" } else { ", " }, &self.reason()]);

        record.tags.set("PlyCount", moves.iter().filter(|mv| mv.dropped().is_none()).count());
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

fn comment(ply: &Ply, details: Details) -> String {
    let Some(thought) = ply.thought else {
        return if ply.mv.dropped().is_some() { "coin" } else { "moved by the referee" }.into();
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
    for (is_wanted, name, value) in [
        (details.nodes, "n", thought.nodes),
        (details.selective_depth, "sd", thought.selective_depth.into()),
        (details.speed, "nps", (thought.nodes as f64 / seconds) as u64),
    ] {
        if is_wanted {
            text += &format!(", {name}={value}");
        }
    }
    text
}

/// The date that is this many days after the start of 1970.
fn date(mut days: u64) -> String {
    let (mut year, mut month) = (1970_u32, 1);
    loop {
        let is_leap = year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
        let length = match month {
            2 => 28 + u64::from(is_leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if days < length {
            return format!("{year}.{month:02}.{:02}", days + 1);
        }
        days -= length;
        (year, month) = (year + month / 12, month % 12 + 1);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_follow_the_calendar() {
        let dates = [0, 11_016, 20_088, 47_541].map(super::date);
        assert_eq!(dates, ["1970.01.01", "2000.02.29", "2024.12.31", "2100.03.01"]);
    }
}
