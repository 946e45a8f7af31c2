//! A network made ready for one game.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use super::inputs::{PIECE_ROWS, PLANE, corrections};
use super::kernels::Tile;
use super::network::Network;
use crate::board::Rules;

pub(crate) struct Weights {
    pub(super) network: Arc<Network>,
    pub(super) rules: Rules,
    /// The pieces' rows with the game's corrections folded in, so that those cost nothing in play.
    pub(super) pieces: Arc<Vec<Tile>>,
}

impl Weights {
    pub(crate) fn new(network: Arc<Network>, rules: Rules) -> Weights {
        let (tiles, mut pieces) = (network.architecture.tiles, Arc::clone(&network.pieces));
        for (role, first_row) in corrections(rules) {
            let plane: &[i16] = cast_slice(&network.context[first_row * tiles..][..PLANE * tiles]);
            for bucket in Arc::make_mut(&mut pieces).chunks_mut(PIECE_ROWS * tiles) {
                let weights: &mut [i16] =
                    cast_slice_mut(&mut bucket[role.slot() * PLANE * tiles..]);
                for (weight, correction) in weights.iter_mut().zip(plane) {
                    *weight = weight.wrapping_add(*correction);
                }
            }
        }
        Weights { network, rules, pieces }
    }
}
