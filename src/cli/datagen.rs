//! `steeplechase datagen`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::Threads;
use crate::board::Rules;
use crate::jobs::Halt;
use crate::players::{External, Internal, Launch, Player, Terms};
use crate::search::Searcher;
use crate::train::{DataWriter, GamePlan};

const SELF_PLAY_NODES: u64 = 2_000;
const TEACHER_DEPTH: u32 = 2;
/// Searches this short need little of a table, and a small one stays in the cache.
const HASH_MEBIBYTES: usize = 2;
const MEBIBYTES_FOR_A_THREAD: usize = 16;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game
    #[arg(long, value_name = "GAME", default_value = "chess")]
    variant: Rules,
    /// Stop once the file has this many positions
    #[arg(long, value_name = "N")]
    positions: u64,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The file to write, or to go on with
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A UCI engine that plays and scores the games, where play is orthodox [default: self-play]
    #[arg(long, value_name = "CMD")]
    teacher: Option<String>,
    /// The network for self-play [default: the built-in one]
    #[arg(long, value_name = "NET", conflicts_with = "teacher")]
    network: Option<PathBuf>,
    /// Nodes for each move; self-play also finishes its iteration [default: 2000 in self-play]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The depth for each move [default: 2 for a teacher]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (rules, halt) = (args.variant, Halt::on_signals()?);
    ensure!(
        args.teacher.is_none() || rules.play_is_orthodox(),
        "a teacher knows only orthodox play: leave out --teacher for {rules}"
    );
    let mut players: Vec<_> = (0..args.threads.count(MEBIBYTES_FOR_A_THREAD)?)
        .map(|_| player(&args, &halt))
        .collect::<Result<_>>()?;
    let plan = GamePlan::new(rules, args.seed, terms(&args));
    let name = args.out.display();
    let mut writer =
        DataWriter::open(&args.out, &plan).with_context(|| format!("cannot use {name}"))?;
    if !writer.goes_on_alike(&plan, &mut *players[0], &halt)? {
        super::warn(format_args!(
            "{name} was begun with another player or limit, or another release"
        ));
    }
    writer.gather(&plan, players, args.positions, &halt)?;
    let positions = writer.positions();
    ensure!(
        positions >= args.positions,
        "stopped at {positions} positions: run the same command to go on"
    );
    Ok(writeln!(io::stdout(), "{name} has {positions} positions")?)
}

fn terms(args: &Args) -> Terms {
    let (nodes, depth) = match (args.nodes, args.depth, &args.teacher) {
        (None, None, None) => (Some(SELF_PLAY_NODES), None),
        (None, None, Some(_)) => (None, Some(TEACHER_DEPTH)),
        (nodes, depth, _) => (nodes, depth),
    };
    Terms { nodes, depth, ..Terms::default() }
}

fn player(args: &Args, halt: &Halt) -> Result<Box<dyn Player + Send>> {
    if let Some(command) = args.teacher.clone() {
        let options = vec![("Hash".into(), HASH_MEBIBYTES.to_string())];
        let launch = Launch {
            command,
            options,
            rules: args.variant,
            short_history: true,
            ..Launch::default()
        };
        return Ok(Box::new(External::start(&launch, halt).context("the teacher did not start")?));
    }
    let mut searcher = Searcher::new();
    searcher.set_hash(HASH_MEBIBYTES)?;
    if let Some(path) = &args.network {
        searcher
            .set_network(Some(path))
            .with_context(|| format!("cannot load {}", path.display()))?;
    }
    Ok(Box::new(Internal::new(searcher, halt.clone()).finishing_iterations()))
}
