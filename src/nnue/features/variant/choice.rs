//! What a new network gets from its game: its symmetries, and the network that it starts from.

use std::sync::Arc;

use super::{Variant, checksum, family, in_play};
use crate::board::fairy::{Definition, Region, Stride};
use crate::board::{Color, File, Payoff, Role, Rules, Size, Square};

impl Variant {
    pub(crate) fn of(game: &Definition) -> Variant {
        let mut kinds = [0; Role::COUNT];
        kinds.iter_mut().zip(in_play(game)).for_each(|(kind, it)| *kind = checksum(game, it));
        Variant {
            size: game.size,
            family: family(game),
            kinds,
            has_leaders: game.has_leader,
            is_lopsided: (Role::EVERY.into_iter()).any(|role| {
                game.count_at_start(Color::White, role) != game.count_at_start(Color::Black, role)
            }),
            mirrors: moves_alike(game, |(files, ranks)| (-files, ranks))
                && zones(game).all(|zone| is_mirrored(&zone, game.size)),
            is_one_way: is_one_way(game),
            // With no checks, too little of chess is left to pay for a second network's time.
            builds_on_chess: is_for_the_chess_network(game) && game.may_check,
        }
    }
}

/// Whether the chess network is the best that there is for `game`, until that has been learnt.
pub(crate) fn is_for_the_chess_network(game: &Definition) -> bool {
    game.is_close_to_chess() || game.is_like_chess() && !suits_the_general_network(game)
}

/// Whether each side must keep its king, and little else decides.
pub(super) fn suits_the_general_network(game: &Definition) -> bool {
    let goals = &game.goals;
    game.has_leader
        && Color::ALL.into_iter().all(|color| game.count_at_start(color, Role::King) > 0)
        && (game.may_check && goals.checkmate == Payoff::Loss)
        && !(game.blast.is_some() || is_one_way(game))
        && goals.flag.as_ref().is_none_or(|flag| flag.is_royal.white && flag.is_royal.black)
        && goals.extinction.as_ref().is_none_or(|rules| rules.is_fatal())
}

/// The built-in game whose network plays `game` better than any evaluation that has not learnt it.
/// In games with drops, the general network beat that of `crazyhouse`.
pub(super) fn relative(game: &Definition) -> Option<Arc<Definition>> {
    let name = if game.must_capture && game.is_giveaway() {
        "antichess"
    } else if game.blast.is_some() && game.has_leader && game.goals.checkmate == Payoff::Loss {
        "atomic"
    } else {
        return None;
    };
    name.parse::<Rules>().ok()?.definition()
}

fn is_one_way(game: &Definition) -> bool {
    moves_alike(game, |(files, ranks)| (files, -ranks))
        && game.goals.flag.as_ref().is_some_and(|flag| flag.zones.white == flag.zones.black)
}

/// Whether every piece has the same moves once each of its steps is turned.
fn moves_alike(game: &Definition, turn: fn((i32, i32)) -> (i32, i32)) -> bool {
    let is_closed = |all: &Vec<Stride>| {
        all.iter().all(|&stride| all.contains(&Stride { step: turn(stride.step), ..stride }))
    };
    in_play(game)
        .all(|it| is_closed(&it.spec.strides.moves) && is_closed(&it.spec.strides.captures))
}

fn zones(game: &Definition) -> impl Iterator<Item = Region> {
    Color::ALL.into_iter().flat_map(move |color| {
        let flag = game.goals.flag.as_ref().map(|flag| flag.zones[color]);
        let pieces = in_play(game).map(move |piece| piece.spec.zones[color]);
        pieces.chain(flag).chain([game.side(color).promotion_zone])
    })
}

fn is_mirrored(region: &Region, size: Size) -> bool {
    size.squares().all(|square| {
        let file = File::new(size.last_file as u32 - square.file() as u32);
        region.contains(square) == region.contains(Square::from_coords(file, square.rank()))
    })
}
