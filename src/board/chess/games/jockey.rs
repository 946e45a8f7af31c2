//! JockeyChess (JockeyChess.com): the players fill the back ranks in eight plies, the last of them
//! by the toss of a coin.

use crate::board::chess::games::setup::{Setup, free_squares, place_for_both};
use crate::board::chess::{Bitboard, Color, File, Move, Position, Role};
#[cfg(feature = "api")]
use crate::board::marks::Objection;

pub(in crate::board::chess) const SETUP: Setup = Setup {
    array: [None; 8],
    first: Color::White,
    plies: ROLES.len() as u8,
    ends_with_coin: true,
    allows_castling: false,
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
        2 | 3 => position.men.put(Role::Bishop.piece(position.turn), mv.to()),
        _ => place_for_both(position, mv.new_role(), mv.to().file()),
    }
    if mv.new_role() == Role::Queen {
        for last in free_squares(position) {
            place_for_both(position, Role::King, last.file());
        }
    }
}

#[cfg(feature = "api")]
pub(in crate::board::chess) fn objections(position: &Position) -> Vec<Objection> {
    let reason = match ply(position) {
        1 => "The first bishop may not go on the c- or f-file.",
        2 => "The second bishop needs a square of the other colour.",
        _ => return castling_objections(position),
    };
    free_squares(position).into_iter().map(|square| Objection::to_placing(square, reason)).collect()
}

#[cfg(feature = "api")]
fn castling_objections(position: &Position) -> Vec<Objection> {
    let (men, us) = (&position.men, position.turn);
    let mut objections = Vec::new();
    for king in men.of(us, Role::King) & us.backrank() {
        for rook in men.of(us, Role::Rook) & us.backrank() {
            let tries = [rook, crate::board::chess::moves::castled(king, rook).0];
            let tries = tries.into_iter().filter(|&to| king.distance(to) > 1);
            objections.extend(
                tries.map(|to| Objection::to_move(king, to, "Nobody castles in JockeyChess.")),
            );
        }
    }
    objections
}
