//! Going through games with the engine: to annotate them, and to find puzzles in them.

mod annotate;
mod job;
mod mine;
mod miner;
mod puzzle;

use std::path::Path;

use anyhow::{Result, ensure};

use crate::board::Rules;
use crate::notation::pgn::{Entry, Reader};
pub(crate) use annotate::annotate;
pub(crate) use job::Job;
pub(crate) use mine::{DEFAULT_NODES as PUZZLE_NODES, Games, mine};

/// Reads what is wanted of every game in a file, so that a fault shows before any search. `variant`
/// stands in for what the tags say.
fn read_games<T>(
    path: &Path,
    variant: Option<Rules>,
    read: impl Fn(Entry, Rules) -> Result<T>,
) -> Result<Vec<T>> {
    let mut games = Vec::new();
    for entry in Reader::open(path)? {
        let entry = entry?;
        let rules = variant.map_or_else(|| entry.rules(), Ok)?;
        games.push(read(entry, rules)?);
    }
    ensure!(!games.is_empty(), "{}: there is no game in it", path.display());
    Ok(games)
}
