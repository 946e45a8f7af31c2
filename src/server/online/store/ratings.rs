//! A Glicko-2 rating for each account in each game.

use rusqlite::{Connection, Result};
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

use super::{DAY, Id, rows, run, today};
use crate::board::{Color, Rules};
use crate::notation::pgn::Outcome;

/// A rating grows less sure with each such time without a game.
const IDLE_PERIOD: i64 = 7 * DAY;
const PROVISIONAL_DEVIATION: f64 = 110.0;
/// After this many, any rating is as unsure as a new one.
const MAX_IDLE_PERIODS: i64 = 5_000;
const LEADERS: usize = 50;

/// A rating as people see it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Rating {
    pub(crate) points: i32,
    pub(crate) is_provisional: bool,
}

impl From<Glicko2Rating> for Rating {
    fn from(Glicko2Rating { rating, deviation, .. }: Glicko2Rating) -> Rating {
        Rating { points: rating.round() as i32, is_provisional: deviation > PROVISIONAL_DEVIATION }
    }
}

/// What one game did to a rating.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Change {
    pub(crate) before: Rating,
    pub(crate) gain: i32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Standing {
    name: String,
    game: String,
    title: String,
    rating: Rating,
    games: u32,
    /// What the rating is at least.
    #[serde(skip)]
    floor: f64,
}

/// From a row that starts with the rating, deviation, volatility and date.
fn read(row: &rusqlite::Row) -> Result<Glicko2Rating> {
    let stored =
        Glicko2Rating { rating: row.get(0)?, deviation: row.get(1)?, volatility: row.get(2)? };
    let idle = (today().saturating_sub(row.get(3)?) / IDLE_PERIOD).min(MAX_IDLE_PERIODS);
    Ok((0..idle).fold(stored, |rating, _| decay_deviation(&rating)))
}

pub(super) fn of(db: &Connection, player: Id, rules: Rules) -> Result<Glicko2Rating> {
    let query =
        "SELECT rating, deviation, volatility, date FROM ratings WHERE player = ? AND rules = ?";
    Ok(rows(db, query, (player, rules.to_string()), read)?.pop().unwrap_or_default())
}

/// Rates one game as a period of its own. Pairs are White's, then Black's.
pub(crate) fn rate(
    db: &Connection,
    rules: Rules,
    players: [Id; 2],
    outcome: Outcome,
) -> Result<Option<[Option<Change>; 2]>> {
    let outcome = match outcome {
        Outcome::Win(Color::White) => Outcomes::WIN,
        Outcome::Win(Color::Black) => Outcomes::LOSS,
        Outcome::Draw => Outcomes::DRAW,
        Outcome::Unknown => return Ok(None),
    };
    let before = [of(db, players[0], rules)?, of(db, players[1], rules)?];
    let after: [_; 2] = glicko2(&before[0], &before[1], &outcome, &Glicko2Config::new()).into();
    let keep = "INSERT INTO ratings SELECT id, ?2, ?3, ?4, ?5, 1, ?6 FROM players
        WHERE id = ?1 AND NOT is_closed ON CONFLICT DO UPDATE
        SET rating = ?3, deviation = ?4, volatility = ?5, games = games + 1, date = ?6";
    for (player, new) in players.into_iter().zip(after) {
        run(
            db,
            keep,
            (player, rules.to_string(), new.rating, new.deviation, new.volatility, today()),
        )?;
    }
    Ok(Some([0, 1].map(|side| {
        let before = Rating::from(before[side]);
        Some(Change { before, gain: Rating::from(after[side]).points - before.points })
    })))
}

fn standings(db: &Connection, rest: &str, values: impl rusqlite::Params) -> Result<Vec<Standing>> {
    let query = format!(
        "SELECT rating, deviation, volatility, date, name, rules, games
        FROM ratings JOIN players ON player = id WHERE NOT is_closed AND {rest}"
    );
    let standings = rows(db, &query, values, |row| {
        let (name, game): (String, String) = (row.get(4)?, row.get(5)?);
        let Ok(rules) = game.parse::<Rules>() else {
            log::error!("a rating of {name} is damaged: there is no game {game:?}");
            return Ok(None);
        };
        let rating = read(row)?;
        Ok(Some(Standing {
            name,
            game,
            title: rules.title(),
            rating: rating.into(),
            floor: rating.rating - 2.0 * rating.deviation,
            games: row.get(6)?,
        }))
    });
    Ok(standings?.into_iter().flatten().collect())
}

pub(crate) fn of_player(db: &Connection, player: Id) -> Result<Vec<Standing>> {
    standings(db, "player = ? ORDER BY games DESC", [player])
}

/// The best of each game, by what their ratings are at least, so that one lucky win leads no board.
pub(crate) fn leaders(db: &Connection) -> Result<Vec<Vec<Standing>>> {
    let best = |rules: Rules| {
        let mut board = standings(db, "rules = ?", [rules.to_string()])?;
        board.sort_by(|a, b| b.floor.total_cmp(&a.floor));
        board.truncate(LEADERS);
        Ok(board)
    };
    let mut boards = Rules::all().into_iter().map(best).collect::<Result<Vec<_>>>()?;
    boards.retain(|board| !board.is_empty());
    Ok(boards)
}
