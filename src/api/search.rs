//! A search for the page: the engine's move, a hint, or analysis.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::line::Line;
use super::{Refusal, bad, review, view};
use crate::board::{Color, Game};
use crate::notation::pgn::Outcome;
use crate::search::{self, Bound, Clock, Control, Limits, Report, Searcher, Strength};

const MAX_TIME: Duration = Duration::from_secs(60);
const DEFAULT_TIME: Duration = Duration::from_secs(1);
const MAX_LINES: usize = 16;
/// How much of each line is sent.
const MAX_LINE_PLIES: usize = 16;
/// What a move loses on its way through the browser.
const OVERHEAD: Duration = Duration::from_millis(150);

/// A request as it comes, with times in milliseconds.
#[derive(Deserialize)]
pub(super) struct SearchRequest {
    #[serde(flatten)]
    line: Line,
    level: Option<u32>,
    lines: Option<usize>,
    time: Option<u64>,
    clock: Option<ClockRequest>,
}

#[derive(Deserialize)]
pub(super) struct ClockRequest {
    time: u32,
    increment: u32,
}

impl From<ClockRequest> for Clock {
    fn from(ClockRequest { time, increment }: ClockRequest) -> Clock {
        Clock::new(Duration::from_millis(time.into()), Duration::from_millis(increment.into()))
    }
}

/// One line of a search's answer.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Progress {
    Report {
        rank: u32,
        depth: u32,
        nodes: u64,
        time: u64,
        score: Score,
        value: i32,
        plies: Vec<view::Ply>,
    },
    Decision {
        best: Option<view::Ply>,
        score: Score,
    },
    Review(review::Progress),
}

/// As White sees it: in words, and as a share of the point.
#[derive(Serialize)]
pub(crate) struct Score {
    text: String,
    share: Option<Number>,
}

pub(crate) struct Search {
    game: Game,
    task: Task,
}

enum Task {
    Decide(Limits),
    Review(review::Plan),
}

impl Search {
    pub(super) fn new(request: SearchRequest) -> Result<Search, Refusal> {
        let (level, lines) =
            (request.level.unwrap_or(Strength::MAX_LEVEL), request.lines.unwrap_or(1));
        let unstated = if request.clock.is_some() { MAX_TIME } else { DEFAULT_TIME };
        let time = request.time.map_or(unstated, Duration::from_millis);
        if level > Strength::MAX_LEVEL {
            return Err(bad(format!("level must be from 0 to {}", Strength::MAX_LEVEL)));
        } else if !(1..=MAX_LINES).contains(&lines) {
            return Err(bad(format!("lines must be from 1 to {MAX_LINES}")));
        } else if time > MAX_TIME {
            return Err(bad(format!("time must be at most {} ms", MAX_TIME.as_millis())));
        }
        let clock = request.clock.map(Clock::from);
        let limits = Limits {
            overhead: if clock.is_some() { OVERHEAD } else { Duration::ZERO },
            clock,
            move_time: Some(time),
            lines,
            strength: Strength::level(level),
            ..Limits::default()
        };
        Ok(Search { game: request.line.replay()?, task: Task::Decide(limits) })
    }

    pub(super) fn review(request: review::ReviewRequest) -> Result<Search, Refusal> {
        request.check().map(|(game, plan)| Search { game, task: Task::Review(plan) })
    }

    pub(crate) fn run(&self, control: &Control, mut send: impl FnMut(Progress)) {
        match &self.task {
            Task::Decide(limits) => self.decide(limits, control, send),
            Task::Review(plan) => plan.run(&self.game, control, |it| send(Progress::Review(it))),
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    /// Sends each line as it deepens, and last the decision. A new searcher keeps tabs apart.
    fn decide(&self, limits: &Limits, control: &Control, mut send: impl FnMut(Progress)) {
        let position = self.game.position();
        if self.game.ending().is_some() {
            let score = final_score(Outcome::of(&self.game));
            return send(Progress::Decision { best: None, score });
        }
        let decision = Searcher::new().search(&self.game, limits, control, |report| {
            if report.bound == Bound::Exact {
                send(self.report(report));
            }
        });
        let best = decision.best.map(|mv| view::ply(position, mv));
        send(Progress::Decision { best, score: score(decision.score, position.turn()) });
    }

    fn report(&self, report: &Report) -> Progress {
        let start = *self.game.position();
        let line = start.along(report.moves.iter().copied().take(MAX_LINE_PLIES));
        Progress::Report {
            rank: report.rank,
            depth: report.depth,
            nodes: report.nodes,
            time: report.elapsed.as_millis() as u64,
            score: score(report.score, start.turn()),
            value: value(report.score),
            plies: line.map(|(position, mv)| view::ply(&position, mv)).collect(),
        }
    }
}

/// The higher, the better for the side to move.
fn value(score: search::Score) -> i32 {
    const MATE: i32 = 1_000_000;
    match score {
        search::Score::Centipawns(centipawns) => centipawns,
        search::Score::Mate(moves @ 1..) => MATE - moves,
        search::Score::Mate(moves) => -MATE - moves,
    }
}

/// From the score of the side to move.
pub(super) fn score(score: search::Score, turn: Color) -> Score {
    let sign = turn.fold_wb(1, -1);
    let text = match score.for_white(turn) {
        search::Score::Centipawns(0) => "0.00".into(),
        score => score.to_string(),
    };
    let [wins, _, losses] = score.chances().map(f64::from);
    Score { text, share: Number::from_f64(0.5 + f64::from(sign) * (wins - losses) / 2000.0) }
}

pub(super) fn final_score(outcome: Outcome) -> Score {
    match outcome {
        Outcome::Win(side) => {
            Score { text: outcome.to_string(), share: Some(side.fold_wb(1, 0).into()) }
        }
        _ => Score { text: "½-½".into(), share: Number::from_f64(0.5) },
    }
}
