//! The review of a game: its inaccuracies, mistakes and blunders, and each side's accuracy.

use serde::{Deserialize, Serialize};

use super::line::Line;
use super::score::{Score, final_score, score};
use super::{Refusal, bad, view};
use crate::analysis::analyst::Analyst;
use crate::analysis::judge::{self, DEFAULT_NODES, Severity};
use crate::board::Game;
use crate::nnue::Network;
use crate::notation::pgn::Outcome;
use crate::search::Control;

const MAX_NODES: u64 = 10_000_000;
/// For all the positions together, as a review keeps others from searching.
const MAX_ALL_NODES: u64 = 200_000_000;

#[derive(Deserialize)]
pub(super) struct ReviewRequest {
    #[serde(flatten)]
    line: Line,
    nodes: Option<u64>,
    /// The index of the first move to judge.
    #[serde(default)]
    from: usize,
}

/// What is asked about a game.
pub(super) struct Plan {
    nodes: u64,
    from: usize,
}

/// One line of the answer.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum ReviewUpdate {
    Searched(Searched),
    Done(Review),
}

/// How many positions a review has searched.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Searched {
    done: usize,
    total: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Review {
    /// At the start, and after each ply.
    scores: Vec<Option<Score>>,
    faults: Vec<Mistake>,
    accuracy: Accuracy,
}

/// A move that a review marks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Mistake {
    /// Its index.
    ply: usize,
    verdict: Severity,
    mark: u8,
    better: Vec<view::Ply>,
    /// How a new rule came into it.
    point: Option<String>,
    comment: String,
}

/// From 0 to 100.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Accuracy {
    white: Option<f64>,
    black: Option<f64>,
}

impl ReviewRequest {
    pub(super) fn check(self) -> Result<(Game, Plan), Refusal> {
        let nodes = self.nodes.unwrap_or(DEFAULT_NODES);
        if !(1..=MAX_NODES).contains(&nodes) {
            return Err(bad(format!("nodes must be from 1 to {MAX_NODES}")));
        }
        let game = self.line.replay()?;
        if nodes * judge::Review::searches(&game, self.from) as u64 > MAX_ALL_NODES {
            return Err(bad(format!(
                "the game is too long: a review has {MAX_ALL_NODES} nodes in all"
            )));
        }
        Ok((game, Plan { nodes, from: self.from }))
    }
}

impl Plan {
    /// Sends a line for each position searched, and last the review, unless it is stopped.
    pub(super) fn run(&self, game: &Game, control: &Control, mut send: impl FnMut(ReviewUpdate)) {
        let (mut done, total) = (0, judge::Review::searches(game, self.from));
        let on_search = || {
            done += 1;
            send(ReviewUpdate::Searched(Searched { done, total }));
        };
        let mut analyst = Analyst::new(Network::embedded(), control.clone());
        let Some(review) = judge::Review::of(&mut analyst, game, self.from, self.nodes, on_search)
        else {
            return;
        };
        let turns = game.plies().map(|(position, _)| position).chain([*game.position()]);
        let scores = turns.zip(review.scores).enumerate().map(|(ply, (position, found))| {
            let is_over = ply == game.moves().len() && game.ending().is_some();
            found.map(|it| match is_over {
                true => final_score(Outcome::of(game)),
                false => score(it, position.turn()),
            })
        });
        let rounded = review.accuracy.map(|side| side.map(|it| (it * 10.0).round() / 10.0));
        send(ReviewUpdate::Done(Review {
            scores: scores.collect(),
            faults: review.faults.into_iter().map(fault).collect(),
            accuracy: Accuracy { white: rounded.white, black: rounded.black },
        }));
    }
}

fn fault(fault: judge::Mistake) -> Mistake {
    let judge::Mistake { ply, position, verdict, better, point, comment } = fault;
    let better = position.along(better).map(|(position, mv)| view::ply(&position, mv)).collect();
    Mistake { ply, verdict, mark: verdict.mark(), better, point, comment }
}
