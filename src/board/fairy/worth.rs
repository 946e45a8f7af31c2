//! What a piece is worth on a board, from its moves alone.

use super::piece_spec::PieceSpec;
use super::strides::{Route, Stride, Strides, Way, routes};
use crate::board::{Role, Size};

/// The share of the squares that the estimate takes to be empty.
const EMPTY: f64 = 0.7;
/// What the prospect of promoting adds, in centipawns.
const PROMISE: i32 = 30;

/// In centipawns. The pieces of chess have their usual worth on its board, and scale from there.
pub(super) fn estimate(spec: &PieceSpec, size: Size) -> i32 {
    let on = |size| by_mobility(&spec.strides, size);
    match spec.orthodox {
        Some(Role::Pawn) => Role::Pawn.worth(),
        Some(role) => role.worth() * on(size) / on(Size::CHESS).max(1),
        None if spec.is_king => 0,
        None => on(size) + if spec.promotes { PROMISE } else { 0 },
    }
}

/// 0 for about a pawn's worth, 1 for a minor piece's, 2 for a rook's and 3 for more.
pub(super) fn tier(worth: i32) -> usize {
    [200, 420, 700].into_iter().filter(|&least| worth >= least).count()
}

/// A curve through the pieces of chess. Taking counts twice as much as moving.
fn by_mobility(strides: &Strides, size: Size) -> i32 {
    let mobility = (mobility(&strides.moves, size) + 2.0 * mobility(&strides.captures, size)) / 3.0;
    (mobility * (52.0 + 1.2 * mobility)).round() as i32
}

/// The squares that a piece reaches on average, from a random square of a randomly filled board.
pub(crate) fn mobility(strides: &[Stride], size: Size) -> f64 {
    let (width, height) = (size.files().len() as i32, size.ranks().len() as i32);
    let squares = |&Route { offset: (files, ranks), way, .. }: &Route| {
        let between = files.abs().max(ranks.abs()) - 1;
        let all_empty = |squares: i32| (0..squares).fold(1.0, |chance, _| chance * EMPTY);
        let is_open = match way {
            Way::Leap => 1.0,
            Way::Straight | Way::Diagonal | Way::Lame => all_empty(between),
            Way::Nightride => all_empty(between / 2),
            Way::Hop => f64::from(between) * (1.0 - EMPTY) * all_empty(between - 1),
            Way::Vault => (1.0 - EMPTY) * all_empty(between - 1),
        };
        let origins = (width - files.abs()) * (height - ranks.abs());
        is_open * f64::from(origins) / f64::from(width * height)
    };
    routes(strides, size).iter().map(squares).sum()
}
