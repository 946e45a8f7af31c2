//! The ways in which a game ends.

use std::fmt;
use std::ops::Neg;

use super::Color;

/// The halfmove clock at which the fifty-move rule draws.
pub(crate) const FIFTY_MOVES: u32 = 100;

/// How the rules end a game. A draw needs no claim. In a game from a file, the file says who wins
/// by each of them, so ask [`Game::winner`](super::Game::winner).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side can win: in chess, only kings are left, with one knight or with bishops on one
    /// colour.
    InsufficientMaterial,
    /// A hundred plies have had no capture and no pawn's move.
    FiftyMoves,
    /// The position has arisen three times.
    Repetition,
    /// A piece has reached the squares that are its goal.
    Flag,
    /// A side has given all the checks that it needed.
    Checks,
    /// As [`Ending::FiftyMoves`], in a game with another limit.
    MoveLimit,
    /// As [`Ending::Repetition`], in a game with another limit.
    RepetitionLimit,
    /// A side has lost the last pieces of a kind that it needed.
    Extinction,
    /// A side has only its king left.
    BareKing,
    /// A king has been blown up.
    Explosion,
    /// A side has got rid of the pieces that it had to.
    Giveaway,
    /// A side has castled where that wins, or can no longer do so.
    Castling,
    /// Both sides have passed.
    Passes,
    /// A side has repeated with a check at every move, and loses.
    PerpetualCheck,
    /// A side has repeated with an attack on one piece at every move, and loses.
    Chase,
    /// A side has mated by dropping a pawn, and loses.
    PawnDropMate,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::InsufficientMaterial => "insufficient material",
            Ending::FiftyMoves => "the fifty-move rule",
            Ending::Repetition => "threefold repetition",
            Ending::Flag => "reaching the goal",
            Ending::Checks => "the count of checks",
            Ending::MoveLimit => "the move limit",
            Ending::RepetitionLimit => "repetition",
            Ending::Extinction => "extinction",
            Ending::BareKing => "baring the king",
            Ending::Explosion => "blowing up the king",
            Ending::Giveaway => "giving the pieces away",
            Ending::Castling => "the race to castle",
            Ending::Passes => "two passes",
            Ending::PerpetualCheck => "the ban on perpetual check",
            Ending::Chase => "the ban on chasing",
            Ending::PawnDropMate => "the ban on mate by a dropped pawn",
        })
    }
}

/// What an ending means for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Payoff {
    Loss,
    Draw,
    Win,
}

impl Payoff {
    /// Itself if it is for the side to move, and otherwise what it means for that side.
    #[inline(always)]
    pub(crate) fn if_it_is(self, is_ours: bool) -> Payoff {
        if is_ours { self } else { -self }
    }

    /// Who has won, if `turn` is to move.
    pub(super) fn winner(self, turn: Color) -> Option<Color> {
        (self != Payoff::Draw).then_some(if self == Payoff::Win { turn } else { !turn })
    }
}

impl Neg for Payoff {
    type Output = Payoff;

    #[inline(always)]
    fn neg(self) -> Payoff {
        [Payoff::Win, Payoff::Draw, Payoff::Loss][self as usize]
    }
}

/// When a game in which nothing happens is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DrawRules {
    /// The halfmove clock that ends it.
    pub(crate) move_limit: Option<u32>,
    /// How often a position must arise to end it.
    pub(crate) repetitions: Option<usize>,
}

impl DrawRules {
    pub(crate) const CHESS: DrawRules =
        DrawRules { move_limit: Some(FIFTY_MOVES), repetitions: Some(3) };

    pub(super) fn by_move_limit(self) -> Ending {
        if self.move_limit == Some(FIFTY_MOVES) { Ending::FiftyMoves } else { Ending::MoveLimit }
    }

    pub(super) fn by_repetition(self) -> Ending {
        if self.repetitions == Some(3) { Ending::Repetition } else { Ending::RepetitionLimit }
    }
}
