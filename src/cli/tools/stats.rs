//! `steeplechase stats`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::warn;
use crate::stats::{Anchor, Model, Query, Report, Sprt, report_on};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The games of a match, or of its shards
    #[arg(value_name = "FILE.pgn", required_unless_present = "ptnml")]
    files: Vec<PathBuf>,
    /// In place of files, the pairs that scored 0, 0.5, 1, 1.5 and 2
    #[arg(long, value_name = "A,B,C,D,E", value_parser = list::<u64, 5>)]
    #[arg(conflicts_with_all = ["files", "player", "single_games", "anchor"])]
    ptnml: Option<[u64; 5]>,
    /// Whose results to give [default: the match's first engine, or White in the first game]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Count games one by one, not in pairs
    #[arg(long)]
    single_games: bool,
    /// Run a sequential test of ELO0 against ELO1
    #[arg(long, value_name = "ELO0,ELO1", value_parser = list::<f64, 2>, allow_hyphen_values = true)]
    sprt: Option<[f64; 2]>,
    /// The scale of the test's bounds: normalized, logistic or bayesian
    #[arg(long, default_value_t, requires = "sprt")]
    model: Model,
    /// The test's chance of accepting H1 when H0 is true
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The test's chance of accepting H0 when H1 is true
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    beta: f64,
    /// Give ratings against this player, not against the average
    #[arg(long, value_name = "NAME")]
    anchor: Option<String>,
    /// The anchor's rating
    #[arg(long, value_name = "ELO", default_value_t = 0.0, requires = "anchor")]
    #[arg(allow_hyphen_values = true)]
    anchor_rating: f64,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

/// Numbers between commas, with or without the brackets that the result lines put round them.
fn list<T: FromStr, const N: usize>(text: &str) -> Result<[T; N]> {
    let items = text.trim().trim_matches(['[', ']']).split(',');
    let numbers: Option<Vec<T>> = items.map(|item| item.trim().parse().ok()).collect();
    let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
    numbers.with_context(|| format!("expected {N} numbers with commas between them"))
}

pub(super) fn run(args: Args) -> Result<()> {
    let sprt =
        args.sprt.map(|[elo0, elo1]| Sprt::new(elo0, elo1, args.alpha, args.beta, args.model));
    let sprt = sprt.transpose()?;
    let report = match args.ptnml {
        Some(pairs) => {
            ensure!(pairs != [0; 5], "--ptnml holds no pairs");
            ensure!(
                args.model != Model::Bayesian,
                "the bayesian model needs single games, which --ptnml lacks"
            );
            Report::of_pairs(pairs, sprt)
        }
        None => {
            ensure!(args.anchor_rating.is_finite(), "--anchor-rating must be a number");
            let anchor = args.anchor.map(|name| Anchor { name, rating: args.anchor_rating });
            report_on(
                &args.files,
                Query { player: args.player, single_games: args.single_games, sprt, anchor },
            )?
        }
    };
    report.warnings.iter().for_each(warn);
    let text = if args.json { report.json()? } else { report.text() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
