//! The steps that teach the histories what the search has just seen.

use super::history::QuietMove;
use super::node::{Best, Node};
use super::params::*;
use super::tt::Entry;
use super::value::is_decisive;
use super::worker::Worker;
use crate::board::Move;

fn bonus(depth: i32) -> i32 {
    (history_bonus_per_ply() * depth + history_bonus_offset()).min(history_bonus_limit())
}

impl Worker<'_> {
    /// Rewards the move that reached beta, at the cost of those tried before it.
    pub(super) fn learn_from_cutoff(&mut self, node: &Node, best: Move, failures: &[Move]) {
        self.frames[self.ply].cutoffs += 1;
        let (position, context, bonus) = (node.position, self.frame().context, bonus(node.depth));
        for (mv, bonus) in failures.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            if position.is_noisy(mv) {
                self.memory.history.reward_noisy(position, mv, bonus);
            } else if !position.is_noisy(best) {
                self.memory.history.reward_quiet(QuietMove::new(position, context, mv), bonus);
            }
        }
    }

    /// Learns by how much the static evaluation missed.
    #[inline(always)]
    pub(super) fn learn_from_result(&mut self, node: &Node, best: Best, entry: &Entry) {
        let (position, context) = (node.position, self.frame().context);
        let is_quiet = !position.in_check() && !best.mv.is_some_and(|mv| position.is_noisy(mv));
        if is_quiet && entry.settles(node.eval) && !is_decisive(best.value) {
            self.memory.history.correct(position, context, best.value - node.eval, node.depth);
        }
    }
}
