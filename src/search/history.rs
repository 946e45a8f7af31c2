//! What one thread learns as it searches: which moves work, and where the evaluation errs.

use super::tuning::*;
use super::value::Value;
use crate::board::{Color, Man, Move, Position, Role};

/// A man and where it went: the context for the moves after it.
#[derive(Clone, Copy)]
pub(super) struct Arrival(u16);

const ARRIVALS: usize = Man::SLOTS * 64;

impl Arrival {
    /// No pawn arrives on its own back rank, so a black pawn on h8 can stand for no move.
    pub(super) const NONE: Arrival = Arrival(63);

    #[inline(always)]
    pub(super) fn of(position: &Position, mv: Move) -> Arrival {
        Arrival((position.mover(mv).slot() * 64 + mv.to().to_usize()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % ARRIVALS
    }
}

/// The moves one and two plies ago.
pub(super) type Context = [Arrival; 2];

const CORRECTION_SLOTS: usize = 1 << 14;

pub(super) struct History {
    /// By side, whether each square is attacked, and the squares.
    quiet: Box<[[i16; 64 * 64]; 8]>,
    /// By an earlier move and this one.
    continuation: Box<[[i16; ARRIVALS]; ARRIVALS]>,
    /// By the move and its victim.
    noisy: Box<[[i16; Role::SLOTS]; ARRIVALS]>,
    /// By side to move and the key of some of the men.
    correction: Box<[[i16; CORRECTION_SLOTS]; 6]>,
}

fn zeroed<const COLUMNS: usize, const ROWS: usize>() -> Box<[[i16; COLUMNS]; ROWS]> {
    vec![[0; COLUMNS]; ROWS].try_into().expect("the vector has ROWS rows")
}

/// Moves `score` by `bonus`, the less the nearer it is to the limit.
fn nudge(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / HISTORY_LIMIT) as i16;
}

#[inline(always)]
fn quiet_slot(position: &Position, mv: Move) -> (usize, usize) {
    let attacked = |square| usize::from(position.threats().contains(square));
    let row = position.turn() as usize * 4 + attacked(mv.from()) * 2 + attacked(mv.to());
    (row, mv.from().to_usize() + 64 * mv.to().to_usize())
}

#[inline(always)]
fn noisy_slot(position: &Position, mv: Move) -> (usize, usize) {
    // No king is captured, so its column serves the promotions that capture nothing.
    (Arrival::of(position, mv).index(), position.captured(mv).unwrap_or(Role::King).slot())
}

#[inline(always)]
fn correction_slots(position: &Position) -> [(usize, usize); 3] {
    let keys = position.keys();
    let slot = |row: usize, key: u64| {
        (2 * row + position.turn() as usize, key as usize % CORRECTION_SLOTS)
    };
    [slot(0, keys.pawns()), slot(1, keys.pieces(Color::White)), slot(2, keys.pieces(Color::Black))]
}

impl History {
    pub(super) fn new() -> History {
        History { quiet: zeroed(), continuation: zeroed(), noisy: zeroed(), correction: zeroed() }
    }

    pub(super) fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
        self.correction.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub(super) fn quiet(&self, position: &Position, context: Context, mv: Move) -> i32 {
        let ((row, column), arrival) = (quiet_slot(position, mv), Arrival::of(position, mv));
        let after =
            |earlier: Arrival| i32::from(self.continuation[earlier.index()][arrival.index()]);
        i32::from(self.quiet[row][column]) + after(context[0]) + after(context[1])
    }

    #[inline(always)]
    pub(super) fn noisy(&self, position: &Position, mv: Move) -> i32 {
        let (row, column) = noisy_slot(position, mv);
        i32::from(self.noisy[row][column])
    }

    pub(super) fn reward_quiet(
        &mut self,
        position: &Position,
        context: Context,
        mv: Move,
        bonus: i32,
    ) {
        let ((row, column), arrival) = (quiet_slot(position, mv), Arrival::of(position, mv));
        nudge(&mut self.quiet[row][column], bonus);
        for earlier in context {
            nudge(&mut self.continuation[earlier.index()][arrival.index()], bonus);
        }
    }

    pub(super) fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        let (row, column) = noisy_slot(position, mv);
        nudge(&mut self.noisy[row][column], bonus);
    }

    /// How far searches of similar positions have ended above their static evaluation.
    #[inline(always)]
    pub(super) fn correction(&self, position: &Position) -> Value {
        let read = |(row, column): (usize, usize)| i32::from(self.correction[row][column]);
        correction_slots(position).into_iter().map(read).sum::<i32>() / CORRECTION_DIVISOR
    }

    pub(super) fn correct(&mut self, position: &Position, error: Value, depth: i32) {
        let step = error * depth * CORRECTION_RATE;
        for (row, column) in correction_slots(position) {
            let slot = &mut self.correction[row][column];
            nudge(slot, step.clamp(-CORRECTION_STEP_LIMIT, CORRECTION_STEP_LIMIT));
        }
    }
}
