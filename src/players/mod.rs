//! Games between two players: the players, the loop that runs a game, and its openings.

pub(crate) mod adjudication;
pub(crate) mod affinity;
pub(crate) mod book;
pub(crate) mod external;
mod game_loop;
mod player;
pub(crate) mod polyglot;
mod record;
pub(crate) mod rule_check;
mod solver;
pub(crate) mod suite;
pub(crate) mod syzygy;
mod terms;

pub(crate) use external::{
    AS_ENGINE, Audit, External, Launch, Timeouts, Transcript, compliance, split_arguments,
};
pub(crate) use game_loop::{GameLoop, Played, Ply};
pub(crate) use player::{Choice, Complaint, Fault, Internal, Player, Remarks, Thought, Turn};
pub(crate) use record::{Details, hours, utc};
pub(crate) use solver::Solver;
pub(crate) use terms::Terms;
