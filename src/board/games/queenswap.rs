//! Queen-swap Chess (Mats Winther, 2012): Black may exchange both queens with a minor piece before
//! the first move.

use crate::board::guide::{Guide, Objection};
use crate::board::setup::{Setup, place_for_both};
use crate::board::{Color, File, Move, Position, Role, Square, chess960};

pub(in crate::board) const SETUP: Setup = Setup {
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
        position.men.take(displaced.role().of(Color::White), mv.to().flip_vertical());
        place_for_both(position, displaced.role(), File::D);
    }
    place_for_both(position, Role::Queen, mv.to().file());
}

pub(in crate::board) const GUIDE: Guide = Guide {
    credit: Some("Mats Winther, 2012"),
    objections: |_| {
        vec![Objection::to_placing(Square::C8, "That would put both bishops on one colour.")]
    },
    ..Guide::SILENT
};
