//! `steeplechase review`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{NetworkFile, Threads};
use crate::analysis::judge::DEFAULT_NODES;
use crate::cli::games::rules_in;
use crate::jobs::{FileUses, Halt};
use crate::notation::variants::Variants;
use crate::players::Launch;
use crate::review::{self, Input, Job};

/// More than the searchers of one thread take, in MiB.
const THREAD_MEMORY: usize = 64;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The games
    #[arg(value_name = "FILE.pgn")]
    file: PathBuf,
    /// The nodes for each position
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Let this UCI engine search in our place
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    job: JobArgs,
}

/// The flags that `puzzles` has too, as are those of [`JobArgs`].
#[derive(clap::Args)]
pub(super) struct GameArgs {
    /// The game [default: the one that the tags name, or chess]
    #[arg(long, value_name = "GAME")]
    variant: Option<String>,
    /// A file that defines games, in the format of Fairy-Stockfish's variants.ini
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
}

impl GameArgs {
    pub(super) fn input(self, files: Vec<PathBuf>) -> Result<Input> {
        ensure!(
            self.variants.is_none() || self.variant.is_some() || !files.is_empty(),
            "name the file's game with --variant GAME"
        );
        let variants = self.variants.as_deref().map(Variants::open).transpose()?;
        let variant = self.variant.map(|name| rules_in(variants.as_ref(), &name)).transpose()?;
        Ok(Input { files, variant, variants: variants.unwrap_or_default() })
    }
}

#[derive(clap::Args)]
pub(super) struct JobArgs {
    /// Write to this file, with which the same command goes on after a stop [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    network: NetworkFile,
    #[command(flatten)]
    threads: Threads,
}

impl JobArgs {
    pub(super) fn job(self, nodes: u64, inputs: &[PathBuf]) -> Result<Job> {
        let mut roles = FileUses::default();
        inputs.iter().try_for_each(|path| roles.reads("the games", path))?;
        self.network.path.iter().try_for_each(|path| roles.reads("--network", path))?;
        self.out.iter().try_for_each(|path| roles.writes("--out", path))?;
        let (network, threads) = (self.network.load()?, self.threads.count(THREAD_MEMORY)?);
        Ok(Job { nodes, network, threads, out: self.out, halt: Halt::on_signals()? })
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    let variants = args.game.variants.clone();
    let engine = args.engine.map(|command| Launch { command, variants, ..Launch::default() });
    let input = args.game.input(vec![args.file])?;
    review::annotate(&input, &args.job.job(args.nodes, &input.files)?, engine.as_ref())
}
