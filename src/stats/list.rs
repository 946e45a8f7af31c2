//! The rating list with its crosstable, as text and as JSON.

use std::fmt;

use serde::Serialize;

use super::estimate::Estimate;
use super::lines::{TOO_FEW, name_width, whitewash};
use super::ratings::{MAX_PLAYERS, Rating};
use super::{Anchor, Crosstable, Sprt, Tally, Unit};

/// A crosstable of more players fits no screen.
const MAX_COLUMNS: usize = 32;

/// Results, and what they say. In JSON, a figure that is not finite is `null`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Figures {
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    games: Option<Games>,
    pairs: Option<[u64; 5]>,
    #[serde(flatten)]
    estimate: Estimate,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Games {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
    points: f64,
}

impl Games {
    fn of(tally: &Tally) -> Games {
        let (wins, draws, losses) = (tally.wins(), tally.draws(), tally.losses());
        Games { games: tally.games(), wins, draws, losses, points: tally.points() }
    }
}

impl Figures {
    pub(crate) fn of(tally: &Tally, unit: Unit) -> Figures {
        Figures {
            games: tally.knows_games().then(|| Games::of(tally)),
            pairs: (unit == Unit::Pairs).then(|| tally.pairs()),
            estimate: tally.estimate(unit),
        }
    }
}

/// How far a sequential test has come.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Test {
    elo0: f64,
    elo1: f64,
    llr: f64,
    lower: f64,
    upper: f64,
    accepted: Option<String>,
}

impl Test {
    pub(crate) fn of(sprt: &Sprt, llr: f64) -> Test {
        let (lower, upper) = sprt.bounds();
        let accepted = sprt.verdict(llr).map(|accepted| format!("{accepted:?}"));
        Test { elo0: sprt.elo0, elo1: sprt.elo1, llr, lower, upper, accepted }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RatingList {
    anchor: Option<String>,
    /// The best first, with those that have no rating at the end to which their score points.
    players: Vec<Row>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Row {
    name: String,
    rating: Option<f64>,
    margin: Option<f64>,
    /// What the text says if there is no rating.
    #[serde(skip)]
    unrated: &'static str,
    #[serde(flatten)]
    total: Games,
    opponents: Vec<Opponent>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Opponent {
    name: String,
    #[serde(flatten)]
    results: Games,
}

impl RatingList {
    pub(crate) fn of(table: &Crosstable, unit: Unit, anchor: Option<&Anchor>) -> RatingList {
        let row = |((name, tally), rating): ((&str, Tally), Option<Rating>)| Row {
            name: name.to_owned(),
            rating: rating.map(|rating| rating.elo),
            margin: rating.and_then(|rating| rating.margin),
            unrated: whitewash(&tally).unwrap_or(if tally.games() > 0 {
                "no rating"
            } else {
                TOO_FEW
            }),
            total: Games::of(&tally),
            opponents: Vec::new(),
        };
        let mut players: Vec<_> =
            table.totals().into_iter().zip(table.ratings(unit, anchor)).map(row).collect();
        for ([first, second], tally) in table.meetings().filter(|(_, tally)| tally.games() > 0) {
            for (own, other, tally) in [(first, second, tally), (second, first, tally.flipped())] {
                let name = table.names[other].clone();
                players[own].opponents.push(Opponent { name, results: Games::of(&tally) });
            }
        }
        let score = |row: &Row| row.total.points / row.total.games.max(1) as f64;
        let rating = |row: &Row| row.rating.unwrap_or(f64::INFINITY.copysign(score(row) - 0.5));
        players.sort_by(|a, b| rating(b).total_cmp(&rating(a)).then(score(b).total_cmp(&score(a))));
        RatingList { anchor: anchor.map(|anchor| anchor.name.clone()), players }
    }

    /// What a row says against each player, or nothing if those are too many.
    fn cells(&self, row: &Row) -> Vec<String> {
        let cell = |other: &Row| match row.opponents.iter().find(|met| met.name == other.name) {
            Some(Opponent { results, .. }) => format!("{:.1}/{}", results.points, results.games),
            None => "-".into(),
        };
        self.players.iter().take_while(|_| self.players.len() <= MAX_COLUMNS).map(cell).collect()
    }
}

/// Each line has its line end.
impl fmt::Display for RatingList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.players.len() > MAX_PLAYERS {
            return writeln!(f, "There are no ratings for over {MAX_PLAYERS} players.");
        }
        let basis = self.anchor.as_ref().map_or("their average", |name| name);
        writeln!(f, "Ratings, with 95% margins against {basis}:")?;
        let width = name_width(self.players.iter().map(|row| &*row.name), "Name".len());
        let cells: Vec<_> = self.players.iter().map(|row| self.cells(row)).collect();
        let cell_width = cells.iter().flatten().map(String::len).max().unwrap_or(0);
        let mut line = |head: [&str; 6], cells: &[String]| {
            let [rank, name, rating, margin, points, games] = head;
            write!(
                f,
                "{rank:>4} {name:<width$.width$} {rating:>13} {margin:>13} {points:>9} {games:>8}"
            )?;
            cells.iter().try_for_each(|cell| write!(f, "  {cell:>cell_width$}"))?;
            writeln!(f)
        };
        let ranks = (1..=cells.first().map_or(0, Vec::len)).map(|rank| rank.to_string());
        line(["#", "Name", "Rating", "+/-", "Points", "Games"], &ranks.collect::<Vec<_>>())?;
        for ((rank, row), cells) in (1..).zip(&self.players).zip(&cells) {
            // Adding zero keeps the sign off a rating that rounds to it.
            let figure = |figure: f64| format!("{:.1}", (10.0 * figure).round() / 10.0 + 0.0);
            let rating = row.rating.map_or(row.unrated.into(), figure);
            let margin =
                row.rating.map_or(String::new(), |_| row.margin.map_or(TOO_FEW.into(), figure));
            let (points, games) = (figure(row.total.points), row.total.games.to_string());
            line([&format!("{rank}"), &row.name, &rating, &margin, &points, &games], cells)?;
        }
        Ok(())
    }
}
