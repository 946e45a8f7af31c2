//! Looks through many games for puzzles.

use std::collections::BTreeSet;

use anyhow::Result;

use super::input::{Input, Item};
use super::job::{Job, Work};
use super::miner::Miner;
use crate::board::Rules;
use crate::jobs;
use crate::notation::pgn::Entry;
use crate::search::openings::{Opener, first_drawn};

/// The nodes of each search that checks a puzzle, unless more or fewer are asked for.
pub(crate) const DEFAULT_NODES: u64 = 200_000;
/// What opens each of our own games.
const RANDOM_PLIES: usize = 4;

/// Where the games come from.
pub(crate) enum Games {
    Files(Input),
    Played { rules: Rules, count: usize, seed: u64 },
}

/// Writes a puzzle from each game that has one, or that has one which `needs_rule`.
pub(crate) fn mine(games: &Games, needs_rule: bool, job: &Job) -> Result<()> {
    let rule = if needs_rule { " with --needs-rule" } else { "" };
    let miner = || Miner::new(job, needs_rule);
    match *games {
        Games::Files(ref input) => {
            let read = |entry: Entry, rules| Ok(entry.record_as(rules)?.game);
            let known = |item| if let Item::Game(game) = item { Some(game) } else { None };
            let games: Vec<_> =
                input.read("left out", read)?.into_iter().filter_map(known).collect();
            let keys = games.iter().flat_map(|game| game.position().key().to_le_bytes());
            let checksum = crc32fast::hash(&keys.collect::<Vec<_>>());
            let names: BTreeSet<_> = games.iter().map(|it| it.start().rules().portable()).collect();
            let names = Vec::from_iter(names).join(" and ");
            let settings = format!("puzzles from games {checksum:08x}{rule}; read as {names}");
            let work = Work { games: games.len(), steps: games.len(), settings };
            job.run(work, miner, |miner, index, bar| {
                Ok(miner.in_game(&games[index]).inspect(|_| bar.inc(1)))
            })
        }
        Games::Played { rules, count, seed } => {
            let opener = Opener::new(rules, RANDOM_PLIES);
            let settings =
                format!("puzzles from --variant {} --seed {seed}{rule}", rules.portable());
            job.run(Work { games: count, steps: count, settings }, miner, |miner, index, bar| {
                let mut rng = jobs::rng(seed, index as u64);
                let opening = first_drawn(|| opener.draw(&mut rng))?;
                Ok(miner.in_own_game(opening, &mut rng).inspect(|_| bar.inc(1)))
            })
        }
    }
}
