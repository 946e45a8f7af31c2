//! The rules: positions, legal moves, and the history and end of a game.
//!
//! ```
//! use steeplechase::board::{Position, Rules};
//!
//! let rules: Rules = "jockey+filesharing".parse()?;
//! let start = Position::start(rules);
//! assert_eq!(start.legal_moves().len(), 6); // White places the first bishop
//! assert_eq!(start.perft(8), 17_280);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalogue;
mod check;
pub(crate) mod chess;
mod draft;
mod ending;
pub(crate) mod fairy;
mod game;
#[cfg(feature = "api")]
mod guide;
mod joining;
mod keys;
mod man;
#[cfg(feature = "api")]
pub(crate) mod marks;
mod moves;
mod names;
mod position;
mod properties;
pub(crate) mod registry;
mod role;
mod rule;
mod rules;
mod searchable;
mod size;
mod square;
mod start;

pub use shakmaty::{CastlingSide, Color};

pub(crate) use catalogue::CATALOGUE;
pub(crate) use draft::{CastlingRight, Draft};
pub use draft::{PositionError, Repair};
pub use ending::Ending;
pub(crate) use ending::{DrawRules, FIFTY_MOVES, Payoff};
pub use game::Game;
pub use joining::RulesError;
pub use man::Man;
pub use moves::{IllegalMove, Move, MoveKind};
pub use position::Position;
pub(crate) use position::{Board, on_board};
pub use role::Role;
pub use rule::Rule;
pub(crate) use rule::RuleSet;
pub use rules::Rules;
pub(crate) use searchable::{
    All, HISTORY_SLOTS, MoveIndex, Noisy, Promise, Quiet, Searchable, Selection,
};
pub(crate) use size::Size;
pub use square::{File, NoSuchSquare, Rank, Square};
