//! Evaluating with a variant network. Its accumulators follow from those of the last position that
//! was seen in the same mirrors, which in a search is a near relation.

use std::sync::Arc;

use super::features::variant::{Binding, Mirrors, Planes, Rows, known};
use super::head::{FirstLayer, HeadRunner};
use super::kernels::{Tile, combine};
use super::simd::{self, Simd, Vectorised};
use super::{Network, UNITS_PER_CENTIPAWN};
use crate::board::Color;
use crate::board::fairy::{Definition, Position, Width};
use crate::cpu::Level;

/// A variant network made ready for one game.
pub(crate) struct VariantWeights {
    pub(crate) network: Arc<Network>,
    binding: Binding,
    rows: Rows,
}

impl VariantWeights {
    /// `None` unless `network` is a variant network that fits `game`.
    pub(crate) fn new(network: &Arc<Network>, game: &Definition) -> Option<VariantWeights> {
        let binding = network.architecture.variant?.bind(game)?;
        let rows = Rows::new(&binding);
        Some(VariantWeights { network: Arc::clone(network), binding, rows })
    }

    pub(crate) fn builds_on_chess(&self) -> bool {
        self.binding.variant.builds_on_chess
    }
}

#[derive(Clone)]
struct Accumulators {
    planes: Planes,
    /// Black's tiles, and then White's.
    neurons: Vec<Tile>,
}

pub(crate) struct VariantEvaluator {
    weights: Arc<VariantWeights>,
    level: Level,
    /// By [`Mirrors`].
    last: Vec<Accumulators>,
    planes: Planes,
    room: Vec<u16>,
    head: HeadRunner,
}

impl VariantEvaluator {
    pub(crate) fn new(weights: Arc<VariantWeights>) -> VariantEvaluator {
        let planes = Planes::new(&weights.binding.variant);
        let empty =
            Accumulators { planes: planes.clone(), neurons: weights.network.biases.repeat(2) };
        VariantEvaluator {
            level: Level::best(),
            last: vec![empty; Mirrors::COUNT],
            room: planes.room(),
            planes,
            head: HeadRunner::new(&weights.network),
            weights,
        }
    }

    /// The worth of `position` to the side to move, beyond what any chess network below it finds.
    #[inline(never)]
    pub(crate) fn evaluate<W: Width>(&mut self, position: &Position<W>) -> i32 {
        simd::dispatch(self.level, (self, position))
    }

    #[cfg(test)]
    pub(super) fn at_level(self, level: Level) -> Self {
        VariantEvaluator { level, ..self }
    }
}

impl<W: Width> Vectorised for (&mut VariantEvaluator, &Position<'_, W>) {
    type Output = i32;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> i32 {
        let (VariantEvaluator { weights, last, planes, room, head, .. }, position) = self;
        let (binding, network) = (&weights.binding, &*weights.network);
        let mirrors = binding.mirrors(position);
        let last = &mut last[usize::from(mirrors.0)];
        binding.describe(position, planes);
        std::mem::swap(planes, &mut last.planes);
        let layer = Update {
            changes: last.planes.changes(planes, room),
            rows: weights.rows.get(mirrors),
            table: &network.pieces,
            neurons: &mut last.neurons,
            turn: position.turn,
        };
        let learnt = head.run(simd, network, binding.bucket(position.turn), layer);
        let known = if weights.builds_on_chess() { 0 } else { known(position) };
        learnt + known * UNITS_PER_CENTIPAWN
    }
}

/// The last position's accumulators, which become this one's on their way to the head.
struct Update<'a> {
    /// The inputs that are gained, and those that are lost.
    changes: [&'a [u16]; 2],
    rows: &'a [[u16; 2]],
    table: &'a [Tile],
    neurons: &'a mut [Tile],
    turn: Color,
}

impl FirstLayer for Update<'_> {
    #[inline(always)]
    fn each_tile<S: Simd>(self, simd: S, mut visit: impl FnMut(usize, &Tile)) {
        let (tiles, [gained, lost]) = (self.neurons.len() / 2, self.changes);
        for (side, neurons) in self.neurons.chunks_exact_mut(tiles).enumerate() {
            let row = |&input: &u16| self.rows[usize::from(input)][side % 2];
            let first = tiles * usize::from(side != self.turn as usize);
            for (index, tile) in neurons.iter_mut().enumerate() {
                let table = (self.table, tiles, index);
                *tile = combine(simd, tile, table, gained.iter().map(row), lost.iter().map(row));
                visit(first + index, tile);
            }
        }
    }
}

#[cfg(test)]
mod tests;
