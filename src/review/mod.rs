//! Going through games with the engine: to annotate them, and to find puzzles in them.

mod annotate;
mod external;
mod input;
mod job;
mod mine;
mod miner;
mod notes;
mod puzzle;

pub(crate) use annotate::annotate;
pub(crate) use input::Input;
pub(crate) use job::Job;
pub(crate) use mine::{DEFAULT_NODES as PUZZLE_NODES, Games, mine};
