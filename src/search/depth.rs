//! The steps that decide how deep each move is searched.

use super::Bound;
use super::node::{Candidate, Node, NodeType, NonPv, Pv};
use super::params::*;
use super::tt::TtEntry;
use super::value::{Value, Window, is_decisive};
use super::worker::Worker;
use crate::cpu::Level;
use crate::eval::Evaluated;

/// Binary logarithms in 32nds, worked out in whole numbers to be the same on every machine.
static LOG2: [i32; 64] = {
    let mut logs = [0; 64];
    let mut number = 1;
    while number < 64 {
        logs[number] = 2 * (number as u128).pow(16).ilog2() as i32;
        number += 1;
    }
    logs
};

/// The reduction that a move gets for coming late alone.
#[inline(always)]
pub(super) fn base_reduction(depth: i32, number: i32) -> i32 {
    let log = |number: i32| LOG2[number.clamp(0, 63) as usize];
    lmr_base() + lmr_slope() * log(depth) * log(number) / (32 * 32)
}

impl<P: Evaluated> Worker<'_, P> {
    /// Internal iterative reduction: a node that should matter, but for which the table has no
    /// move to trust, first gets a cheaper look.
    #[inline(always)]
    pub(super) fn apply_iir<N: NodeType>(&self, node: &mut Node<P>) {
        let matters = !N::ROOT && (N::PV || node.cut_node);
        let is_deep = |entry: TtEntry| entry.depth + iir_entry_shortfall() > node.depth;
        let has_move = node.tt_move.is_some() && node.entry.is_some_and(is_deep);
        if matters && node.depth >= iir_depth() && !has_move {
            node.depth -= 1;
        }
    }

    /// Hindsight: gives a ply back if a much reduced move has gained after all, and takes one more
    /// if a reduced one has plainly lost.
    #[inline(always)]
    pub(super) fn apply_hindsight<N: NodeType>(&self, node: &mut Node<P>, opponents_gain: Value) {
        let reduction = if N::PV { 0 } else { self.frames[self.ply - 1].reduction };
        if reduction >= hindsight_reduction() && opponents_gain > 0 {
            node.depth += 1;
        } else if reduction > 0 && node.depth > 1 && opponents_gain < hindsight_loss() {
            node.depth -= 1;
        }
    }

    /// The plies to add to `mv`, or as `Err` a value that ends the node.
    #[inline(always)]
    pub(super) fn extend<N: NodeType>(
        &mut self,
        node: &Node<P>,
        mv: P::Move,
    ) -> Result<i32, Value> {
        match node.entry {
            Some(entry)
                if !N::ROOT
                    && node.depth >= singular_depth()
                    && node.tt_move == Some(mv)
                    && entry.depth >= node.depth - singular_entry_shortfall()
                    && entry.bound != Bound::Upper
                    && !is_decisive(entry.value)
                    && self.may_extend() =>
            {
                self.extend_if_singular(node, mv, entry.value, N::PV)
            }
            // Too shallow for that search, a move that refutes from below alpha is most likely alone.
            Some(entry) if node.cut_node && node.depth < singular_depth() => Ok(i32::from(
                node.tt_move == Some(mv)
                    && entry.bound == Bound::Lower
                    && !node.position.is_threatened()
                    && node.eval + shallow_singular_margin() <= node.window.alpha
                    && self.may_extend(),
            )),
            _ => Ok(0),
        }
    }

    /// Singular extension: searches the other moves, to see whether the table's move, worth
    /// `value`, stands alone.
    #[inline(never)]
    fn extend_if_singular(
        &mut self,
        node: &Node<P>,
        mv: P::Move,
        value: Value,
        on_pv: bool,
    ) -> Result<i32, Value> {
        let bar = value - singular_margin() * node.depth / 16;
        let (window, depth) = (Window::reaching(bar), (node.depth - 1) / 2);
        let rest = Node { window, depth, excluded: Some(mv), ..*node };
        let others = Level::best().run(
            #[inline(always)]
            || self.try_moves::<NonPv>(&rest).value,
        );
        if others < bar {
            let leads_by =
                |margin| others < bar - margin - i32::from(on_pv) * pv_extension_margin();
            let is_triple = leads_by(triple_extension_margin()) && !node.position.is_noisy(mv);
            Ok(1 + i32::from(leads_by(double_extension_margin())) + i32::from(is_triple))
        } else if !on_pv && others >= node.window.beta && !is_decisive(others) {
            // Multi-cut: two moves reach beta, so one of them will hold.
            Err(others)
        } else if value >= node.window.beta || node.cut_node {
            Ok(not_singular_extension())
        } else {
            Ok(0)
        }
    }

    /// A check with few answers costs little to follow, and may be a mating net. So does a
    /// compulsory capture that leaves no choice.
    #[inline(always)]
    fn is_forcing(&self, next: &P) -> bool {
        let few = if next.in_check() { check_extension_answers() as usize } else { 1 };
        next.is_forced() && self.may_extend() && next.count_moves() <= few
    }

    fn may_extend(&self) -> bool {
        self.ply < 2 * self.root.depth as usize
    }

    /// Late move reductions: how much shallower to try the late move just made, in plies.
    #[inline(always)]
    fn lmr(&self, node: &Node<P>, candidate: &Candidate<P>, next: &P) -> i32 {
        let best_was_noisy = node.tt_move.is_some_and(|mv| node.position.is_noisy(mv));
        let was_good = node.entry.is_some_and(|entry| entry.value > node.window.alpha);
        let terms = [
            (candidate.is_noisy(), lmr_noisy()),
            (node.window.beta - node.window.alpha > 1, lmr_pv()),
            (!node.tt_pv, lmr_non_pv()),
            (node.tt_pv && was_good, lmr_was_good()),
            (node.cut_node, lmr_cut_node()),
            (!node.improving, lmr_not_improving()),
            (best_was_noisy && !candidate.is_noisy(), lmr_after_noisy_best()),
            (self.frame().cutoffs > often_refuted() as u32, lmr_often_refuted()),
            (next.is_threatened(), lmr_check()),
            (candidate.is_tactic, lmr_tactic()),
        ];
        let adjustment: i32 = terms.iter().map(|&(applies, term)| i32::from(applies) * term).sum();
        let earned = candidate.history / lmr_history_divisor()
            + node.correction.abs() * lmr_per_correction();
        let plies =
            (base_reduction(node.depth, candidate.number) + adjustment - earned - PLY / 2) / PLY;
        // A sacrifice looks bad until its point is seen, so each of these halves the reduction.
        let is_early = self.ply <= gently_reduced_plies() as usize;
        let is_sharp =
            node.depth >= sharp_move_depth() && (candidate.is_noisy() || next.is_threatened());
        plies / (1 << (u32::from(is_early) + u32::from(is_sharp)))
    }

    /// Principal variation search: values the move just made, first as cheaply as it deserves, then
    /// as fully as it needs.
    #[inline(always)]
    pub(super) fn search_move<N: NodeType>(
        &mut self,
        node: &Node<P>,
        candidate: &Candidate<P>,
        next: &P,
        window: Window,
        extension: i32,
    ) -> Value {
        let mut depth = node.depth - 1 + extension;
        depth += i32::from(extension == 0 && self.is_forcing(next));
        if !N::PV || candidate.number > 1 {
            let scout = Window::reaching(window.alpha + 1).flipped();
            let is_late = node.depth >= 2 && candidate.number > 1 + i32::from(N::ROOT);
            let (first_depth, cut_node) = if is_late {
                ((depth - self.lmr(node, candidate, next)).clamp(1, depth.max(1)), true)
            } else {
                let is_guess = !N::PV && node.tt_move.is_none() && depth > 2;
                depth -= i32::from(
                    is_guess && self.lmr(node, candidate, next) >= lmr_first_move_plies(),
                );
                (depth, !node.cut_node)
            };
            self.frames[self.ply - 1].reduction = depth - first_depth;
            let mut value = -self.search::<NonPv>(next, scout, first_depth, cut_node);
            self.frames[self.ply - 1].reduction = 0;
            if value > window.alpha && first_depth < depth {
                depth += i32::from(
                    value
                        > window.alpha + lmr_deeper_margin() + lmr_deeper_margin_per_ply() * depth,
                );
                depth -= i32::from(!N::PV && value < window.alpha + lmr_shallower_margin());
                if first_depth < depth {
                    value = -self.search::<NonPv>(next, scout, depth, !node.cut_node);
                }
            }
            if !N::PV || value <= window.alpha {
                return value;
            }
        }
        -self.search::<Pv>(next, window.flipped(), depth, false)
    }
}
