//! The steps that skip a node, or a move, which is unlikely to matter.

use super::depth::base_reduction;
use super::movepick::MovePicker;
use super::node::{Best, Candidate, Node, NonPv};
use super::params::*;
use super::value::{Value, WIN, Window, is_decisive, is_loss};
use super::worker::Worker;

impl Worker<'_> {
    /// A bound for a node off the PV, if one can be had without trying its moves.
    #[inline(always)]
    pub(super) fn prune_node(&mut self, node: &Node) -> Option<Value> {
        if node.position.in_check()
            || is_decisive(node.window.beta)
            || self.ply < self.first_ply_to_prune
        {
            return None;
        }
        reverse_futility(node).or_else(|| self.razor(node)).or_else(|| self.null_move(node))
    }

    /// Razoring: far below alpha, only a capture can help.
    fn razor(&mut self, node: &Node) -> Option<Value> {
        let margin =
            razor_margin() * node.depth + razor_margin_per_square_ply() * (node.depth - 1).pow(2);
        if node.depth > razor_depth() || node.estimate + margin > node.window.alpha {
            return None;
        }
        Some(self.qsearch::<NonPv>(node.position, node.window)).filter(|&v| v <= node.window.alpha)
    }

    /// Null move: a side that reaches beta by passing would reach it by moving, zugzwang aside.
    fn null_move(&mut self, node: &Node) -> Option<Value> {
        let (position, beta) = (node.position, node.window.beta);
        let may_null = !self.frame().after_null && self.ply >= self.nmp_min_ply;
        if node.depth < nmp_depth() || node.estimate < beta || !may_null || !position.has_pieces() {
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
    fn verify(&mut self, node: &Node, depth: i32) -> bool {
        let resume = self.ply + depth.max(1) as usize;
        let outer = std::mem::replace(&mut self.nmp_min_ply, resume);
        let value = self.search::<NonPv>(node.position, node.window, depth, false);
        self.nmp_min_ply = outer;
        value >= node.window.beta
    }

    /// Late move, futility, history and exchange pruning: whether to skip a move. None is skipped
    /// until one has escaped mate, or in the search for a shorter mate, where material says nothing.
    #[inline(always)]
    pub(super) fn prunes_move(
        &self,
        node: &Node,
        candidate: &Candidate,
        window: Window,
        best: Best,
        picker: &mut MovePicker,
    ) -> bool {
        let (position, mv) = (node.position, candidate.mv);
        if is_loss(best.value) || window.alpha >= WIN || self.ply < self.first_ply_to_prune {
            return false;
        }
        // A check that gives up material is how most combinations go on.
        if position.checks_directly(mv) {
            return !position.see_ge(mv, see_check_per_ply() * node.depth);
        }
        if candidate.is_noisy {
            return !picker.last_was_sound()
                && !position.see_ge(mv, see_noisy_per_ply() * node.depth);
        }
        let reduction = base_reduction(node.depth, candidate.number)
            - candidate.history / lmr_history_divisor();
        let depth = (node.depth - reduction / PLY).max(0);
        let patience = (lmp_base() + node.depth * node.depth) / (2 - i32::from(node.improving));
        let hope = node.eval + futility_margin() + futility_margin_per_ply() * depth;
        let is_futile = !position.in_check() && depth <= futility_depth() && hope <= window.alpha;
        let has_failed_often = node.depth <= history_pruning_depth()
            && candidate.history < history_pruning_per_ply() * node.depth;
        if candidate.number > patience || is_futile {
            // The quiet moves come best first, so what dooms this one dooms the rest.
            picker.skip_quiet_moves();
            return true;
        }
        has_failed_often || !position.see_ge(mv, see_quiet_per_square_ply() * depth * depth)
    }
}

/// Reverse futility: far above beta, the opponent is unlikely to catch up in the plies that remain.
#[inline(always)]
fn reverse_futility(node: &Node) -> Option<Value> {
    let margin = rfp_margin() * (node.depth - i32::from(node.improving))
        + rfp_margin_per_square_ply() * node.depth.pow(2);
    (node.depth <= rfp_depth() && node.estimate - margin >= node.window.beta)
        .then(|| node.estimate.midpoint(node.window.beta))
}
