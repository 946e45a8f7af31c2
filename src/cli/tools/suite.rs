//! `steeplechase suite`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{GameFlags, NetworkFile, warn};
use crate::jobs::Halt;
use crate::players::suite::Suite;
use crate::players::{External, Launch, Solver, Terms};
use crate::referee::TimeControl;
use crate::search::Searcher;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Positions with bm, am or dm operations, or with perft counts such as ;D1 20 ;D2 400
    #[arg(value_name = "FILE.epd")]
    file: PathBuf,
    #[command(flatten)]
    game: GameFlags,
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
    /// Leave out the perft counts that are deeper than this
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    depth: Option<u8>,
    /// Test this UCI engine in our place
    #[arg(long, value_name = "COMMAND", conflicts_with = "network")]
    engine: Option<String>,
    #[command(flatten)]
    network: NetworkFile,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (rules, deepest) = (args.game.rules()?, args.depth.unwrap_or(u8::MAX));
    let mut suite = Suite::read(&args.file, rules)?;
    suite.warnings.lines().into_iter().for_each(warn);
    if suite.skipped > 0 {
        warn(format_args!("lines with no bm, am or dm are left out: {}", suite.skipped));
    }
    suite
        .problems
        .retain(|it| !it.task.is_empty() || it.counts.iter().any(|count| count.0 <= deepest));
    ensure!(!suite.problems.is_empty(), "every count is deeper than --depth {deepest}");
    let mut solver = match args.engine {
        Some(command) => {
            let options = [("Hash", args.hash), ("Threads", args.threads)];
            let launch = Launch {
                options: options.map(|(name, value)| (name.into(), value.to_string())).into(),
                plays_setups: suite.problems.iter().any(|it| it.game.position().in_setup()),
                ..args.game.file.launch(command, rules)
            };
            Solver::Other(Box::new(External::start(&launch, &Halt::on_signals()?)?))
        }
        None => {
            let mut searcher = Searcher::with_network(args.network.load()?);
            searcher.set_hash(args.hash).context("--hash")?;
            searcher.set_threads(args.threads).context("--threads")?;
            Solver::Ours(Box::new(searcher))
        }
    };
    let per_move = TimeControl::PerMove(Duration::from_millis(args.movetime.into()));
    let time = if args.nodes.is_some() { TimeControl::Unlimited } else { per_move };
    let terms = Terms { time, nodes: args.nodes, ..Terms::default() };

    let mut solved = 0;
    for (number, problem) in (1_usize..).zip(&suite.problems) {
        let (is_solved, how) = solver.attempt(problem, terms, deepest)?;
        solved += usize::from(is_solved);
        let verdict = if is_solved { "ok" } else { "miss" };
        let row = format!("{number:>5}  {verdict:<4}  {how}{}", problem.name);
        writeln!(io::stdout(), "{}", row.trim_end())?;
    }
    Ok(writeln!(io::stdout(), "solved {solved} of {}", suite.problems.len())?)
}
