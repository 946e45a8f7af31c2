//! JockeyChess (JockeyChess.com): the players fill the back ranks in eight plies, the last of them
//! by the toss of a coin.

use crate::board::setup::{Setup, free_squares, place_for_both};
use crate::board::{Bitboard, Color, File, Move, Position, Role};

pub(in crate::board) const SETUP: Setup = Setup {
    array: [None; 8],
    first: Color::White,
    plies: ROLES.len() as u8,
    ends_with_coin: true,
    choices,
    place,
};

/// What each ply places.
const ROLES: [Role; 8] = {
    use Role::*;
    [Bishop, Bishop, Bishop, Knight, Knight, Rook, Rook, Queen]
};

/// The number of the ply that is due, from 1.
fn ply(position: &Position) -> usize {
    ROLES.len() + 1 - usize::from(position.setup_left)
}

fn choices(position: &Position) -> Vec<Move> {
    let free = free_squares(position);
    let black_bishops = position.men.of(Color::Black, Role::Bishop);
    let squares = match ply(position) {
        // With the first bishops off c and f, the orthodox array cannot arise.
        1 => free.without(File::C).without(File::F),
        2 if black_bishops.intersects(Bitboard::DARK_SQUARES) => free & Bitboard::LIGHT_SQUARES,
        2 => free & Bitboard::DARK_SQUARES,
        3 => free & black_bishops.flip_vertical(),
        _ => free,
    };
    squares.into_iter().map(|square| Move::dropping(ROLES[ply(position) - 1], square)).collect()
}

fn place(position: &mut Position, mv: Move) {
    match ply(position) {
        2 | 3 => position.men.put(Role::Bishop.of(position.turn), mv.to()),
        _ => place_for_both(position, mv.new_role(), mv.to().file()),
    }
    if mv.new_role() == Role::Queen {
        for last in free_squares(position) {
            place_for_both(position, Role::King, last.file());
        }
    }
}
