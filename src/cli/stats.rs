//! `steeplechase stats`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::warn;
use crate::tournament::stats::{Model, Results, Sprt, Tally, Unit, lines};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The games of a match, or of its shards
    #[arg(value_name = "FILE.pgn", required_unless_present = "ptnml")]
    files: Vec<PathBuf>,
    /// In place of files, the pairs that scored 0, 0.5, 1, 1.5 and 2
    #[arg(long, value_name = "A,B,C,D,E", value_parser = list::<u64, 5>)]
    #[arg(conflicts_with_all = ["files", "player", "single_games"])]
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
    /// The scale of the test's bounds: normalized or logistic
    #[arg(long, default_value_t, requires = "sprt")]
    model: Model,
    /// The test's chance of accepting H1 when H0 is true
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    alpha: f64,
    /// The test's chance of accepting H0 when H1 is true
    #[arg(long, default_value_t = 0.05, requires = "sprt")]
    beta: f64,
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
            result_lines(&Tally::of_pairs(pairs), Unit::Pairs, sprt)
        }
        None => report_on_files(&args, sprt)?,
    };
    Ok(io::stdout().write_all(report.as_bytes())?)
}

fn report_on_files(args: &Args, sprt: Option<Sprt>) -> Result<String> {
    let results = read(&args.files)?;
    let unit = if args.single_games { Unit::Games } else { choose_unit(&results) };
    let standings = results.standings(unit);
    if standings.len() > 2 && args.player.is_none() {
        ensure!(sprt.is_none(), "there are {} players: name one with --player", standings.len());
        return Ok(lines::ranking(&standings, unit));
    }
    let wanted = args.player.as_deref().or(results.first());
    // Games are filed as they end, so the first one's White may be either player.
    ensure!(
        wanted.is_some() || sprt.is_none(),
        "the games do not say which player is under test: name one with --player"
    );
    let wanted = wanted.unwrap_or(standings[0].0);
    let (player, others): (Vec<_>, Vec<_>) =
        standings.iter().partition(|(name, _)| *name == wanted);
    let others: Vec<&str> = others.iter().map(|&&(name, _)| name).collect();
    let (_, tally) = player.first().with_context(|| {
        format!("no player is called {wanted:?}: the players are {}", others.join(", "))
    })?;
    Ok(format!(
        "Results of {wanted} vs {}:\n{}",
        others.join(", "),
        result_lines(tally, unit, sprt)
    ))
}

fn read(files: &[PathBuf]) -> Result<Results> {
    let (mut results, mut seen) = (Results::default(), HashSet::new());
    for file in files {
        let is_new = seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone()));
        ensure!(is_new, "{} is given twice, which would count its games twice", file.display());
        results.read(file)?;
    }
    ensure!(results.games(Unit::Games) > 0, "there is no finished game to count");
    if results.unfinished() > 0 {
        warn(format_args!("games with no result are left out: {}", results.unfinished()));
    }
    if results.copies() > 0 {
        warn(format_args!("copies of games already counted are left out: {}", results.copies()));
    }
    Ok(results)
}

/// Pairs, unless most games are in none.
fn choose_unit(results: &Results) -> Unit {
    let paired = results.games(Unit::Pairs);
    let single = results.games(Unit::Games) - paired;
    if single > paired {
        warn("most games have no return game in the same round, so all are counted one by one");
        return Unit::Games;
    } else if single > 0 {
        warn(format_args!("games with no return game in the same round are left out: {single}"));
    }
    Unit::Pairs
}

fn result_lines(tally: &Tally, unit: Unit, sprt: Option<Sprt>) -> String {
    let mut text = lines::summary(tally, unit);
    if let Some(sprt) = sprt {
        let llr = sprt.llr(tally, unit);
        let verdict = sprt.verdict(llr).map(|accepted| lines::verdict(&sprt, accepted));
        text.extend([lines::llr(&sprt, llr)].into_iter().chain(verdict).map(|line| line + "\n"));
    }
    text
}
