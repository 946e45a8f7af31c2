//! What a referee is told, and why it may refuse.

use std::time::Duration;

use crate::board::{Color, Move};
use crate::notation::pgn::Outcome;

/// Something that happens in a game. A colour is that of the player who acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// A move, of whose time `lag` is said to be the network's.
    Move {
        side: Color,
        mv: Move,
        lag: Duration,
    },
    /// How the coin fell.
    Coin(bool),
    /// The deadline has passed.
    Flag,
    Offer(Color, Offer),
    Accept(Color, Offer),
    Decline(Color, Offer),
    Resign(Color),
    Abort,
    /// A claim to the game, since the opponent has been gone for `absence`.
    Claim {
        side: Color,
        absence: Duration,
    },
    /// A player has broken the protocol or the rules.
    Forfeit(Color),
    Adjudicate(Outcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offer {
    Draw,
    /// To take back the offerer's last move, and any reply to it.
    TakeBack,
}

/// In words for the player who acted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("the game is over")]
    Over,
    #[error("it is not your turn")]
    OutOfTurn,
    #[error("that move is not legal here")]
    Illegal,
    #[error("no coin is due")]
    NoCoin,
    #[error("there is time left")]
    InTime,
    #[error("that offer does not stand")]
    NoOffer,
    #[error("you have made that offer already on this move")]
    Repeated,
    #[error("you have no move to take back")]
    NothingToTakeBack,
    #[error("both sides have moved, so the game cannot be aborted")]
    Begun,
    #[error("your opponent has not been gone for long enough")]
    NotGone,
}
