//! Alpha-beta: what happens at one node, as a list of steps.

use std::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;

use super::history::QuietMove;
use super::movepick::MovePicker;
use super::params::*;
use super::tt::TtEntry;
use super::value::{
    DRAW, INFINITE, MAX_PLY, Value, WIN, Window, is_decisive, is_loss, mated_in, of_draw,
    of_payoff, of_verdict,
};
use super::worker::Worker;
use crate::cpu::Level;
use crate::eval::Evaluated;

/// A node's place in the tree, known at compile time.
pub(super) trait NodeType {
    const ROOT: bool;
    /// Whether the node needs an exact value and a line, and not just a bound.
    const PV: bool;
}

macro_rules! node_type {
    ($name:ident, $root:literal, $pv:literal) => {
        pub(super) struct $name;

        impl NodeType for $name {
            const ROOT: bool = $root;
            const PV: bool = $pv;
        }
    };
}

node_type!(Root, true, true);
node_type!(Pv, false, true);
node_type!(NonPv, false, false);

/// What the steps know about the node.
#[derive(Clone, Copy)]
pub(super) struct Node<'a, P: Evaluated> {
    pub(super) position: &'a P,
    pub(super) window: Window,
    pub(super) depth: i32,
    pub(super) cut_node: bool,
    pub(super) entry: Option<TtEntry>,
    /// The entry's move, which may not be legal.
    pub(super) tt_move: Option<P::Move>,
    pub(super) tt_pv: bool,
    /// The evaluation as the table stores it. It and the next three mean nothing in check.
    pub(super) raw_eval: Value,
    /// What the search has learnt to add to it. The larger it is, the less sure the evaluation.
    pub(super) correction: Value,
    /// The corrected evaluation.
    pub(super) eval: Value,
    /// The best guess at the value, from the evaluation and the table.
    pub(super) estimate: Value,
    /// Whether the side to move stands better than at its last turn.
    pub(super) improving: bool,
    /// The move left out to see whether the others are as good.
    pub(super) excluded: Option<P::Move>,
}

impl<'a, P: Evaluated> Node<'a, P> {
    #[inline(always)]
    pub(super) fn new(position: &'a P, window: Window, depth: i32, cutoff: bool) -> Self {
        Node {
            position,
            window,
            depth,
            cut_node: cutoff,
            entry: None,
            tt_move: None,
            tt_pv: false,
            raw_eval: DRAW,
            correction: 0,
            eval: -INFINITE,
            estimate: -INFINITE,
            improving: false,
            excluded: None,
        }
    }

    /// In a won game, corrections would drown the small terms that lead to mate.
    #[inline(always)]
    pub(super) fn is_correctable(&self) -> bool {
        !self.position.is_forced() && self.raw_eval.abs() <= won_value()
    }
}

/// A move whose turn has come.
pub(super) struct Candidate<P: Evaluated> {
    pub(super) mv: P::Move,
    /// From 1.
    pub(super) number: i32,
    quiet: Option<QuietMove>,
    /// A quiet move that makes a threat by one of our rules.
    pub(super) is_tactic: bool,
    pub(super) history: i32,
}

impl<P: Evaluated> Candidate<P> {
    #[inline(always)]
    pub(super) fn is_noisy(&self) -> bool {
        self.quiet.is_none()
    }
}

/// The result of a node so far.
#[derive(Clone, Copy)]
pub(super) struct Best<P: Evaluated> {
    pub(super) value: Value,
    /// The move that raised alpha last.
    pub(super) mv: Option<P::Move>,
}

/// The moves that failed to beat the best, as many as are worth a penalty.
type Failures<M> = ArrayVec<M, 32>;

