//! Between the trainer's model and the engine's network.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;

use super::head::engine_product;
use super::model::Model;
use crate::nnue::Network;
use crate::nnue::features::OUTPUT_BUCKETS;
use crate::nnue::kernels::{Bytes, DENSE, Packed, TILE, Tile, weight_slot};
use crate::nnue::network::Head;
use crate::nnue::scale::{BIAS_ONE, DENSE_ONE, HIDDEN_ONE, OUTPUT_ONE};

/// No weight is larger, so that a linear head's products fit in 16 bits.
const MAX_WEIGHT: f32 = 127.0 / OUTPUT_ONE as f32;
/// The weights of the threats and of the first dense layer have 8 bits.
const MAX_BYTE_WEIGHT: f32 = 127.0 / DENSE_ONE as f32;

/// A variant network's bias makes up for all the inputs that are usually on.
const MAX_BIAS: f32 = 32.0;

fn quantised(weight: f32, one: i16) -> i16 {
    (weight * f32::from(one)).round() as i16
}

fn real(weight: i16, one: i16) -> f32 {
    f32::from(weight) / f32::from(one)
}

impl Model {
    /// How large the weights in `row` of a slab may grow.
    #[inline(always)]
    pub(super) fn limit(&self, row: usize) -> f32 {
        let layout = self.layout;
        let is_dense = self.architecture.is_dense && (layout.head..layout.ends).contains(&row);
        let is_byte = is_dense || (layout.threats..layout.bias).contains(&row);
        match is_byte {
            true => MAX_BYTE_WEIGHT,
            false if row == layout.bias && self.architecture.variant.is_some() => MAX_BIAS,
            false => MAX_WEIGHT,
        }
    }

    pub(crate) fn to_network(&self) -> Network {
        let layout = self.layout;
        let tiles = |rows: Range<usize>, one| -> Vec<Tile> {
            let tile = |index: usize| Tile(self.rows[index].0.map(|weight| quantised(weight, one)));
            self.tiles_of(rows).map(tile).collect()
        };
        let packed = |index: usize| {
            Packed::from_halves(
                self.rows[index].0.map(|weight| quantised(weight / 2.0, HIDDEN_ONE) as i8),
            )
        };
        let head = if self.architecture.is_dense {
            let mut weights = vec![Bytes::zeroed(); OUTPUT_BUCKETS * self.architecture.width() / 4];
            for ((row, at), (group, byte)) in self.dense_slots() {
                weights[group].0[byte] = quantised(self.rows[row].0[at], DENSE_ONE) as i8;
            }
            Head::Dense { weights, tails: (0..OUTPUT_BUCKETS).map(|at| *self.tail(at)).collect() }
        } else {
            let biases = &self.rows[layout.ends].0[..OUTPUT_BUCKETS];
            let biases = biases.iter().map(|&bias| quantised(bias, BIAS_ONE)).collect();
            Head::Linear { weights: tiles(layout.head..layout.ends, OUTPUT_ONE), biases }
        };
        Network {
            architecture: self.architecture,
            pieces: Arc::new(tiles(0..layout.context, HIDDEN_ONE)),
            context: tiles(layout.particular(), HIDDEN_ONE),
            threats: self.tiles_of(layout.threats..layout.bias).map(packed).collect(),
            biases: tiles(layout.bias..layout.head, HIDDEN_ONE),
            head,
        }
    }

    pub(crate) fn from_network(network: &Network) -> Model {
        let mut model = Model::zeros(network.architecture);
        let layout = model.layout;
        let first_layer = network.pieces.iter().chain(&network.context).chain(&network.biases);
        let places =
            model.tiles_of(0..layout.threats).chain(model.tiles_of(layout.bias..layout.head));
        for (index, tile) in places.zip(first_layer) {
            model.rows[index].0 = tile.0.map(|weight| real(weight, HIDDEN_ONE));
        }
        for (index, tile) in model.tiles_of(layout.threats..layout.bias).zip(&network.threats) {
            model.rows[index].0 = tile.halves().map(|half| 2.0 * real(half.into(), HIDDEN_ONE));
        }
        match &network.head {
            Head::Linear { weights, biases } => {
                for (index, tile) in model.tiles_of(layout.head..layout.ends).zip(weights) {
                    model.rows[index].0 = tile.0.map(|weight| real(weight, OUTPUT_ONE));
                }
                let slots = model.rows[layout.ends].0.iter_mut();
                slots.zip(biases).for_each(|(slot, &bias)| *slot = real(bias, BIAS_ONE));
            }
            Head::Dense { weights, tails } => {
                for ((row, at), (group, byte)) in model.dense_slots() {
                    model.rows[row].0[at] = real(weights[group].0[byte].into(), DENSE_ONE);
                }
                tails.iter().enumerate().for_each(|(bucket, tail)| *model.tail_mut(bucket) = *tail);
            }
        }
        model
    }

    /// Where the model keeps the tiles of `rows`, in the network's order.
    fn tiles_of(&self, rows: Range<usize>) -> impl Iterator<Item = usize> + use<> {
        let (tiles, slab_rows) = (self.architecture.tiles, self.layout.rows);
        rows.flat_map(move |row| (0..tiles).map(move |slab| slab * slab_rows + row))
    }

    /// Where the model and the network keep each weight of the first dense layer.
    fn dense_slots(&self) -> impl Iterator<Item = ((usize, usize), (usize, usize))> + use<> {
        const PRODUCTS: usize = TILE / 2;
        let (layout, tiles) = (self.layout, self.architecture.tiles);
        self.tiles_of(layout.head..layout.ends).enumerate().flat_map(move |(number, row)| {
            let (bucket, output, slab) =
                (number / tiles / DENSE, number / tiles % DENSE, number % tiles);
            (0..TILE).map(move |at| {
                let tile = (2 * bucket + at / PRODUCTS) * tiles + slab;
                ((row, at), weight_slot(tile * PRODUCTS + engine_product(at % PRODUCTS), output))
            })
        })
    }
}
