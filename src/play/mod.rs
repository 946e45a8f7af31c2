//! Games between two players, where they start and end, and the long jobs that are made of them.

pub(crate) mod adjudication;
pub(crate) mod book;
mod external;
mod halt;
pub(crate) mod job;
mod player;
mod record;
mod referee;
pub(crate) mod storage;
pub(crate) mod suite;
mod terms;

pub(crate) use external::{External, Launch, Transcript};
pub(crate) use halt::Halt;
pub(crate) use player::{Choice, Fault, Internal, Player, Thought, Turn};
pub(crate) use record::Details;
pub(crate) use referee::{Played, Ply, Referee, Termination};
pub(crate) use terms::{Allowance, Terms, TimeControl, read_seconds};
