//! What a game shows to the person who plays it. Nothing here bears on which moves are legal.

use super::Square;

/// How a move differs from an ordinary one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mark {
    /// The verb in "pawn b4 jumps to d5".
    pub(crate) verb: &'static str,
    pub(crate) shape: Shape,
}

impl Mark {
    pub(super) const JUMP: Mark = Mark { verb: "jumps to", shape: Shape::Arc };
    pub(super) const SWAP: Mark = Mark { verb: "swaps with", shape: Shape::BothWays };
}

/// How a marked move is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Arc,
    BothWays,
}

/// A number that a man wears.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Badge {
    pub(crate) number: u8,
    pub(crate) meaning: String,
}

/// Why a move that a player may well try is forbidden.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Objection {
    /// `None` for a set-up ply.
    pub(crate) from: Option<Square>,
    /// `None` if it stands for every move of the man that is not legal.
    pub(crate) to: Option<Square>,
    pub(crate) reason: String,
}

impl Objection {
    pub(super) fn to_move(
        from: impl Into<Square>,
        to: impl Into<Square>,
        reason: impl Into<String>,
    ) -> Objection {
        Objection { from: Some(from.into()), to: Some(to.into()), reason: reason.into() }
    }

    pub(super) fn to_placing(square: impl Into<Square>, reason: &str) -> Objection {
        Objection { from: None, to: Some(square.into()), reason: reason.into() }
    }
}

pub(super) fn jumps_in_words(jumps: u8) -> String {
    format!("{jumps} jump{}", if jumps == 1 { "" } else { "s" })
}
