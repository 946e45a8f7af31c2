//! `steeplechase train`.

use std::fmt::Arguments;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Threads;
use crate::nnue::Network;
use crate::nnue::network::check_width;
use crate::train::{Epoch, Model, Recipe, Run, Samples, Trainer};

/// The gradient of the widest network, and a stack.
const MEBIBYTES_FOR_A_THREAD: usize = 20;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Files made by datagen
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Passes over the data; 0 only measures the loss and writes the network
    #[arg(long, value_name = "N")]
    epochs: u32,
    /// The network to write
    #[arg(long, value_name = "NET")]
    out: PathBuf,
    /// Continue from this network, or from `built-in` [default: random weights]
    #[arg(long, value_name = "NET")]
    from: Option<PathBuf>,
    /// Neurons for each side of a new network: a multiple of 128
    #[arg(long, value_name = "N", default_value_t = 512, conflicts_with = "from")]
    width: usize,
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

fn fraction(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|x| (0.0..=1.0).contains(x)).ok_or("not a number from 0 to 1")
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let (run, model, recipe) = (Run::writing(&args.out)?, first_model(&args)?, recipe(&args)?);
    let mut samples = Samples::with_hindsight(args.hindsight);
    for path in &args.files {
        samples.add_file(path).with_context(|| format!("cannot read {}", path.display()))?;
    }
    let (training, held_out) = samples.counts();
    ensure!(training > 0, "the files hold no positions to train on: make some with datagen");
    say(format_args!("{training} positions to train on, {held_out} held out"))?;
    run.train(Trainer::new(model, &samples, recipe), report)?;
    say(format_args!("wrote {}", args.out.display()))
}

fn first_model(args: &Args) -> anyhow::Result<Model> {
    let mut model = match &args.from {
        Some(path) if path.as_os_str() == "built-in" => Model::from_network(&Network::embedded()),
        Some(path) => Model::from_network(
            &Network::load(path).with_context(|| format!("cannot load {}", path.display()))?,
        ),
        None => {
            check_width(args.width).context("cannot make that network")?;
            Model::random(args.width, &mut ChaCha8Rng::seed_from_u64(args.seed))
        }
    };
    if args.forget_rules {
        model.forget_rules();
    }
    Ok(model)
}

fn recipe(args: &Args) -> anyhow::Result<Recipe> {
    let &Args { epochs, rate, result_weight, rules_only, seed, .. } = args;
    let threads = args.threads.count(MEBIBYTES_FOR_A_THREAD)?;
    Ok(Recipe { epochs, rate, result_weight, rules_only, seed, threads })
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
