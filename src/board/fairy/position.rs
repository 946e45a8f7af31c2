//! A position, and the questions that it answers at once.

use std::ops::{Deref, DerefMut};

use super::bitboard::{Bitboard, Width};
use super::definition::Definition;
use super::hands::Hands;
use super::pieces::{Observer, Pieces};
use crate::board::keys::{Keys, scramble};
use crate::board::{Color, Ending, Man, Move, MoveKind, Payoff, Role, RuleSet, Square};

/// A position without its game's definition, so that it can be kept anywhere.
#[derive(Clone, Copy)]
pub(crate) struct State<W: Width> {
    pub(crate) pieces: Pieces<W>,
    /// Derived from the rest, for the side to move.
    pub(super) danger: Danger<W>,
    /// The partners with which a king may still castle.
    pub(crate) castling: Bitboard<W>,
    /// The squares that the FEN lists for en passant: those that a piece has just passed, and unless
    /// it is the pawn of chess, its own.
    pub(crate) passage: Bitboard<W>,
    /// The squares whose pieces have not moved, in a game with gating.
    pub(crate) gates: Bitboard<W>,
    pub(crate) hands: Hands,
    pub(super) keys: Keys,
    pub(super) key: u64,
    pub(crate) fullmoves: u32,
    pub(crate) rules: RuleSet,
    pub(crate) halfmoves: u16,
    pub(crate) turn: Color,
    /// By colour, the checks that are left to give, or zeros.
    pub(crate) checks: [u8; 2],
    /// By colour, the piece that may castle, for as long as it has a partner.
    pub(crate) castlers: [Option<Square>; 2],
    pub(super) last_move: LastMove,
    /// The goal that has ended the game, and what it means for the side to move. It is derived.
    pub(crate) result: Option<(Ending, Payoff)>,
    /// Whether the side to move can capture, and therefore must. It is derived.
    pub(crate) must_capture: bool,
    /// Derived too.
    pub(super) peril: Peril<W>,
}

/// As much of the last move as some endings depend on. No FEN holds it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LastMove {
    Other,
    Drop,
    Castling { is_king_side: bool },
    Pass,
    SecondPass,
}

/// States are equal if their FENs are.
impl<W: Width> PartialEq for State<W> {
    fn eq(&self, other: &Self) -> bool {
        let rights = |it: &Self| (it.castling, it.castlers, it.passage, it.gates);
        let counts = |it: &Self| (it.turn, it.rules, it.halfmoves, it.fullmoves, it.checks);
        (self.pieces, self.hands) == (other.pieces, other.hands)
            && rights(self) == rights(other)
            && counts(self) == counts(other)
    }
}

impl<W: Width> Eq for State<W> {}

/// What the side to move is up against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Danger<W> {
    /// What the enemy attacks with our king lifted off the board, by pieces up to each tier. The last
    /// has all of them.
    pub(super) threats: [Bitboard<W>; 4],
    pub(super) checkers: Bitboard<W>,
    /// The squares, occupied or not, that a move must touch to open an attack on our king.
    pub(super) sensitive: Bitboard<W>,
    /// The pieces besides the king that may have to be kept safe.
    pub(super) royals: Bitboard<W>,
    /// Whether the king is attacked, or a piece that is royal as the last of its kind.
    pub(super) is_check: bool,
}

impl<W: Width> Danger<W> {
    pub(super) const NONE: Self = Danger {
        threats: [Bitboard::EMPTY; 4],
        checkers: Bitboard::EMPTY,
        sensitive: Bitboard::EMPTY,
        royals: Bitboard::EMPTY,
        is_check: false,
    };
}

/// Pieces whose loss ends the game, but which the rules let a side leave under attack. The search
/// treats an attack on one as a check.
#[derive(Clone, Copy)]
pub(super) struct Peril<W> {
    /// Those of both sides.
    pub(super) vital: Bitboard<W>,
    /// Whether one of the side to move is attacked.
    pub(super) is_threatened: bool,
    /// Whether one of the other side is. The capture may yet be illegal.
    pub(super) may_win: bool,
}

