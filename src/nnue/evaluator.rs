//! Evaluating along a path of moves: the accumulators, the context's rows, and the head.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::accumulator::{AccumulatorStack, Step};
use super::dense::LOGIT_ONE;
use super::features::threats::{MAX_THREATS, Threats};
use super::features::{Context, Features, MAX_CONTEXT, Placement, output_bucket};
use super::kernels::{
    Bytes, Tile, add_packed, affine, combine, pairwise, screlu_dot, sum_packed, total,
};
use super::network::Head;
use super::scale::{BIAS_ONE, CENTIPAWNS_PER_LOGIT, HIDDEN_ONE, OUTPUT_ONE};
use super::simd::{self, Simd, Vectorised};
use super::{MAX_EVALUATION, Network, UNITS_PER_CENTIPAWN, Weights};
use crate::board::Color;
use crate::cpu::Level;

const UNITS_PER_LOGIT: i32 = CENTIPAWNS_PER_LOGIT * UNITS_PER_CENTIPAWN;

pub(crate) struct Evaluator<P> {
    weights: Arc<Weights>,
    level: Level,
    accumulators: AccumulatorStack<P>,
    /// The inputs of a dense head.
    products: Vec<Bytes>,
}

impl<P: Placement> Evaluator<P> {
    /// An evaluator for paths of up to `plies` moves, in the game that `weights` is for.
    pub(crate) fn new(weights: Arc<Weights>, plies: usize) -> Self {
        Evaluator {
            level: Level::best(),
            accumulators: AccumulatorStack::new(&weights, plies),
            products: vec![Bytes::zeroed(); 2 * weights.network.architecture.tiles],
            weights,
        }
    }

    /// Starts a path at `position`, and evaluates it.
    pub(crate) fn reset(&mut self, position: &impl Features<Placement = P>) -> i32 {
        self.accumulators.reset(position.placement());
        self.evaluate(position)
    }

    /// Steps down the path. The result must be told what the move changes.
    #[inline(always)]
    pub(crate) fn push(&mut self) -> &mut Step {
        self.accumulators.push()
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        self.accumulators.pop();
    }

    /// The worth to the side to move of `position`, whose pieces are those at the end of the path.
    #[inline(always)]
    pub(crate) fn evaluate(&mut self, position: &impl Features<Placement = P>) -> i32 {
        simd::dispatch(self.level, (self, position))
    }

    #[inline(always)]
    fn run_head<S: Simd>(&mut self, simd: S, position: &impl Features) -> i32 {
        let network = &*self.weights.network;
        let (tiles, bucket) = (network.architecture.tiles, output_bucket(position.piece_count()));
        let (mut inputs, mut threats) = (Context::new(), Threats::new());
        position.context(network.architecture.own_rows(), &mut inputs);
        if network.architecture.has_threats {
            position.threats(&mut threats);
        }
        let layer = FirstLayer {
            accumulators: &self.accumulators,
            network,
            inputs: &inputs,
            threats: &threats,
            turn: position.turn(),
        };
        match &network.head {
            Head::Linear { weights, biases } => {
                let (weights, mut sums) = (&weights[2 * bucket * tiles..], S::Vector::zeroed());
                layer.each_tile(
                    simd,
                    #[inline(always)]
                    |at, tile| sums = screlu_dot(simd, sums, tile, &weights[at], HIDDEN_ONE),
                );
                linear_units(total::<S>(sums), biases[bucket])
            }
            Head::Dense { weights, .. } => {
                layer.each_tile(
                    simd,
                    #[inline(always)]
                    |at, tile| self.products[at] = pairwise(simd, tile, HIDDEN_ONE),
                );
                let weights = &weights[bucket * network.architecture.width() / 4..];
                let sums = affine(simd, &self.products, weights);
                dense_units(self.weights.tails[bucket].logit(simd, sums))
            }
        }
    }

    #[cfg(test)]
    pub(super) fn at_level(self, level: Level) -> Self {
        Evaluator { level, ..self }
    }
}

impl<F: Features> Vectorised for (&mut Evaluator<F::Placement>, &F) {
    type Output = i32;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> i32 {
        let (evaluator, position) = self;
        let men = position.placement();
        for color in Color::ALL {
            evaluator.accumulators.catch_up(simd, &evaluator.weights.pieces, men, color);
        }
        let known = position.known();
        let learnt = evaluator.run_head(simd, position);
        learnt.saturating_add(known * UNITS_PER_CENTIPAWN).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }
}

/// The accumulators with the rows of the context and the threats, which are added on the way and
/// never stored.
struct FirstLayer<'a, P> {
    accumulators: &'a AccumulatorStack<P>,
    network: &'a Network,
    inputs: &'a Context,
    threats: &'a Threats,
    turn: Color,
}

impl<P: Placement> FirstLayer<'_, P> {
    /// Visits each tile with its number. Those of the side to move come first in the numbering.
    #[inline(always)]
    fn each_tile(&self, simd: impl Simd, mut visit: impl FnMut(usize, &Tile)) {
        let sides = [self.accumulators.last(self.turn), self.accumulators.last(!self.turn)];
        let (network, tiles) = (self.network, self.network.architecture.tiles);
        let mut context = [ArrayVec::<u16, MAX_CONTEXT>::new(), ArrayVec::new()];
        for (rows, (view, _)) in context.iter_mut().zip(sides) {
            self.inputs.iter().for_each(|input| rows.push(input.context_row(view)));
        }
        let mut threats = ArrayVec::<_, MAX_THREATS>::new();
        for threat in self.threats {
            let first_tile = |half: usize| u32::from(threat.row(sides[half].0)) * tiles as u32;
            threats.push([first_tile(0), first_tile(1)]);
        }
        for index in 0..tiles {
            let sums = sum_packed(simd, &network.threats, &threats, index);
            for half in 0..2 {
                let table = (&network.context[..], tiles, index);
                let mut tile = combine(simd, &sides[half].1[index], table, &context[half], &[]);
                if !threats.is_empty() {
                    tile = add_packed(simd, &tile, sums[half]);
                }
                visit(half * tiles + index, &tile);
            }
        }
    }
}

#[inline(always)]
pub(super) fn linear_units(total: i32, bias: i16) -> i32 {
    const TOTAL_ONE: i64 = HIDDEN_ONE as i64 * HIDDEN_ONE as i64 * OUTPUT_ONE as i64;
    let units = i64::from(UNITS_PER_LOGIT);
    (i64::from(total) * units / TOTAL_ONE + i64::from(bias) * units / i64::from(BIAS_ONE)) as i32
}

#[inline(always)]
pub(super) fn dense_units(logit: i32) -> i32 {
    (i64::from(logit) * i64::from(UNITS_PER_LOGIT) / i64::from(LOGIT_ONE)) as i32
}
