//! The chess network made ready for one game.

use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use super::features::chess::corrections;
use super::features::stand_in::{ROLES, input_of, stand_in};
use super::features::{Input, PIECE_ROWS, PLANE, View};
use super::kernels::Tile;
use super::network::Network;
use crate::board::chess::Square;
use crate::board::fairy::Definition;
use crate::board::{Color, Rules};

pub(crate) struct Weights {
    pub(crate) network: Arc<Network>,
    /// The pieces' rows with the game's corrections folded in, so that those cost nothing in play.
    pub(super) pieces: Arc<Vec<Tile>>,
}

impl Weights {
    /// `rules` must [fit the chess network](Definition::fits_the_chess_network).
    pub(crate) fn new(network: Arc<Network>, rules: Rules) -> Weights {
        let (tiles, mut pieces) = (network.architecture.tiles, Arc::clone(&network.pieces));
        for (role, first_row) in corrections(rules.set) {
            let plane = &network.context[first_row * tiles..][..PLANE * tiles];
            for bucket in Arc::make_mut(&mut pieces).chunks_mut(PIECE_ROWS * tiles) {
                add(&mut bucket[role.slot() * PLANE * tiles..], plane);
            }
        }
        if let Some(game) = rules.definition() {
            pieces = Arc::new(for_every_role(&network, &pieces, &game));
        }
        Weights { network, pieces }
    }
}

/// Each role's rows: its stand-in's from `orthodox`, and any of its own.
fn for_every_role(network: &Network, orthodox: &[Tile], game: &Definition) -> Vec<Tile> {
    let (architecture, tiles) = (network.architecture, network.architecture.tiles);
    let mut table = vec![Tile::ZERO; architecture.king_buckets * ROLES * PLANE * tiles];
    let at = |row: u16| usize::from(row) * tiles..(usize::from(row) + 1) * tiles;
    let men = game.army.iter().flat_map(|piece| Color::ALL.map(|color| piece.role.of(color)));
    for (man, square) in men.flat_map(|man| Square::ALL.map(|square| (man, square))) {
        let (input, man) = (input_of(man, square), man.into());
        let borrowed = stand_in(game, man, square).and_then(|(man, at)| Input::of(man, at));
        for view in View::upright(architecture.king_buckets) {
            let borrowed = borrowed.map(|input| &orthodox[at(input.piece_row(view))]);
            let own = architecture.own_rows().own_inputs(game, man, square);
            let own = own.map(|input| &network.context[at(input.context_row(view))]);
            let sums = &mut table[at(input.piece_row(view.with_planes(ROLES as u8)))];
            borrowed.into_iter().chain(own).for_each(|row| add(sums, row));
        }
    }
    table
}

fn add(sums: &mut [Tile], rows: &[Tile]) {
    let sums: &mut [i16] = cast_slice_mut(sums);
    for (sum, weight) in sums.iter_mut().zip(cast_slice(rows)) {
        *sum = sum.wrapping_add(*weight);
    }
}
