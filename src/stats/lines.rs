//! The result lines, in the words that testers' scripts expect of fastchess.

use std::fmt;

use super::{Hypothesis, Sprt, Tally, Unit};

/// The line above and below a report.
pub(crate) const RULE: &str = "--------------------------------------------------";

pub(super) const TOO_FEW: &str = "too few games";

/// The words for results that no finite Elo fits.
pub(super) fn whitewash(tally: &Tally) -> Option<&'static str> {
    match tally.score() {
        0.0 => Some("no points"),
        1.0 => Some("all points"),
        _ => None,
    }
}

/// A number with two decimals, spelt as C spells it when it is not finite.
struct TwoDecimals(f64);

impl fmt::Display for TwoDecimals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.2}", self.0).to_ascii_lowercase())
    }
}

/// The lines from `Elo:` to `Ptnml(0-2):`, each with its line end. What is said of single games is
/// left out if the tally has only pairs.
pub(crate) fn summary(tally: &Tally, unit: Unit) -> String {
    let estimate = tally.estimate(unit);
    let [elo, elo_margin, nelo, nelo_margin] =
        [estimate.elo, estimate.elo_margin, estimate.nelo, estimate.nelo_margin].map(TwoDecimals);
    let [los, draws, score] = [estimate.los, tally.draw_ratio(unit), tally.score()]
        .map(|share| TwoDecimals(100.0 * share));
    let pairs = tally.pairs().map(|count| count as f64);
    let has_games = tally.knows_games();

    let mut text = format!("Elo: {elo} +/- {elo_margin}, nElo: {nelo} +/- {nelo_margin}\n");
    text += &format!("LOS: {los} %, DrawRatio: {draws} %");
    if unit == Unit::Pairs {
        text += &format!(
            ", PairsRatio: {}",
            TwoDecimals((pairs[3] + pairs[4]) / (pairs[0] + pairs[1]))
        );
    }
    if has_games {
        let (games, points) = (tally.games(), tally.points());
        let (wins, losses, draws) = (tally.wins(), tally.losses(), tally.draws());
        text += &format!("\nGames: {games}, Wins: {wins}, Losses: {losses}, Draws: {draws}");
        text += &format!(", Points: {points:.1} ({score} %)");
    }
    if unit == Unit::Pairs {
        text += &format!("\nPtnml(0-2): {:?}", tally.pairs());
    }
    if unit == Unit::Pairs && has_games {
        let split = tally.split_pairs as f64;
        text += &format!(", WL/DD Ratio: {}", TwoDecimals(split / (pairs[2] - split)));
    }
    text + "\n"
}

/// What to make of a [`summary`] that holds no figure, with a line end. Empty for any other.
pub(crate) fn caveat(tally: &Tally, unit: Unit) -> String {
    match tally.estimate(unit).is_sound() {
        true => String::new(),
        false => format!("There are {TOO_FEW}, or they are too one-sided, for a margin of Elo.\n"),
    }
}

/// How far the test has come.
pub(crate) fn llr(sprt: &Sprt, llr: f64) -> String {
    let (lower, upper) = sprt.bounds();
    let percent = sprt.percent_of_bound(llr);
    format!("LLR: {llr:.2} ({percent:.1}%) ({lower:.2}, {upper:.2}) {}", hypotheses(sprt))
}

/// How the test has ended.
pub(crate) fn verdict(sprt: &Sprt, accepted: Hypothesis) -> String {
    format!("SPRT ({}) completed - {accepted:?} was accepted", hypotheses(sprt))
}

fn hypotheses(sprt: &Sprt) -> String {
    format!("[{:.2}, {:.2}]", sprt.elo0, sprt.elo1)
}

/// One long name does not widen every row.
pub(super) fn name_width<'a>(names: impl Iterator<Item = &'a str>, least: usize) -> usize {
    names.map(|name| name.chars().count()).fold(least, usize::max).min(100)
}

/// fastchess's table of more than two players, the strongest first, each row with its line end.
pub(crate) fn ranking(players: &[(&str, Tally)], unit: Unit) -> String {
    table(players, unit, false)
}

/// The same, with words where fastchess has `nan` or `inf`.
pub(crate) fn ranking_in_words(players: &[(&str, Tally)], unit: Unit) -> String {
    table(players, unit, true)
}

fn table(players: &[(&str, Tally)], unit: Unit, has_words: bool) -> String {
    let width = name_width(players.iter().map(|(name, _)| *name), 25);
    let columns = |cells: &[String]| cells.iter().map(|cell| format!(" {cell:>10}")).collect();
    let row = |rank: &str, name: &str, [elos, counts]: [String; 2], pairs: &str| {
        format!("{rank:>4} {name:<width$}{elos:>44}{counts} {pairs:>20}\n")
    };
    let mut players: Vec<_> =
        players.iter().map(|(name, tally)| (name, tally, tally.estimate(unit))).collect();
    // `max` puts a player with no games, and so no Elo, last.
    players
        .sort_by(|a, b| b.2.elo.max(f64::NEG_INFINITY).total_cmp(&a.2.elo.max(f64::NEG_INFINITY)));

    let titles = ["Elo", "+/-", "nElo", "+/-", "Games", "Score", "Draw"].map(String::from);
    let titles = [&titles[..4], &titles[4..]].map(columns);
    let mut table = row("Rank", "Name", titles, "Ptnml(0-2)");
    for (rank, (name, tally, estimate)) in (1..).zip(players) {
        let elos = [estimate.elo, estimate.elo_margin, estimate.nelo, estimate.nelo_margin];
        let elos = match has_words && !estimate.is_sound() {
            true => whitewash(tally).unwrap_or(TOO_FEW).into(),
            false => columns(&elos.map(|figure| TwoDecimals(figure).to_string())),
        };
        let [score, draws] = [tally.score(), tally.draw_ratio(unit)].map(|share| match share {
            _ if has_words && share.is_nan() => "-".into(),
            _ => format!("{:.1}%", 100.0 * share).to_ascii_lowercase(),
        });
        let figures = [elos, columns(&[tally.games().to_string(), score, draws])];
        let pairs =
            if unit == Unit::Pairs { format!("{:?}", tally.pairs()) } else { String::new() };
        table += &row(&format!("{rank}"), name, figures, &pairs);
    }
    table
}
