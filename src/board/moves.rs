//! A move of any game, in 32 bits.

use std::fmt;
use std::num::NonZeroU32;

use bytemuck::Contiguous;

use super::{CastlingSide, Role, Square};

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
    /// A side passes. Both squares are that of its king, or of its first piece.
    Pass = 5,
    /// A pawn becomes another piece.
    Promotion = 8,
    /// A piece promotes by turning over, as in shogi.
    PiecePromotion = 9,
    /// A piece that has turned over turns back.
    PieceDemotion = 10,
    /// A piece is placed, from the hand or in a set-up ply. It has one square only.
    Drop = 12,
}

/// A move. It means something only in the position that it came from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU32);

/// A move was played in a position where it is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is not legal in this position")]
#[non_exhaustive]
pub struct IllegalMove;

/// The roles that a promotion of 16 bits can bring, in the order of their codes.
pub(crate) const SHORT_PROMOTIONS: [Role; 11] = {
    use Role::*;
    [HalfDuck, Alfil, Dabbabah, Knight, Bishop, Rook, Queen, Cannon, Grasshopper, Spare1, Spare2]
};
const FIRST_PROMOTION_CODE: u16 = MoveKind::PawnSwap as u16 + 1;

// The flags beside the kind.
const KIND_MASK: u8 = 15;
const GATES: u8 = 16;
/// Castling gates on the partner's square, or a piece is dropped promoted.
const OTHER_WAY: u8 = 32;

impl Move {
    /// Its bytes, from the lowest, are the two squares, the kind with its flags, and any role.
    #[inline(always)]
    fn encode(from: Square, to: Square, kind: MoveKind, role: u8) -> Move {
        // Only a plain move from a1 to a1 would be zero, and no man moves so.
        let bits = u32::from_le_bytes([from as u8, to as u8, kind as u8, role]);
        Move(NonZeroU32::new(bits).unwrap_or(NonZeroU32::MAX))
    }

    #[inline(always)]
    fn byte(self, index: usize) -> u8 {
        self.bits().to_le_bytes()[index]
    }

    /// A normal move that has yet to be given its [last square](Move::going_to).
    #[inline(always)]
    pub(crate) fn leaving(from: Square) -> Move {
        Move::encode(from, Square::H8, MoveKind::Normal, 0)
    }

    /// A move of any kind that needs no role.
    #[inline(always)]
    pub(crate) fn new(from: Square, to: Square, kind: MoveKind) -> Move {
        debug_assert!(!matches!(kind, MoveKind::Promotion | MoveKind::Drop));
        Move::encode(from, to, kind, 0)
    }

    #[inline(always)]
    pub(crate) fn promoting(from: Square, to: Square, role: Role) -> Move {
        Move::encode(from, to, MoveKind::Promotion, role as u8)
    }

    #[inline(always)]
    pub(crate) fn dropping(role: Role, square: Square) -> Move {
        Move::encode(square, square, MoveKind::Drop, role as u8)
    }

    /// A promotion or demotion by turning over, which has yet to be given its [last square](Move::going_to).
    #[inline(always)]
    pub(crate) fn turning(from: Square, kind: MoveKind, role: Role) -> Move {
        Move::encode(from, from, kind, role as u8)
    }

    #[inline(always)]
    fn with_bytes(self, change: impl FnOnce([u8; 4]) -> [u8; 4]) -> Move {
        Move(
            NonZeroU32::new(u32::from_le_bytes(change(self.bits().to_le_bytes())))
                .unwrap_or(NonZeroU32::MAX),
        )
    }

    #[inline(always)]
    pub(crate) fn going_to(self, to: Square) -> Move {
        self.with_bytes(|[from, _, kind, role]| [from, to as u8, kind, role])
    }

    #[inline(always)]
    pub(crate) fn dropped_on(self, square: Square) -> Move {
        self.with_bytes(|[.., kind, role]| [square as u8, square as u8, kind, role])
    }

    /// This drop, with the piece promoted.
    #[inline(always)]
    pub(crate) fn turned_over(self) -> Move {
        self.with_bytes(|[from, to, kind, role]| [from, to, kind | OTHER_WAY, role])
    }

    /// This move, with `role` entering on `gate`, which is one of its squares.
    #[inline(always)]
    pub(crate) fn gating(self, role: Role, gate: Square) -> Move {
        let flags = GATES | if gate == self.from() { 0 } else { OTHER_WAY };
        self.with_bytes(|[from, to, kind, _]| [from, to, kind | flags, role as u8])
    }

    /// The piece that enters from the hand behind the one that moves, as in Seirawan Chess.
    #[inline(always)]
    pub fn gated(self) -> Option<Role> {
        Role::from_integer(self.byte(3)).filter(|_| self.byte(2) & GATES != 0)
    }

    /// Where a [gated](Move::gated) piece enters: on the first square, or in castling on either.
    #[inline(always)]
    pub fn gate(self) -> Square {
        if self.byte(2) & OTHER_WAY == 0 { self.from() } else { self.to() }
    }

