//! Evaluating with the chess network along a path of moves: the accumulators, the context's rows, and the head.

use std::sync::Arc;

use super::accumulator::{AccumulatorStack, Step};
use super::features::threats::Threats;
use super::features::{Context, Features, Placement, output_bucket};
use super::head::{FirstLayer, HeadRunner};
use super::kernels::{Tile, add_packed, combine, sum_packed};
use super::simd::{self, Simd, Vectorised};
use super::{MAX_EVALUATION, Network, UNITS_PER_CENTIPAWN, Weights};
use crate::board::Color;
use crate::cpu::Level;

pub(crate) struct Evaluator<P> {
    weights: Arc<Weights>,
    level: Level,
    accumulators: AccumulatorStack<P>,
    head: HeadRunner,
}

impl<P: Placement> Evaluator<P> {
    /// An evaluator for paths of up to `plies` moves, in the game that `weights` is for.
    pub(crate) fn new(weights: Arc<Weights>, plies: usize) -> Self {
        Evaluator {
            level: Level::best(),
            accumulators: AccumulatorStack::new(&weights, plies),
            head: HeadRunner::new(&weights.network),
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
    fn run_head(&mut self, simd: impl Simd, position: &impl Features) -> i32 {
        let network = &*self.weights.network;
        let (mut inputs, mut threats) = (Context::new(), Threats::new());
        position.context(network.architecture.own_rows(), &mut inputs);
        if network.architecture.has_threats {
            position.threats(&mut threats);
        }
        let layer = Neurons {
            accumulators: &self.accumulators,
            network,
            inputs: &inputs,
            threats: &threats,
            turn: position.turn(),
        };
        self.head.run(simd, network, output_bucket(position.piece_count()), layer)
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
struct Neurons<'a, P> {
    accumulators: &'a AccumulatorStack<P>,
    network: &'a Network,
    inputs: &'a Context,
    threats: &'a Threats,
    turn: Color,
}

impl<P: Placement> Neurons<'_, P> {
    /// Sums the threats for `TILES` tiles at a time, which must divide a row.
    #[inline(always)]
    fn in_groups<S: Simd, const TILES: usize>(self, simd: S, mut visit: impl FnMut(usize, &Tile)) {
        let (network, tiles) = (self.network, self.network.architecture.tiles);
        for (half, color) in [self.turn, !self.turn].into_iter().enumerate() {
            let (view, accumulator) = self.accumulators.last(color);
            for group in (0..tiles).step_by(TILES) {
                let firsts =
                    self.threats.iter().map(|it| usize::from(it.row(view)) * tiles + group);
                let sums = sum_packed::<S, TILES>(simd, &network.threats, firsts);
                for (index, sums) in (group..).zip(sums) {
                    let table = (&network.context[..], tiles, index);
                    let rows = self.inputs.iter().map(|input| input.context_row(view));
                    let tile = combine(simd, &accumulator[index], table, rows, std::iter::empty());
                    visit(half * tiles + index, &add_packed(simd, &tile, sums));
                }
            }
        }
    }
}

impl<P: Placement> FirstLayer for Neurons<'_, P> {
    #[inline(always)]
    fn each_tile<S: Simd>(self, simd: S, visit: impl FnMut(usize, &Tile)) {
        // The fewer the passes over the threats the better, while the sums stay in registers.
        let tiles = self.network.architecture.tiles;
        if S::VECTORS_IN_REGISTERS >= 16 && tiles.is_multiple_of(4) {
            self.in_groups::<S, 4>(simd, visit);
        } else if S::VECTORS_IN_REGISTERS >= 8 && tiles.is_multiple_of(2) {
            self.in_groups::<S, 2>(simd, visit);
        } else {
            self.in_groups::<S, 1>(simd, visit);
        }
    }
}
