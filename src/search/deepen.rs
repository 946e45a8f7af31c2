//! Iterative deepening, with an aspiration window around each line's last value.

use super::Bound;
use super::budget::Iteration;
use super::node::Root;
use super::params::*;
use super::value::{INFINITE, Value, Window, is_decisive};
use super::worker::Worker;
use crate::eval::Evaluated;

/// Why the root's moves are worth a look.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Milestone {
    /// The best line fell outside its window, and will be searched again.
    WindowMissed,
    /// An iteration is complete, or was cut short.
    IterationEnded,
}

impl<P: Evaluated> Worker<'_, P> {
    /// Deepens the best `lines` until the budget is spent. Only the main thread judges soft limits.
    pub(super) fn deepen(
        &mut self,
        position: &P,
        lines: usize,
        is_main: bool,
        mut observe: impl FnMut(&mut Self, Milestone),
    ) {
        let (mut stability, mut mean) = (0, self.root.moves[0].value);
        let sign = position.turn().fold_wb(1, -1);
        let expected = self.memory.white_value.map(|value| sign * value);
        for depth in 1..=self.shared.budget.depth {
            let (favourite, last) = (self.root.moves[0].line[0], self.root.moves[0].value);
            (self.root.depth, self.seldepth) = (depth, 0);
            // Lines from two iterations cannot be compared, so one that is cut short is dropped.
            let whole = (lines > 1 && depth > 1).then(|| self.root.moves.clone());
            for rank in 0..lines {
                self.root.rank = rank;
                self.aspire(position, &mut observe);
                if !self.aborted || self.root.moves[rank].depth == depth {
                    self.root.settle_line();
                }
                if self.aborted {
                    self.root.moves = whole.unwrap_or(std::mem::take(&mut self.root.moves));
                    self.root.avoid_known_loss(last);
                    return observe(self, Milestone::IterationEnded);
                }
            }
            observe(self, Milestone::IterationEnded);
            stability = if self.root.moves[0].line[0] == favourite { stability + 1 } else { 0 };
            let progress = self.progress(stability, mean, expected);
            self.memory.white_value = Some(sign * progress.value);
            mean += (progress.value - mean) / 3;
            if is_main && !self.shared.budget.allows_another_iteration(&progress) {
                return;
            }
        }
    }

    /// Searches the open moves in a narrow window, which widens until the value falls inside.
    fn aspire(&mut self, position: &P, observe: &mut impl FnMut(&mut Self, Milestone)) {
        let (depth, expected) = (self.root.depth, self.root.moves[self.root.rank].value);
        let (mut window, mut width, mut discount) =
            (Window::FULL, aspiration_width() + expected.abs() * aspiration_share() / 64, 0);
        if depth >= aspiration_depth() && !is_decisive(expected) {
            window = Window { alpha: expected - width, beta: expected + width };
        }
        loop {
            let value = self.search::<Root>(position, window, (depth - discount).max(1), false);
            width = if is_decisive(value) {
                2 * INFINITE
            } else {
                width * aspiration_growth_percent() / 100
            };
            match window.bound_of(value) {
                _ if self.aborted => return,
                Bound::Exact => return,
                Bound::Upper => {
                    let beta = window.alpha.midpoint(window.beta).max(window.alpha + 1);
                    (window, discount) =
                        (Window { alpha: (value - width).max(-INFINITE), beta }, 0);
                }
                Bound::Lower => {
                    // A move that is too good needs less proof than one that is too bad.
                    window.beta = (value + width).min(INFINITE);
                    discount = if is_decisive(value) {
                        0
                    } else {
                        (discount + 1).min(aspiration_discount())
                    };
                }
            }
            observe(self, Milestone::WindowMissed);
        }
    }

    fn progress(&mut self, stability: usize, mean: Value, expected: Option<Value>) -> Iteration {
        let nodes = self.publish_nodes();
        let best = &self.root.moves[0];
        Iteration {
            depth: self.root.depth,
            nodes,
            value: best.value,
            fall: mean - best.value,
            expected,
            is_forced: self.root.moves.len() == 1,
            stability,
            effort: best.nodes as f64 / self.nodes.max(1) as f64,
        }
    }
}
