//! Finding the best move: typed limits in, typed reports out.
//!
//! ```
//! use steeplechase::board::Game;
//! use steeplechase::notation::{fen, san};
//! use steeplechase::search::{Control, Limits, Score, Searcher};
//!
//! let position = fen::read("chess".parse()?, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")?;
//! let mut limits = Limits::default();
//! limits.depth = Some(5);
//! let decision = Searcher::new().search(&Game::new(position), &limits, &Control::new(), |_| {});
//! assert_eq!(decision.score, Score::Mate(1));
//! assert_eq!(decision.best, Some(san::read(&position, "Ra8#")?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod budget;
mod candidates;
mod deepen;
mod depth;
mod draws;
mod history;
mod history_updates;
mod movepick;
mod node;
pub(crate) mod openings;
mod pages;
pub(crate) mod params;
mod prune;
mod qsearch;
mod ranked;
mod report;
mod request;
mod resources;
mod root;
#[cfg(feature = "tools")]
pub(crate) mod sampler;
mod searcher;
mod setup;
mod static_eval;
mod strength;
mod team;
pub(crate) mod threads;
mod tt;
mod value;
mod worker;

pub use crate::nnue::NetworkError;
pub use report::{Bound, Decision, Report, Score};
pub use request::{Clock, Control, Limits};
pub use resources::ResourceError;
#[cfg(feature = "tools")]
pub(crate) use resources::check_room;
pub use searcher::Searcher;
pub use strength::Strength;
#[cfg(feature = "tools")]
pub(crate) use value::MOST_CENTIPAWNS;
