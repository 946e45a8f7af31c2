//! A network made ready for one game.

use std::sync::Arc;

use super::inputs::{PLANE, ROWS, SHARED_ROWS, corrections};
use super::kernels::Tile;
use super::network::Network;
use crate::board::Rules;

pub(crate) struct Weights {
    pub(super) network: Arc<Network>,
    pub(super) rules: Rules,
    /// The shared rows with the game's corrections folded in, so that those cost nothing in play.
    pub(super) men: Vec<Tile>,
}

impl Weights {
    pub(crate) fn new(network: Arc<Network>, rules: Rules) -> Weights {
        let tiles = network.tiles;
        let mut men = network.hidden[..SHARED_ROWS * tiles].to_vec();
        for (role, first_row) in corrections(rules) {
            let plane = men.chunks_mut(tiles).skip(role.slot() * PLANE).take(PLANE);
            for (row, correction) in plane.zip(network.hidden.chunks(tiles).skip(first_row)) {
                let corrections = correction.iter().flat_map(|tile| &tile.0);
                for (weight, correction) in
                    row.iter_mut().flat_map(|tile| &mut tile.0).zip(corrections)
                {
                    *weight = weight.wrapping_add(*correction);
                }
            }
        }
        Weights { network, rules, men }
    }

    pub(super) fn biases(&self) -> &[Tile] {
        &self.network.hidden[ROWS * self.network.tiles..]
    }
}
