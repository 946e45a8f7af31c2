//! A move in sixteen bits: see [`board::Move::to_short`].

use std::num::NonZeroU16;

use super::Square;
use crate::board::{self, IllegalMove, MoveKind, Role};

/// More than any position has: fifteen queens with 27 moves each, and a king that may castle.
pub(crate) const MAX_MOVES: usize = 416;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move(NonZeroU16);

const CODE_SHIFT: u16 = 12;
const PROMOTION_CODE: u16 = MoveKind::Promotion as u16;
const DROP_CODE: u16 = MoveKind::Drop as u16;

impl Move {
    #[inline(always)]
    fn encode(from: Square, to: Square, code: u16) -> Move {
        let bits = from as u16 | (to as u16) << 6 | code << CODE_SHIFT;
        // Only a1 to a1 would be zero, and no man moves so.
        Move(NonZeroU16::new(bits).unwrap_or(NonZeroU16::MAX))
    }

    /// A move of any kind that needs no role.
    #[inline(always)]
    pub(super) fn new(from: Square, to: Square, kind: MoveKind) -> Move {
        debug_assert!(!matches!(kind, MoveKind::Promotion | MoveKind::Drop));
        Move::encode(from, to, kind as u16)
    }

    #[inline(always)]
    pub(super) fn promoting(from: Square, to: Square, role: Role) -> Move {
        Move::encode(from, to, PROMOTION_CODE + role as u16 - Role::Knight as u16)
    }

    pub(super) fn dropping(role: Role, square: Square) -> Move {
        Move::encode(square, square, DROP_CODE + role as u16 - Role::Knight as u16)
    }

    #[inline(always)]
    pub(crate) fn from(self) -> Square {
        Square::new(u32::from(self.bits() & 63))
    }

    /// For castling, the rook's square.
    #[inline(always)]
    pub(crate) fn to(self) -> Square {
        Square::new(u32::from(self.bits() >> 6 & 63))
    }

    #[inline(always)]
    pub(crate) fn kind(self) -> MoveKind {
        match self.code() {
            0 => MoveKind::Normal,
            1 => MoveKind::Castle,
            2 => MoveKind::EnPassant,
            3 => MoveKind::PawnJump,
            4 => MoveKind::PawnSwap,
            DROP_CODE.. => MoveKind::Drop,
            _ => MoveKind::Promotion,
        }
    }

    #[inline(always)]
    pub(crate) fn promotion(self) -> Option<Role> {
        (self.code() >> 2 == PROMOTION_CODE >> 2).then(|| self.new_role())
    }

    /// The role that a promotion or a drop brings to the board.
    #[inline(always)]
    pub(super) fn new_role(self) -> Role {
        Role::PROMOTIONS[usize::from(self.code() & 3)]
    }

    #[inline(always)]
    fn code(self) -> u16 {
        self.bits() >> CODE_SHIFT
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u16 {
        self.0.get()
    }

    /// Any bits make a move, so check that it is legal.
    #[inline(always)]
    pub(super) fn from_bits(bits: u16) -> Option<Move> {
        NonZeroU16::new(bits).map(Move)
    }
}

impl From<Move> for board::Move {
    #[inline(always)]
    fn from(mv: Move) -> board::Move {
        board::Move::from_short(mv.bits())
    }
}

impl TryFrom<board::Move> for Move {
    type Error = IllegalMove;

    #[inline(always)]
    fn try_from(mv: board::Move) -> Result<Move, IllegalMove> {
        let short = mv.to_short().and_then(Move::from_bits);
        // Bits from a damaged file may differ in ways that the short form drops.
        short.filter(|&short| mv == short.into()).ok_or(IllegalMove)
    }
}

/// Where the king and the rook stand after castling.
#[inline(always)]
pub(super) fn castled(king: Square, rook: Square) -> (Square, Square) {
    let side = super::CastlingSide::from_king_side(rook > king);
    let on_rank = |file| Square::from_coords(file, king.rank());
    (on_rank(side.king_to_file()), on_rank(side.rook_to_file()))
}
