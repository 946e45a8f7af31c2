//! Mating a bare king. Most training games end long before that, so a network needs a guide.

use crate::board::chess::{Bitboard, Men, Square};
use crate::board::fairy::{Position, Width};
use crate::board::{self, Color, Role};

// In centipawns.
const SURE_WIN: i32 = 400;
// Both are steep, to stand out from the network's noise once the search has flattened them.
const PER_STEP_TO_THE_CORNER: i32 = 340;
const PER_STEP_OF_THE_KING: i32 = 80;
/// No square is further from the nearer of two opposite corners.
const MOST_STEPS: i32 = 7;

/// What the side to move gains, in centipawns, if either king is bare and the other side can mate.
#[inline(always)]
pub(crate) fn guide(men: &Men, turn: Color) -> i32 {
    match (men.is_bare(turn), men.is_bare(!turn)) {
        (false, true) => progress(men, turn),
        (true, false) => -progress(men, !turn),
        _ => 0,
    }
}

#[cold]
fn progress(men: &Men, hunter: Color) -> i32 {
    let bishops = men.all(Role::Bishop);
    let covered =
        [Bitboard::DARK_SQUARES, Bitboard::LIGHT_SQUARES].map(|shade| bishops.intersects(shade));
    let corners = match covered {
        _ if men.straight_sliders().any() => Bitboard::CORNERS,
        [true, true] => Bitboard::CORNERS,
        [false, false] => return 0,
        _ if men.all(Role::Knight).is_empty() => return 0,
        // Bishop and knight mate only in a corner that the bishop covers.
        [true, false] => Bitboard::CORNERS & Bitboard::DARK_SQUARES,
        [false, true] => Bitboard::CORNERS & Bitboard::LIGHT_SQUARES,
    };
    let prey = men.king(!hunter);
    let steps =
        |to: Square| (prey.file().distance(to.file()) + prey.rank().distance(to.rank())) as i32;
    let to_corner = corners.into_iter().map(steps).min().unwrap_or(0);
    let material: i32 = men.on(men.side(hunter)).map(|(_, man)| man.role().worth()).sum();
    SURE_WIN
        + material
        + PER_STEP_TO_THE_CORNER * (MOST_STEPS - to_corner)
        + PER_STEP_OF_THE_KING * (MOST_STEPS - steps(men.king(hunter)))
}

/// The same on any board: what `us` gains by driving a bare king to a corner.
#[inline(always)]
pub(crate) fn hunt<W: Width>(position: &Position<W>, us: Color) -> i32 {
    const PER_STEP_TO_THE_EDGE: i32 = 40;
    const PER_STEP_BETWEEN_THE_KINGS: i32 = -24;
    let game = position.game;
    if position.pieces.side(!us).more_than_one() || game.goals.flag.is_some() || game.recycles() {
        return 0;
    }
    let gain = |(hunter, prey): (board::Square, board::Square)| {
        let outward = |place: i32, last: i32| (2 * place - last).abs() / 2;
        let from_the_centre = outward(prey.file() as i32, game.size.last_file as i32)
            + outward(prey.rank() as i32, game.size.last_rank as i32);
        PER_STEP_TO_THE_EDGE * from_the_centre
            + PER_STEP_BETWEEN_THE_KINGS * (hunter.distance(prey) as i32 - game.size.longest_ride())
    };
    position.leader(us).zip(position.leader(!us)).map_or(0, gain)
}
