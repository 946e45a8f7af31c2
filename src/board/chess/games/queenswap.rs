//! Queen-swap Chess (Mats Winther, 2012): Black may exchange both queens with a minor piece before
//! the first move.

use crate::board::chess::games::setup::{Setup, place_for_both};
use crate::board::chess::{Color, File, Move, Position, Role, Square, chess960};
#[cfg(feature = "api")]
use crate::board::marks::Objection;

pub(in crate::board::chess) const SETUP: Setup = Setup {
    array: {
        let [a, b, c, _, e, f, g, h] = chess960::ORTHODOX;
        [Some(a), Some(b), Some(c), None, Some(e), Some(f), Some(g), Some(h)]
    },
    first: Color::Black,
    plies: 1,
    ends_with_coin: false,
    allows_castling: true,
    choices,
    place,
};

fn choices(_: &Position) -> Vec<Move> {
    // Not c8, which would put both bishops on one colour.
    let squares = [Square::B8, Square::D8, Square::F8, Square::G8];
    squares.map(|square| Move::dropping(Role::Queen, square)).to_vec()
}

fn place(position: &mut Position, mv: Move) {
    if let Some(displaced) = position.men.at(mv.to()) {
        position.men.take(displaced, mv.to());
        position.men.take(displaced.role().piece(Color::White), mv.to().flip_vertical());
        place_for_both(position, displaced.role(), File::D);
    }
    place_for_both(position, Role::Queen, mv.to().file());
}

#[cfg(feature = "api")]
pub(in crate::board::chess) fn objections(_: &Position) -> Vec<Objection> {
    vec![Objection::to_placing(Square::C8, "That would put both bishops on one colour.")]
}
