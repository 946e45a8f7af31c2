//! `steeplechase suite`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{NetworkFile, VariantFile, warn};
use crate::notation::san;
use crate::players::suite::Suite;
use crate::search::{Limits, Searcher};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Positions with bm, am or dm operations
    #[arg(value_name = "FILE.epd")]
    file: PathBuf,
    /// The game
    #[arg(long, value_name = "GAME", group = super::GAME, default_value = "chess")]
    variant: String,
    #[command(flatten)]
    variant_file: VariantFile,
    /// The time for each position, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u32,
    /// The nodes for each position, in place of a time
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    nodes: Option<u64>,
    /// The threads that search
    #[arg(long, value_name = "N", default_value_t = 1)]
    threads: usize,
    /// The size of the transposition table, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Searcher::DEFAULT_HASH)]
    hash: usize,
    #[command(flatten)]
    network: NetworkFile,
}

pub(super) fn run(args: Args) -> Result<()> {
    let suite = Suite::read(&args.file, args.variant_file.rules(&args.variant)?)?;
    suite.warnings.lines().into_iter().for_each(warn);
    if suite.skipped > 0 {
        warn(format_args!("lines with no bm, am or dm are left out: {}", suite.skipped));
    }
    let mut searcher = Searcher::with_network(args.network.load()?);
    searcher.set_hash(args.hash).context("--hash")?;
    searcher.set_threads(args.threads).context("--threads")?;
    let move_time = args.nodes.is_none().then(|| Duration::from_millis(args.movetime.into()));
    let limits = Limits { nodes: args.nodes, move_time, ..Limits::default() };

    let mut solved = 0;
    for (number, problem) in (1_usize..).zip(&suite.problems) {
        let answer = problem.attempt(&mut searcher, &limits);
        let is_solved = problem.is_solved_by(answer.best, answer.score);
        solved += usize::from(is_solved);
        let verdict = if is_solved { "ok" } else { "miss" };
        let mv = answer.best.map_or("-".to_owned(), |mv| san::write(problem.game.position(), mv));
        let (score, depth, task, name) = (answer.score, answer.depth, &problem.task, &problem.name);
        let row =
            format!("{number:>5}  {verdict:<4}  {mv:<7} {score:>7}/{depth:<3} {task:<14}  {name}");
        writeln!(io::stdout(), "{}", row.trim_end())?;
    }
    Ok(writeln!(io::stdout(), "solved {solved} of {}", suite.problems.len())?)
}
