//! Legal moves, straight from masks of checks and pins.

mod pawns;
mod sink;

use shakmaty::attacks::{between, bishop_attacks, king_attacks, knight_attacks, ray, rook_attacks};

use super::games::nimble;
use super::{Bitboard, Move, Position, Role, Square, castling, defined};
use crate::cpu::Level;
pub(super) use sink::{Count, Each, Sink};

/// Which moves to generate.
pub(crate) trait Selection {
    /// Captures and promotions.
    const NOISY: bool;
    /// All the rest.
    const QUIET: bool;
}

macro_rules! selection {
    ($name:ident, $noisy:literal, $quiet:literal) => {
        pub(crate) struct $name;

        impl Selection for $name {
            const NOISY: bool = $noisy;
            const QUIET: bool = $quiet;
        }
    };
}

selection!(All, true, true);
selection!(Noisy, true, false);
selection!(Quiet, false, true);

/// Which men but the king may move, and where to.
struct Scope {
    king: Square,
    movers: Bitboard,
    /// In check, only the squares that answer it.
    targets: Bitboard,
}

impl Position {
    /// Every legal move. In JockeyChess that includes both results of the coin.
    pub fn legal_moves(&self) -> Vec<Move> {
        if let Some(plies) = self.legal_drops() {
            return plies;
        }
        let mut moves = Vec::with_capacity(64);
        self.each_move::<All>(|mv| moves.push(mv));
        moves
    }

    /// Whether `mv` is legal here.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        if let Some(plies) = self.legal_drops() {
            return plies.contains(&mv);
        }
        let mut found = false;
        self.dispatch::<All>(mv.from().into(), &mut Each(|legal| found |= legal == mv));
        found
    }

    /// The number of legal moves in a position in play.
    pub(crate) fn count_moves(&self) -> usize {
        let mut count = Count(0);
        self.dispatch::<All>(Bitboard::FULL, &mut count);
        count.0
    }

    /// Visits the legal moves of one kind, in a position in play.
    #[inline(always)]
    pub(crate) fn each_move<S: Selection>(&self, visit: impl FnMut(Move)) {
        self.dispatch::<S>(Bitboard::FULL, &mut Each(visit));
    }

    #[inline(always)]
    fn dispatch<S: Selection>(&self, origins: Bitboard, sink: &mut impl Sink) {
        if self.rules.has_orthodox_pieces() {
            Level::best().run(
                #[inline(always)]
                || generate::<false, S>(self, origins, sink),
            );
        } else if let Some(game) = self.rules.definition() {
            defined::generate(self, game, origins, [S::NOISY, S::QUIET], sink);
        } else {
            Level::best().run(
                #[inline(always)]
                || generate::<true, S>(self, origins, sink),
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
