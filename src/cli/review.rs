//! `steeplechase review`.

use std::path::PathBuf;

use anyhow::Result;

use super::{NetworkFile, Threads, VariantFile};
use crate::analysis::judge::DEFAULT_NODES;
use crate::jobs::{Halt, Roles};
use crate::review::{self, Job};

/// More than the searchers of one thread take, in MiB.
const THREAD_MEMORY: usize = 64;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The games
    #[arg(value_name = "FILE.pgn")]
    file: PathBuf,
    /// The nodes for each position
    #[arg(long, value_name = "N", default_value_t = DEFAULT_NODES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The game [default: the one that the tags name]
    #[arg(long, value_name = "GAME", group = super::GAME)]
    variant: Option<String>,
    #[command(flatten)]
    variant_file: VariantFile,
    #[command(flatten)]
    job: JobArgs,
}

/// The flags that `puzzles` has too.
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
        let mut roles = Roles::default();
        inputs.iter().try_for_each(|path| roles.reads("the games", path))?;
        self.network.path.iter().try_for_each(|path| roles.reads("--network", path))?;
        self.out.iter().try_for_each(|path| roles.writes("--out", path))?;
        let (network, threads) = (self.network.load()?, self.threads.count(THREAD_MEMORY)?);
        Ok(Job { nodes, network, threads, out: self.out, halt: Halt::on_signals()? })
    }
}

pub(super) fn run(args: Args) -> Result<()> {
    let job = args.job.job(args.nodes, std::slice::from_ref(&args.file))?;
    let rules = args.variant.as_deref().map(|name| args.variant_file.rules(name)).transpose()?;
    review::annotate(&args.file, rules, &job)
}
