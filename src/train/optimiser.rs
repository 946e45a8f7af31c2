//! AdamW, which turns gradients into steps.

use std::thread;

use super::gradient::{Learner, add};
use super::model::{MAX_WEIGHT, Model, Row, SLAB_ROWS, is_rule_row};
use crate::cpu::Level;
use crate::nnue::kernels::TILE;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
const DECAY: f32 = 0.02;
/// Far fewer games inform a rule's rows, so they are held closer to zero.
const RULE_DECAY: f32 = 20.0;

#[derive(Clone, PartialEq)]
pub(super) struct Optimiser {
    pub(super) model: Model,
    pub(super) momentum: Model,
    pub(super) variance: Model,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    /// From 1.
    pub(super) number: u64,
    pub(super) rate: f32,
    pub(super) samples: usize,
    pub(super) rules_only: bool,
}

impl Optimiser {
    pub(super) fn new(model: Model) -> Optimiser {
        let zeros = Model::zeros(model.tiles());
        Optimiser { model, momentum: zeros.clone(), variance: zeros }
    }

    /// Steps against the learners' gradients, on as many threads as there are learners.
    pub(super) fn step(&mut self, learners: &[Learner], step: Step) {
        let share = self.model.rows.len().div_ceil(learners.len());
        let states = self.momentum.rows.chunks_mut(share).zip(self.variance.rows.chunks_mut(share));
        thread::scope(|scope| {
            for (part, (weights, (momentum, variance))) in
                self.model.rows.chunks_mut(share).zip(states).enumerate()
            {
                scope.spawn(move || {
                    Level::best().run_wide(
                        #[inline(always)]
                        || step.apply(part * share, learners, [weights, momentum, variance]),
                    );
                });
            }
        });
    }
}

impl Step {
    #[inline(always)]
    fn apply(
        self,
        first: usize,
        learners: &[Learner],
        [weights, momentum, variance]: [&mut [Row]; 3],
    ) {
        let warmed = |memory: f32| 1.0 - memory.powf(self.number as f32);
        let rate = self.rate * warmed(VARIANCE_MEMORY).sqrt() / warmed(MOMENTUM);
        for (index, weights) in weights.iter_mut().enumerate() {
            let is_rule_row = is_rule_row((first + index) % SLAB_ROWS);
            if self.rules_only && !is_rule_row {
                continue;
            }
            let mut gradient = Row::ZERO;
            for learner in learners {
                add(&mut gradient, &learner.gradient.rows[first + index]);
            }
            // A row that no sample used keeps what it knows. That also keeps its state from
            // decaying into subnormal numbers, which are slow.
            if gradient == Row::ZERO {
                continue;
            }
            let kept = (1.0 - self.rate * if is_rule_row { RULE_DECAY } else { DECAY }).max(0.0);
            let (momentum, variance) = (&mut momentum[index].0, &mut variance[index].0);
            for at in 0..TILE {
                let slope = gradient.0[at] / self.samples as f32;
                momentum[at] += (1.0 - MOMENTUM) * (slope - momentum[at]);
                variance[at] += (1.0 - VARIANCE_MEMORY) * (slope * slope - variance[at]);
                let change = rate * momentum[at] / (variance[at].sqrt() + EPSILON);
                weights.0[at] = (weights.0[at] * kept - change).clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
        }
    }
}
