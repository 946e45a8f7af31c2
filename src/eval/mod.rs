//! A small static evaluation: material, activity, king safety, passed pawns and jumpers' skill.

use shakmaty::attacks::{bishop_attacks, king_attacks, knight_attacks, rook_attacks};

use crate::board::{Bitboard, Color, Man, Position, Role, Rule, Square};

/// The evaluation and the search count in units this much finer than centipawns.
pub(crate) const UNITS_PER_CENTIPAWN: i32 = 2;

/// What a jumper gains by its count. The steps are where it clears another height.
const SKILL: [i32; 8] = [-30, -14, -10, 0, 1, 2, 4, 8];
/// What a passed pawn gains by its rank.
const PASSED: [i32; 8] = [0, 5, 8, 16, 32, 60, 100, 0];
/// The phase with all pieces on the board.
const OPENING: i32 = 14;

pub(crate) struct Evaluator(());

impl Evaluator {
    pub(crate) fn new() -> Evaluator {
        Evaluator(())
    }

    /// Starts a path at `position`.
    pub(crate) fn reset(&mut self, _position: &Position) {}

    /// Steps down the path: the result is told what the move changes.
    pub(crate) fn push(&mut self) -> &mut () {
        &mut self.0
    }

    pub(crate) fn pop(&mut self) {}

    /// The worth to the side to move of `position`, which is at the end of the path.
    pub(crate) fn evaluate(&mut self, position: &Position) -> i32 {
        let board = position.board();
        let phase = ((board.occupied() & !board.all(Role::Pawn)).count() as i32 - 2).min(OPENING);
        let signed = |(square, man): (Square, Man)| {
            let worth = man.role().worth() + placing(position, square, man, phase);
            if man.color() == position.turn() { worth } else { -worth }
        };
        (position.men().map(signed).sum::<i32>() + 10) * UNITS_PER_CENTIPAWN
    }

    pub(crate) fn evaluate_afresh(&mut self, position: &Position) -> i32 {
        self.reset(position);
        self.evaluate(position)
    }
}

fn placing(position: &Position, square: Square, man: Man, phase: i32) -> i32 {
    let (board, color) = (position.board(), man.color());
    let from_edge = |line: u32| line.min(7 - line) as i32;
    let central = from_edge(square.file().to_u32()) + from_edge(square.rank().to_u32());
    let free = |reach: Bitboard| (reach & !board.side(color)).count() as i32;
    let skill =
        if position.rules().has(Rule::Nimble) { SKILL[usize::from(man.jumps())] } else { 0 };
    match man.role() {
        Role::Pawn => pawn(position, square, color, phase) + central * phase / 5,
        Role::Knight => 6 * central + 2 * free(knight_attacks(square)) - 30 + skill,
        Role::Bishop => 4 * free(bishop_attacks(square, board.occupied())) - 20,
        Role::Rook => 3 * free(rook_attacks(square, board.occupied())) - 15,
        Role::Queen => 2 * central,
        Role::King => {
            let shield = (king_attacks(square) & board.of(color, Role::Pawn)).count() as i32;
            (phase * (10 * shield - 12 * central) + (OPENING - phase) * 12 * central) / OPENING
        }
        _ => 4 * central + skill,
    }
}

fn pawn(position: &Position, square: Square, color: Color, phase: i32) -> i32 {
    let rank = color.relative_rank(square.rank()).to_usize();
    let is_ahead = |other: &Square| {
        other.file().distance(square.file()) <= 1
            && color.relative_rank(other.rank()).to_usize() > rank
    };
    let stoppers: Bitboard =
        position.board().of(!color, Role::Pawn).into_iter().filter(is_ahead).collect();
    let bonus = PASSED[rank] * (2 * OPENING - phase) / OPENING;
    // A pawn stopped only by the one that it faces may get past by a jump or a swap.
    let faces_its_stopper = stoppers.single_square() == square.offset(color.fold_wb(8, -8));
    let can_get_past =
        position.rules().has(Rule::FileSharing) || position.rules().has(Rule::Dynamic);
    match stoppers.any() {
        false => bonus,
        true if faces_its_stopper && can_get_past => bonus / 2,
        true => 2 * rank as i32,
    }
}
