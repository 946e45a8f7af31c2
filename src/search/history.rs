//! What one thread learns as it searches: which moves work, and where the evaluation errs.

use bytemuck::zeroed_box;

use super::params::*;
use super::value::Value;
use crate::board::{Color, HISTORY_SLOTS, MoveIndex, Searchable};
use crate::cpu;

/// A man and where it went: the context for the moves after it.
#[derive(Clone, Copy)]
pub(super) struct PieceTo(u16);

/// The tables have room for the largest board. A smaller one uses only the start of each, so the
/// system never hands over the rest.
const MOST_SQUARES: usize = 128;
const MOST_PIECE_TOS: usize = 2 * HISTORY_SLOTS * MOST_SQUARES;

const fn piece_tos<P: Searchable>() -> usize {
    2 * HISTORY_SLOTS * P::SQUARES
}

impl PieceTo {
    /// No pawn arrives on its own back rank, so a black pawn on h8 can stand for no move.
    pub(super) const NONE: PieceTo = PieceTo(63);

    #[inline(always)]
    pub(super) fn of<P: Searchable>(position: &P, mv: P::Move) -> PieceTo {
        let MoveIndex { piece, to, .. } = position.index(mv);
        PieceTo((piece * P::SQUARES + to) as u16)
    }

    #[inline(always)]
    fn index<P: Searchable>(self) -> usize {
        usize::from(self.0) % piece_tos::<P>()
    }
}

/// The last four moves, the latest first.
pub(super) type Context = [PieceTo; 4];

/// Those of the pieces of chess.
const USUAL_SLOTS: usize = 6;
const SCORES_PER_LINE: usize = 32;
const QUIET_KINDS: usize = 8;
const PAWN_SLOTS: usize = 256;
const CORRECTIONS: usize = 5;
const CORRECTION_SLOTS: usize = 1 << 14;

pub(super) struct History {
    /// Those of the board that has used the tables since they were cleared, or 0.
    squares: usize,
    quiet: Box<[i16; QUIET_KINDS * MOST_SQUARES * MOST_SQUARES]>,
    /// By an earlier move and this one.
    continuation: Box<[i16; MOST_PIECE_TOS * MOST_PIECE_TOS]>,
    /// By the pawns' key and the move.
    pawn: Box<[i16; PAWN_SLOTS * MOST_PIECE_TOS]>,
    /// By the move and its victim.
    noisy: Box<[[i16; HISTORY_SLOTS]; MOST_PIECE_TOS]>,
    /// By side to move and the key of some of the men, or of the last move and an earlier one.
    correction: Box<[[i16; CORRECTION_SLOTS]; 2 * CORRECTIONS]>,
}

/// Gravity: moves `score` by `bonus`, the less the nearer it is to the limit.
fn apply_gravity(score: &mut i16, bonus: i32) {
    *score += (bonus - i32::from(*score) * bonus.abs() / HISTORY_LIMIT) as i16;
}

/// A quiet move, as the histories tell it from others.
#[derive(Clone, Copy)]
pub(super) struct QuietMove {
    /// By side, whether each square is attacked, and the squares.
    slot: u32,
    pawns: u8,
    piece_to: PieceTo,
    earlier: [PieceTo; 3],
}

impl QuietMove {
    #[inline(always)]
    pub(super) fn new<P: Searchable>(position: &P, context: Context, mv: P::Move) -> QuietMove {
        let ([leaves, enters], MoveIndex { from, to, .. }) =
            (position.attacked_ends(mv), position.index(mv));
        let kind = position.turn() as usize * 4 + usize::from(leaves) * 2 + usize::from(enters);
        let slot = ((kind * P::SQUARES + to) * P::SQUARES + from) as u32;
        let piece_to = PieceTo::of(position, mv);
        QuietMove { slot, pawns: pawn_slot(position), piece_to, earlier: earlier_moves(context) }
    }

    #[inline(always)]
    fn slot<P: Searchable>(self) -> usize {
        self.slot as usize % (QUIET_KINDS * P::SQUARES * P::SQUARES)
    }

    /// Its place in a table that has a row for each of something.
    #[inline(always)]
    fn in_row<P: Searchable>(self, row: usize) -> usize {
        row * piece_tos::<P>() + self.piece_to.index::<P>()
    }
}

/// The opponent's last move, and our own last two.
#[inline(always)]
fn earlier_moves([last, own, _, own_before]: Context) -> [PieceTo; 3] {
    [last, own, own_before]
}

#[inline(always)]
fn pawn_slot(position: &impl Searchable) -> u8 {
    position.partial_keys().pawns() as u8
}

#[inline(always)]
fn noisy_slot<P: Searchable>(position: &P, mv: P::Move) -> (usize, usize) {
    (PieceTo::of(position, mv).index::<P>(), position.victim_index(mv) % HISTORY_SLOTS)
}

