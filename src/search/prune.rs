//! The steps that skip a node, or a move, which is unlikely to matter.

use super::Bound;
use super::depth::base_reduction;
use super::movepick::MovePicker;
use super::node::{Best, Candidate, Node, NonPv};
use super::params::*;
use super::tt::TtEntry;
use super::value::{INFINITE, Value, WIN, Window, is_decisive, is_loss, mated_in};
use super::worker::Worker;
use crate::cpu::Level;
use crate::eval::Evaluated;

impl<P: Evaluated> Worker<'_, P> {
    /// A bound for a node off the PV, if one can be had without trying its moves.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node<P>) -> Option<Value> {
        if node.position.is_forced()
            || is_decisive(node.window.beta)
            || self.ply < self.first_ply_to_prune
            // A large lead with the king in a net is what a sound sacrifice looks like.
            || self.frame().is_netted && node.estimate >= node.window.beta + net_lead()
        {
            return None;
        }
        // Not `or_else`: a closure that is left out of line loses this CPU's instructions.
        if let Some(bound) = reverse_futility(node) {
            Some(bound)
        } else if let Some(bound) = self.razor(node) {
            Some(bound)
        } else if let Some(bound) = self.null_move(node) {
            Some(bound)
        } else {
            self.probcut(node)
        }
    }

    /// Razoring: far below alpha, only a capture can help, unless there is a king to hunt.
    #[inline(always)]
    fn razor(&mut self, node: &Node<P>) -> Option<Value> {
        let margin =
            razor_margin() * node.depth + razor_margin_per_square_ply() * (node.depth - 1).pow(2);
        if node.depth > razor_depth()
            || self.is_hunting()
            || node.estimate + margin > node.window.alpha
        {
            return None;
        }
        Some(self.qsearch::<NonPv>(node.position, node.window)).filter(|&v| v <= node.window.alpha)
    }

    /// Null move: a side that reaches beta by passing would reach it by moving, zugzwang aside.
    #[inline(always)]
    fn null_move(&mut self, node: &Node<P>) -> Option<Value> {
        let (position, beta) = (node.position, node.window.beta);
        let may_null = self.frame().last_move.is_some() && self.ply >= self.nmp_min_ply;
        let bar =
            beta + nmp_margin() - nmp_margin_per_ply() * node.depth + doubt(node, nmp_doubt());
        let is_ahead = node.estimate >= beta && node.eval >= bar;
        if node.depth < nmp_depth() || !is_ahead || !may_null || !position.allows_null_move() {
            return None;
        }
        if position.count_moves() <= zugzwang_moves() as usize {
            return None;
        }
        let for_surplus = ((node.estimate - beta) / nmp_surplus_per_ply()).min(nmp_surplus_plies());
        let depth = node.depth - nmp_reduction() - node.depth / nmp_depth_per_ply() - for_surplus;
        let next = self.make_null(position);
        let value = -self.search::<NonPv>(&next, node.window.flipped(), depth, !node.cut_node);
        self.ascend();
        let holds = value >= beta && (node.depth < nmp_verify_depth() || self.verify(node, depth));
        // A mate found by passing is no mate.
        holds.then_some(if is_decisive(value) { beta } else { value })
    }

    /// Whether a search to `depth` that does not pass for a while reaches beta too.
    #[cold]
    fn verify(&mut self, node: &Node<P>, depth: i32) -> bool {
        let resume = self.ply + depth.max(1) as usize;
        let outer = std::mem::replace(&mut self.nmp_min_ply, resume);
        let value = self.search::<NonPv>(node.position, node.window, depth, false);
        self.nmp_min_ply = outer;
        value >= node.window.beta
    }

    /// ProbCut: a capture that beats beta by far in a shallow search would beat it in a full one.
    #[inline(always)]
    fn probcut(&mut self, node: &Node<P>) -> Option<Value> {
        let bar = node.window.beta + probcut_margin() - probcut_improving() * node.improving as i32;
        let may_reach = node.entry.is_none_or(|entry| entry.value >= bar || !entry.settles(bar));
        let is_worth_it = node.depth >= probcut_depth() && may_reach && !is_decisive(bar);
        if !is_worth_it {
            return None;
        }
        Level::best().run(
            #[inline(always)]
            || self.capture_reaching(node, bar),
        )
    }

    #[inline(always)]
    fn capture_reaching(&mut self, node: &Node<P>, bar: Value) -> Option<Value> {
        let (position, scout) = (node.position, Window::reaching(bar).flipped());
        let (depth, mut next) = (node.depth - probcut_reduction(), *position);
        let mut picker = MovePicker::<P>::all(node.tt_move, self.frame().context);
        picker.keep_to_good_captures(position, ((bar - node.eval) * probcut_see() / 16).max(0));
        self.frames[self.ply].quiet = None;
        while let Some(mv) = picker.next(position, &self.memory.history, self.tt) {
            self.make(position, mv, &mut next);
            let mut value = -self.qsearch::<NonPv>(&next, scout);
            if value >= bar && depth > 0 {
                value = -self.search::<NonPv>(&next, scout, depth, !node.cut_node);
            }
            self.unmake();
            if value >= bar && !self.aborted {
                let entry = TtEntry {
                    best: position.pack(mv),
                    value: TtEntry::stored(value, self.ply),
                    eval: node.raw_eval,
                    depth: depth.max(0) + 1,
                    bound: Bound::Lower,
                    tt_pv: node.tt_pv,
                };
                self.tt.store(self.key(), entry);
                let excess = if is_decisive(value) { 0 } else { bar - node.window.beta };
                return Some(value - excess);
            }
        }
        None
    }

    /// The most that a quiet move is likely to reach, if that is so far from alpha that none is worth
    /// listing. In a game from a file, a quiet move may win outright.
    #[inline(always)]
    pub(super) fn hopeless_bound(&self, node: &Node<P>) -> Option<Value> {
        let may_prune = node.depth <= hopeless_depth()
            && node.position.as_chess().is_some()
            && !node.position.is_forced()
            && node.excluded.is_none()
            && !self.is_hunting()
            && !is_decisive(node.window.alpha)
            && self.ply >= self.first_ply_to_prune;
        let margin = hopeless_margin() + hopeless_margin_per_ply() * node.depth;
        let hope = node.eval.max(node.estimate) + margin;
        (may_prune && hope <= node.window.alpha).then_some(hope)
    }

    /// Late move, futility, history and exchange pruning: whether to skip a move. None is skipped
    /// until one has escaped mate. In the search for a shorter mate material says nothing, and only
    /// the moves that cannot be one are skipped.
    #[inline(always)]
    pub(super) fn prunes_move(
        &self,
        node: &Node<P>,
        candidate: &Candidate<P>,
        window: Window,
        best: Best<P>,
        picker: &mut MovePicker<P>,
    ) -> bool {
        let (position, mv) = (node.position, candidate.mv);
        if is_loss(best.value) || self.ply < self.first_ply_to_prune {
            return false;
        }
        if window.alpha >= WIN {
            let needs_mate_now = window.alpha >= -mated_in(self.ply + 3);
            // A game from a file may have other ways to win.
            return needs_mate_now
                && position.as_chess().is_some()
                && !position.after(mv).in_check();
        }
        // A check that gives up material is how most combinations go on.
        if position.checks_directly(mv) {
            let is_all_in = self.is_hunting() && node.eval + net_lead() < window.alpha;
            let per_ply = match position.as_chess() {
                Some(_) => see_check_per_ply(),
                None => see_variant_check_per_ply(),
            };
            return !is_all_in && !position.see_ge(mv, per_ply * node.depth);
        }
        let reduction = base_reduction(node.depth, candidate.number)
            - candidate.history / pruning_history_divisor();
        let depth = (node.depth - reduction / PLY).max(0);
        if candidate.is_noisy() || candidate.is_tactic {
            let threshold =
                see_noisy_per_ply() * node.depth - candidate.history / see_history_divisor();
            return is_futile_capture(node, mv, depth, window.alpha)
                || !picker.last_was_sound() && !position.see_ge(mv, threshold);
        }
        let patience = (lmp_base() + node.depth * node.depth) / (2 - i32::from(node.improving))
            + candidate.history / lmp_history_divisor();
        let hope = node.eval
            + futility_margin()
            + futility_margin_per_ply() * depth
            + candidate.history / futility_history_divisor()
            + doubt(node, futility_doubt());
        let is_futile = !position.is_forced() && depth <= futility_depth() && hope <= window.alpha;
        let has_failed_often = node.depth <= history_pruning_depth()
            && candidate.history < history_pruning_per_ply() * node.depth;
        if candidate.number > patience.max(2) || is_futile {
            // The quiet moves come best first, so what dooms this one dooms the rest.
            picker.skip_quiet_moves();
            return true;
        }
        has_failed_often || !position.see_ge(mv, see_quiet_per_square_ply() * depth * depth)
    }

    /// What a move that was pruned may have been worth. Without it, a fail-low would claim too much.
    #[inline(always)]
    pub(super) fn pruned_value(
        &self,
        node: &Node<P>,
        candidate: &Candidate<P>,
        alpha: Value,
    ) -> Value {
        let hope =
            node.eval + futility_margin() + futility_margin_per_ply() * (node.depth - 2).max(0);
        if alpha >= WIN {
            // It was skipped only as it cannot mate at once.
            -mated_in(self.ply + 3)
        } else if hope <= alpha && !candidate.is_noisy() && !node.position.is_forced() {
            hope
        } else {
            -INFINITE
        }
    }
}

