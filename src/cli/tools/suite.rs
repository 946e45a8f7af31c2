//! `steeplechase suite`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::{NetworkFile, VariantFile, warn};
use crate::board::{Game, Move};
use crate::jobs::Halt;
use crate::notation::san;
use crate::players::suite::{Problem, Suite};
use crate::players::{External, Launch, Player, Terms, Thought};
use crate::referee::TimeControl;
use crate::search::{Limits, Searcher};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Positions with bm, am or dm operations, or with perft counts such as ;D1 20 ;D2 400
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
    /// Leave out the perft counts that are deeper than this
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    depth: Option<u8>,
    /// Test this UCI engine in our place
    #[arg(long, value_name = "COMMAND", conflicts_with = "network")]
    engine: Option<String>,
    #[command(flatten)]
    network: NetworkFile,
}

enum Solver {
    Ours(Box<Searcher>),
    Other(Box<External>),
}

impl Solver {
    fn search(&mut self, problem: &Problem, terms: Terms) -> Result<(Option<Move>, Thought)> {
        match self {
            Solver::Ours(searcher) => {
                let limits = Limits {
                    nodes: terms.nodes,
                    move_time: terms.move_time(),
                    ..Limits::default()
                };
                let answer = problem.attempt(searcher, &limits);
                Ok((
                    answer.best,
                    Thought {
                        score: Some(answer.score),
                        depth: answer.depth,
                        ..Thought::default()
                    },
                ))
            }
            Solver::Other(engine) => {
                engine.new_game().map_err(|fault| anyhow!("the engine{fault}"))?;
                let opinion = engine.search(&problem.game, terms)?;
                Ok((opinion.line.first().copied(), opinion.thought))
            }
        }
    }

    fn count(&mut self, game: &Game, depth: u8) -> Result<u64> {
        Ok(match self {
            Solver::Ours(_) => game.position().perft(depth),
            Solver::Other(engine) => {
                engine.perft(game, depth)?.moves.iter().fold(0, |sum, it| it.1.saturating_add(sum))
            }
        })
    }

    /// Whether it solves the problem, and the words that say how it did.
    fn attempt(&mut self, problem: &Problem, terms: Terms, deepest: u8) -> Result<(bool, String)> {
        let mut row = String::new();
        for &(depth, expected) in problem.counts.iter().filter(|it| it.0 <= deepest) {
            match self.count(&problem.game, depth)? {
                count if count == expected => row = format!("D{depth} is {count}  "),
                count => return Ok((false, format!("D{depth} is {count}, not {expected}  "))),
            }
        }
        if problem.task.is_empty() {
            return Ok((true, row));
        }
        let (best, Thought { score, depth, .. }) = self.search(problem, terms)?;
        let mv = best.map_or("-".to_owned(), |mv| san::write(problem.game.position(), mv));
        let shown = score.map_or("-".to_owned(), |score| score.to_string());
        let row = format!("{mv:<7} {shown:>7}/{depth:<3} {:<14}  {row}", problem.task);
        Ok((problem.is_solved_by(best, score), row))
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    let (rules, deepest) = (args.variant_file.rules(&args.variant)?, args.depth.unwrap_or(u8::MAX));
    let mut suite = Suite::read(&args.file, rules)?;
    suite.warnings.lines().into_iter().for_each(warn);
    if suite.skipped > 0 {
        warn(format_args!("lines with no bm, am or dm are left out: {}", suite.skipped));
    }
    suite
        .problems
        .retain(|it| !it.task.is_empty() || it.counts.iter().any(|count| count.0 <= deepest));
    let mut solver = match args.engine {
        Some(command) => {
            let options = [("Hash", args.hash), ("Threads", args.threads)];
            let launch = Launch {
                options: options.map(|(name, value)| (name.into(), value.to_string())).into(),
                plays_setups: suite.problems.iter().any(|it| it.game.position().in_setup()),
                ..args.variant_file.launch(command, rules)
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
