//! What an engine says while it searches.

use uci::Message;

use crate::players::Thought;
use crate::search::Score;

/// The lines of a search that matter. Only they are parsed, and only when it is over.
#[derive(Default)]
pub(super) struct Notes {
    /// The last report of the best line with an exact score.
    exact: Option<String>,
    /// A later one whose score is a bound.
    bounded: Option<String>,
}

impl Notes {
    /// Gives the best move, when it comes.
    pub(super) fn hear(&mut self, line: String) -> Option<String> {
        let mut words = line.split_ascii_whitespace();
        let keyword = words.next()?;
        if keyword.eq_ignore_ascii_case("bestmove") {
            return Some(words.next().unwrap_or("(none)").to_owned());
        } else if !keyword.eq_ignore_ascii_case("info") {
            return None;
        }
        let (mut has_score, mut is_bound) = (false, false);
        while let Some(word) = words.next() {
            match word {
                "score" => has_score = true,
                "lowerbound" | "upperbound" => is_bound = true,
                "multipv" if !matches!(words.next(), Some("0" | "1")) => return None,
                "string" => break,
                "pv" if has_score => break,
                _ => {}
            }
        }
        match (has_score, is_bound) {
            (true, true) => self.bounded = Some(line),
            (true, false) => *self = Notes { exact: Some(line), bounded: None },
            (false, _) => {}
        }
        None
    }

    pub(super) fn thought(self) -> Thought {
        let mut reports = [self.exact, self.bounded].into_iter().flatten().filter_map(|line| {
            if let Ok(Message::Info(info)) = line.parse() { Some(info) } else { None }
        });
        let Some(info) = reports.next() else { return Thought::default() };
        Thought {
            score: info.score.map(|score| match score {
                uci::Score::Cp(centipawns) => Score::Centipawns(centipawns),
                uci::Score::Mate(moves) => Score::Mate(moves),
            }),
            depth: info.depth.unwrap_or(0),
            selective_depth: info.seldepth.unwrap_or(0),
            nodes: reports.next().and_then(|later| later.nodes).or(info.nodes).unwrap_or(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_thought_is_the_last_exact_report_of_the_best_line() {
        let mut notes = Notes::default();
        for line in [
            "info depth 4 multipv 1 score cp 10 nodes 50 pv d2d4",
            "info depth 5 seldepth 9 multipv 1 score cp 31 nodes 100 pv e2e4",
            "info depth 5 multipv 2 score cp -7 nodes 110 pv a2a3",
            "info depth 6 score cp 90 lowerbound nodes 150 pv e2e4",
            "info string score cp 999 bestmove a2a4",
        ] {
            assert_eq!(notes.hear(line.into()), None);
        }
        assert_eq!(notes.hear("bestmove e2e4 ponder e7e5".into()).as_deref(), Some("e2e4"));
        let Thought { score, depth, selective_depth, nodes } = notes.thought();
        assert_eq!(
            (score, depth, selective_depth, nodes),
            (Some(Score::Centipawns(31)), 5, 9, 150)
        );
    }
}
