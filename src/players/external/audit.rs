//! Checks what an engine says of its search against the rules, in the words of fastchess's warnings.

use regex_lite::Regex;
use uci::{Bound, Info, Message};

use crate::board::{Ending, Game, Move};
use crate::notation::{coordinate, excerpt};
use crate::players::{Complaint, Remarks};

#[derive(Clone, Debug, Default)]
pub(crate) struct Audit {
    /// Whether an exact mate score must come with its whole line.
    pub(crate) mate_pvs: bool,
    /// For each, the last line that matches it is kept.
    pub(crate) patterns: Vec<Regex>,
}

impl Audit {
    /// What `output`, the lines before the move `best` in `game`, amount to. The PVs of an engine
    /// that does not know the game prove nothing, so they are checked only if it `knows_rules`.
    pub(super) fn remarks(
        &self,
        game: &Game,
        best: Move,
        output: &[String],
        knows_rules: bool,
    ) -> Remarks {
        let last_match = |pattern: &Regex| output.iter().rfind(|line| pattern.is_match(line));
        let matched = self.patterns.iter().filter_map(last_match).cloned().collect();
        let mut remarks = Remarks { matched, ..Remarks::default() };
        let mut last_pv = None;
        for line in output {
            let Ok(Message::Info(info)) = line.parse() else { continue };
            let flaw = knows_rules.then(|| self.flaw(game, &info)).flatten();
            remarks.findings.extend(flaw.map(|flaw| Complaint { flaw, line: line.clone() }));
            remarks.time = info.time.or(remarks.time);
            if info.multipv.is_some_and(|rank| rank > 1) {
                continue;
            } else if let Some(first) = info.pv.first() {
                last_pv = (info.bound == Bound::Exact).then(|| (first.clone(), line));
            }
            let is_better = info.bound == Bound::Exact || remarks.info.bound != Bound::Exact;
            if info.score.is_some() && (is_better || remarks.info.score.is_none()) {
                (remarks.info, remarks.line) = (info, line.clone());
            }
        }
        let position = game.position();
        if let Some((first, line)) = last_pv
            && coordinate::read(position, &first) != Ok(best)
        {
            let best = coordinate::write(position, best, coordinate::Castling::Usual);
            let flaw = format!("Bestmove does not match beginning of last PV - move {best} from");
            remarks.findings.push(Complaint { flaw, line: line.clone() });
        }
        if let Some(line) = output.last().filter(|_| remarks.info.score.is_none()) {
            let flaw = "No info line available to extract score from engine".into();
            remarks.findings.push(Complaint { flaw, line: line.clone() });
        }
        remarks
    }

    fn flaw(&self, game: &Game, info: &Info) -> Option<String> {
        let mut game = (!info.pv.is_empty()).then(|| game.clone())?;
        for (index, text) in info.pv.iter().enumerate() {
            // The game itself has not ended, or there would have been no search.
            let flaw = match (index > 0).then(|| game.ending()).flatten() {
                Some(Ending::Checkmate) => "PV continues after checkmate",
                Some(Ending::Stalemate) => "PV continues after stalemate",
                Some(Ending::Repetition) => "PV continues after threefold repetition",
                Some(Ending::FiftyMoves) => "PV continues after fifty-move rule",
                _ => match coordinate::read(game.position(), text).map(|mv| game.play(mv)) {
                    Ok(Ok(())) => continue,
                    _ => "Illegal PV move",
                },
            };
            return Some(format!("{flaw} - move {} from", excerpt(text)));
        }
        let score = info.score.filter(|_| self.mate_pvs && info.bound == Bound::Exact);
        let uci::Score::Mate(moves) = score? else { return None };
        let plies = 2 * u64::from(moves.unsigned_abs()) - u64::from(moves > 0);
        let length = info.pv.len() as u64;
        // Where a move can lose for its own side, the end comes a ply off from where a mate would.
        if game.winner() == Some(game.position().turn()) && length.abs_diff(plies) == 1 {
            return None;
        }
        let flaw = match length.cmp(&plies) {
            std::cmp::Ordering::Less => "Incomplete mating PV",
            std::cmp::Ordering::Greater => "Too long mating PV",
            _ if game.winner().is_none() => "Mating PV does not end with checkmate",
            _ => return None,
        };
        Some(format!("{flaw} - from"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;
    use crate::notation::fen;

    /// The flaws of one line, before the move Ra8 mates.
    fn flaws(counter: u32, line: &str, mate_pvs: bool) -> String {
        let start = fen::read(Rules::CHESS, &format!("7k/8/6K1/8/8/8/8/R7 w - - {counter} 99"));
        let game = Game::new(start.unwrap());
        let best = coordinate::read(game.position(), "a1a8").unwrap();
        let audit = Audit { mate_pvs, patterns: Vec::new() };
        let remarks = audit.remarks(&game, best, &[format!("info {line}")], true);
        remarks.findings.into_iter().map(|finding| finding.flaw).collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn each_flaw_of_a_pv_is_named() {
        let twice = "a1a2 h8g8 a2a1 g8h8 ".repeat(2);
        for (counter, line, flaw) in [
            (0, "score cp 1 pv a1a8 h8g8", "PV continues after checkmate - move h8g8 from"),
            (0, "score cp 1 pv a1b2", "Illegal PV move - move a1b2 from"),
            (0, &format!("score cp 1 pv {twice}a1a8"), "after threefold repetition - move a1a8"),
            (98, "score cp 1 pv a1a2 h8g8 a2a8", "after fifty-move rule - move a2a8"),
            (0, "score cp 1 pv a1a7 h8g8 a7g7 g8h8 g6h6 h8g8", "after stalemate - move h8g8"),
            (0, "score cp 1 pv a1a2", "Bestmove does not match beginning of last PV - move a1a8"),
            (0, "depth 1", "No info line available to extract score"),
            (0, "score mate 2 pv a1a8", "Incomplete mating PV"),
            (0, "score mate 1 pv a1a2 h8g8 a2a8", "Too long mating PV"),
            (0, "score mate 1 pv a1a2", "Mating PV does not end with checkmate"),
        ] {
            let found = flaws(counter, line, true);
            assert!(found.contains(flaw), "{line}: {found}");
        }
    }

    #[test]
    fn a_sound_line_a_bound_or_an_unchecked_mate_passes() {
        assert_eq!(flaws(0, "score mate 1 pv a1a8", true), "");
        assert_eq!(flaws(0, "score mate 3 lowerbound pv a1a2", true), "");
        assert_eq!(flaws(0, "score mate 2 pv a1a8", false), "");
    }
}
