//! What an engine says while it searches.

use uci::{Info, Message};

use crate::players::{Terms, Thought};
use crate::search::Score;

/// The lines of a search. Few of them are parsed on the clock, and only when it is over.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) lines: Vec<String>,
    /// The index of the last report of the best line with an exact score.
    exact: Option<usize>,
    /// That of a later one whose score is a bound.
    bounded: Option<usize>,
}

/// An engine's move, and the reply that it expects, as it wrote them.
pub(super) struct BestMove {
    pub(super) best: String,
    pub(super) reply: Option<String>,
}

impl Notes {
    /// Gives the best move, when it comes.
    pub(super) fn hear(&mut self, line: String) -> Option<BestMove> {
        let mut words = line.split_ascii_whitespace();
        let keyword = words.next()?;
        if keyword.eq_ignore_ascii_case("bestmove") {
            let best = words.next().unwrap_or("(none)").to_owned();
            let reply = words.skip_while(|word| !word.eq_ignore_ascii_case("ponder")).nth(1);
            return Some(BestMove { best, reply: reply.map(String::from) });
        } else if keyword.eq_ignore_ascii_case("info") {
            match is_exact(words) {
                Some(true) => (self.exact, self.bounded) = (Some(self.lines.len()), None),
                Some(false) => self.bounded = Some(self.lines.len()),
                None => {}
            }
        }
        self.lines.push(line);
        None
    }

    /// The last exact report of the best line, and any later bound.
    fn reports(&self) -> impl Iterator<Item = Info> {
        [self.exact, self.bounded].into_iter().flatten().filter_map(|index| {
            if let Ok(Message::Info(info)) = self.lines[index].parse() { Some(info) } else { None }
        })
    }

    pub(super) fn pv(&self) -> Vec<String> {
        self.reports().next().map(|info| info.pv).unwrap_or_default()
    }

    /// With `is_flipped`, the scores were the other side's.
    pub(super) fn thought(&self, is_flipped: bool) -> Thought {
        let mut reports = self.reports();
        let Some(info) = reports.next() else { return Thought::default() };
        let own = |number: i32| if is_flipped { number.saturating_neg() } else { number };
        Thought {
            score: info.score.map(|score| match score {
                uci::Score::Cp(centipawns) => Score::Centipawns(own(centipawns)),
                uci::Score::Mate(moves) => Score::Mate(own(moves)),
            }),
            depth: info.depth.unwrap_or(0),
            selective_depth: info.seldepth.unwrap_or(0),
            nodes: reports.next().and_then(|later| later.nodes).or(info.nodes).unwrap_or(0),
        }
    }
}

/// How far a search has come: its depth, its nodes, and the number of its move at the root.
#[derive(Default)]
pub(super) struct Reached([u64; 3]);

impl Reached {
    /// Whether `line` shows that the search has moved on, and is still within its limits.
    pub(super) fn advances(&mut self, line: &str, terms: Terms) -> bool {
        let before = self.0;
        let mut words =
            line.split_ascii_whitespace().take_while(|&it| it != "pv" && it != "string");
        while let Some(word) = words.next() {
            if let Some(index) =
                ["depth", "nodes", "currmovenumber"].iter().position(|&it| it == word)
                && let Some(Ok(number)) = words.next().map(str::parse)
            {
                self.0[index] = number;
            }
        }
        let [depth, nodes, _] = self.0;
        self.0 != before
            && terms.depth.is_none_or(|limit| depth <= limit.into())
            && terms.nodes.is_none_or(|limit| nodes <= limit)
    }
}

/// Whether the score in these words of an `info` line is exact, if it is one of the best line.
fn is_exact<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<bool> {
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
    has_score.then_some(!is_bound)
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
            assert!(notes.hear(line.into()).is_none());
        }
        let BestMove { best, reply } = notes.hear("bestmove e2e4 ponder e7e5".into()).unwrap();
        assert_eq!((best.as_str(), reply.as_deref()), ("e2e4", Some("e7e5")));
        assert_eq!(notes.thought(true).score, Some(Score::Centipawns(-31)));
        let Thought { score, depth, selective_depth, nodes } = notes.thought(false);
        assert_eq!(
            (score, depth, selective_depth, nodes),
            (Some(Score::Centipawns(31)), 5, 9, 150)
        );
    }
}
