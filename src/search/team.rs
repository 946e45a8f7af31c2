//! Lazy SMP: every thread searches the same position, and they help each other through the table.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rayon_core::ThreadPool;
use web_time::Instant;

use super::budget::Budget;
use super::deepen::Milestone;
use super::root::{RootMove, RootMoves};
use super::strength::Blur;
use super::threads::{self, OnDrop};
use super::tt::TranspositionTable;
use super::value::{MAX_PLY, flattened, to_score};
use super::worker::{Memory, Shared, Worker};
use super::{Report, ResourceError};
use crate::board::{Game, Move, on_board};
use crate::eval::{Evaluated, Evaluation};
use crate::tablebase::{Outlook, Tablebases};

/// Before this, reports of a missed window would only be noise.
const QUIET_START: Duration = Duration::from_secs(2);

/// A search this shallow is over before another thread could wake.
const SOLO_DEPTH: i32 = 5;

/// The table, and what each thread has learnt.
pub(super) struct Team {
    pub(super) tt: TranspositionTable,
    pub(super) tablebases: Tablebases,
    pub(super) evaluation: Evaluation,
    pub(super) main: Memory,
    helpers: Vec<Memory>,
    /// A thread for each helper, which sleeps between searches.
    pool: Option<ThreadPool>,
}

/// One position to search.
pub(super) struct Task<'a> {
    pub(super) game: &'a Game,
    /// Legal, and not empty.
    pub(super) moves: &'a [Move],
    /// What the endgame tables say of each move, the best first, or nothing.
    pub(super) outlooks: &'a [Outlook],
    /// From 1 to the number of moves.
    pub(super) lines: usize,
    pub(super) budget: Budget<'a>,
    pub(super) blur: Blur,
}

/// Whom to tell of a search's progress.
pub(super) type Listener<'a> = &'a mut dyn FnMut(&Report);

pub(super) struct Finding {
    pub(super) best: RootMove,
    pub(super) nodes: u64,
    /// Whether a hard limit cut the last iteration short.
    pub(super) aborted: bool,
}

impl Team {
    pub(super) fn new(tt: TranspositionTable, evaluation: Evaluation) -> Team {
        Team {
            tt,
            tablebases: Tablebases::default(),
            main: Memory::new(&evaluation),
            evaluation,
            helpers: Vec::new(),
            pool: None,
        }
    }

    pub(super) fn set_helpers(&mut self, count: usize) -> Result<(), ResourceError> {
        if count != self.helpers.len() {
            self.pool = (count > 0).then(|| threads::pool(count)).transpose()?;
            self.helpers.resize_with(count, || Memory::new(&self.evaluation));
        }
        Ok(())
    }

    pub(super) fn set_table(&mut self, tt: TranspositionTable) {
        self.tt = tt;
        self.tt.claim_pages(self.pool.as_ref());
    }

    pub(super) fn set_evaluation(&mut self, evaluation: Evaluation) {
        self.evaluation = evaluation;
        for memory in self.helpers.iter_mut().chain([&mut self.main]) {
            memory.evaluator = self.evaluation.evaluator(MAX_PLY);
        }
    }

    pub(super) fn clear(&mut self) {
        self.tt.clear(self.pool.as_ref());
        for memory in self.helpers.iter_mut().chain([&mut self.main]) {
            memory.history.clear();
            memory.white_value = None;
            #[cfg(feature = "tools")]
            memory.sampler.iter_mut().for_each(|sampler| sampler.seen.clear());
        }
    }

    pub(super) fn run(&mut self, task: &Task, listener: Option<Listener>) -> Finding {
        on_board!(task.game.position(), position => self.run_on(position, task, listener))
    }

    fn run_on<P: Evaluated + Sync>(
        &mut self,
        position: &P,
        task: &Task,
        mut listener: Option<Listener>,
    ) -> Finding {
        let (started, earlier) = (Instant::now(), task.game.earlier_keys());
        let shared = &Shared {
            tt: &self.tt,
            tablebases: &self.tablebases,
            endgame_hits: AtomicU64::new(task.outlooks.len() as u64),
            budget: task.budget,
            blur: task.blur,
            nodes: AtomicU64::new(0),
            finished: AtomicBool::new(false),
        };
        let eval = flattened(position.start_path(&mut self.main.evaluator));
        let root = &RootMoves::new(task.moves, task.outlooks, eval);
        let mut main = Worker::new(shared, &mut self.main, position, earlier, root.clone());
        main.root.watched = listener.is_some().then(|| Box::new(*task.game.position()));
        let mut lead = || {
            main.deepen(position, task.lines, true, |worker, milestone| {
                if let Some(listener) = &mut listener {
                    worker.report(task.lines, milestone, started.elapsed(), listener);
                }
            })
        };
        let mut opinions = vec![None; self.helpers.len()];
        match self.pool.as_ref().filter(|_| task.budget.depth > SOLO_DEPTH) {
            None => lead(),
            Some(pool) => pool.in_place_scope(|scope| {
                let _stop_helpers = OnDrop(|| shared.finished.store(true, Relaxed));
                for (memory, opinion) in self.helpers.iter_mut().zip(&mut opinions) {
                    scope.spawn(|_| {
                        let worker = Worker::new(shared, memory, position, earlier, root.clone());
                        *opinion = Some(help(worker, position, task));
                    });
                }
                lead();
            }),
        }
        let opinions: Vec<RootMove> = opinions.into_iter().flatten().collect();
        if task.lines == 1
            && main.root.yield_to_vote(&opinions)
            && let Some(listener) = listener
        {
            main.report(1, Milestone::IterationEnded, started.elapsed(), listener);
        }
        let nodes = main.publish_nodes();
        Finding { best: main.root.moves.swap_remove(0), nodes, aborted: main.aborted }
    }
}

fn help<P: Evaluated>(mut worker: Worker<P>, position: &P, task: &Task) -> RootMove {
    worker.deepen(position, task.lines, false, |_, _| {});
    worker.publish_nodes();
    worker.root.moves.swap_remove(0)
}

impl<P: Evaluated> Worker<'_, P> {
    fn report(
        &mut self,
        lines: usize,
        milestone: Milestone,
        elapsed: Duration,
        listener: Listener,
    ) {
        if milestone == Milestone::WindowMissed && (lines > 1 || elapsed < QUIET_START) {
            return;
        }
        let (nodes, hash_full) = (self.publish_nodes(), self.tt.fullness());
        for (rank, root_move) in (1..).zip(&self.root.moves[..lines]) {
            if rank == 1 || root_move.depth > 0 {
                listener(&Report {
                    depth: root_move.depth as u32,
                    selective_depth: self.seldepth.max(root_move.line.len()) as u32,
                    rank,
                    score: to_score(root_move.shown(root_move.value)),
                    bound: root_move.bound,
                    nodes,
                    elapsed,
                    hash_full,
                    endgame_hits: self.shared.endgame_hits.load(Relaxed),
                    moves: root_move.line.to_vec(),
                });
            }
        }
    }
}
