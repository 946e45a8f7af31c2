//! Which games of some PGN files count, and for whom.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::results::Results;
use super::{Anchor, Crosstable, RatingList, Report, Sprt, Unit, tidy};
use crate::jobs::FileKey;

pub(crate) struct Query {
    /// Whose results to give.
    pub(crate) player: Option<String>,
    pub(crate) single_games: bool,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) anchor: Option<Anchor>,
}

pub(crate) fn report_on(files: &[PathBuf], query: Query) -> Result<Report> {
    let Query { player, single_games, sprt, anchor } = query;
    let results = read(files)?;
    let (all, mut warnings) = (results.crosstable(), Vec::from_iter(results.warnings()));
    if all.names.is_empty() {
        let fault = results.first_fault().map(|fault| format!(": {fault}"));
        bail!("there is no finished game to count{}", fault.unwrap_or_default());
    }
    let unit = if single_games { Unit::Games } else { choose_unit(&all, &mut warnings) };
    let table = if unit == Unit::Pairs { all.of_pairs() } else { all.clone() };
    let (totals, players) = (table.totals(), table.names.len());
    let find = |name: &str| {
        let found = totals.iter().find(|(own, _)| *own == tidy(name));
        let found = found.map(|&(name, tally)| (name.to_owned(), tally));
        found.with_context(|| {
            format!("no player is called {name:?}: the players are {}", table.names.join(", "))
        })
    };

    let subject = if players > 2 && player.is_none() {
        ensure!(sprt.is_none(), "there are {players} players: name one with --player");
        None
    } else {
        let wanted = player.as_deref().or(results.first());
        // Games are filed as they end, so the first one's White may be either player.
        ensure!(
            wanted.is_some() || sprt.is_none(),
            "the games do not say which player is under test: name one with --player"
        );
        let (name, tally) = find(wanted.unwrap_or(totals[0].0))?;
        Some((Some(name), tally))
    };
    let anchor =
        anchor.map(|own| find(&own.name).map(|(name, _)| Anchor { name, ..own })).transpose()?;
    let ratings = Some(RatingList::of(&all, unit, anchor.as_ref()));
    let shows_ratings = subject.is_none() || anchor.is_some();
    Ok(Report { unit, sprt, table, subject, ratings, shows_ratings, warnings })
}

fn read(files: &[PathBuf]) -> Result<Results> {
    let (mut results, mut seen) = (Results::default(), HashSet::new());
    for file in files {
        let is_new = FileKey::of(file).is_none_or(|identity| seen.insert(identity));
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
