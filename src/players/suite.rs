//! Test suites: positions in EPD, each with the answer that a search should find.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::board::{Game, Move, Rules};
use crate::notation::{ReadError, Warnings, epd, excerpt, san};
use crate::search::{Bound, Control, Decision, Limits, Score, Searcher};

/// Far beyond what can be counted.
const MAX_PERFT_DEPTH: u8 = 64;

#[derive(Debug, Default)]
pub(crate) struct Suite {
    pub(crate) problems: Vec<Problem>,
    /// How many lines ask for nothing.
    pub(crate) skipped: usize,
    pub(crate) warnings: Warnings,
}

impl Suite {
    /// Reads and checks every line. There is at least one problem.
    pub(crate) fn read(path: &Path, rules: Rules) -> Result<Suite, ReadError> {
        let (mut reader, mut suite) = (epd::Reader::open(path, rules)?, Suite::default());
        while let Some(record) = reader.next() {
            let record = record?;
            suite.warnings.repaired(reader.place(), &record.repairs);
            match Problem::of(&record) {
                Ok(Some(problem)) => suite.problems.push(problem),
                Ok(None) => suite.skipped += 1,
                Err(error) => return Err(reader.place().error(format!("{error:#}"))),
            }
        }
        if suite.problems.is_empty() {
            return Err(reader
                .place()
                .at(0)
                .error("no line has a bm, am or dm to test, or a count such as D1"));
        }
        Ok(suite)
    }
}

/// A position, and all that must hold of its answer.
#[derive(Debug)]
pub(crate) struct Problem {
    /// The line's position, and any moves that it gives from there.
    pub(crate) game: Game,
    /// The `id`, or nothing.
    pub(crate) name: String,
    /// The operations that ask for a search, as they were written.
    pub(crate) task: String,
    best: Vec<Move>,
    avoid: Vec<Move>,
    /// The moves until mate, negative if the side to move is mated.
    mate: Option<i32>,
    /// Depths, with their perft counts.
    pub(crate) counts: Vec<(u8, u64)>,
}

impl Problem {
    fn of(record: &epd::Record) -> Result<Option<Problem>> {
        let (game, mut tasks) = (record.game()?, Vec::new());
        let (mut best, mut avoid, mut mate) = (Vec::new(), Vec::new(), None);
        let mut counts = Vec::new();
        for (opcode, operands) in &record.operations {
            if let Some(Ok(depth @ 1..=MAX_PERFT_DEPTH)) = opcode.strip_prefix('D').map(str::parse)
            {
                let count = operands.join(" ").parse();
                counts.push((depth, count.with_context(|| format!("{opcode} takes a count"))?));
            }
            let opcode = opcode.to_ascii_lowercase();
            if !matches!(&*opcode, "bm" | "am" | "dm") {
                continue;
            }
            let words = operands.iter().flat_map(|operand| operand.split([' ', ',']));
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            ensure!(!words.is_empty(), "{opcode} has nothing after it");
            for word in &words {
                let read_move = || san::read(game.position(), word).context(opcode.clone());
                match &*opcode {
                    "am" => avoid.push(read_move()?),
                    "bm" if !word.starts_with('#') => best.push(read_move()?),
                    _ => mate = Some(read_mate(word)?),
                }
            }
            tasks.push(format!("{opcode} {}", words.join(" ")));
        }
        let name =
            record.operands("id").unwrap_or_default().join(" ").replace(char::is_control, " ");
        let task = tasks.join("; ");
        let asks = !tasks.is_empty() || !counts.is_empty();
        Ok(asks.then_some(Problem { game, name, task, best, avoid, mate, counts }))
    }

    /// Searches with nothing remembered. A search for a mate stops once it has the answer.
    pub(crate) fn attempt(&self, searcher: &mut Searcher, limits: &Limits) -> Decision {
        searcher.clear();
        let control = Control::new();
        searcher.search(&self.game, limits, &control, |report| {
            let is_proof = self.mate.is_some() && report.bound == Bound::Exact;
            if is_proof && self.is_solved_by(report.moves.first().copied(), Some(report.score)) {
                control.stop();
            }
        })
    }

    /// A mate may be shorter than the one asked for, but no longer.
    pub(crate) fn is_solved_by(&self, mv: Option<Move>, score: Option<Score>) -> bool {
        let is_in_time = |asked: i32| match score {
            Some(Score::Mate(found)) => (1..=asked).contains(&found) || (asked..0).contains(&found),
            _ => false,
        };
        mv.is_some_and(|mv| {
            (self.best.is_empty() || self.best.contains(&mv)) && !self.avoid.contains(&mv)
        }) && self.mate.is_none_or(is_in_time)
    }
}

fn read_mate(word: &str) -> Result<i32> {
    let moves = word.trim_start_matches('#').parse().ok().filter(|&moves| moves != 0);
    moves.with_context(|| {
        format!("expected the number of moves until mate, not {:?}", excerpt(word))
    })
}
