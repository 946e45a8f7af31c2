//! Legal moves, straight from masks of checks and pins.

mod pawns;

use shakmaty::attacks::{between, bishop_attacks, king_attacks, knight_attacks, ray, rook_attacks};

use super::games::nimble;
use super::sink::{Each, Sink};
use super::{Bitboard, Move, Position, Role, Rule, Square, castling};
use crate::board::{All, Searchable, Selection};
use crate::cpu::Level;

/// Which men but the king may move, and where to.
struct Scope {
    king: Square,
    movers: Bitboard,
    /// In check, only the squares that answer it.
    targets: Bitboard,
}

impl Position {
    /// Every legal move. In JockeyChess that includes both results of the coin.
    pub(crate) fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.visit_moves::<All>(Bitboard::FULL, &mut Each(|mv| moves.push(mv)));
        moves
    }

    /// Hands `sink` the legal moves from `origins`. In a set-up, it hands over all the plies.
    #[inline(always)]
    pub(super) fn visit_moves<S: Selection>(&self, origins: Bitboard, sink: &mut impl Sink) {
        if self.in_setup() {
            self.setup_plies().into_iter().for_each(|mv| sink.one(mv));
        } else if self.rules.has(Rule::Nimble) {
            Level::best().run(
                #[inline(always)]
                || generate::<true, S>(self, origins, sink),
            );
        } else {
            Level::best().run(
                #[inline(always)]
                || generate::<false, S>(self, origins, sink),
            );
        }
    }
}

/// Hands `sink` the legal moves of the men on `origins`.
#[inline(always)]
pub(super) fn generate<const NIMBLE: bool, S: Selection>(
    position: &Position,
    origins: Bitboard,
    sink: &mut impl Sink,
) {
    let (men, us) = (&position.men, position.turn);
    let king = men.king(us);
    if origins.contains(king) {
        let safe = king_attacks(king) & !position.danger.threats;
        sink.piece_moves(king, safe & selected_targets::<S>(position));
        if S::QUIET && !position.in_check() {
            castling::generate::<NIMBLE>(position, king, sink);
        }
    }
    let aiming =
        if NIMBLE { nimble::aiming_at(men, king) & men.side(!us) } else { Bitboard::EMPTY };
    let scope = Scope {
        king,
        movers: origins & men.side(us),
        targets: answers_to(king, position.danger.checkers & !aiming),
    };
    if aiming.any() {
        under_aim::<S>(position, &scope, aiming, sink);
    } else {
        army::<NIMBLE, S>(position, &scope, sink);
    }
}

/// The squares on which a man captures or blocks all of `checkers`.
#[inline(always)]
fn answers_to(king: Square, checkers: Bitboard) -> Bitboard {
    match checkers.first() {
        None => Bitboard::FULL,
        Some(_) if checkers.more_than_one() => Bitboard::EMPTY,
        Some(checker) => between(king, checker) | checker,
    }
}

/// Masks cannot say what a hobbled jumper will attack, so the moves that might matter are tried.
#[cold]
#[inline(never)]
fn under_aim<S: Selection>(
    position: &Position,
    scope: &Scope,
    aiming: Bitboard,
    sink: &mut impl Sink,
) {
    Level::best().run(
        #[inline(always)]
        || army::<true, S>(position, scope, &mut nimble::Guard::new(position, aiming, sink)),
    );
}

#[inline(always)]
fn selected_targets<S: Selection>(position: &Position) -> Bitboard {
    let captures = if S::NOISY { position.men.side(!position.turn) } else { Bitboard::EMPTY };
    if S::QUIET { captures | !position.men.occupied() } else { captures }
}

/// The moves of all the men but the king.
#[inline(always)]
fn army<const NIMBLE: bool, S: Selection>(
    position: &Position,
    scope: &Scope,
    sink: &mut impl Sink,
) {
    pawns::generate::<S>(position, scope, sink);
    let (men, occupied) = (&position.men, position.men.occupied());
    let targets = scope.targets & selected_targets::<S>(position);
    let pinned = scope.movers & position.danger.pinned;
    let free = scope.movers ^ pinned;
    if NIMBLE {
        nimble::generate(position, free, targets, sink);
    } else {
        for from in free & men.all(Role::Knight) {
            sink.piece_moves(from, knight_attacks(from) & targets);
        }
    }
    for from in free & men.diagonal_sliders() {
        sink.piece_moves(from, bishop_attacks(from, occupied) & targets);
    }
    for from in free & men.straight_sliders() {
        sink.piece_moves(from, rook_attacks(from, occupied) & targets);
    }
    for from in pinned {
        let along_pin = targets & ray(scope.king, from);
        if men.diagonal_sliders().contains(from) {
            sink.piece_moves(from, bishop_attacks(from, occupied) & along_pin);
        }
        if men.straight_sliders().contains(from) {
            sink.piece_moves(from, rook_attacks(from, occupied) & along_pin);
        }
        if NIMBLE && men.extras().contains(from) {
            // A jumper must not leap along the line to beyond its king or its pinner.
            let shielding = bishop_attacks(from, occupied) | rook_attacks(from, occupied);
            nimble::generate(position, from.into(), along_pin & shielding, sink);
        }
    }
}
