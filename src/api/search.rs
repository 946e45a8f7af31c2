//! A search for the page: the engine's move, a hint, or analysis.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::line::Line;
use super::score::{Score, final_score, score};
use super::{Refusal, bad, review, view};
use crate::board::{Game, Move};
use crate::notation::pgn::Outcome;
use crate::search::{self, Bound, Clock, Control, Limits, Searcher, Strength};

const MAX_TIME: Duration = Duration::from_secs(60);
const DEFAULT_TIME: Duration = Duration::from_secs(1);
const MAX_LINES: usize = 16;
/// How much of each line is sent.
const MAX_LINE_PLIES: usize = 16;
/// What a move loses on its way through the browser.
const OVERHEAD: Duration = Duration::from_millis(150);

/// A request as it comes, with times in milliseconds.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct SearchRequest {
    #[serde(flatten)]
    line: Line,
    level: Option<u32>,
    lines: Option<usize>,
    time: Option<u64>,
    clock: Option<ClockRequest>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
pub(crate) enum SearchUpdate {
    Report(Report),
    Decision(Decision),
    Review(review::ReviewUpdate),
}

/// One of the best lines, at one depth.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Report {
    rank: u32,
    depth: u32,
    nodes: u64,
    /// In milliseconds.
    time: u64,
    score: Score,
    /// The higher, the better for the side to move.
    value: i32,
    plies: Vec<view::Ply>,
}

/// The end of a search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Decision {
    best: Option<view::Ply>,
    score: Score,
}

pub(crate) struct Search {
    game: Game,
    task: Task,
}

enum Task {
    Decide(Limits),
    /// The move of the page's opponent, for which a request names a level.
    Play(Limits),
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
        let task = if request.level.is_some() { Task::Play(limits) } else { Task::Decide(limits) };
        Ok(Search { game: request.line.replay()?, task })
    }

    pub(super) fn review(request: review::ReviewRequest) -> Result<Search, Refusal> {
        request.check().map(|(game, plan)| Search { game, task: Task::Review(plan) })
    }

    pub(crate) fn run(&self, control: &Control, mut send: impl FnMut(SearchUpdate)) {
        match &self.task {
            Task::Decide(limits) | Task::Play(limits) => self.decide(limits, control, send),
            Task::Review(plan) => {
                plan.run(&self.game, control, |it| send(SearchUpdate::Review(it)))
            }
        }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    #[cfg(feature = "server")]
    pub(crate) fn is_review(&self) -> bool {
        matches!(self.task, Task::Review(_))
    }

    /// Its limits, if it asks for a move that another engine could make.
    #[cfg(feature = "server")]
    pub(crate) fn as_turn(&self) -> Option<&Limits> {
        let is_open = self.game.ending().is_none() && !self.game.position().coin_is_due();
        if let Task::Play(limits) = &self.task { is_open.then_some(limits) } else { None }
    }

    pub(crate) fn decision(&self, best: Option<Move>, found: search::Score) -> SearchUpdate {
        let position = self.game.position();
        let best = best.map(|mv| view::ply(position, mv));
        SearchUpdate::Decision(Decision { best, score: score(found, position.turn()) })
    }

    /// Sends each line as it deepens, and last the decision. A new searcher keeps tabs apart.
    fn decide(&self, limits: &Limits, control: &Control, mut send: impl FnMut(SearchUpdate)) {
        if self.game.ending().is_some() {
            let score = final_score(Outcome::of(&self.game));
            return send(SearchUpdate::Decision(Decision { best: None, score }));
        }
        let decision = Searcher::new().search(&self.game, limits, control, |report| {
            if report.bound == Bound::Exact {
                send(SearchUpdate::Report(self.report(report)));
            }
        });
        send(self.decision(decision.best, decision.score));
    }

    fn report(&self, report: &search::Report) -> Report {
        let start = *self.game.position();
        let line = start.along(report.moves.iter().copied().take(MAX_LINE_PLIES));
        Report {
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

fn value(score: search::Score) -> i32 {
    const MATE: i32 = 1_000_000;
    match score {
        search::Score::Centipawns(centipawns) => centipawns,
        search::Score::Mate(moves @ 1..) => MATE - moves,
        search::Score::Mate(moves) => -MATE - moves,
    }
}