/// A position of a game from a file. It is valid by construction.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a, W: Width> {
    pub(crate) game: &'a Definition,
    pub(crate) state: State<W>,
}

impl<W: Width> Deref for Position<'_, W> {
    type Target = State<W>;

    #[inline(always)]
    fn deref(&self) -> &State<W> {
        &self.state
    }
}

impl<W: Width> DerefMut for Position<'_, W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut State<W> {
        &mut self.state
    }
}

/// What the side to move adds to a key.
pub(super) const TURN_KEY: u64 = scramble(u64::MAX) | 1;

impl<W: Width> State<W> {
    /// With no rights and fresh counters. It means nothing until it is [surveyed](Position::survey).
    pub(crate) fn new(
        rules: RuleSet,
        men: impl Iterator<Item = (Square, Man)>,
        turn: Color,
    ) -> Self {
        let (mut pieces, mut keys, none) = (Pieces::EMPTY, Keys::default(), Bitboard::EMPTY);
        men.for_each(|(square, man)| (&mut pieces, &mut keys).put(man, square));
        State {
            pieces,
            danger: Danger::NONE,
            castling: none,
            passage: none,
            gates: none,
            hands: Hands::default(),
            keys,
            key: 0,
            fullmoves: 1,
            rules,
            halfmoves: 0,
            turn,
            checks: [0; 2],
            castlers: [None; 2],
            last_move: LastMove::Other,
            result: None,
            must_capture: false,
            peril: Peril { vital: Bitboard::EMPTY, is_threatened: false, may_win: false },
        }
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub(crate) fn in_check(&self) -> bool {
        self.danger.is_check
    }

    /// The squares that the side not to move attacks.
    #[inline(always)]
    pub(crate) fn threats(&self) -> Bitboard<W> {
        self.danger.threats[3]
    }

    /// Whether it is the king itself that is in check.
    pub(crate) fn king_is_in_check(&self) -> bool {
        self.danger.checkers.any()
    }

    /// The piece that `mv` captures, and where it stands.
    #[inline(always)]
    pub(super) fn victim(&self, mv: Move) -> Option<(Square, Man)> {
        match mv.kind() {
            MoveKind::EnPassant => self.en_passant_victim(mv.to()),
            MoveKind::Castle | MoveKind::PawnSwap | MoveKind::Pass => None,
            _ => Some((mv.to(), self.pieces.at(mv.to())?)),
        }
    }

    /// The role that `mv` captures.
    #[inline(always)]
    pub(crate) fn captured(&self, mv: Move) -> Option<Role> {
        self.victim(mv).map(|(_, man)| man.role())
    }
}

impl<W: Width> Position<'_, W> {
    /// The king that can be checked, if `color` has one.
    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Option<Square> {
        self.pieces.king(color).filter(|_| self.game.has_king)
    }

    /// The king, or a piece in its place whose loss would lose the game.
    #[inline(always)]
    pub(crate) fn leader(&self, color: Color) -> Option<Square> {
        self.leaders(color).first()
    }

    #[inline(always)]
    pub(crate) fn leaders(&self, color: Color) -> Bitboard<W> {
        self.pieces.of(color, Role::King).only_if(self.game.has_leader)
    }

    /// The man that `mv`, a legal move, takes up or drops.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Man {
        let Some(role) = mv.dropped() else {
            debug_assert!(self.pieces.at(mv.from()).is_some());
            return self.pieces.at(mv.from()).unwrap_or(Role::Pawn.of(self.turn));
        };
        match self.game.promoted(role).filter(|_| mv.drops_promoted()) {
            Some(promoted) => promoted.of(self.turn).promoted_from(role),
            None => role.of(self.turn),
        }
    }
}