#[inline(always)]
fn correction_slots(
    position: &impl Searchable,
    [last, second, third, _]: Context,
) -> [(usize, usize); CORRECTIONS] {
    let keys = position.partial_keys();
    let after = |earlier: PieceTo| u64::from(last.0) + 1031 * u64::from(earlier.0);
    let slot = |row: usize, key: u64| {
        (2 * row + position.turn() as usize, key as usize % CORRECTION_SLOTS)
    };
    let (white, black) = (keys.pieces(Color::White), keys.pieces(Color::Black));
    [
        slot(0, keys.pawns()),
        slot(1, white),
        slot(2, black),
        slot(3, after(second)),
        slot(4, after(third)),
    ]
}

impl History {
    pub(super) fn new() -> History {
        History {
            squares: 0,
            quiet: zeroed_box(),
            continuation: zeroed_box(),
            pawn: zeroed_box(),
            noisy: zeroed_box(),
            correction: zeroed_box(),
        }
    }

    /// Call this before a search on a board.
    pub(super) fn prepare<P: Searchable>(&mut self) {
        self.squares = self.squares.max(P::SQUARES);
    }

    pub(super) fn clear(&mut self) {
        let squares = std::mem::take(&mut self.squares);
        let piece_tos = 2 * HISTORY_SLOTS * squares;
        self.quiet[..QUIET_KINDS * squares * squares].fill(0);
        self.continuation[..piece_tos * piece_tos].fill(0);
        self.pawn[..PAWN_SLOTS * piece_tos].fill(0);
        self.noisy.as_flattened_mut().fill(0);
        self.correction.as_flattened_mut().fill(0);
    }

    #[inline(always)]
    pub(super) fn quiet<P: Searchable>(&self, mv: QuietMove) -> i32 {
        let [last, own, own_before] = mv
            .earlier
            .map(|earlier| i32::from(self.continuation[mv.in_row::<P>(earlier.index::<P>())]));
        let with_pawns = i32::from(self.pawn[mv.in_row::<P>(mv.pawns.into())]);
        i32::from(self.quiet[mv.slot::<P>()])
            + last
            + own
            + (own_before * fourth_ply_weight() + with_pawns * pawn_history_weight()) / 16
    }

    /// Starts fetching what [`History::quiet`] will read for the usual pieces of the side to move.
    #[inline(always)]
    pub(super) fn prefetch_quiet<P: Searchable>(&self, position: &P, context: Context) {
        let side = position.turn() as usize * HISTORY_SLOTS * P::SQUARES;
        let fetch = |table: &[i16], row: usize| {
            let scores = &table[row * piece_tos::<P>() + side..][..USUAL_SLOTS * P::SQUARES];
            scores.as_chunks::<SCORES_PER_LINE>().0.iter().for_each(cpu::prefetch);
        };
        for earlier in earlier_moves(context) {
            fetch(&self.continuation[..], earlier.index::<P>());
        }
        fetch(&self.pawn[..], pawn_slot(position).into());
    }

    #[inline(always)]
    pub(super) fn noisy<P: Searchable>(&self, position: &P, mv: P::Move) -> i32 {
        let (row, column) = noisy_slot(position, mv);
        i32::from(self.noisy[row][column])
    }

    pub(super) fn reward_quiet<P: Searchable>(&mut self, mv: QuietMove, bonus: i32) {
        self.reward_squares::<P>(mv, bonus);
        apply_gravity(&mut self.pawn[mv.in_row::<P>(mv.pawns.into())], bonus);
        for earlier in mv.earlier {
            apply_gravity(&mut self.continuation[mv.in_row::<P>(earlier.index::<P>())], bonus);
        }
    }

    /// Rewards the move itself, whatever came before it.
    #[inline(always)]
    pub(super) fn reward_squares<P: Searchable>(&mut self, mv: QuietMove, bonus: i32) {
        apply_gravity(&mut self.quiet[mv.slot::<P>()], bonus);
    }

    pub(super) fn reward_noisy<P: Searchable>(&mut self, position: &P, mv: P::Move, bonus: i32) {
        let (row, column) = noisy_slot(position, mv);
        apply_gravity(&mut self.noisy[row][column], bonus);
    }

    /// Correction history: how far searches of similar positions have ended above their evaluation.
    #[inline(always)]
    pub(super) fn correction(&self, position: &impl Searchable, context: Context) -> Value {
        let mut sum = 0;
        for (row, column) in correction_slots(position, context) {
            sum += i32::from(self.correction[row][column]);
        }
        sum / correction_divisor()
    }

    #[inline(always)]
    pub(super) fn prefetch_correction(&self, position: &impl Searchable, context: Context) {
        for (row, column) in correction_slots(position, context) {
            cpu::prefetch(&self.correction[row][column]);
        }
    }

    pub(super) fn correct(
        &mut self,
        position: &impl Searchable,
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
