//! The search.

use std::time::Duration;

use serde_json::json;
use steeplechase::bindings;
use steeplechase::board::Position;
use steeplechase::notation::coordinate::{self, Castling};
use steeplechase::search::{Control, Limits, Report, Score, Searcher, Strength};
use wasm_bindgen::prelude::*;

use crate::board::{Board, describe};
use crate::to_js;

/// A search with its table. The network must have been supplied.
#[wasm_bindgen]
pub struct Engine(Searcher);

/// What a search is asked. A limit of 0 is none.
#[wasm_bindgen]
pub struct Request(Limits);

#[wasm_bindgen]
impl Request {
    /// The package has checked these.
    #[wasm_bindgen(constructor)]
    pub fn new(nodes: f64, depth: u32, millis: f64, lines: usize, level: u32) -> Request {
        let mut limits = Limits::default();
        limits.nodes = (nodes > 0.0).then_some(nodes as u64);
        limits.depth = (depth > 0).then_some(depth);
        limits.move_time = (millis > 0.0).then(|| Duration::from_millis(millis as u64));
        (limits.lines, limits.strength) = (lines, Strength::level(level));
        Request(limits)
    }
}

#[wasm_bindgen]
impl Engine {
    /// An engine with a table of so many mebibytes.
    #[wasm_bindgen(constructor)]
    pub fn new(hash: usize) -> Result<Engine, JsError> {
        let mut searcher = Searcher::new();
        if hash != Searcher::DEFAULT_HASH {
            searcher.set_hash(hash).map_err(|error| JsError::new(&format!("hash: {error}")))?;
        }
        Ok(Engine(searcher))
    }

    /// Forgets all that earlier searches learnt.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The move chosen, described, and the last report on each line.
    pub fn search(&mut self, board: &Board, request: Request) -> JsValue {
        let (game, position) = (board.game(), board.game().position());
        let (decision, reports) = bindings::analyse(&mut self.0, game, &request.0, &Control::new());
        let lines = reports.iter().map(|report| line(position, report, decision.nodes));
        let best = decision.best.map(|mv| describe(position, mv));
        to_js(&json!({ "best": best, "lines": lines.collect::<Vec<_>>() }))
    }
}

fn line(start: &Position, report: &Report, nodes: u64) -> serde_json::Value {
    let pv =
        bindings::along(start, report).map(|(at, mv)| coordinate::write(&at, mv, Castling::Usual));
    let score = match report.score {
        Score::Centipawns(centipawns) => json!({ "cp": centipawns }),
        Score::Mate(moves) => json!({ "mate": moves }),
    };
    json!({ "score": score, "depth": report.depth, "nodes": nodes, "pv": pv.collect::<Vec<_>>() })
}
