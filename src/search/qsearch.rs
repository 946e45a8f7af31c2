//! Quiescence: past the horizon only captures, promotions, evasions and mates are played out.

use arrayvec::ArrayVec;

use super::movepick::MovePicker;
use super::node::{Best, Node, NodeType};
use super::params::*;
use super::value::{INFINITE, Value, Window, is_loss, of_payoff};
use super::worker::Worker;
use crate::board::Quiet;
use crate::cpu::Level;
use crate::eval::Evaluated;

impl<P: Evaluated> Worker<'_, P> {
    pub(super) fn qsearch<N: NodeType>(&mut self, position: &P, window: Window) -> Value {
        Level::best().run(
            #[inline(always)]
            || self.quiesce::<N>(position, window),
        )
    }

    #[inline(always)]
    fn quiesce<N: NodeType>(&mut self, position: &P, window: Window) -> Value {
        let mut node = Node::new(position, window, 0, false);
        if let Some(value) = self.arrive::<N>(&node) {
            return value;
        }
        if let Some(value) = self.probe::<N>(&mut node) {
            return value;
        }
        self.assess(&mut node);
        // Stand pat: the side to move need not capture.
        let mut best = Best { value: node.estimate, mv: None };
        if best.value < window.beta {
            self.try_captures::<N>(&node, &mut best);
            if best.value < window.beta && self.is_hunting() && !position.is_forced() {
                self.try_quiet_mate::<N>(&node, &mut best);
            }
        } else if node.entry.is_some() {
            return window.softened(best.value, qs_cutoff_trust());
        }
        if best.value > window.beta {
            best.value = window.softened(best.value, qs_cutoff_trust());
        }
        if best.value == -INFINITE {
            best.value = of_payoff(position.without_moves().1, self.ply);
        }
        self.record::<N>(&node, best);
        best.value
    }

    #[inline(always)]
    fn try_captures<N: NodeType>(&mut self, node: &Node<P>, best: &mut Best<P>) {
        let position = node.position;
        let mut window = Window { alpha: node.window.alpha.max(best.value), ..node.window };
        let mut picker = MovePicker::<P>::all(node.tt_move, self.frame().context);
        if !position.is_forced() {
            picker.keep_to_good_captures(position, qs_see());
        }
        // Where captures are compulsory nobody stands pat, so a wider tree would explode.
        let must_capture = position.is_forced() && !position.is_threatened();
        let patience = if must_capture { qs_compulsory_moves() } else { qs_moves() };
        let (mut tried, mut next) = (0, *position);
        while let Some(mv) = picker.next(position, &self.memory.history, self.tt) {
            if is_futile(node, mv, window.alpha) {
                best.value = best.value.max(node.eval + qs_futility_margin());
                continue;
            }
            tried += 1;
            if tried > patience && !is_loss(best.value) {
                return;
            }
            self.make(position, mv, &mut next);
            let value = -self.qsearch::<N>(&next, window.flipped());
            self.unmake();
            if self.aborted || self.improve::<N>(best, &mut window, mv, value) {
                return;
            }
            // One way out of check shows that it is no mate, and only captures matter after that.
            if position.is_forced() && !is_loss(best.value) {
                picker.keep_to_good_captures(position, qs_see());
            }
        }
    }

    #[inline(always)]
    fn try_quiet_mate<N: NodeType>(&mut self, node: &Node<P>, best: &mut Best<P>) {
        let (position, mut checks) = (node.position, ArrayVec::<P::Move, 16>::new());
        let (hints, mut next) = (position.hints(), *position);
        position.each_move::<Quiet>(
            #[inline(always)]
            |mv| {
                if position.promise(&hints, mv).checks_safely {
                    let _ = checks.try_push(mv);
                }
            },
        );
        for mv in checks {
            self.make(position, mv, &mut next);
            let ends = next.in_check() && next.count_moves() == 0;
            let value = ends.then(|| -self.qsearch::<N>(&next, node.window.flipped()));
            self.unmake();
            if let Some(value) = value.filter(|&value| value > best.value && !self.aborted) {
                self.improve::<N>(best, &mut { node.window }, mv, value);
                return;
            }
        }
    }
}

/// Well below alpha, an even trade will not do.
#[inline(always)]
fn is_futile<P: Evaluated>(node: &Node<P>, mv: P::Move, alpha: Value) -> bool {
    !node.position.is_forced()
        && node.eval + qs_futility_margin() <= alpha
        && !node.position.see_ge(mv, 1)
}
