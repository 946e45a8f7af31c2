//! What one thread learns as it searches: which moves work, and where the evaluation errs.

use super::params::*;
use super::value::Value;
use crate::board::{Color, Man, Move, Position, Role};
use crate::cpu;

/// A man and where it went: the context for the moves after it.
#[derive(Clone, Copy)]
pub(super) struct PieceTo(u16);

const PIECE_TOS: usize = Man::SLOTS * 64;

impl PieceTo {
    /// No pawn arrives on its own back rank, so a black pawn on h8 can stand for no move.
    pub(super) const NONE: PieceTo = PieceTo(63);

    #[inline(always)]
    pub(super) fn of(position: &Position, mv: Move) -> PieceTo {
        PieceTo((position.mover(mv).slot() * 64 + mv.to().to_usize()) as u16)
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % PIECE_TOS
    }
}

/// The last four moves, the latest first.
pub(super) type Context = [PieceTo; 4];

const QUIET_SLOTS: usize = 8 * 64 * 64;
const PAWN_SLOTS: usize = 256;
const CORRECTION_SLOTS: usize = 1 << 14;

pub(super) struct History {
    quiet: Box<[i16; QUIET_SLOTS]>,
    /// By an earlier move and this one.
    continuation: Box<[[i16; PIECE_TOS]; PIECE_TOS]>,
    /// By the pawns' key and the move.
    pawn: Box<[[i16; PIECE_TOS]; PAWN_SLOTS]>,
    /// By the move and its victim.
    noisy: Box<[[i16; Role::SLOTS]; PIECE_TOS]>,
    /// By side to move and the key of some of the men, or of the last two moves.
    correction: Box<[[i16; CORRECTION_SLOTS]; 8]>,
}

fn zeroed<const COLUMNS: usize, const ROWS: usize>() -> Box<[[i16; COLUMNS]; ROWS]> {
    vec![[0; COLUMNS]; ROWS].try_into().expect("the vector has ROWS rows")
}

/// Gravity: moves `score` by `bonus`, the less the nearer it is to the limit.
fn apply_gravity(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / HISTORY_LIMIT) as i16;
}

/// A quiet move, as the histories tell it from others.
#[derive(Clone, Copy)]
pub(super) struct QuietMove {
    /// By side, whether each square is attacked, and the squares.
    slot: u16,
    pawns: u8,
    piece_to: PieceTo,
    /// The opponent's last move, and our own last two.
    earlier: [PieceTo; 3],
}

impl QuietMove {
    #[inline(always)]
    pub(super) fn new(position: &Position, context: Context, mv: Move) -> QuietMove {
        let attacked = |square| u16::from(position.threats().contains(square));
        let kind = position.turn() as u16 * 4 + attacked(mv.from()) * 2 + attacked(mv.to());
        let slot = (kind * 64 + mv.to() as u16) * 64 + mv.from() as u16;
        let ([last, own, _, own_before], pawns) = (context, position.keys().pawns() as u8);
        let piece_to = PieceTo::of(position, mv);
        QuietMove { slot, pawns, piece_to, earlier: [last, own, own_before] }
    }
}

#[inline(always)]
fn noisy_slot(position: &Position, mv: Move) -> (usize, usize) {
    // No king is captured, so its column serves the promotions that capture nothing.
    (PieceTo::of(position, mv).index(), position.captured(mv).unwrap_or(Role::King).slot())
}

#[inline(always)]
fn correction_slots(position: &Position, [last, before, ..]: Context) -> [(usize, usize); 4] {
    let (keys, moves) = (position.keys(), u64::from(last.0) + 1031 * u64::from(before.0));
    let slot = |row: usize, key: u64| {
        (2 * row + position.turn() as usize, key as usize % CORRECTION_SLOTS)
    };
    let (white, black) = (keys.pieces(Color::White), keys.pieces(Color::Black));
    [slot(0, keys.pawns()), slot(1, white), slot(2, black), slot(3, moves)]
}

impl History {
    pub(super) fn new() -> History {
        History {
            quiet: Box::new([0; QUIET_SLOTS]),
            continuation: zeroed(),
            pawn: zeroed(),
            noisy: zeroed(),
            correction: zeroed(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.quiet.fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.pawn.as_flattened_mut().fill(0);
        self.noisy.as_flattened_mut().fill(0);
        self.correction.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub(super) fn quiet(&self, QuietMove { slot, pawns, piece_to, earlier }: QuietMove) -> i32 {
        let [last, own, own_before] =
            earlier.map(|earlier| i32::from(self.continuation[earlier.index()][piece_to.index()]));
        let with_pawns = i32::from(self.pawn[usize::from(pawns)][piece_to.index()]);
        i32::from(self.quiet[usize::from(slot) % QUIET_SLOTS])
            + last
            + own
            + (own_before * fourth_ply_weight() + with_pawns * pawn_history_weight()) / 16
    }

    #[inline(always)]
    pub(super) fn noisy(&self, position: &Position, mv: Move) -> i32 {
        let (row, column) = noisy_slot(position, mv);
        i32::from(self.noisy[row][column])
    }

    pub(super) fn reward_quiet(&mut self, mv: QuietMove, bonus: i32) {
        self.reward_squares(mv, bonus);
        apply_gravity(&mut self.pawn[usize::from(mv.pawns)][mv.piece_to.index()], bonus);
        for earlier in mv.earlier {
            apply_gravity(&mut self.continuation[earlier.index()][mv.piece_to.index()], bonus);
        }
    }

    /// Rewards the move itself, whatever came before it.
    #[inline(always)]
    pub(super) fn reward_squares(&mut self, mv: QuietMove, bonus: i32) {
        apply_gravity(&mut self.quiet[usize::from(mv.slot) % QUIET_SLOTS], bonus);
    }

    pub(super) fn reward_noisy(&mut self, position: &Position, mv: Move, bonus: i32) {
        let (row, column) = noisy_slot(position, mv);
        apply_gravity(&mut self.noisy[row][column], bonus);
    }

    /// Correction history: how far searches of similar positions have ended above their evaluation.
    #[inline(always)]
    pub(super) fn correction(&self, position: &Position, context: Context) -> Value {
        let mut sum = 0;
        for (row, column) in correction_slots(position, context) {
            sum += i32::from(self.correction[row][column]);
        }
        sum / correction_divisor()
    }

    #[inline(always)]
    pub(super) fn prefetch_correction(&self, position: &Position, context: Context) {
        for (row, column) in correction_slots(position, context) {
            cpu::prefetch(&self.correction[row][column]);
        }
    }

    pub(super) fn correct(
        &mut self,
        position: &Position,
        context: Context,
        error: Value,
        depth: i32,
    ) {
        let step = error * depth * correction_rate();
        for (row, column) in correction_slots(position, context) {
            let slot = &mut self.correction[row][column];
            apply_gravity(slot, step.clamp(-correction_step_limit(), correction_step_limit()));
        }
    }
}
