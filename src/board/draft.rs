//! An unchecked description of a position, and what may be wrong with it.

use super::{CastlingSide, Color, File, Man, Role, Rule, RuleSet, Rules, Square};

/// The most men that one side may have in the 160 games.
pub(super) const MAX_MEN: usize = 16;
pub(super) const MAX_IN_HAND: usize = Square::COUNT;

#[derive(Clone, Debug)]
pub(crate) struct Draft {
    /// By the square's number. Each is on the game's board.
    pub(crate) men: [Option<Man>; Square::COUNT],
    /// The men in brackets, if there are brackets: those of a set-up, or those in hand.
    pub(crate) unplaced: Option<Vec<Man>>,
    pub(crate) turn: Color,
    pub(crate) castling: Vec<(Color, CastlingRight)>,
    /// Only a game from a file lists more than one square.
    pub(crate) en_passant: Vec<Square>,
    pub(crate) halfmoves: u32,
    pub(crate) fullmoves: u32,
    pub(crate) jumps: Vec<(Square, u8)>,
    /// By colour, the checks that are left to give.
    pub(crate) checks: Option<[u8; 2]>,
}

impl Draft {
    /// With White to move, no rights and fresh counters.
    pub(crate) fn of(men: impl IntoIterator<Item = (Square, Man)>) -> Draft {
        let mut squares = [None; Square::COUNT];
        men.into_iter().for_each(|(square, man)| squares[square.to_usize()] = Some(man));
        Draft {
            men: squares,
            unplaced: None,
            turn: Color::White,
            castling: Vec::new(),
            en_passant: Vec::new(),
            halfmoves: 0,
            fullmoves: 1,
            jumps: Vec::new(),
            checks: None,
        }
    }

    pub(crate) fn men(&self) -> impl Iterator<Item = (Square, Man)> {
        Square::EVERY.into_iter().zip(&self.men).filter_map(|(square, &man)| Some((square, man?)))
    }

    /// Whether each count of jumps is on a piece that can have it.
    pub(super) fn check_jumps(
        &self,
        rules: RuleSet,
        is_jumper: impl Fn(Role) -> bool,
    ) -> Result<(), PositionError> {
        for (index, &(square, jumps)) in self.jumps.iter().enumerate() {
            let is_again = || self.jumps[..index].iter().any(|other| other.0 == square);
            return Err(match self.men[square.to_usize()] {
                _ if !rules.has(Rule::Nimble) => PositionError::JumpsOutsideNimble,
                _ if jumps > Man::MAX_JUMPS => PositionError::TooManyJumps(square),
                _ if is_again() => PositionError::JumpsTwice(square),
                Some(man) if is_jumper(man.role()) => continue,
                _ => PositionError::JumpsWithoutJumper(square),
            });
        }
        Ok(())
    }

    /// The men, each with its count of jumps.
    pub(super) fn skilled_men(&self) -> impl Iterator<Item = (Square, Man)> {
        self.men().map(|(square, man)| {
            let jumps = self.jumps.iter().find(|(at, _)| *at == square);
            (square, jumps.map_or(man, |&(_, jumps)| man.with_jumps(jumps)))
        })
    }

    /// The halfmove clock and the move number, as a position keeps them.
    pub(super) fn counters(&self) -> (u16, u32) {
        (u16::try_from(self.halfmoves).unwrap_or(u16::MAX), self.fullmoves.max(1))
    }
}

/// Which rook a castling right is for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum CastlingRight {
    Outermost(CastlingSide),
    On(File),
}

/// Why men on a board do not make a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionError {
    /// This side has this many kings.
    #[error("{0} has {1} kings, and needs exactly one")]
    Kings(Color, usize),
    /// This side has this many men, which is over sixteen.
    #[error("{0} has {1} pieces, and may have at most {MAX_MEN}")]
    TooManyMen(Color, usize),
    /// A pawn stands on this square of the first or last rank.
    #[error("the pawn on {0} stands on a back rank")]
    PawnOnBackRank(Square),
    /// This side is in check, and is not to move.
    #[error("{0} is in check but is not to move")]
    OppositeCheck(Color),
    /// The game has no such man as the one on this square.
    #[error("the {name} on {1} exists only in the nimble games", name = .0.name())]
    ExtraJumper(Role, Square),
    /// The game counts no jumps.
    #[error("jump counts exist only in the nimble games")]
    JumpsOutsideNimble,
    /// This square has a count but no jumper.
    #[error("{0} has a jump count, but no piece that can jump")]
    JumpsWithoutJumper(Square),
    /// This square's count is over [`Man::MAX_JUMPS`].
    #[error("the jump count on {0} is above {max}", max = Man::MAX_JUMPS)]
    TooManyJumps(Square),
    /// This square has more than one count.
    #[error("{0} has two jump counts")]
    JumpsTwice(Square),
    /// Men are left to place in this game, which has no set-up.
    #[error("brackets belong to a set-up, and {0} has none")]
    NoSetup(Rules),
    /// This game's set-up cannot lead here.
    #[error("no set-up plies of {0} lead to this position")]
    UnreachableSetup(Rules),
    /// This side has the fuller hand, and both together hold this many pieces, which is over the limit.
    #[error("{1} pieces are in hand, and there may be at most {MAX_IN_HAND}; {0} has the most")]
    Crowded(Color, usize),
    /// Pieces are in hand in a game that has no use for them.
    #[error("there are pieces in hand, and the game has neither pieceDrops nor seirawanGating")]
    NoHands,
}

/// Something harmless that was dropped to make a position valid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Repair {
    /// A castling right of this side had no rook or no king at home.
    #[error("dropped a castling right of {0}, which has no rook for it")]
    CastlingWithoutRook(Color),
    /// This game has no castling.
    #[error("dropped the castling rights, as {0} has no castling")]
    NoCastling(Rules),
    /// No pawn can just have stepped over this square.
    #[error("dropped the en passant square {0}, which no double step explains")]
    EnPassant(Square),
}
