//! `steeplechase train`.

use std::fmt::Arguments;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::{Threads, VariantFile};
use crate::board::fairy::Definition;
use crate::jobs::storage;
use crate::nnue::features::variant::Variant;
use crate::nnue::kernels::TILE;
use crate::nnue::{Architecture, Network};
use crate::train::{Dataset, Epoch, INHERITANCE, Model, Reading, Recipe, Run, Trainer};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Files made by datagen, Stockfish's binpacks, or lines of `FEN | score | result`
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Passes over the data; 0 only measures the loss and writes the network
    #[arg(long, value_name = "N")]
    epochs: u32,
    /// The network to write
    #[arg(long, value_name = "NET")]
    out: PathBuf,
    /// Train a variant network, for this game from a file [default: the chess network]
    #[arg(long, value_name = "GAME", group = super::GAME)]
    variant: Option<String>,
    #[command(flatten)]
    variant_file: VariantFile,
    /// Train a general network, on games of many variants
    #[arg(long, conflicts_with = "variant")]
    general: bool,
    /// Measure the loss on this file, and hold no game out
    #[arg(long, value_name = "FILE")]
    validate: Option<PathBuf>,
    /// Continue from this network, or from `built-in` [default: random weights]
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// Neurons for each side: a multiple of 128 [default: 512, 128 with --variant, or that of --from]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Sets of rows for the pieces, by the king's square: 1, 4 or 8 [default: 1, or that of --from]
    #[arg(long, value_name = "N")]
    king_buckets: Option<usize>,
    /// Add inputs for which piece attacks which
    #[arg(long)]
    threats: bool,
    /// End in pairwise products and two dense layers
    #[arg(long)]
    dense: bool,
    /// The positions for each step
    #[arg(long, value_name = "N", default_value_t = 8192, value_parser = clap::value_parser!(u32).range(8..))]
    batch: u32,
    /// The learning rate at the start
    #[arg(long, value_name = "X", default_value_t = 0.002, value_parser = fraction)]
    rate: f32,
    /// The weight of a game's result beside the search's score
    #[arg(long, value_name = "X", default_value_t = 0.1, value_parser = fraction)]
    result_weight: f32,
    /// The weight of the next ply's label beside a position's own score
    #[arg(long, value_name = "X", default_value_t = 0.0, value_parser = fraction)]
    hindsight: f32,
    /// Train only the weights that belong to one rule, and leave chess as it is
    #[arg(long, requires = "from")]
    rules_only: bool,
    /// First set the weights that belong to one rule to zero
    #[arg(long, requires = "from")]
    forget_rules: bool,
    /// Decides the first weights and the order of the positions
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|x| (0.0..=1.0).contains(x)).ok_or("not a number from 0 to 1")
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (run, model) = (Run::writing(&args.out)?, first_model(&args)?);
    let &Args { epochs, rate, result_weight, hindsight, rules_only, seed, .. } = &args;
    // Each thread has a gradient as large as the model, and a stack.
    let threads = args.threads.count(model.mebibytes() + 8)?;
    let batch = args.batch as usize;
    let inheritance = if args.from.is_some() { INHERITANCE } else { 0 };
    let recipe =
        Recipe { epochs, batch, rate, result_weight, rules_only, inheritance, seed, threads };
    let out = storage::resolve(&args.out);
    let scratch = out.parent().unwrap_or(&out);
    let reading = Reading { variant: model.architecture.variant, hindsight, threads, scratch };
    let data = match &args.validate {
        Some(validation) => Dataset::open_with_validation(&args.files, validation, reading)?,
        None => Dataset::open(&args.files, reading)?,
    };
    let (training, held_out) = data.counts();
    ensure!(training > 0, "the files hold no positions to train on: make some with datagen");
    say(format_args!("{training} positions to train on, {held_out} held out"))?;
    run.train(Trainer::new(model, &data, recipe), report)?;
    say(format_args!("wrote {}", args.out.display()))
}

fn first_model(args: &Args) -> anyhow::Result<Model> {
    let rng = &mut ChaCha8Rng::seed_from_u64(args.seed);
    let rules = args.variant.as_ref().map(|name| args.variant_file.rules(name)).transpose()?;
    let game = rules.and_then(|rules| rules.definition());
    let network = match (&args.from, &game) {
        (Some(path), _) if path.as_os_str() != "built-in" => {
            storage::load(path, Network::load)?.into()
        }
        (Some(_), Some(game)) => Network::embedded_for(game)
            .context("no built-in network has learnt that game: leave out --from")?,
        (Some(_), None) if args.general => Network::general().context("none is built in")?,
        (Some(_), None) => Network::embedded(),
        (None, game) => {
            let variant = game.as_deref().map(Variant::of);
            let smallest = match variant.or(args.general.then_some(Variant::GENERAL)) {
                Some(variant) => Architecture::of_variant(variant, TILE)?,
                None => Architecture::PLAIN,
            };
            return Ok(Model::random(architecture(args, smallest)?, rng));
        }
    };
    let (old, new) = (network.architecture, architecture(args, network.architecture)?);
    let fits = |game: Arc<Definition>| old.variant.and_then(|it| it.bind(&game)).is_some();
    ensure!(game.is_none_or(fits), "the network of --from is not for the game of --variant");
    ensure!(
        !args.general || old.variant == Some(Variant::GENERAL),
        "the network of --from is not a general one"
    );
    let mut model = (Model::from_network(&network).grown(new, rng))
        .with_context(|| format!("a network of {old} cannot grow into {new}"))?;
    if args.forget_rules {
        model.forget_rules();
    }
    Ok(model)
}

/// `base`, with what the flags change.
fn architecture(args: &Args, base: Architecture) -> anyhow::Result<Architecture> {
    let (width, buckets) =
        (args.width.unwrap_or(base.width()), args.king_buckets.unwrap_or(base.king_buckets));
    let (has_threats, is_dense) = (args.threats || base.has_threats, args.dense || base.is_dense);
    let is_for_chess = buckets > 1 || has_threats || args.rules_only || args.forget_rules;
    ensure!(
        base.variant.is_none() || !is_for_chess,
        "a variant network takes no --king-buckets, --threats, --rules-only or --forget-rules"
    );
    let shape = Architecture::new(width, buckets, has_threats, is_dense);
    Ok(Architecture {
        army: base.army,
        variant: base.variant,
        ..shape.context("cannot make that network")?
    })
}

fn report(Epoch { number, held_out_loss, work }: Epoch) -> anyhow::Result<()> {
    let held_out =
        held_out_loss.map_or("no games held out".into(), |loss| format!("held-out loss {loss:.6}"));
    let work = work.map(|(loss, rate)| format!(", training loss {loss:.6}, {rate:.0} positions/s"));
    say(format_args!("epoch {number}: {held_out}{}", work.unwrap_or_default()))
}

/// With a context, a closed output cannot pass for a run that ended well.
fn say(line: Arguments) -> anyhow::Result<()> {
    writeln!(io::stdout(), "{line}").context("cannot write to standard output")
}