impl<P: Evaluated> Worker<'_, P> {
    /// The value of `position`, or a bound on it outside `window`. It means nothing once aborted.
    #[inline(always)]
    pub(super) fn search<N: NodeType>(
        &mut self,
        position: &P,
        window: Window,
        depth: i32,
        cut_node: bool,
    ) -> Value {
        if depth > 0 {
            self.search_node::<N>(Node::new(position, window, depth, cut_node))
        } else {
            self.qsearch::<N>(position, window)
        }
    }

    fn search_node<N: NodeType>(&mut self, node: Node<P>) -> Value {
        Level::best().run(
            #[inline(always)]
            || self.take_steps::<N>(node),
        )
    }

    #[inline(always)]
    fn take_steps<N: NodeType>(&mut self, mut node: Node<P>) -> Value {
        if let Some(value) = self.arrive::<N>(&node) {
            return value;
        }
        if let Some(value) = self.probe::<N>(&mut node) {
            self.learn_from_table(&node, value);
            return value;
        }
        if let Some(value) = self.probe_tablebases::<N>(&node) {
            return value;
        }
        if let Some(mv) = node.tt_move.filter(|&mv| node.position.moves_own_man(mv)) {
            self.tt.prefetch(node.position.likely_key_after(mv));
        }
        self.assess(&mut node);
        self.keep_evaluation(&node);
        self.note_trend::<N>(&mut node);
        if !N::PV
            && let Some(value) = self.prune_node(&node)
        {
            return value;
        }
        self.apply_iir::<N>(&mut node);
        let best = self.try_moves::<N>(&node);
        self.record::<N>(&node, best);
        best.value
    }

    /// Ends the node if the rules, or the length of the path, have already decided it.
    #[inline(always)]
    pub(super) fn arrive<N: NodeType>(&mut self, node: &Node<P>) -> Option<Value> {
        if N::PV {
            self.memory.pvs[self.ply].clear();
            self.seldepth = self.seldepth.max(self.ply);
        }
        if N::ROOT {
            return None;
        }
        if let Some(payoff) = node.position.decided() {
            return Some(of_payoff(payoff, self.ply));
        }
        if self.aborted {
            return Some(DRAW);
        }
        if let Some(payoff) = self.draw(node.position) {
            return Some(of_draw(payoff));
        }
        if self.ply >= MAX_PLY {
            return Some(node.position.evaluate(&mut self.memory.evaluator));
        }
        // Mate distance pruning: no mate from here beats one already known. On the PV the line must
        // still be found.
        let (worst, best) = (mated_in(self.ply), -mated_in(self.ply + 1));
        match node.window {
            _ if N::PV => None,
            Window { beta, .. } if worst >= beta => Some(worst),
            Window { beta: ..=DRAW, .. } if self.can_repeat(node.position) => Some(DRAW),
            Window { alpha, .. } => (best <= alpha).then_some(best),
        }
    }

    /// Looks the node up, and ends it if an earlier search has answered the question.
    #[inline(always)]
    pub(super) fn probe<N: NodeType>(&self, node: &mut Node<P>) -> Option<Value> {
        let halfmoves = node.position.clock();
        node.entry = self.tt.probe(self.key()).map(|entry| entry.seen_from(self.ply, halfmoves));
        node.tt_pv = N::PV || node.entry.is_some_and(|entry| entry.tt_pv);
        let entry = node.entry?;
        node.tt_move = node.position.unpack(entry.best);
        // A move that refutes may have been the only one looked at, so it needs a ply more.
        let needed = node.depth + i32::from(node.depth > 0 && entry.value >= node.window.beta);
        // The key leaves out the fifty-move count, which near its end changes the value.
        let answers = entry.depth >= needed
            && entry.settles(node.window.beta)
            && halfmoves < tt_trusted_halfmoves() as u32;
        (!N::PV && answers).then_some(entry.value)
    }

    /// Ends the node if a capture or a pawn's move has led into the endgame tables.
    #[inline(always)]
    fn probe_tablebases<N: NodeType>(&self, node: &Node<P>) -> Option<Value> {
        // With a mate in hand, a win of unknown length says nothing new.
        if N::ROOT
            || !node.position.follows_irreversible_move()
            || node.window.alpha >= WIN
            || is_loss(node.window.beta)
        {
            return None;
        }
        let verdict = self.shared.tablebases.at_depth(node.position.as_chess()?, node.depth)?;
        self.shared.endgame_hits.fetch_add(1, Relaxed);
        Some(of_verdict(verdict, self.ply))
    }

    /// Evaluates the position, unless it is in check.
    #[inline(always)]
    pub(super) fn assess(&mut self, node: &mut Node<P>) {
        if node.position.is_forced() {
            return;
        }
        node.raw_eval = match node.entry {
            Some(entry) => entry.eval,
            None => node.position.evaluate(&mut self.memory.evaluator),
        };
        if node.is_correctable() {
            node.correction = self.memory.history.correction(node.position, self.frame().context);
        }
        node.eval = self.adjusted(node.position, node.raw_eval) + node.correction;
        node.estimate = match node.entry {
            Some(entry) if entry.settles(node.eval) && !is_decisive(entry.value) => entry.value,
            _ => node.eval,
        };
    }

    /// Stores a new evaluation at once, as a node that is pruned stores nothing later.
    #[inline(always)]
    fn keep_evaluation(&self, node: &Node<P>) {
        if node.entry.is_none() && !node.position.is_forced() {
            self.tt.store(self.key(), TtEntry::of_evaluation(node.raw_eval, node.tt_pv));
        }
    }

    /// Compares the evaluation with the earlier ones on the path.
    #[inline(always)]
    fn note_trend<N: NodeType>(&mut self, node: &mut Node<P>) {
        let eval = (!node.position.is_forced()).then_some(node.eval);
        let before = |plies| self.frames[self.ply.checked_sub(plies)?].eval;
        node.improving = eval > before(2).or_else(|| before(4));
        if let Some((eval, parent_eval)) = eval.zip(before(1)) {
            let opponents_gain = -eval - parent_eval;
            self.learn_from_gain(node, opponents_gain);
            self.apply_hindsight::<N>(node, opponents_gain);
        }
        self.frames[self.ply].eval = eval;
        self.frames[(self.ply + 2).min(MAX_PLY + 1)].cutoffs = 0;
    }

    /// Orders, prunes, extends and searches the moves, until one reaches beta.
    #[inline(always)]
    pub(super) fn try_moves<N: NodeType>(&mut self, node: &Node<P>) -> Best<P> {
        let (position, mut window, mut shallower) = (node.position, node.window, 0);
        let first = if N::ROOT { self.root.favourite().try_into().ok() } else { node.tt_move };
        let mut picker = MovePicker::<P>::all(first, self.frame().context);
        let (mut best, mut failures) = (Best { value: -INFINITE, mv: None }, Failures::new());
        if !N::PV
            && let Some(bound) = self.hopeless_bound(node)
        {
            best.value = bound;
            picker.skip_quiet_moves();
        }
        let (mut number, mut next) = (0, *position);
        while let Some(mv) = picker.next(position, &self.memory.history, self.tt) {
            if Some(mv) == node.excluded || N::ROOT && !self.root.is_open(mv.into()) {
                continue;
            }
            number += 1;
            if N::ROOT {
                self.root.announce(self.shared.budget.control, mv.into(), number);
            }
            let candidate = self.candidate(position, mv, number);
            if !N::ROOT && self.prunes_move(node, &candidate, window, best, &mut picker) {
                best.value = best.value.max(self.pruned_value(node, &candidate, window.alpha));
                continue;
            }
            let extension = match self.extend::<N>(node, mv) {
                Ok(extension) => extension,
                Err(cutoff) => return Best { value: cutoff, mv: None },
            };
            let nodes_before = self.nodes;
            self.frames[self.ply].quiet = candidate.quiet;
            self.make(position, mv, &mut next);
            let value =
                self.search_move::<N>(node, &candidate, &next, window, extension - shallower);
            self.unmake();
            if self.aborted {
                return best;
            }
            if N::ROOT {
                let (line, nodes) = (&self.memory.pvs[1], self.nodes - nodes_before);
                self.root.record(mv.into(), value, window, line, nodes);
            }
            if self.improve::<N>(&mut best, &mut window, mv, value) {
                self.frames[self.ply].cutoffs += 1;
                if !N::PV {
                    best.value = node.window.softened(best.value, node.depth * cutoff_trust());
                }
                break;
            } else if best.mv == Some(mv) {
                // With a good move in hand, the rest are unlikely to beat it.
                let is_routine = (3..=after_best_depth()).contains(&node.depth) && !N::ROOT;
                shallower = i32::from(is_routine && !is_decisive(value));
            } else {
                // A full list only spares the later moves their penalty.
                let _ = failures.try_push(mv);
            }
        }
        if let Some(mv) = best.mv {
            self.learn_from_best(node, mv, best.value, &failures);
        }
        if best.value == -INFINITE {
            best.value = self.without_moves(node);
        }
        best
    }

    #[inline(always)]
    fn candidate(&self, position: &P, mv: P::Move, number: i32) -> Candidate<P> {
        let (is_noisy, learnt) = (position.is_noisy(mv), &self.memory.history);
        let quiet = (!is_noisy).then(|| QuietMove::new(position, self.frame().context, mv));
        let history = match quiet {
            Some(quiet) => learnt.quiet::<P>(quiet),
            None => learnt.noisy(position, mv),
        };
        let is_tactic = !is_noisy && position.threatens_by_rule(mv);
        Candidate { mv, number, quiet, is_tactic, history }
    }

    /// Takes in the value of one move, and tells whether it reaches beta.
    #[inline(always)]
    pub(super) fn improve<N: NodeType>(
        &mut self,
        best: &mut Best<P>,
        window: &mut Window,
        mv: P::Move,
        value: Value,
    ) -> bool {
        best.value = best.value.max(value);
        if value > window.alpha {
            (best.mv, window.alpha) = (Some(mv), value);
            if N::PV {
                self.update_pv(mv.into());
            }
        }
        value >= window.beta
    }

    fn without_moves(&self, node: &Node<P>) -> Value {
        match node.excluded {
            Some(_) => node.window.alpha,
            None => of_payoff(node.position.without_moves().1, self.ply),
        }
    }

    /// Stores the result, and learns from it.
    #[inline(always)]
    pub(super) fn record<N: NodeType>(&mut self, node: &Node<P>, best: Best<P>) {
        if self.aborted || N::ROOT && !self.root.is_first_line() {
            return;
        }
        let bound = node.window.bound_of(best.value);
        let entry = TtEntry {
            best: best.mv.map_or(0, |mv| node.position.pack(mv)),
            value: TtEntry::stored(best.value, self.ply),
            eval: node.raw_eval,
            depth: node.depth,
            bound,
            tt_pv: node.tt_pv,
        };
        self.tt.store(self.key(), entry);
        if node.depth > 0 {
            self.learn_from_result(node, best, &entry);
        }
        #[cfg(feature = "tools")]
        if self.memory.sampler.is_some() {
            self.sample(node, best);
        }
    }
}

#[cfg(feature = "tools")]
impl<P: Evaluated> Worker<'_, P> {
    /// Offers the sampler a node that has been searched.
    #[cold]
    fn sample(&mut self, node: &Node<P>, best: Best<P>) {
        let (position, key) = (node.position, self.key());
        let Some(sampler) = &mut self.memory.sampler else { return };
        if (1..=super::sampler::MAX_SAMPLED_PLIES).contains(&self.ply)
            && !position.in_check()
            && sampler.draws(key, node.raw_eval)
            && !best.mv.is_some_and(|mv| position.is_noisy(mv))
            && let Some(line) =
                self.frames[1..=self.ply].iter().map(|it| it.last_move.map(Into::into)).collect()
            && sampler.seen.insert(key)
        {
            sampler.lines.push(line);
        }
    }
}
