//! The review of a game: its inaccuracies, mistakes and blunders, and each side's accuracy.

use serde::{Deserialize, Serialize};

use super::line::Line;
use super::search::{Score, final_score, score};
use super::{Refusal, bad, view};
use crate::analysis::analyst::Analyst;
use crate::analysis::judge::{self, DEFAULT_NODES, Review, Severity};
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
pub(crate) enum Progress {
    Searched { done: usize, total: usize },
    Done { scores: Vec<Option<Score>>, faults: Vec<Fault>, accuracy: Accuracy },
}

#[derive(Serialize)]
pub(crate) struct Fault {
    ply: usize,
    verdict: Severity,
    mark: u8,
    better: Vec<view::Ply>,
    point: Option<String>,
    comment: String,
}

#[derive(Serialize)]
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
        if nodes * Review::searches(&game, self.from) as u64 > MAX_ALL_NODES {
            return Err(bad(format!(
                "the game is too long: a review has {MAX_ALL_NODES} nodes in all"
            )));
        }
        Ok((game, Plan { nodes, from: self.from }))
    }
}

impl Plan {
    /// Sends a line for each position searched, and last the review, unless it is stopped.
    pub(super) fn run(&self, game: &Game, control: &Control, mut send: impl FnMut(Progress)) {
        let (mut done, total) = (0, Review::searches(game, self.from));
        let on_search = || {
            done += 1;
            send(Progress::Searched { done, total });
        };
        let mut analyst = Analyst::new(Network::embedded(), control.clone());
        let Some(review) = Review::of(&mut analyst, game, self.from, self.nodes, on_search) else {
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
        send(Progress::Done {
            scores: scores.collect(),
            faults: review.faults.into_iter().map(fault).collect(),
            accuracy: Accuracy { white: rounded.white, black: rounded.black },
        });
    }
}

fn fault(fault: judge::Fault) -> Fault {
    let judge::Fault { ply, position, verdict, better, point, comment } = fault;
    let better = position.along(better).map(|(position, mv)| view::ply(&position, mv)).collect();
    Fault { ply, verdict, mark: verdict.mark(), better, point, comment }
}
