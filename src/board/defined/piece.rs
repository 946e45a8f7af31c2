//! One kind of piece, and an estimate of its worth.

use shakmaty::ByColor;

use super::Recruit;
use super::gait::{Gait, Route, Stride, Strides, Way, routes};
use crate::board::{Bitboard, Color, Role, Square};

/// The share of the squares that the estimate takes to be empty.
const EMPTY: f64 = 0.7;
/// What the prospect of promoting adds, in centipawns.
const PROMISE: i32 = 30;

/// What Fairy-Stockfish takes a piece to be good for, when it judges material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mating {
    Alone,
    WithHelp,
    /// With help that does not keep to its colour of squares.
    OnOneColour,
}

pub(crate) struct Piece {
    pub(crate) role: Role,
    /// In upper case.
    pub(crate) letter: char,
    pub(crate) name: String,
    pub(crate) betza: String,
    /// Whether it is the pawn of chess, whose steps the zones decide.
    pub(crate) is_pawn: bool,
    /// Whether it neither takes nor hops over its own kind, as the cannon of Janggi.
    pub(super) shuns_its_kind: bool,
    pub(super) mating: Mating,
    /// The squares to which it may go.
    pub(super) zones: ByColor<Bitboard>,
    pub(super) promotion_limit: Option<usize>,
    /// In centipawns.
    pub(crate) worth: i32,
    /// The piece of chess for which the network takes it.
    pub(crate) stand_in: Option<Role>,
    pub(crate) height: u8,
    /// Whether some move of its passes over squares that may be occupied.
    pub(crate) is_jumper: bool,
    /// Whether only a piece on the line between can decide what it attacks.
    pub(super) only_leaps_or_slides: bool,
    /// Whether it steps and takes as a pawn does, whatever else it can do.
    pub(super) is_like_a_pawn: bool,
    /// Whether Fairy-Stockfish gives it moves that its notation does not.
    pub(crate) is_muddled: bool,
    pub(super) gaits: ByColor<Gaits>,
}

pub(super) struct Gaits {
    pub(super) moves: Gait,
    pub(super) first_moves: Gait,
    pub(super) captures: Gait,
}

impl Piece {
    pub(super) fn new(role: Role, recruit: &Recruit) -> Piece {
        let Strides { moves, first_moves, captures } = &recruit.strides;
        let gaits = ByColor::new_with(|color| Gaits {
            moves: Gait::new(moves, color),
            first_moves: Gait::new(first_moves, color),
            captures: Gait::new(captures, color),
        });
        let all = [moves, first_moves, captures].map(|strides| routes(strides)).concat();
        let jumps = |route: &Route| match route.way {
            Way::Leap => route.offset.0.abs().max(route.offset.1.abs()) > 1,
            way => matches!(way, Way::Nightride | Way::Hop | Way::Vault),
        };
        let estimate = match recruit.orthodox {
            Some(role) => role.worth(),
            None if role == Role::King => 0,
            None => estimate(&recruit.strides) + if recruit.promotes { PROMISE } else { 0 },
        };
        let worth = recruit.worth.filter(|_| role != Role::King).unwrap_or(estimate);
        let (white, d4) = (&gaits[Color::White], Square::D4.to_usize());
        let unusual = [Way::Lame, Way::Nightride, Way::Hop, Way::Vault];
        Piece {
            role,
            letter: recruit.letter.to_ascii_uppercase(),
            name: recruit.name.clone(),
            betza: recruit.betza.clone(),
            is_pawn: recruit.orthodox == Some(Role::Pawn),
            shuns_its_kind: recruit.shuns_its_kind,
            mating: recruit.mating,
            zones: recruit.zones,
            promotion_limit: recruit.promotion_limit,
            worth,
            stand_in: recruit.orthodox.or_else(|| stand_in(role, recruit, worth, &white.captures)),
            height: recruit.height.unwrap_or(match estimate {
                _ if role == Role::King => 3,
                ..200 if recruit.promotes => 0,
                ..420 => 1,
                420..700 => 2,
                _ => 3,
            }),
            is_jumper: all.iter().any(jumps),
            only_leaps_or_slides: !unusual.into_iter().any(|way| white.captures.uses(way)),
            is_like_a_pawn: white.moves.leaps[d4].contains(Square::D5)
                && white.captures.span[d4] == Bitboard::from(Square::C5).with(Square::E5),
            is_muddled: all.iter().any(|route| !route.is_meant),
            gaits,
        }
    }

    /// The squares to which a piece of `color` on `from` could move, make a first move, and capture,
    /// with pieces on `occupied` that it is free to jump.
    pub(crate) fn reach(&self, color: Color, from: Square, occupied: Bitboard) -> [Bitboard; 3] {
        let Gaits { moves, first_moves, captures } = &self.gaits[color];
        [moves, first_moves, captures].map(|gait| gait.reach(from, occupied))
    }

    /// Whether it needs a piece to hop over.
    pub(crate) fn hops(&self) -> bool {
        let Gaits { moves, captures, .. } = &self.gaits[Color::White];
        [moves, captures].iter().any(|gait| gait.uses(Way::Hop) || gait.uses(Way::Vault))
    }
}

/// The centipawns that a piece's mobility is worth, by a curve through the pieces of chess. Taking
/// counts twice as much as moving.
fn estimate(strides: &Strides) -> i32 {
    let mobility = (mobility(&strides.moves) + 2.0 * mobility(&strides.captures)) / 3.0;
    (mobility * (52.0 + 1.2 * mobility)).round() as i32
}

/// The squares that a piece reaches on average, from a random square of a randomly filled board.
fn mobility(strides: &[Stride]) -> f64 {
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
        is_open * f64::from((8 - files.abs()) * (8 - ranks.abs())) / 64.0
    };
    routes(strides).iter().map(squares).sum()
}

/// The piece of chess that is most like a new one. The weakest are like none.
fn stand_in(role: Role, recruit: &Recruit, worth: i32, captures: &Gait) -> Option<Role> {
    Some(match worth {
        _ if role == Role::King => Role::King,
        ..240 => return recruit.promotes.then_some(Role::Pawn),
        240..420 if captures.uses(Way::Diagonal) => Role::Bishop,
        240..420 => Role::Knight,
        420..700 if captures.uses(Way::Straight) => Role::Rook,
        420..700 if captures.uses(Way::Diagonal) => Role::Bishop,
        420..700 => Role::Knight,
        _ => Role::Queen,
    })
}
