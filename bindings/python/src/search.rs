//! The search, for `engine.py`.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use steeplechase::bindings;
use steeplechase::board::{Game, Position};
use steeplechase::search::{self, Control, Decision, Limits, Report, Score, Strength};

use crate::bad;
use crate::board::Board;
use crate::moves::Move;

/// How long Ctrl-C may wait to be seen.
const SIGNAL_POLL: Duration = Duration::from_millis(20);

#[pyclass(module = "steeplechase._core")]
pub(crate) struct Searcher(search::Searcher);

/// The limits of a search, which `engine.py` has checked.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Request {
    nodes: Option<u64>,
    depth: Option<u32>,
    time: Option<f64>,
    level: u32,
    lines: usize,
}

/// The centipawns or the moves to mate, the moves, the depth and the selective depth.
type Line = (Option<i32>, Option<i32>, Vec<Move>, u32, u32);

#[pymethods]
impl Searcher {
    #[new]
    fn new(hash: usize, threads: usize, network: Option<PathBuf>) -> PyResult<Searcher> {
        let mut searcher = search::Searcher::new();
        searcher.set_hash(hash).map_err(|cause| bad(format!("hash: {cause}")))?;
        searcher.set_threads(threads).map_err(|cause| bad(format!("threads: {cause}")))?;
        if let Some(path) = network {
            let refusal = |cause| bad(format!("cannot use {}: {cause}", path.display()));
            searcher.set_network(Some(&path)).map_err(refusal)?;
        }
        Ok(Searcher(searcher))
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    /// The move chosen, the nodes, whether White is to move, and the last report on each line.
    fn search(
        &mut self,
        py: Python,
        board: Py<Board>,
        request: Request,
    ) -> PyResult<(Option<Move>, u64, bool, Vec<Line>)> {
        // A copy, so that other threads may go on using the board.
        let game = board.try_borrow(py)?.game.clone();
        let mut limits = Limits::default();
        (limits.nodes, limits.depth, limits.lines) = (request.nodes, request.depth, request.lines);
        limits.move_time =
            request.time.map(Duration::try_from_secs_f64).transpose().map_err(bad)?;
        limits.strength = Strength::level(request.level);
        let (decision, reports) = py.detach(|| self.until_interrupted(&game, &limits))?;
        let position = game.position();
        let lines = reports.iter().map(|report| line(position, report)).collect();
        Ok((
            decision.best.map(|mv| Move::of(position, mv)),
            decision.nodes,
            position.turn().is_white(),
            lines,
        ))
    }
}

impl Searcher {
    /// Searches on another thread, while this one gives Python's signal handlers their turn.
    fn until_interrupted(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> PyResult<(Decision, Vec<Report>)> {
        let (control, (alive, ended)) = (&Control::new(), mpsc::channel::<()>());
        let work = move || {
            let _alive = alive;
            bindings::analyse(&mut self.0, game, limits, control)
        };
        thread::scope(|scope| {
            let worker = bindings::search_thread().spawn_scoped(scope, work)?;
            while ended.recv_timeout(SIGNAL_POLL) == Err(RecvTimeoutError::Timeout) {
                // At the interpreter's exit, a daemon thread's search has nobody to answer.
                let stopped = || Err(bad("the interpreter is exiting"));
                let checked = Python::try_attach(|py| py.check_signals()).unwrap_or_else(stopped);
                checked.inspect_err(|_| control.stop())?;
            }
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }
}

fn line(start: &Position, report: &Report) -> Line {
    let (centipawns, mate) = match report.score {
        Score::Centipawns(centipawns) => (Some(centipawns), None),
        Score::Mate(moves) => (None, Some(moves)),
    };
    let pv = bindings::along(start, report).map(|(at, mv)| Move::of(&at, mv)).collect();
    (centipawns, mate, pv, report.depth, report.selective_depth)
}