    /// Whether it drops a piece with its promoted side up.
    #[inline(always)]
    pub fn drops_promoted(self) -> bool {
        self.byte(2) == MoveKind::Drop as u8 | OTHER_WAY
    }

    /// Whether its squares say all about it.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.byte(2) == MoveKind::Normal as u8
    }

    /// The square that the man leaves. For a drop, the square that it takes.
    #[inline(always)]
    pub fn from(self) -> Square {
        Square::from_integer(self.byte(0)).unwrap_or(Square::A1)
    }

    /// The square that the man takes. For castling, the rook's square.
    #[inline(always)]
    pub fn to(self) -> Square {
        Square::from_integer(self.byte(1)).unwrap_or(Square::A1)
    }

    /// What kind of move this is.
    #[inline(always)]
    pub fn kind(self) -> MoveKind {
        match self.byte(2) & KIND_MASK {
            1 => MoveKind::Castle,
            2 => MoveKind::EnPassant,
            3 => MoveKind::PawnJump,
            4 => MoveKind::PawnSwap,
            5 => MoveKind::Pass,
            8 => MoveKind::Promotion,
            9 => MoveKind::PiecePromotion,
            10 => MoveKind::PieceDemotion,
            12 => MoveKind::Drop,
            _ => MoveKind::Normal,
        }
    }

    #[inline(always)]
    pub(crate) fn is(self, kind: MoveKind) -> bool {
        self.byte(2) & KIND_MASK == kind as u8
    }

    /// Whether chess has moves of this kind.
    #[cfg(feature = "api")]
    pub(crate) fn is_orthodox(self) -> bool {
        use MoveKind::*;
        matches!(self.kind(), Normal | Castle | EnPassant | Promotion)
    }

    /// What the piece becomes, if it promotes or turns over.
    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        Role::from_integer(self.byte(3))
            .filter(|_| self.byte(2) & 0b1100 == MoveKind::Promotion as u8)
    }

    /// What is placed, if this is a drop or a set-up ply.
    #[inline(always)]
    pub fn dropped(self) -> Option<Role> {
        Role::from_integer(self.byte(3)).filter(|_| self.is(MoveKind::Drop))
    }

    /// The side, if this is castling.
    pub fn castling_side(self) -> Option<CastlingSide> {
        self.is(MoveKind::Castle).then(|| CastlingSide::from_king_side(self.to() > self.from()))
    }

    /// Where the moving man ends up: for castling, the king's last square. A game from a file
    /// may castle onto other files, which only [`Position::landing`](super::Position::landing) knows.
    pub fn destination(self) -> Square {
        match self.castling_side() {
            Some(side) => Square::from_coords(side.king_to_file().into(), self.from().rank()),
            None => self.to(),
        }
    }

    #[inline(always)]
    pub(crate) fn bits(self) -> u32 {
        self.0.get()
    }

    /// Any bits make a move, so check it with [`Position::is_legal`](super::Position::is_legal).
    #[cfg(feature = "tools")]
    pub(crate) fn from_bits(bits: u32) -> Option<Move> {
        NonZeroU32::new(bits).map(Move)
    }

    /// The 16 bits that hold a move of the 8×8 board, in the search of the 160 games and in files:
    /// six for each square, and a code. That is a kind below 5, or else the new piece's role.
    #[inline]
    pub(crate) fn to_short(self) -> Option<u16> {
        let place = |roles: &[Role]| roles.iter().position(|&role| role as u8 == self.byte(3));
        let code = match self.kind() {
            _ if self.byte(2) > KIND_MASK => return None,
            MoveKind::Pass | MoveKind::PiecePromotion | MoveKind::PieceDemotion => return None,
            MoveKind::Promotion => FIRST_PROMOTION_CODE + place(&SHORT_PROMOTIONS)? as u16,
            MoveKind::Drop => MoveKind::Drop as u16 + place(&Role::PROMOTIONS)? as u16,
            kind => kind as u16,
        };
        let [from, to] = [0, 1].map(|index| u16::from(self.byte(index)));
        Some(from | to << 6 | code << 12).filter(|&bits| from < 64 && to < 64 && bits > 0)
    }

    /// It may give a move that is legal nowhere.
    #[inline(always)]
    pub(crate) fn from_short(bits: u16) -> Move {
        let [from, to] = [bits, bits >> 6].map(|it| Square::ALL[usize::from(it % 64)]);
        match bits >> 12 {
            kind @ ..FIRST_PROMOTION_CODE => {
                let bits = u32::from_le_bytes([from as u8, to as u8, kind as u8, 0]);
                Move(NonZeroU32::new(bits).unwrap_or(NonZeroU32::MAX))
            }
            code if from == to => Move::dropping(Role::PROMOTIONS[usize::from(code % 4)], to),
            code => {
                let role = SHORT_PROMOTIONS[usize::from(code - FIRST_PROMOTION_CODE)];
                Move::promoting(from, to, role)
            }
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({}{}", self.kind(), self.from(), self.to())?;
        match self.promotion().or(self.dropped()).or(self.gated()) {
            Some(role) => write!(f, "={})", role.letter()),
            None => f.write_str(")"),
        }
    }
}
