//! What a file says about one kind of piece.

use shakmaty::ByColor;

use super::region::Region;
use super::strides::{Route, Strides, Way, routes};
use crate::board::{Role, Size};

/// What Fairy-Stockfish takes a piece to be good for, when it judges material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mating {
    Alone,
    WithHelp,
    /// With help that does not keep to its colour of squares.
    OnOneColour,
}

#[derive(Clone)]
pub(crate) struct PieceSpec {
    /// In upper case.
    pub(crate) letter: char,
    /// Another letter for it, which SAN prefers.
    pub(crate) synonym: Option<char>,
    /// The key that defines it, if it is predefined or the king.
    pub(crate) key: &'static str,
    pub(crate) name: String,
    pub(crate) betza: String,
    pub(crate) strides: Strides,
    pub(crate) is_king: bool,
    /// Whether it is the king, or has the king's role in a game with none.
    pub(crate) is_in_kings_place: bool,
    /// The piece of chess that it is.
    pub(crate) orthodox: Option<Role>,
    /// The piece of chess on whose square it first stands in the start.
    pub(crate) replaces: Option<Role>,
    pub(crate) promotes: bool,
    pub(crate) is_promoted_to: bool,
    /// Whether any game from the start can have it.
    pub(crate) arises: bool,
    /// Whether it neither takes nor hops over its own kind, as the cannon of Janggi.
    pub(crate) shuns_its_kind: bool,
    /// Whether it does not take its own kind.
    pub(crate) spares_its_kind: bool,
    /// Whether it may not stop where it could never move again.
    pub(crate) must_stay_mobile: bool,
    /// For the soldier of xiangqi, the only squares from which it may leave its file.
    pub(crate) steps_aside_from: Option<ByColor<Region>>,
    pub(crate) mating: Mating,
    /// The squares to which it may go.
    pub(crate) zones: ByColor<Region>,
    pub(crate) promotion_limit: Option<usize>,
    pub(crate) worth: Option<i32>,
    pub(crate) height: Option<u8>,
}

impl PieceSpec {
    pub(super) fn routes(&self, size: Size) -> impl Iterator<Item = Route> {
        let Strides { moves, first_moves, captures, .. } = &self.strides;
        [moves, first_moves, captures].into_iter().flat_map(move |strides| routes(strides, size))
    }

    pub(crate) fn captures_by(&self, way: Way, size: Size) -> bool {
        routes(&self.strides.captures, size).iter().any(|route| route.way == way)
    }

    /// Whether it needs a piece to hop over.
    pub(crate) fn hops(&self, size: Size) -> bool {
        self.routes(size).any(|route| matches!(route.way, Way::Hop | Way::Vault))
    }

    /// Whether Fairy-Stockfish gives it moves that its notation does not.
    pub(crate) fn has_pooled_moves(&self, size: Size) -> bool {
        self.routes(size).any(|route| !route.is_meant)
    }
}
