//! `steeplechase study`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{NetworkFile, Threads, VariantFile};
use crate::board::{CATALOGUE, Rule, Rules};
use crate::jobs::Halt;
use crate::study::Study;

const NODES_FOR_A_MOVE: u64 = 10_000;
const NODES_FOR_AN_ARRAY: u64 = 1_000_000;
/// Two searchers, and a stack.
const MEBIBYTES_FOR_A_THREAD: usize = 48;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// A game to play; give it once for each [default: chess, and each version of the inventors' games]
    #[arg(long, value_name = "GAME", group = super::GAME)]
    variant: Vec<String>,
    #[command(flatten)]
    variant_file: VariantFile,
    /// Map the set-up of this game, and play no games
    #[arg(long, value_name = "GAME", group = super::GAME, conflicts_with_all = ["variant", "games", "seed", "book", "network"])]
    setup: Option<String>,
    /// The games to play of each
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Nodes for each move [default: 10000], or for each array [default: 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Take the starts from this EPD or PGN book
    #[arg(long, value_name = "FILE")]
    book: Option<PathBuf>,
    #[command(flatten)]
    network: NetworkFile,
    /// The folder to write to, or to go on in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn run(args: Args) -> Result<()> {
    let setup = args.setup.as_deref().map(|name| args.variant_file.rules(name)).transpose()?;
    let variants = variants(&args)?;
    if let Some(rules) = setup {
        ensure!(rules.has_setup(), "{rules} has no set-up to map: try --setup jockey");
    }
    let folder = args.out.display();
    std::fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot make the folder {folder}"))?;
    let usual_nodes = if args.setup.is_some() { NODES_FOR_AN_ARRAY } else { NODES_FOR_A_MOVE };
    let study = Study {
        folder: args.out.clone(),
        nodes: args.nodes.unwrap_or(usual_nodes),
        network: args.network.load()?,
        threads: args.threads.count(MEBIBYTES_FOR_A_THREAD)?,
        halt: Halt::on_signals()?,
    };
    let report = match setup {
        Some(rules) => study.map(rules)?,
        None => study.compare(&variants, args.games.into(), args.seed, args.book.as_deref())?,
    };
    Ok(writeln!(io::stdout(), "wrote {}", report.display())?)
}

fn variants(args: &Args) -> Result<Vec<Rules>> {
    let by_inventors =
        CATALOGUE.iter().filter(|game| game.is_basic() && !game.rules.has(Rule::Chess960));
    let mut variants: Vec<Rules> = if args.variant.is_empty() {
        by_inventors.map(|game| game.rules).chain([Rules::CHESS]).collect()
    } else {
        args.variant.iter().map(|name| args.variant_file.rules(name)).collect::<Result<_>>()?
    };
    variants.sort_unstable();
    variants.dedup();
    Ok(variants)
}
