//! A position, and the questions that it answers at once.

use std::ops::{Deref, DerefMut};

use super::bitboard::{Bitboard, Width};
use super::definition::Definition;
use super::pieces::{Observer, Pieces};
use crate::board::keys::{Keys, scramble};
use crate::board::{Color, Man, Move, MoveKind, Role, RuleSet, Square};

/// A position without its game's definition, so that it can be kept anywhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct State<W: Width> {
    pub(crate) pieces: Pieces<W>,
    /// Derived from the rest, for the side to move.
    pub(super) danger: Danger<W>,
    /// The partners with which a king may still castle.
    pub(crate) castling: Bitboard<W>,
    /// The squares that the FEN lists for en passant: those that a piece has just passed, and unless
    /// it is the pawn of chess, its own.
    pub(crate) passage: Bitboard<W>,
    pub(super) keys: Keys,
    pub(super) key: u64,
    pub(crate) fullmoves: u32,
    pub(crate) rules: RuleSet,
    pub(crate) halfmoves: u16,
    pub(crate) turn: Color,
    /// By colour, the checks that are left to give, or zeros.
    pub(crate) checks: [u8; 2],
}

/// What the side to move is up against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Danger<W> {
    /// What the enemy attacks with our king lifted off the board, by pieces up to each tier. The last
    /// has all of them.
    pub(super) threats: [Bitboard<W>; 4],
    pub(super) checkers: Bitboard<W>,
    /// The squares, occupied or not, that a move must touch to open an attack on our king.
    pub(super) sensitive: Bitboard<W>,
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
            danger: Danger { threats: [none; 4], checkers: none, sensitive: none },
            castling: none,
            passage: none,
            keys,
            key: 0,
            fullmoves: 1,
            rules,
            halfmoves: 0,
            turn,
            checks: [0; 2],
        }
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub(crate) fn in_check(&self) -> bool {
        self.danger.checkers.any()
    }

    /// The squares that the side not to move attacks.
    #[inline(always)]
    pub(crate) fn threats(&self) -> Bitboard<W> {
        self.danger.threats[3]
    }

    /// The man that `mv`, a legal move, takes up.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Man {
        debug_assert!(self.pieces.at(mv.from()).is_some());
        self.pieces.at(mv.from()).unwrap_or(Role::Pawn.of(self.turn))
    }

    /// The role that `mv` captures.
    #[inline(always)]
    pub(crate) fn captured(&self, mv: Move) -> Option<Role> {
        match mv.kind() {
            MoveKind::Normal | MoveKind::Promotion => self.pieces.at(mv.to()).map(Man::role),
            MoveKind::EnPassant => self.en_passant_victim(mv.to()).map(|(_, man)| man.role()),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn update_key(&mut self) {
        let counts = u64::from(u16::from_le_bytes(self.checks));
        let passage = self.passage.0.folded() ^ counts.wrapping_mul(TURN_KEY);
        let rights = scramble(self.castling.0.folded() ^ scramble(passage));
        self.key = self.keys.all() ^ rights ^ self.turn.fold_wb(TURN_KEY, 0);
    }
}
