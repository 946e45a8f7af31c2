//! The network in floating point. The same shape holds its gradient and the optimiser's state.

use rand::Rng;

use crate::nnue::Network;
use crate::nnue::inputs::{BUCKETS, ROWS, SHARED_ROWS};
use crate::nnue::kernels::{TILE, Tile};
use crate::nnue::network::{BIAS_ONE, HIDDEN_ONE, OUTPUT_ONE};

/// No weight is larger, so that the quantised output layer's products fit in 16 bits.
pub(super) const MAX_WEIGHT: f32 = 127.0 / OUTPUT_ONE as f32;

// After the inputs' rows, each slab has these.
pub(super) const BIAS_ROW: usize = ROWS;
pub(super) const OUTPUT_ROWS: usize = BIAS_ROW + 1;
/// Only the first slab's is used, and only as far as there are buckets.
pub(super) const OUTPUT_BIAS_ROW: usize = OUTPUT_ROWS + 2 * BUCKETS;
pub(super) const SLAB_ROWS: usize = OUTPUT_BIAS_ROW + 1;

#[derive(Clone, Copy, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Row(pub(super) [f32; TILE]);

impl Row {
    pub(super) const ZERO: Row = Row([0.0; TILE]);
}

/// One slab after another, each with all the numbers of one tile of neurons, so that work on a slab
/// stays in the cache.
#[derive(Clone, PartialEq)]
pub(crate) struct Model {
    pub(super) rows: Vec<Row>,
}

/// Whether a row of a slab belongs to one rule, and not to all games.
pub(super) fn is_rule_row(row: usize) -> bool {
    (SHARED_ROWS..ROWS).contains(&row)
}

impl Model {
    pub(super) fn zeros(tiles: usize) -> Model {
        Model { rows: vec![Row::ZERO; tiles * SLAB_ROWS] }
    }

    /// A fresh model, in which no rule changes anything yet.
    pub(crate) fn random(width: usize, rng: &mut impl Rng) -> Model {
        let mut model = Model::zeros(width / TILE);
        for (index, row) in model.rows.iter_mut().enumerate() {
            let size = match index % SLAB_ROWS {
                ..SHARED_ROWS => 0.08,
                OUTPUT_ROWS..OUTPUT_BIAS_ROW => (width as f32).sqrt().recip(),
                _ => continue,
            };
            row.0.fill_with(|| rng.random_range(-size..size));
        }
        model
    }

    pub(super) fn tiles(&self) -> usize {
        self.rows.len() / SLAB_ROWS
    }

    /// Makes every game evaluate as chess does.
    pub(crate) fn forget_rules(&mut self) {
        for slab in self.rows.chunks_mut(SLAB_ROWS) {
            slab[SHARED_ROWS..ROWS].fill(Row::ZERO);
        }
    }

    pub(crate) fn from_network(network: &Network) -> Model {
        let (tiles, mut model) = (network.tiles, Model::zeros(network.tiles));
        for (index, tile) in network.hidden.iter().chain(&network.output).enumerate() {
            let (row, slab) = (index / tiles, index % tiles);
            model.rows[slab * SLAB_ROWS + row].0 =
                tile.0.map(|weight| f32::from(weight) / one(row));
        }
        let biases = network.output_biases.map(|bias| f32::from(bias) / one(OUTPUT_BIAS_ROW));
        model.rows[OUTPUT_BIAS_ROW].0[..BUCKETS].copy_from_slice(&biases);
        model
    }

    pub(crate) fn to_network(&self) -> Network {
        let tiles = self.tiles();
        let quantised = |index: usize| {
            let (row, slab) = (index / tiles, index % tiles);
            Tile(
                self.rows[slab * SLAB_ROWS + row]
                    .0
                    .map(|weight| (weight * one(row)).round() as i16),
            )
        };
        let biases = quantised(OUTPUT_BIAS_ROW * tiles);
        Network {
            tiles,
            hidden: (0..OUTPUT_ROWS * tiles).map(quantised).collect(),
            output: (OUTPUT_ROWS * tiles..OUTPUT_BIAS_ROW * tiles).map(quantised).collect(),
            output_biases: std::array::from_fn(|bucket| biases.0[bucket]),
        }
    }
}

/// What 1.0 becomes when a row is quantised.
fn one(row: usize) -> f32 {
    f32::from(match row {
        ..OUTPUT_ROWS => HIDDEN_ONE,
        OUTPUT_BIAS_ROW => BIAS_ONE,
        _ => OUTPUT_ONE,
    })
}
