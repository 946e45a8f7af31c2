//! The steps that teach the histories what the search has just seen.

use super::history::QuietMove;
use super::node::{Best, Node};
use super::params::*;
use super::tt::TtEntry;
use super::value::{Value, is_decisive};
use super::worker::Worker;
use crate::eval::Evaluated;

fn bonus(depth: i32) -> i32 {
    (history_bonus_per_ply() * depth + history_bonus_offset()).min(history_bonus_limit())
}

impl<P: Evaluated> Worker<'_, P> {
    /// Rewards the best move, at the cost of the others that were tried.
    pub(super) fn learn_from_best(
        &mut self,
        node: &Node<P>,
        best: P::Move,
        value: Value,
        failures: &[P::Move],
    ) {
        let (position, context) = (node.position, self.frame().context);
        // A quiet move that came first near the horizon has shown nothing new.
        if failures.is_empty() && node.depth <= unrivalled_depth() && !position.is_noisy(best) {
            return;
        }
        // A move has shown more if it cuts off by far, or where the evaluation had no hope.
        let is_surprise = !position.is_forced() && node.eval <= node.window.alpha;
        let is_clear = value > node.window.beta + clear_cutoff();
        let depth = node.depth + i32::from(is_clear) + i32::from(is_surprise);
        let penalty = -bonus(depth) * history_penalty_weight() / 16;
        let penalties = failures.iter().map(|&mv| (mv, penalty));
        for (mv, bonus) in penalties.chain([(best, bonus(depth))]) {
            if position.is_noisy(mv) {
                self.memory.history.reward_noisy(position, mv, bonus);
            } else if !position.is_noisy(best) {
                self.memory.history.reward_quiet::<P>(QuietMove::new(position, context, mv), bonus);
            }
        }
    }

    /// A cutoff from the table counts for its move, as one found by search would.
    #[inline(always)]
    pub(super) fn learn_from_table(&mut self, node: &Node<P>, value: Value) {
        let position = node.position;
        let is_quiet = |&mv: &P::Move| position.moves_own_man(mv) && !position.is_noisy(mv);
        if let Some(mv) = node.tt_move.filter(|mv| value >= node.window.beta && is_quiet(mv)) {
            let mv = QuietMove::new(position, self.frame().context, mv);
            self.memory
                .history
                .reward_quiet::<P>(mv, bonus(node.depth) * table_bonus_weight() / 16);
        }
    }

    /// A quiet move that raised its side's evaluation by `gain` is worth trying sooner.
    #[inline(always)]
    pub(super) fn learn_from_gain(&mut self, node: &Node<P>, gain: Value) {
        if let Some(mv) = self.frames[self.ply - 1].quiet.filter(|_| node.entry.is_none()) {
            let bonus = (gain + gain_offset()) * gain_weight();
            self.memory.history.reward_squares::<P>(mv, bonus.clamp(-gain_limit(), gain_limit()));
        }
    }

    /// Learns by how much the static evaluation missed, and which move led to a fail-low.
    #[inline(always)]
    pub(super) fn learn_from_result(&mut self, node: &Node<P>, best: Best<P>, entry: &TtEntry) {
        let (position, context) = (node.position, self.frame().context);
        let is_quiet = node.is_correctable() && !best.mv.is_some_and(|mv| position.is_noisy(mv));
        if is_quiet && entry.settles(node.eval) && !is_decisive(best.value) {
            self.memory.history.correct(position, context, best.value - node.eval, node.depth);
        }
        let cause = self.ply.checked_sub(1).and_then(|parent| self.frames[parent].quiet);
        if let Some(mv) = cause.filter(|_| best.mv.is_none()) {
            let surprises =
                i32::from(node.cut_node) + i32::from(best.value < node.eval - fail_low_surprise());
            let bonus = bonus(node.depth) * surprises * fail_low_weight() / 16;
            self.memory.history.reward_quiet::<P>(mv, bonus);
        }
    }
}
