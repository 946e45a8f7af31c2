//! Games between two players: the players, the loop that runs a game, and its openings.

pub(crate) mod adjudication;
pub(crate) mod book;
mod external;
mod game_loop;
mod player;
mod record;
pub(crate) mod suite;
mod terms;

pub(crate) use external::{External, Launch, Transcript};
pub(crate) use game_loop::{GameLoop, Played, Ply};
pub(crate) use player::{Choice, Fault, Internal, Player, Thought, Turn};
pub(crate) use record::Details;
pub(crate) use terms::Terms;
