//! Experiments on the games themselves: self-play beside chess, and the map of a set-up.

mod facts;
mod games;
mod journal;
mod map;
mod map_report;
mod plot;
mod report;
mod rule_facts;
mod summary;

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::board::Rules;
use crate::jobs::{Halt, storage};
use map::Map;

/// What every experiment is run with.
pub(crate) struct Study {
    pub(crate) folder: PathBuf,
    /// For each move, or each array.
    pub(crate) nodes: u64,
    pub(crate) threads: usize,
    pub(crate) halt: Halt,
}

impl Study {
    /// Plays `count` games of each of `variants`, and reports on them side by side.
    pub(crate) fn compare(
        &self,
        variants: &[Rules],
        count: u64,
        seed: u64,
        book: Option<&Path>,
    ) -> Result<()> {
        let prepare = |&rules| games::Series::new(rules, seed, book);
        let all_series: Vec<_> = variants.iter().map(prepare).collect::<Result<_>>()?;
        let mut summaries = Vec::new();
        for series in &all_series {
            summaries.push(facts::summarise(&series.play(self, count)?, series.rules, count)?);
        }
        let conditions = games::describe(self.nodes, count, seed, book.is_some());
        self.write(report::files(&summaries, &conditions))
    }

    /// Values every array of a game with a set-up, and works back through the placements.
    pub(crate) fn map(&self, rules: Rules) -> Result<()> {
        self.write(map_report::files(&Map::survey(self, rules)?, self.nodes))
    }

    fn workers<W>(&self, new: impl Fn() -> Result<W>) -> Result<Vec<W>> {
        (0..self.threads).map(|_| new()).collect()
    }

    fn write(&self, files: Vec<(String, String)>) -> Result<()> {
        files
            .iter()
            .try_for_each(|(name, text)| storage::replace(&self.folder.join(name), text.as_bytes()))
    }
}
