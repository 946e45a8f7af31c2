//! A move, in sixteen bits.

use std::fmt;
use std::num::NonZeroU16;

use super::{CastlingSide, Role, Square};

/// More than any position of chess has: fifteen queens with 27 moves each, and a king that may
/// castle. A game from a file can have more.
pub(crate) const MAX_MOVES: usize = 416;

/// What a move does besides taking one man from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveKind {
    // Training data holds these numbers.
    /// A plain move or capture.
    Normal = 0,
    /// Castling, stored as the king taking its own rook.
    Castle = 1,
    /// A capture en passant.
    EnPassant = 2,
    /// The pawn jump of Dynamic Chess.
    PawnJump = 3,
    /// The pawn swap of File Sharing Chess.
    PawnSwap = 4,
    /// A pawn becomes another piece.
    Promotion = 8,
    /// A set-up ply, which has one square only.
    Drop = 12,
}

/// A move. It means something only in the position that it came from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

/// A move was played in a position where it is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is not legal in this position")]
#[non_exhaustive]
pub struct IllegalMove;

// The top four bits are a code: a kind below 5, or else a new piece's role. A drop has one square.
const CODE_SHIFT: u16 = 12;
const PROMOTION_CODE: u16 = MoveKind::PawnSwap as u16 + 1;
const DROP_CODE: u16 = MoveKind::Drop as u16;

impl Move {
    /// The roles that a promotion can bring, in the order of their codes.
    pub(super) const PROMOTED: [Role; 11] = {
        use Role::*;
        [
            HalfDuck,
            Alfil,
            Dabbabah,
            Knight,
            Bishop,
            Rook,
            Queen,
            Cannon,
            Grasshopper,
            Spare1,
            Spare2,
        ]
    };

    #[inline(always)]
    fn encode(from: Square, to: Square, code: u16) -> Move {
        let bits = from as u16 | (to as u16) << 6 | code << CODE_SHIFT;
        // Only a1 to a1 would be zero, and no man moves so.
        Move(NonZeroU16::new(bits).unwrap_or(NonZeroU16::MAX))
    }

    /// A move of any kind that needs no role.
    #[inline(always)]
    pub(crate) fn new(from: Square, to: Square, kind: MoveKind) -> Move {
        debug_assert!(!matches!(kind, MoveKind::Promotion | MoveKind::Drop));
        Move::encode(from, to, kind as u16)
    }

    #[inline(always)]
    pub(crate) fn promoting(from: Square, to: Square, role: Role) -> Move {
        let place = Move::PROMOTED.iter().position(|&own| own == role);
        debug_assert!(place.is_some());
        Move::encode(from, to, PROMOTION_CODE + place.unwrap_or(0) as u16)
    }

    pub(crate) fn dropping(role: Role, square: Square) -> Move {
        Move::encode(square, square, DROP_CODE + role as u16 - Role::Knight as u16)
    }

    /// The square that the man leaves. For a drop, the square that it takes.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square::new(u32::from(self.bits() & 63))
    }

    /// The square that the man takes. For castling, the rook's square.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square::new(u32::from(self.bits() >> 6 & 63))
    }

    /// What kind of move this is.
    #[inline(always)]
    pub fn kind(self) -> MoveKind {
        match self.code() {
            0 => MoveKind::Normal,
            1 => MoveKind::Castle,
            2 => MoveKind::EnPassant,
            3 => MoveKind::PawnJump,
            4 => MoveKind::PawnSwap,
            DROP_CODE.. if self.from() == self.to() => MoveKind::Drop,
            _ => MoveKind::Promotion,
        }
    }

    /// Whether chess has moves of this kind.
    pub(crate) fn is_orthodox(self) -> bool {
        use MoveKind::*;
        matches!(self.kind(), Normal | Castle | EnPassant | Promotion)
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        let place = self.code().checked_sub(PROMOTION_CODE)?;
        (self.from() != self.to()).then(|| Move::PROMOTED[usize::from(place)])
    }

    /// What is placed, if this is a set-up ply.
    pub fn dropped(self) -> Option<Role> {
        (self.kind() == MoveKind::Drop).then(|| self.new_role())
    }

    /// The side, if this is castling.
    pub fn castling_side(self) -> Option<CastlingSide> {
        (self.kind() == MoveKind::Castle)
            .then(|| CastlingSide::from_king_side(self.to() > self.from()))
    }

    /// The role that a drop brings to the board.
    #[inline(always)]
    pub(super) fn new_role(self) -> Role {
        Role::PROMOTIONS[usize::from(self.code() & 3)]
    }

    #[inline(always)]
    fn code(self) -> u16 {
        self.bits() >> CODE_SHIFT
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u16 {
        self.0.get()
    }

    /// Any bits make a move, so check it with [`Position::is_legal`](super::Position::is_legal).
    #[inline(always)]
    pub(crate) fn from_bits(bits: u16) -> Option<Move> {
        NonZeroU16::new(bits).map(Move)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({}{}", self.kind(), self.from(), self.to())?;
        match self.promotion().or(self.dropped()) {
            Some(role) => write!(f, "={})", role.letter()),
            None => f.write_str(")"),
        }
    }
}
