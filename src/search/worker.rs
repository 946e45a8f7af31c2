//! One thread's state while it searches: the path from the root, and the count of its nodes.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::budget::Budget;
use super::history::{Context, History, PieceTo, QuietMove};
use super::params::*;
use super::root::{Line, RootMoves};
#[cfg(feature = "tools")]
use super::sampler::Sampler;
use super::strength::Blur;
use super::tt::TranspositionTable;
use super::value::{MAX_PLY, Value};
use crate::board::{FIFTY_MOVES, Move};
use crate::eval::{Evaluated, Evaluation, Evaluator};
use crate::tablebase::Tablebases;

/// The nodes between looks at the clock and at `stop`. They must take well under a millisecond even
/// on a slow machine, as a pondering engine pays for them on every move.
const POLL_INTERVAL: u64 = 128;
/// However small the budget, the first iteration gets a fair chance to find a move.
const FIRST_POLL: u64 = 1024;

/// After so many plies the fifty-move rule has ended the game, so no repetition reaches further.
const LONGEST_REPETITION: usize = FIFTY_MOVES as usize;

/// What one thread keeps from search to search.
pub(super) struct Memory {
    pub(super) history: History,
    /// What the last whole iteration found, for White.
    pub(super) white_value: Option<Value>,
    pub(super) evaluator: Evaluator,
    /// The best line found from each ply of the path.
    pub(super) pvs: Vec<Line>,
    #[cfg(feature = "tools")]
    pub(super) sampler: Option<Box<Sampler>>,
}

impl Memory {
    pub(super) fn new(evaluation: &Evaluation) -> Memory {
        let pvs = vec![Line::new(); MAX_PLY + 1];
        Memory {
            history: History::new(),
            white_value: None,
            evaluator: evaluation.evaluator(MAX_PLY),
            pvs,
            #[cfg(feature = "tools")]
            sampler: None,
        }
    }
}

/// What the threads of one search share.
pub(super) struct Shared<'a> {
    pub(super) tt: &'a TranspositionTable,
    pub(super) tablebases: &'a Tablebases,
    pub(super) endgame_hits: AtomicU64,
    pub(super) budget: Budget<'a>,
    pub(super) blur: Blur,
    pub(super) nodes: AtomicU64,
    /// Set when the main thread is done.
    pub(super) finished: AtomicBool,
}

/// One ply of the path.
#[derive(Clone, Copy)]
pub(super) struct Frame<P: Evaluated> {
    /// The corrected static evaluation, unless in check.
    pub(super) eval: Option<Value>,
    /// The moves that led here.
    pub(super) context: Context,
    /// The move being searched from here, if it is quiet, and the plies that LMR took from it.
    pub(super) quiet: Option<QuietMove>,
    pub(super) reduction: i32,
    pub(super) occupied: P::Occupancy,
    /// How far back a repetition can reach: not past a capture, a pawn move or a pass.
    pub(super) reversible: usize,
    /// The move that led here, unless this is the root or a side has passed.
    pub(super) last_move: Option<P::Move>,
    /// Whether the king of the side to move has nowhere to go, so that material says little.
    pub(super) is_netted: bool,
    /// The squares that are left to that king.
    pub(super) flights: u8,
    /// How often a node at this ply has failed high since its grandparent was entered.
    pub(super) cutoffs: u32,
}

pub(super) struct Worker<'a, P: Evaluated> {
    pub(super) shared: &'a Shared<'a>,
    pub(super) tt: &'a TranspositionTable,
    pub(super) memory: &'a mut Memory,
    pub(super) root: RootMoves,
    pub(super) frames: [Frame<P>; MAX_PLY + 2],
    /// The keys of the game and the path, the present position last.
    pub(super) keys: ArrayVec<u64, { LONGEST_REPETITION + MAX_PLY + 1 }>,
    pub(super) ply: usize,
    pub(super) seldepth: usize,
    /// No pass is tried before this ply: while one is verified, or as composed mates rest on
    /// zugzwang.
    pub(super) nmp_min_ply: usize,
    /// Nothing is pruned before this ply, as composed mates also rest on quiet sacrifices.
    pub(super) first_ply_to_prune: usize,
    pub(super) nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    pub(super) aborted: bool,
}

