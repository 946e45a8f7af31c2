//! A puzzle: a position in which each of the solver's moves is the only one that wins.

use serde::Serialize;

use crate::analysis::analyst::{Analyst, Finding, Point, expected_score};
use crate::board::{Game, Move, Position};
use crate::notation::coordinate::{self, Castling};
use crate::notation::fen;
use crate::search::Score;

/// The version of the lines that are written.
const VERSION: u32 = 1;
/// The least that a winning move scores, and the most that any other may.
const WINS: Score = Score::Centipawns(200);
const DOES_NOT_WIN: Score = Score::Centipawns(120);
/// The least gap between them, as a share of the point. It is about 150 centipawns there.
const GAP: f64 = 0.13;
/// The most moves that a solver is asked for.
const MAX_MOVES: usize = 5;
/// A search of this many nodes sees about what a glance does.
const GLANCE_NODES: u64 = 150;

pub(super) fn wins(score: Score) -> bool {
    expected_score(score) >= expected_score(WINS)
}

pub(super) fn is_no_win(other: f64) -> bool {
    other <= expected_score(DOES_NOT_WIN)
}

/// Whether a share of the point is clearly not the win that `best` is.
pub(super) fn falls_short(other: f64, best: Score) -> bool {
    is_no_win(other) && other <= expected_score(best) - GAP
}

pub(super) struct Puzzle {
    start: Position,
    /// It starts and ends with the solver's move.
    solution: Vec<Move>,
    ends_in_mate: bool,
    /// How the game's own rule makes the solution, if it does.
    pub(super) point: Option<Point>,
}

impl Puzzle {
    /// The puzzle at `start` by searches of `nodes`, if there is one and the analyst is not stopped.
    pub(super) fn at(analyst: &mut Analyst, start: Position, nodes: u64) -> Option<Puzzle> {
        let mut game = Game::new(start);
        let mut last = only_win(analyst, &game, nodes).filter(|_| start.legal_moves().len() > 1)?;
        let (score, mut solution) = (last.score, vec![last.line[0]]);
        while solution.len() < 2 * MAX_MOVES - 1 {
            game.play(last.line[0]).ok()?;
            let search = || analyst.search(&game, Vec::new(), nodes)?.line.first().copied();
            let reply = last.line.get(1).copied().or_else(search);
            let Some(reply) = reply.filter(|_| game.ending().is_none()) else { break };
            game.play(reply).ok()?;
            let Some(next) = only_win(analyst, &game, nodes) else { break };
            solution.extend([reply, next.line[0]]);
            last = next;
        }
        let finding = Finding { score, line: solution };
        let point = analyst.point(&start, &finding, finding.line.len() + 1, nodes);
        let point = point.filter(|point| falls_short(point.share_in_chess, score));
        let end = finding.line.iter().fold(start, |position, &mv| position.after(mv));
        let ends_in_mate = end.winner() == Some(start.turn());
        Some(Puzzle { start, solution: finding.line, ends_in_mate, point })
    }

    /// From 1 to 5: a step for each further move, one for a quiet first move, and one if a glance
    /// misses it.
    fn grade(&self, analyst: &mut Analyst) -> Option<usize> {
        let first = self.solution[0];
        let is_quiet = !self.start.is_noisy(first) && !self.start.after(first).in_check();
        analyst.clear();
        let glance = analyst.search(&Game::new(self.start), Vec::new(), GLANCE_NODES)?;
        let is_hidden = glance.line.first() != Some(&first);
        Some((1 + self.solution.len() / 2 + usize::from(is_quiet) + usize::from(is_hidden)).min(5))
    }

    /// One line of JSON. `last` is the move that led to the start, and the position before it.
    pub(super) fn write(self, analyst: &mut Analyst, last: (Position, Move)) -> Option<String> {
        let uci = |(position, mv)| coordinate::write(&position, mv, Castling::Usual);
        let line = Line {
            version: VERSION,
            grade: self.grade(analyst)?,
            id: format!("{:016x}", self.start.key()),
            game: self.start.rules().portable(),
            fen: fen::write(&self.start),
            last: uci(last),
            moves: self.start.along(self.solution).map(uci).collect(),
            goal: if self.ends_in_mate { "mate" } else { "win" },
            point: self.point.map(|point| point.sentence),
        };
        Some(crate::api::write_json(&line) + "\n")
    }
}

/// The grade comes early, so that sorted lines go from easy to hard.
#[derive(Serialize)]
struct Line {
    version: u32,
    grade: usize,
    id: String,
    game: String,
    fen: String,
    last: String,
    moves: Vec<String>,
    goal: &'static str,
    point: Option<String>,
}

/// The best line, if it wins and no other first move does.
fn only_win(analyst: &mut Analyst, game: &Game, nodes: u64) -> Option<Finding> {
    let best = analyst.search(game, Vec::new(), nodes).filter(|_| game.ending().is_none())?;
    let first = *best.line.first().filter(|_| wins(best.score))?;
    let mut others = game.position().legal_moves();
    others.retain(|&mv| mv != first);
    if others.is_empty() {
        return Some(best);
    }
    // Most rivals that win show it at once.
    if wins(analyst.search(game, others.clone(), nodes.div_ceil(20))?.score) {
        return None;
    }
    let second = analyst.search(game, others, nodes)?;
    falls_short(expected_score(second.score), best.score).then_some(best)
}
