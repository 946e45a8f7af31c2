//! Judges each move of a game by the share of the point that it gives away.

use serde::Serialize;
use shakmaty::ByColor;

use super::analyst::{Analyst, Finding, expected_score, numbered};
use crate::board::{Game, Move, Position};
use crate::search::Score;

/// The nodes for each position, unless more or fewer are asked for.
pub(crate) const DEFAULT_NODES: u64 = 100_000;
/// How much of a better line is given.
const LINE_PLIES: usize = 8;
/// How far into a line a rule may be its point: two moves, and the answers to them.
const POINT_PLIES: usize = 4;
/// How much of the game before a position its search is told, to see repetitions.
const HISTORY_PLIES: usize = 100;
/// The loss over which a move's accuracy falls by a factor of e.
const ACCURACY_SPREAD: f64 = 0.22;
/// The least that one move counts for in the harmonic mean, which a 0 would swamp.
const LEAST_ACCURACY: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Severity {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Severity {
    pub(crate) const ALL: [Severity; 3] =
        [Severity::Inaccuracy, Severity::Mistake, Severity::Blunder];

    /// The scores before and after a move are each for the side then to move.
    fn of(before: Score, after: Score) -> Option<Severity> {
        let loses_a_mate = matches!((before, after), (Score::Mate(1..), Score::Centipawns(_)));
        match loss(before, after) {
            0.15.. => Some(Severity::Blunder),
            0.10.. => Some(Severity::Mistake),
            0.05.. => Some(Severity::Inaccuracy),
            _ => loses_a_mate.then_some(Severity::Inaccuracy),
        }
    }

    /// PGN's number for `?!`, `?` or `??`.
    pub(crate) fn mark(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }
}

fn loss(before: Score, after: Score) -> f64 {
    (expected_score(before) + expected_score(after) - 1.0).max(0.0)
}

/// A move that gave something away.
#[derive(Debug)]
pub(crate) struct Mistake {
    /// Its index among the game's moves.
    pub(crate) ply: usize,
    /// The position before it.
    pub(crate) position: Position,
    pub(crate) verdict: Severity,
    pub(crate) better: Vec<Move>,
    /// How a game's own rule was the point, of the better line or of the move's refutation.
    pub(crate) point: Option<String>,
    /// All of this in words.
    pub(crate) comment: String,
}

#[derive(Debug)]
pub(crate) struct Review {
    /// For the side to move, at the start and after each ply, wherever that was searched.
    pub(crate) scores: Vec<Option<Score>>,
    pub(crate) faults: Vec<Mistake>,
    /// From 0 to 100, for a side that had a choice of moves.
    pub(crate) accuracy: ByColor<Option<f64>>,
}

impl Review {
    /// How many searches the moves from index `from` take. Set-up plies are not judged.
    pub(crate) fn searches(game: &Game, from: usize) -> usize {
        match game.moves().len().saturating_sub(from.max(game.setup_plies())) {
            0 => 0,
            plies => plies + 1,
        }
    }

    /// Judges the moves from index `from`, and calls `on_search` after each position. The same game
    /// and nodes give the same review. `None` if the analyst is stopped.
    pub(crate) fn of(
        analyst: &mut Analyst,
        game: &Game,
        from: usize,
        nodes: u64,
        on_search: impl FnMut(),
    ) -> Option<Review> {
        Review::by(
            analyst,
            game,
            from,
            nodes,
            |analyst, game| analyst.search(game, Vec::new(), nodes),
            on_search,
        )
    }

    /// As [`Review::of`], by the findings of `search`. The analyst still explains a rule's point.
    pub(crate) fn by(
        analyst: &mut Analyst,
        game: &Game,
        from: usize,
        nodes: u64,
        mut search: impl FnMut(&mut Analyst, &Game) -> Option<Finding>,
        mut on_search: impl FnMut(),
    ) -> Option<Review> {
        analyst.clear();
        let end = game.moves().len();
        let mut findings = vec![None; end + 1];
        let plies: Vec<_> = game.plies().collect();
        // Backwards, so that each search finds in the table what the game led to.
        for ply in (0..=end).rev().take(Review::searches(game, from)) {
            // A search would play on after a repetition or a move limit, which a side may have won by.
            findings[ply] = Some(match ply == end && game.ending().is_some() {
                true => Finding { score: final_score(game), line: Vec::new() },
                false => search(analyst, &recent(&plies[..ply], game.start()))?,
            });
            on_search();
        }
        let (mut faults, mut losses) = (Vec::new(), ByColor::<Vec<f64>>::default());
        for (ply, (position, mv)) in plies.into_iter().enumerate() {
            let (Some(before), Some(after)) = (&findings[ply], &findings[ply + 1]) else {
                continue;
            };
            let is_best = before.line.first().is_none_or(|&best| best == mv);
            if position.legal_moves().len() > 1 {
                let lost = if is_best { 0.0 } else { loss(before.score, after.score) };
                losses.get_mut(position.turn()).push(lost);
            }
            let Some(verdict) = Severity::of(before.score, after.score).filter(|_| !is_best) else {
                continue;
            };
            let point = analyst.point(&position.after(mv), after, POINT_PLIES, nodes);
            let point = point.or_else(|| analyst.point(&position, before, POINT_PLIES, nodes));
            let point = point.map(|point| point.sentence);
            let comment = comment(verdict, &position, before, after.score, point.as_deref());
            let better = before.line.iter().copied().take(LINE_PLIES).collect();
            faults.push(Mistake { ply, position, verdict, better, point, comment });
        }
        let scores = findings.into_iter().map(|it| it.map(|finding| finding.score)).collect();
        let review = Review { scores, faults, accuracy: losses.map(|it| accuracy(&it)) };
        (!analyst.control.is_stopped()).then_some(review)
    }
}

/// For the side to move in a game that is over.
fn final_score(game: &Game) -> Score {
    let has_won = |winner| Score::Mate(i32::from(winner == game.position().turn()));
    game.winner().map_or(Score::Centipawns(0), has_won)
}

/// The last of `plies` as a game, which takes the same time however many came before.
fn recent(plies: &[(Position, Move)], start: &Position) -> Game {
    let plies = &plies[plies.len().saturating_sub(HISTORY_PLIES)..];
    let mut game = Game::new(plies.first().map_or(*start, |&(position, _)| position));
    plies.iter().for_each(|&(_, mv)| game.play(mv).expect("it was played there"));
    game
}

/// The harmonic mean's half keeps many easy moves from hiding one blunder.
fn accuracy(losses: &[f64]) -> Option<f64> {
    let each = || losses.iter().map(|loss| 100.0 * (-loss / ACCURACY_SPREAD).exp());
    let count = losses.len() as f64;
    let harmonic = count / each().map(|it| it.max(LEAST_ACCURACY).recip()).sum::<f64>();
    (count > 0.0).then(|| (each().sum::<f64>() / count + harmonic) / 2.0)
}

fn comment(
    verdict: Severity,
    position: &Position,
    before: &Finding,
    after: Score,
    point: Option<&str>,
) -> String {
    let (was, is) = (before.score.for_white(position.turn()), after.for_white(!position.turn()));
    let (name, best) = (verdict.name(), numbered(position, before.line[0]));
    let text = format!("{name} ({was} to {is}): {best} was best.");
    [text.as_str()].into_iter().chain(point).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::Score::{Centipawns, Mate};
    use super::*;
    use crate::board::Rules;
    use crate::notation::san;

    #[test]
    fn a_loss_counts_for_less_the_more_the_game_is_decided() {
        for (before, after, verdict) in [
            (Centipawns(20), Centipawns(20), None),
            (Centipawns(20), Centipawns(50), Some(Severity::Inaccuracy)),
            (Centipawns(20), Centipawns(100), Some(Severity::Mistake)),
            (Centipawns(20), Centipawns(200), Some(Severity::Blunder)),
            (Centipawns(1_200), Centipawns(-900), None),
            (Centipawns(0), Mate(3), Some(Severity::Blunder)),
            (Mate(2), Centipawns(-1_500), Some(Severity::Inaccuracy)),
            (Mate(2), Mate(-5), None),
            (Mate(1), Mate(0), None),
        ] {
            assert_eq!(Severity::of(before, after), verdict, "{before} {after}");
        }
    }

    #[test]
    fn a_search_gets_a_short_history_that_still_shows_a_repetition() {
        let mut game = Game::new(Position::start(Rules::CHESS));
        for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(100) {
            san::play(&mut game, text).unwrap();
        }
        let plies: Vec<_> = game.plies().collect();
        for ply in [0, 8, 399] {
            let (short, whole) = (recent(&plies[..ply], game.start()), game.first_plies(ply));
            assert_eq!((short.position(), short.ending()), (whole.position(), whole.ending()));
            assert_eq!(short.moves().len(), ply.min(HISTORY_PLIES));
        }
    }

    #[test]
    fn one_blunder_shows_in_a_long_games_accuracy() {
        assert_eq!(accuracy(&[]), None);
        assert!((accuracy(&[0.0; 40]).unwrap() - 100.0).abs() < 1e-9);
        let losses = [&[0.0; 39][..], &[0.6]].concat();
        assert_eq!(accuracy(&losses).map(f64::round), Some(90.0));
    }
}
