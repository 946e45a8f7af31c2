//! A fixed search of fixed positions. Its node count is the signature of how the engine plays.

use std::io;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::job::Work;
use super::output::{nodes_per_second, note, say};
use crate::board::{Game, Position};
use crate::notation::fen;
use crate::search::{Control, Limits, Searcher};

/// About two seconds' work.
pub(crate) const DEFAULT_DEPTH: u32 = 14;

/// `bench [DEPTH]`.
pub(super) fn plan(words: &[String]) -> anyhow::Result<Work> {
    let depth = match words {
        [] => Some(DEFAULT_DEPTH),
        [depth] => depth.parse().ok(),
        _ => None,
    };
    let depth = depth.context("bench takes a depth, or nothing")?;
    Ok(Box::new(move |control| run(depth, control).map(|()| None)))
}

/// Prints a line for each position, then the totals as OpenBench reads them. No option has a say.
pub(crate) fn run(depth: u32, control: &Control) -> io::Result<()> {
    let mut searcher = Searcher::new();
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    let (mut total, mut time) = (0, Duration::ZERO);
    for position in positions() {
        searcher.clear();
        let start = Instant::now();
        let nodes = searcher.search(&Game::new(position), &limits, control, |_| {}).nodes;
        time += start.elapsed();
        total += nodes;
        if control.is_stopped() {
            return note("bench stopped");
        }
        say(format_args!("{nodes:>10}  {} | {}", position.rules(), fen::write(&position)))?;
    }
    say(format_args!("{total} nodes {} nps", nodes_per_second(total, time)))
}

fn positions() -> impl Iterator<Item = Position> {
    include_str!("bench.txt").lines().map(|line| {
        let read = |(rules, text): (&str, &str)| fen::read(rules.parse().ok()?, text).ok();
        line.split_once(" | ").and_then(read).expect("a test reads every line of bench.txt")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::CATALOGUE;

    #[test]
    fn every_game_has_a_position_that_is_not_over() {
        for game in CATALOGUE {
            assert!(positions().any(|position| position.rules() == game.rules), "{}", game.name);
        }
        assert!(positions().all(|position| position.ending().is_none() && !position.coin_is_due()));
    }
}
