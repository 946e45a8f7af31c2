//! A position, and the questions that it answers at once.

use super::men::Men;
use super::{Bitboard, Color, Move, MoveKind, Observer, Piece, Rank, Role, RuleSet, Square};
use crate::board;
use crate::board::keys::Keys;

/// A position of one game. It is valid by construction, and cheap enough to copy at every move.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Position {
    pub(super) men: Men,
    /// The rooks that may still castle.
    pub(super) castling: Bitboard,
    /// Derived from the rest, for the side to move.
    pub(super) danger: Danger,
    pub(super) keys: Keys,
    pub(in crate::board) fullmoves: u32,
    pub(super) rules: RuleSet,
    pub(in crate::board) halfmoves: u16,
    pub(in crate::board) turn: Color,
    /// Set only if the capture is legal, so that equal positions have equal keys.
    pub(super) en_passant: Option<Square>,
    /// How many set-up plies are still to come.
    pub(super) setup_left: u8,
}

const _: () = assert!(size_of::<Position>() == 216, "every move copies it");

/// What the side to move is up against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Danger {
    /// The squares that the enemy attacks, with our king lifted off the board.
    pub(super) threats: Bitboard,
    pub(super) checkers: Bitboard,
    /// The men, of either colour, that alone shield our king from a slider.
    pub(super) pinned: Bitboard,
}

impl Danger {
    pub(super) const NONE: Danger =
        Danger { threats: Bitboard::EMPTY, checkers: Bitboard::EMPTY, pinned: Bitboard::EMPTY };
}

impl Position {
    /// The pawns on their ranks and the same array behind both, with every castling right that the
    /// game allows and White to move.
    pub(super) fn from_array(rules: RuleSet, array: [Option<Role>; 8]) -> Position {
        let mut men = Men::EMPTY;
        for color in Color::ALL {
            for (square, role) in Bitboard::from_rank(color.backrank()).into_iter().zip(array) {
                let pawn_rank = color.relative_rank(Rank::Second);
                men.put(Role::Pawn.piece(color), Square::from_coords(square.file(), pawn_rank));
                if let Some(role) = role {
                    men.put(role.piece(color), square);
                }
            }
        }
        let mut position = Position::from_men(rules, men, Color::White);
        if rules.has_castling() {
            position.castling = men.all(Role::Rook);
        }
        position
    }

    /// A position with no rights and fresh counters. The caller answers for its soundness.
    pub(super) fn from_men(rules: RuleSet, men: Men, turn: Color) -> Position {
        let mut keys = Keys::default();
        for (square, man) in men.on(men.occupied()) {
            keys.put(man, square);
        }
        let mut position = Position {
            men,
            castling: Bitboard::EMPTY,
            danger: Danger::NONE,
            keys,
            fullmoves: 1,
            halfmoves: 0,
            rules,
            turn,
            en_passant: None,
            setup_left: 0,
        };
        position.survey();
        position
    }

    #[inline(always)]
    pub(crate) fn rules(&self) -> RuleSet {
        self.rules
    }

    /// Every man on the board, from a1 to h8.
    pub(crate) fn men(&self) -> impl Iterator<Item = (board::Square, board::Man)> {
        self.men.on(self.men.occupied()).map(|(square, piece)| (square.into(), piece.into()))
    }

    /// The rooks that may still castle.
    pub(crate) fn castling_rooks(&self) -> Bitboard {
        self.castling
    }

    /// The en passant square, if that capture is legal.
    pub(crate) fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The role that `mv` captures.
    #[inline(always)]
    pub(crate) fn captured(&self, mv: Move) -> Option<Role> {
        match mv.kind() {
            MoveKind::Normal | MoveKind::Promotion => self.men.at(mv.to()).map(Piece::role),
            MoveKind::EnPassant => Some(Role::Pawn),
            _ => None,
        }
    }

    /// The same men with one rule off. That rule must only add moves, or the result may be unsound.
    #[cfg(feature = "api")]
    pub(crate) fn without(&self, rule: super::Rule) -> Position {
        let mut position = Position { rules: self.rules.without(rule), ..*self };
        position.survey();
        position
    }

    /// Where the men stand, as bitboards.
    #[inline(always)]
    pub(crate) fn board(&self) -> &Men {
        &self.men
    }

    /// The man that `mv`, a legal move in play, takes up.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        debug_assert!(self.men.at(mv.from()).is_some());
        self.men.at(mv.from()).unwrap_or(Role::Pawn.piece(self.turn))
    }

    /// The squares that the side not to move attacks.
    #[inline(always)]
    pub(crate) fn threats(&self) -> Bitboard {
        self.danger.threats
    }
}