/// What a margin grows by in a game that is all but decided, where the evaluation is rough and a
/// mate is worth any material.
#[inline(always)]
fn doubt<P: Evaluated>(node: &Node<P>, sixteenths: i32) -> Value {
    (node.window.beta.abs() - decided_value()).max(0) * sixteenths / 16
}

#[inline(always)]
fn is_futile_capture<P: Evaluated>(node: &Node<P>, mv: P::Move, depth: i32, alpha: Value) -> bool {
    let position = node.position;
    let Some(victim) = position.plain_gain(mv) else { return false };
    let gain = victim * capture_futility_weight() / 16;
    let margin = capture_futility_margin() + capture_futility_margin_per_ply() * depth;
    !position.is_forced() && depth <= futility_depth() && node.eval + gain + margin <= alpha
}

/// Reverse futility: far above beta, the opponent is unlikely to catch up in the plies that remain.
#[inline(always)]
fn reverse_futility<P: Evaluated>(node: &Node<P>) -> Option<Value> {
    let margin = rfp_margin() * (node.depth - i32::from(node.improving))
        + rfp_margin_per_square_ply() * node.depth.pow(2)
        + node.correction.abs() * rfp_per_correction() / 16
        + doubt(node, rfp_doubt());
    (node.depth <= rfp_depth() && node.estimate - margin >= node.window.beta)
        .then(|| node.estimate.midpoint(node.window.beta))
}
