//! `steeplechase stats`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use super::warn;
use crate::jobs::Identity;
use crate::tournament::stats::{
    Anchor, Crosstable, Model, RatingList, Report, Results, Sprt, Unit, tidy,
};

#[derive(clap::Args)]
pub(super) struct Args {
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
        None => report_on_files(&args, sprt)?,
    };
    report.warnings.iter().for_each(warn);
    let text = if args.json { report.json()? } else { report.text() };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn report_on_files(args: &Args, sprt: Option<Sprt>) -> Result<Report> {
    let results = read(&args.files)?;
    let (all, mut warnings) = (results.crosstable(), Vec::from_iter(results.warnings()));
    if all.names.is_empty() {
        let fault = results.first_fault().map(|fault| format!(": {fault}"));
        bail!("there is no finished game to count{}", fault.unwrap_or_default());
    }
    let unit = if args.single_games { Unit::Games } else { choose_unit(&all, &mut warnings) };
    let table = if unit == Unit::Pairs { all.of_pairs() } else { all.clone() };
    let (totals, players) = (table.totals(), table.names.len());
    let find = |name: &str| {
        let found = totals.iter().find(|(own, _)| *own == tidy(name));
        let found = found.map(|&(name, tally)| (name.to_owned(), tally));
        found.with_context(|| {
            format!("no player is called {name:?}: the players are {}", table.names.join(", "))
        })
    };

    let subject = if players > 2 && args.player.is_none() {
        ensure!(sprt.is_none(), "there are {players} players: name one with --player");
        None
    } else {
        let wanted = args.player.as_deref().or(results.first());
        // Games are filed as they end, so the first one's White may be either player.
        ensure!(
            wanted.is_some() || sprt.is_none(),
            "the games do not say which player is under test: name one with --player"
        );
        let (name, tally) = find(wanted.unwrap_or(totals[0].0))?;
        Some((Some(name), tally))
    };
    ensure!(args.anchor_rating.is_finite(), "--anchor-rating must be a number");
    let anchor = args.anchor.as_deref().map(find).transpose()?;
    let anchor = anchor.map(|(name, _)| Anchor { name, rating: args.anchor_rating });
    let ratings = Some(RatingList::of(&all, unit, anchor.as_ref()));
    let shows_ratings = subject.is_none() || anchor.is_some();
    Ok(Report { unit, sprt, table, subject, ratings, shows_ratings, warnings })
}

fn read(files: &[PathBuf]) -> Result<Results> {
    let (mut results, mut seen) = (Results::default(), HashSet::new());
    for file in files {
        let is_new = Identity::of(file).is_none_or(|identity| seen.insert(identity));
        ensure!(is_new, "{} is given twice, which would count its games twice", file.display());
        results.read(file)?;
    }
    Ok(results)
}

/// Pairs, unless most games are in none.
fn choose_unit(all: &Crosstable, warnings: &mut Vec<String>) -> Unit {
    let games = |table: &Crosstable| table.meetings().map(|(_, tally)| tally.games()).sum::<u64>();
    let paired = games(&all.of_pairs());
    let single = games(all) - paired;
    if single > paired {
        let warning =
            "most games have no return game in the same round, so all are counted one by one";
        warnings.push(warning.into());
        return Unit::Games;
    } else if single > 0 {
        let scope = if all.names.len() > 2 { " of all but the ratings" } else { "" };
        warnings.push(format!(
            "games with no return game in the same round are left out{scope}: {single}"
        ));
    }
    Unit::Pairs
}
