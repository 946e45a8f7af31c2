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

mod attacks;
mod castling;
mod catalogue;
pub(crate) mod defined;
mod draft;
mod ending;
mod forces;
mod game;
mod games;
pub(crate) mod guide;
mod hints;
mod keys;
mod man;
mod men;
mod movegen;
mod moves;
mod names;
mod perft;
mod play;
mod position;
mod rules;
mod see;
mod setup;
mod sweep;

pub(crate) use shakmaty::Bitboard;
pub use shakmaty::{CastlingSide, Color, File, Rank, Square};

pub(crate) use attacks::{pawn_step, pawn_threats};
pub(crate) use catalogue::{CATALOGUE, DEFINED};
pub(crate) use draft::{CastlingRight, Draft};
pub use draft::{PositionError, Repair};
pub use ending::Ending;
pub(crate) use ending::FIFTY_MOVES;
pub(crate) use forces::Forces;
pub use game::Game;
use games::chess960;
pub use man::{Man, Role};
pub(crate) use men::Men;
pub(crate) use movegen::{Noisy, Quiet, Selection};
pub(crate) use moves::MAX_MOVES;
pub use moves::{IllegalMove, Move, MoveKind};
pub(crate) use play::Observer;
pub use position::Position;
pub use rules::{Rule, Rules, RulesError};
