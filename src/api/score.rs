//! A score as the page shows it.

use serde::Serialize;
use serde_json::Number;

use crate::board::Color;
use crate::notation::pgn::Outcome;
use crate::search;

/// As White sees it: in words, and as a share of the point.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Score {
    text: String,
    #[cfg_attr(test, ts(type = "number"))]
    share: Option<Number>,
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
