//! AdamW, which turns gradients into steps. A row that no sample used keeps what it knows.

use super::gradient::GradientWorker;
use super::model::{Family, Model, Row};
use super::orthogonal::orthogonalise;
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
/// A variant network's first layer has far too many weights for its data. Its decay is this, over
/// the positions that it has learnt from.
const PRIOR_POSITIONS: f32 = 3e6;
/// A network from a file is taken to have learnt from so many.
pub(crate) const INHERITANCE: u64 = 4_000_000;
/// A variant network's head has few weights, and learns at this many times the rate.
const HEAD_SHARE: f32 = 4.0;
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
    /// The positions that the model has learnt from, with those of the present data.
    pub(super) evidence: u64,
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

    /// Steps against the workers' gradients and clears them, on up to a thread for each worker.
    pub(super) fn step(&mut self, workers: &mut [GradientWorker], step: Step) {
        let Model { architecture, layout, .. } = self.model;
        let shape = &Model { architecture, layout, rows: Vec::new() };
        let is_touched = |row| workers.iter().any(|one| one.uses.get(row) != Some(&0));
        let touched: &Vec<bool> = &(0..layout.shared).map(is_touched).collect();
        let mean = |row: usize| {
            workers.iter().map(|one| one.uses[row]).sum::<i32>() as f32 / (2 * step.samples) as f32
        };
        let centred = if architecture.variant.is_some() { layout.bias } else { 0 };
        let means: &Vec<f32> = &(0..centred).map(mean).collect();
        let share = architecture.tiles.div_ceil(workers.len());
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
        for worker in workers {
            worker.uses.fill(0);
            let gradients = worker.gradient.rows.chunks_mut(layout.rows);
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
        let (layout, is_variant) = (shape.layout, shape.architecture.variant.is_some());
        let moving = self.find_directions(shape, touched, step);
        let directions = &mut *self.gradients[0];
        if is_variant {
            orthogonalise(&mut directions[..layout.bias]);
            orthogonalise(&mut directions[layout.head..layout.ends]);
        }
        let warmed = |memory: f32| 1.0 - memory.powf(step.number as f32);
        let rate = step.rate * warmed(VARIANCE_MEMORY).sqrt() / warmed(MOMENTUM);
        for row in (0..layout.shared).filter(|&row| moving[row]) {
            let decay = match row {
                _ if layout.particular().contains(&row) => RULE_DECAY,
                _ if is_variant && row < layout.bias => PRIOR_POSITIONS / step.evidence as f32,
                _ => DECAY,
            };
            let rate = if is_variant && row >= layout.head { HEAD_SHARE * rate } else { rate };
            let (kept, limit) =
                ((1.0 - step.rate * decay.min(RULE_DECAY)).max(0.0), shape.limit(row));
            let direction = std::mem::replace(&mut directions[row], Row::ZERO);
            for (weight, direction) in self.weights[row].0.iter_mut().zip(&direction.0) {
                *weight = (*weight * kept - rate * direction).clamp(-limit, limit);
            }
        }
    }

    /// Turns the gradients into the way that each row is to go, which it leaves in the first
    /// worker's. Tells which rows move.
    #[inline(always)]
    fn find_directions(&mut self, shape: &Model, touched: &[bool], step: Step) -> Vec<bool> {
        let (layout, mut moving) = (shape.layout, vec![false; touched.len()]);
        let families = Family::all(shape.architecture).filter(|_| !step.rules_only);
        for (Family(rows), state) in families.zip(layout.shared..) {
            let mut sum = Row::ZERO;
            for row in rows.clone().filter(|&row| touched[row]) {
                let gradient = self.take_gradient(row, step.samples);
                sum.add(&gradient);
                let direction = self.direction(row, &gradient);
                self.gradients[0][row].add_times(OWN_SHARE, &direction);
            }
            if rows.clone().any(|row| touched[row]) {
                let direction = self.direction(state, &sum);
                for row in rows {
                    self.gradients[0][row].add(&direction);
                    moving[row] = true;
                }
            }
        }
        for (row, moves) in moving.iter_mut().enumerate().filter(|it| touched[it.0] && !*it.1) {
            let gradient = self.take_gradient(row, step.samples);
            if layout.particular().contains(&row) || !step.rules_only {
                (self.gradients[0][row], *moves) = (self.direction(row, &gradient), true);
            }
        }
        moving
    }

    /// The mean over all the workers' samples.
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
}
