//! Experiments on the games themselves: self-play beside chess, and the map of a set-up.

mod facts;
mod games;
mod map;
mod map_report;
mod marks;
mod plot;
mod report;
mod rule_facts;
mod summary;
mod verdict;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::board::Rules;
use crate::jobs::{FileUses, Halt, Ledger, Reports};
use crate::nnue::Network;
use crate::search::Searcher;
use map::Map;
use marks::Mark;

/// What every experiment is run with.
pub(crate) struct Study {
    pub(crate) folder: PathBuf,
    /// For each move, or each array.
    pub(crate) nodes: u64,
    pub(crate) network: Arc<Network>,
    pub(crate) threads: usize,
    pub(crate) halt: Halt,
}

impl Study {
    /// Plays `count` games of each of `variants`, and reports on them side by side. Gives the
    /// report's path.
    pub(crate) fn compare(
        &self,
        variants: &[Rules],
        count: u64,
        seed: u64,
        book: Option<&Path>,
    ) -> Result<PathBuf> {
        let results: Vec<_> = variants.iter().map(|&rules| self.games_path(rules)).collect();
        self.prepare(&results, book, report::names())?;
        let prepare = |&rules| games::Series::new(rules, seed, book);
        let all_series: Vec<_> = variants.iter().map(prepare).collect::<Result<_>>()?;
        let mut summaries = Vec::new();
        for series in &all_series {
            summaries.push(facts::summarise(self, &series.play(self, count)?, series.rules)?);
        }
        let conditions = games::describe(self.nodes, count, seed, book.is_some());
        self.write(report::files(&summaries, &conditions))
    }

    /// Values every array of a game with a set-up, and works back through the placements. Gives
    /// the report's path.
    pub(crate) fn map(&self, rules: Rules) -> Result<PathBuf> {
        self.prepare(&[self.arrays_path(rules)], None, map_report::names(rules))?;
        self.write(map_report::files(&Map::survey(self, rules)?, self.nodes))
    }

    fn games_path(&self, rules: Rules) -> PathBuf {
        self.folder.join(format!("{rules}.pgn"))
    }

    fn arrays_path(&self, rules: Rules) -> PathBuf {
        self.folder.join(format!("{rules}-arrays.csv"))
    }

    /// A table that holds only the last few searches stays in the cache, and is quick to clear.
    fn searcher_for(&self, nodes: u64) -> Result<Searcher> {
        const NODES_PER_MEBIBYTE: u64 = 25_000;
        let mut searcher = Searcher::with_network(self.network.clone());
        let mebibytes = nodes.div_ceil(NODES_PER_MEBIBYTE).min(Searcher::DEFAULT_HASH as u64);
        searcher.set_hash(mebibytes as usize)?;
        Ok(searcher)
    }

    /// What else results must share to be pooled. It is empty for a built-in game and network.
    fn origins(&self, rules: Rules) -> String {
        let mut origins = String::new();
        if rules.needs_a_file() {
            origins += &format!(", definition {:x}", crc32fast::hash(rules.portable().as_bytes()));
        }
        origins + &self.network.origin()
    }

    fn workers<W>(&self, new: impl Fn() -> Result<W>) -> Result<Vec<W>> {
        (0..self.threads).map(|_| new()).collect()
    }

    /// Checks the study's files before any work is done.
    fn prepare(
        &self,
        results: &[PathBuf],
        book: Option<&Path>,
        reports: Vec<String>,
    ) -> Result<()> {
        let mut roles = FileUses::default();
        book.iter().try_for_each(|book| roles.reads("--book", book))?;
        for path in results {
            roles.writes("the study's results", path)?;
            roles.writes("a journal", &Ledger::journal_path(path))?;
        }
        if results.iter().any(|path| Mark::beside(path).is_some()) {
            let mut folder = Reports::open(&self.folder)?;
            reports.iter().try_for_each(|name| folder.adopt(name))?;
        }
        Ok(())
    }

    /// The last file is the report, which may name the others.
    fn write(&self, mut files: Vec<(String, String)>) -> Result<PathBuf> {
        let mut folder = Reports::open(&self.folder)?;
        let (report_name, mut report) = files.pop().context("there is no report")?;
        for (name, text) in files {
            report = report.replace(&name, &folder.write(&name, &text)?);
        }
        Ok(self.folder.join(folder.write(&report_name, &report)?))
    }
}

fn cannot_go_on(results: &Path) -> String {
    format!("cannot go on with {}: name another folder with --out", results.display())
}