impl<'a, P: Evaluated> Worker<'a, P> {
    /// `earlier` has the keys of the game's positions that `position` could repeat, oldest first.
    pub(super) fn new(
        shared: &'a Shared,
        memory: &'a mut Memory,
        position: &P,
        earlier: &[u64],
        root: RootMoves,
    ) -> Self {
        let earlier = &earlier[earlier.len().saturating_sub(LONGEST_REPETITION)..];
        let frame = Frame {
            eval: None,
            context: [PieceTo::NONE; 4],
            quiet: None,
            reduction: 0,
            occupied: position.occupancy(),
            reversible: earlier.len(),
            last_move: None,
            is_netted: false,
            flights: position.king_flights().0 as u8,
            cutoffs: 0,
        };
        position.start_path(&mut memory.evaluator);
        memory.history.prepare::<P>();
        Worker {
            shared,
            tt: shared.tt,
            memory,
            root,
            frames: [frame; MAX_PLY + 2],
            keys: earlier.iter().copied().chain([position.key()]).collect(),
            ply: 0,
            seldepth: 0,
            nmp_min_ply: shared.budget.plies_of_mate(),
            first_ply_to_prune: shared.budget.plies_of_mate().min(UNPRUNED_PLIES_OF_MATE),
            nodes: 0,
            published_nodes: 0,
            next_poll: FIRST_POLL,
            aborted: false,
        }
    }

    #[inline(always)]
    pub(super) fn frame(&self) -> &Frame<P> {
        &self.frames[self.ply]
    }

    /// Whether the opponent's king was netted before its side's last move.
    #[inline(always)]
    pub(super) fn is_hunting(&self) -> bool {
        self.frames[self.ply.saturating_sub(1)].is_netted
    }

    /// The key of the present position.
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        self.keys[self.keys.len() - 1]
    }

    /// Steps down the path by `mv`, and writes the new position into `next`.
    #[inline(always)]
    pub(super) fn make(&mut self, position: &P, mv: P::Move, next: &mut P) {
        position.make(mv, next, &mut self.memory.evaluator);
        let reversible =
            if next.follows_irreversible_move() { 0 } else { self.frame().reversible + 1 };
        self.descend(next, PieceTo::of(position, mv), reversible, Some(mv));
        self.nodes += u64::from(!self.aborted);
        if self.nodes >= self.next_poll {
            self.poll();
        }
    }

    #[inline(always)]
    pub(super) fn unmake(&mut self) {
        P::unmake(&mut self.memory.evaluator);
        self.ascend();
    }

    /// Steps down the path without moving. [`Worker::ascend`] undoes it.
    pub(super) fn make_null(&mut self, position: &P) -> P {
        let next = position.after_null_move();
        self.frames[self.ply].quiet = None;
        self.descend(&next, PieceTo::NONE, 0, None);
        next
    }

    #[inline(always)]
    fn descend(&mut self, next: &P, piece_to: PieceTo, reversible: usize, mv: Option<P::Move>) {
        let key = next.key();
        self.tt.prefetch(key);
        self.keys.push(key);
        let [first, second, third, _] = self.frame().context;
        self.ply += 1;
        let frame = &mut self.frames[self.ply];
        frame.context = [piece_to, first, second, third];
        self.memory.history.prefetch_correction(next, frame.context);
        let (flights, is_pressed) = next.king_flights();
        // In games from a file, looking into nets costs more than it finds.
        frame.is_netted =
            next.as_chess().is_some() && is_pressed && flights <= net_flights() as usize;
        (frame.flights, frame.occupied) = (flights as u8, next.occupancy());
        (frame.reversible, frame.last_move) = (reversible, mv);
    }

    #[inline(always)]
    pub(super) fn ascend(&mut self) {
        self.keys.pop();
        self.ply -= 1;
    }

    /// Makes `mv`, and the line found after it, the best line from here.
    pub(super) fn update_pv(&mut self, mv: Move) {
        if let [line, rest, ..] = &mut self.memory.pvs[self.ply..] {
            line.clear();
            line.push(mv);
            line.extend(rest.iter().copied());
        }
    }

    /// Adds this thread's new nodes to the shared count, and returns that.
    pub(super) fn publish_nodes(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        let total = self.shared.nodes.fetch_add(fresh, Relaxed) + fresh;
        let allowed = self.shared.budget.hard_nodes.saturating_sub(total);
        self.next_poll = self.nodes + allowed.min(POLL_INTERVAL);
        total
    }

    #[cold]
    fn poll(&mut self) {
        let total = self.publish_nodes();
        self.aborted |= self.shared.finished.load(Relaxed) || self.shared.budget.is_spent(total);
    }
}
