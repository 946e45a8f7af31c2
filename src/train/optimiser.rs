//! AdamW, which turns gradients into steps. A row that no sample used keeps what it knows.

use super::gradient::Learner;
use super::model::{Family, Model, Row};
use crate::cpu::Level;
use crate::jobs::side_by_side;
use crate::nnue::kernels::TILE;

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Keeps the state of an idle weight from decaying into subnormal numbers, which are slow.
const LEAST_SLOPE: f32 = 1e-15;
const DECAY: f32 = 0.02;
/// Far fewer games inform a rule's rows, so they are held closer to zero.
const RULE_DECAY: f32 = 20.0;
/// A family takes a step together, from the sum of its gradients. This share of the rate is left for
/// each row's own step.
const OWN_SHARE: f32 = 0.4;

#[derive(Clone, PartialEq)]
pub(super) struct Optimiser {
    pub(super) model: Model,
    pub(super) momentum: Model,
    pub(super) variance: Model,
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    /// From 1.
    pub(super) number: u32,
    pub(super) rate: f32,
    pub(super) samples: usize,
    pub(super) rules_only: bool,
}

/// One slab of everything that a step reads and writes.
struct Slab<'a> {
    weights: &'a mut [Row],
    momentum: &'a mut [Row],
    variance: &'a mut [Row],
    gradients: Vec<&'a mut [Row]>,
}

impl Optimiser {
    pub(super) fn new(model: Model) -> Optimiser {
        let zeros = Model::zeros(model.architecture);
        Optimiser { model, momentum: zeros.clone(), variance: zeros }
    }

    /// Steps against the learners' gradients and clears them, on up to a thread for each learner.
    pub(super) fn step(&mut self, learners: &mut [Learner], step: Step) {
        let Model { architecture, layout, .. } = self.model;
        let shape = &Model { architecture, layout, rows: Vec::new() };
        let is_touched = |row| learners.iter().any(|one| one.uses.get(row) != Some(&0));
        let touched: &Vec<bool> = &(0..layout.shared).map(is_touched).collect();
        let mean = |row: usize| {
            learners.iter().map(|one| one.uses[row]).sum::<i32>() as f32 / (2 * step.samples) as f32
        };
        let centred = if architecture.variant.is_some() { layout.bias } else { 0 };
        let means: &Vec<f32> = &(0..centred).map(mean).collect();
        let share = architecture.tiles.div_ceil(learners.len());
        let [weights, momentum, variance] =
            [&mut self.model, &mut self.momentum, &mut self.variance]
                .map(|model| model.rows.chunks_mut(layout.rows));
        let slab = |((weights, momentum), variance)| Slab {
            weights,
            momentum,
            variance,
            gradients: Vec::new(),
        };
        let mut slabs: Vec<Slab> = weights.zip(momentum).zip(variance).map(slab).collect();
        for learner in learners {
            learner.uses.fill(0);
            let gradients = learner.gradient.rows.chunks_mut(layout.rows);
            slabs.iter_mut().zip(gradients).for_each(|(slab, rows)| slab.gradients.push(rows));
        }
        side_by_side(slabs.chunks_mut(share), |slabs| {
            for slab in slabs {
                Level::best().run_wide(
                    #[inline(always)]
                    || slab.centred_step(shape, touched, means, step),
                );
            }
        });
    }
}

impl Slab<'_> {
    /// The step as it would be if each input had its mean taken off. Many of a variant network's
    /// are nearly always on, and would otherwise all push a neuron the same way at once.
    #[inline(always)]
    fn centred_step(&mut self, shape: &Model, touched: &[bool], means: &[f32], step: Step) {
        let (bias, mut slope, mut drift) = (shape.layout.bias, Row::ZERO, Row::ZERO);
        let used = || means.iter().enumerate().filter(|&(row, _)| touched[row]);
        self.gradients.iter().for_each(|gradient| slope.add(&gradient[bias]));
        for (row, &mean) in used() {
            self.gradients[0][row].add_times(-mean, &slope);
            drift.add_times(-mean, &self.weights[row]);
        }
        self.step(shape, touched, step);
        for (row, &mean) in used() {
            drift.add_times(mean, &self.weights[row]);
        }
        self.weights[bias].add_times(-1.0, &drift);
    }

    #[inline(always)]
    fn step(&mut self, shape: &Model, touched: &[bool], step: Step) {
        let layout = shape.layout;
        let warmed = |memory: f32| 1.0 - memory.powf(step.number as f32);
        let rate = step.rate * warmed(VARIANCE_MEMORY).sqrt() / warmed(MOMENTUM);
        let kept = |decay: f32| (1.0 - step.rate * decay).max(0.0);
        let mut waits = touched.to_vec();
        let families = Family::all(shape.architecture).filter(|_| !step.rules_only);
        for (Family(rows), state) in families.zip(layout.shared..) {
            let mut sum = Row::ZERO;
            for row in rows.clone().filter(|&row| std::mem::take(&mut waits[row])) {
                let gradient = self.take_gradient(row, step.samples);
                sum.add(&gradient);
                let direction = self.direction(row, &gradient);
                self.weights[row].add_times(-rate * OWN_SHARE, &direction);
            }
            if sum != Row::ZERO {
                let direction = self.direction(state, &sum);
                for row in rows {
                    self.shift(row, &direction, rate, kept(DECAY), shape.limit(row));
                }
            }
        }
        for row in (0..layout.shared).filter(|&row| waits[row]) {
            let (gradient, is_rule) =
                (self.take_gradient(row, step.samples), layout.particular().contains(&row));
            if is_rule || !step.rules_only {
                let (direction, decay) =
                    (self.direction(row, &gradient), if is_rule { RULE_DECAY } else { DECAY });
                self.shift(row, &direction, rate, kept(decay), shape.limit(row));
            }
        }
    }

    /// The mean over all the learners' samples.
    #[inline(always)]
    fn take_gradient(&mut self, row: usize, samples: usize) -> Row {
        let mut mean = Row::ZERO;
        for gradient in &mut self.gradients {
            mean.add_times((samples as f32).recip(), &gradient[row]);
            gradient[row] = Row::ZERO;
        }
        mean
    }

    #[inline(always)]
    fn direction(&mut self, row: usize, gradient: &Row) -> Row {
        let (momentum, variance) = (&mut self.momentum[row].0, &mut self.variance[row].0);
        let mut direction = Row::ZERO;
        for at in 0..TILE {
            let slope = gradient.0[at] + LEAST_SLOPE;
            momentum[at] += (1.0 - MOMENTUM) * (slope - momentum[at]);
            variance[at] += (1.0 - VARIANCE_MEMORY) * (slope * slope - variance[at]);
            direction.0[at] = momentum[at] / (variance[at].sqrt() + EPSILON);
        }
        direction
    }

    #[inline(always)]
    fn shift(&mut self, row: usize, direction: &Row, rate: f32, kept: f32, limit: f32) {
        for (weight, direction) in self.weights[row].0.iter_mut().zip(&direction.0) {
            *weight = (*weight * kept - rate * direction).clamp(-limit, limit);
        }
    }
}
