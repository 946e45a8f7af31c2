//! `steeplechase learn`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Threads, VariantFile};
use crate::jobs::Halt;
use crate::search::check_room;
use crate::stats::{Estimate, Unit};
use crate::train::{Learner, Round};

/// Two searchers with their networks, and a gradient.
const MEBIBYTES_FOR_A_THREAD: usize = 96;
const MAX_MINUTES: f64 = 1e6;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The game
    #[arg(long, value_name = "GAME", group = super::GAME)]
    variant: String,
    #[command(flatten)]
    variant_file: VariantFile,
    /// The time to learn for, with that of earlier runs
    #[arg(long, value_name = "N", default_value = "15", value_parser = minutes)]
    minutes: Duration,
    /// The network to write, or to go on with
    #[arg(long, value_name = "NET")]
    out: PathBuf,
    /// Leave aside any built-in network that has learnt this game
    #[arg(long)]
    from_scratch: bool,
    #[command(flatten)]
    threads: Threads,
}

fn minutes(text: &str) -> Result<Duration, String> {
    let minutes = text.parse().ok().filter(|&it: &f64| it > 0.0 && it <= MAX_MINUTES);
    let time = minutes.map(|minutes| Duration::from_secs_f64(60.0 * minutes));
    time.ok_or_else(|| format!("not a number above 0, up to {MAX_MINUTES}"))
}

pub(super) fn run(args: Args) -> Result<()> {
    let rules = args.variant_file.rules(&args.variant)?;
    ensure!(
        !rules.play_is_orthodox(),
        "{rules} is played as chess, which the built-in network has learnt: see datagen and train"
    );
    let (threads, halt) = (args.threads.count(MEBIBYTES_FOR_A_THREAD)?, Halt::on_signals()?);
    check_room(Learner::MEBIBYTES).context("cannot hold the games to learn from")?;
    let Args { minutes: time, out, from_scratch, .. } = args;
    let learner = Learner { rules, time, out, from_scratch, threads, halt };
    let (gain, out, plot) = (learner.run(report)?, learner.out.display(), learner.plot());
    let news = match gain {
        Some(gain) => format!(
            "has gained {:.0} ± {:.0} Elo at {} nodes a move, as {} shows.\n\
             Give it to the engine as EvalFile, or to study as --network.",
            gain.elo,
            gain.margin,
            Learner::NODES,
            plot.display()
        ),
        None => {
            "has gained nothing yet, as no new network has won its match: try more --minutes".into()
        }
    };
    Ok(writeln!(io::stdout(), "{out} {news}")?)
}

fn report(Round { number, positions, tally, is_kept }: Round) -> Result<()> {
    let estimate @ Estimate { elo, elo_margin, .. } = tally.estimate(Unit::Pairs);
    let gain = if estimate.is_sound() {
        format!(" ({elo:+.0} ± {elo_margin:.0} Elo)")
    } else {
        String::new()
    };
    Ok(writeln!(
        io::stdout(),
        "round {number}: from {positions} positions, the new network won {}, drew {} and lost {}{gain}: {}",
        tally.wins(),
        tally.draws(),
        tally.losses(),
        if is_kept { "kept" } else { "dropped" }
    )?)
}
