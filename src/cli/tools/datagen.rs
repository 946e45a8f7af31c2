//! `steeplechase datagen`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::{GameFlags, NetworkFile, Threads};
use crate::board::Rules;
use crate::jobs::storage::load;
use crate::jobs::{self, Halt};
use crate::nnue::Network;
use crate::players::{External, Internal, Launch, Terms};
use crate::search::Searcher;
use crate::train::{DataWriter, GamePlan, Labeller, Teacher, TeacherNetwork, export_for_bullet};

const SELF_PLAY_NODES: u64 = 2_000;
const TEACHER_DEPTH: u32 = 2;
/// For the games that a network file scores.
const TAUGHT_NODES: u64 = 100;
const SAMPLED_SHARE: f32 = 0.15;
/// Searches this short need little of a table, and a small one stays in the cache.
const HASH_MEBIBYTES: usize = 2;
const MEBIBYTES_FOR_A_THREAD: usize = 16;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// Stop once the file has this many positions
    #[arg(long, value_name = "N")]
    positions: u64,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The file to write, or to go on with
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// A network file of Stockfish 17.1, or a UCI engine, that scores the games, where play is
    /// orthodox [default: self-play]
    #[arg(long, value_name = "NNUE|CMD")]
    teacher: Option<String>,
    #[command(flatten)]
    network: NetworkFile,
    /// The share of the search's quiet positions that a teacher's network also scores [default: 0.15]
    #[arg(long, value_name = "X", value_parser = super::train::fraction)]
    sample: Option<f32>,
    /// Nodes for each move; our search also finishes its iteration [default: 2000 in self-play, 100
    /// with a teacher's network]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The depth for each move [default: 2 for a UCI teacher]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// At the end, also write the positions to train on in the bullet trainer's format
    #[arg(long, value_name = "FILE")]
    bullet: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (rules, halt) = (args.game.rules()?, Halt::on_signals()?);
    ensure!(
        args.teacher.is_none() || rules.play_is_orthodox(),
        "a teacher knows only orthodox play: leave out --teacher for {rules}"
    );
    ensure!(
        args.bullet.is_none() || rules.play_is_orthodox(),
        "bullet's format holds only orthodox play: leave out --bullet for {rules}"
    );
    let mut players = players(&args, rules, &halt)?;
    let plan = GamePlan::new(rules, args.seed, terms(&args));
    let name = args.out.display();
    let mut writer =
        DataWriter::open(&args.out, &plan).with_context(|| format!("cannot use {name}"))?;
    if !writer.goes_on_alike(&plan, &mut *players[0], &halt)? {
        super::warn(format_args!(
            "{name} was begun with another player or limit, or another release"
        ));
    }
    let bar = jobs::progress_bar(writer.positions(), args.positions);
    let gathered =
        writer.gather(&plan, players, args.positions, &halt, |done| bar.set_position(done));
    bar.finish_and_clear();
    gathered?;
    let positions = writer.positions();
    ensure!(
        positions >= args.positions,
        "stopped at {positions} positions: run the same command to go on"
    );
    // On Windows its lock would keep the export from reading.
    drop(writer);
    writeln!(io::stdout(), "{name} has {positions} positions")?;
    if let Some(path) = &args.bullet {
        let quiet = export_for_bullet(&args.out, path)?;
        writeln!(io::stdout(), "{} has the {quiet} quiet ones", path.display())?;
    }
    Ok(())
}

fn terms(args: &Args) -> Terms {
    let (nodes, depth) = match (args.nodes, args.depth, &args.teacher) {
        (None, None, None) => (Some(SELF_PLAY_NODES), None),
        (None, None, Some(file)) if TeacherNetwork::is_at(file.as_ref()) => {
            (Some(TAUGHT_NODES), None)
        }
        (None, None, Some(_)) => (None, Some(TEACHER_DEPTH)),
        (nodes, depth, _) => (nodes, depth),
    };
    Terms { nodes, depth, ..Terms::default() }
}

type Players = Vec<Box<dyn Labeller>>;

fn players(args: &Args, rules: Rules, halt: &Halt) -> Result<Players> {
    let threads = 0..args.threads.count(MEBIBYTES_FOR_A_THREAD)?;
    let network = args.network.load()?;
    match args.teacher.as_deref() {
        Some(file) if TeacherNetwork::is_at(file.as_ref()) => {
            let teacher = Arc::new(load(file.as_ref(), TeacherNetwork::load)?);
            let share = args.sample.unwrap_or(SAMPLED_SHARE);
            let taught = |player| Box::new(Teacher::new(teacher.clone(), player, share)) as _;
            threads.map(|_| ourselves(network.clone(), halt).map(taught)).collect()
        }
        _ if args.sample.is_some() => bail!("--sample needs a network file as --teacher"),
        Some(command) => {
            threads.map(|_| Ok(Box::new(engine(command, args, rules, halt)?) as _)).collect()
        }
        None => threads.map(|_| Ok(Box::new(ourselves(network.clone(), halt)?) as _)).collect(),
    }
}

fn engine(command: &str, args: &Args, rules: Rules, halt: &Halt) -> Result<External> {
    ensure!(args.network.path.is_none(), "a UCI teacher plays its own games: leave out --network");
    let launch = Launch {
        command: command.into(),
        options: vec![("Hash".into(), HASH_MEBIBYTES.to_string())],
        rules,
        short_history: true,
        ..Launch::default()
    };
    External::start(&launch, halt).context("the teacher did not start")
}

fn ourselves(network: Arc<Network>, halt: &Halt) -> Result<Internal> {
    let mut searcher = Searcher::with_network(network);
    searcher.set_hash(HASH_MEBIBYTES)?;
    Ok(Internal::new(searcher, halt.clone()).finishing_iterations())
}
