//! Challenges, and games in progress and finished.

use std::fmt::Display;
use std::time::Duration;

use rusqlite::{Connection, Result, Row};
use serde::{Deserialize, Serialize};

use super::ratings::{self, Change, Rating};
use super::{Id, damaged, duration, millis, rows, run};
use crate::api::write_json;
use crate::board::{Game, Position, Rules};
use crate::notation::{coordinate, fen};
use crate::server::online::terms::Terms;

/// All that is kept of a game but its events. Pairs are White's, then Black's.
#[derive(Clone, Debug)]
pub(crate) struct StoredGame {
    pub(crate) id: Id,
    /// The part of its link that nobody can guess.
    pub(crate) code: String,
    pub(crate) date: i64,
    /// `date` as PGN writes it.
    pub(crate) day: String,
    pub(crate) start: Position,
    pub(crate) terms: Terms,
    /// No player is the engine, or the open side of a challenge.
    pub(crate) players: [Option<Player>; 2],
    pub(crate) began: Option<Duration>,
    pub(crate) ending: Option<Ending>,
    pub(crate) rematch: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) id: Id,
    pub(crate) name: Option<String>,
    pub(crate) is_closed: bool,
    /// Only in a rated game, and from before it.
    pub(crate) rating: Option<Rating>,
}

/// A finished game, in a form that needs no referee.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ending {
    /// In coordinates, with spaces between.
    pub(crate) moves: String,
    pub(crate) result: String,
    pub(crate) reason: String,
    pub(crate) termination: String,
    pub(crate) times: [i64; 2],
    /// Only in a rated game, and none for an account that was closed.
    pub(crate) ratings: Option<[Option<Change>; 2]>,
}

impl Ending {
    pub(crate) fn change(&self, side: usize) -> Option<Change> {
        self.ratings?[side]
    }
}

impl StoredGame {
    pub(crate) fn ids(&self) -> [Option<Id>; 2] {
        self.players.each_ref().map(|player| player.as_ref().map(|player| player.id))
    }

    /// With its moves, if it is finished.
    pub(crate) fn game(&self) -> Result<Game> {
        let mut game = Game::new(self.start);
        for text in self.ending.iter().flat_map(|ending| ending.moves.split_whitespace()) {
            let mv = coordinate::read(game.position(), text)
                .map_err(|it| report_damage(&self.code, it))?;
            game.play(mv).map_err(|it| report_damage(&self.code, it))?;
        }
        Ok(game)
    }
}

/// Names a game that cannot be read, in the log and in the error.
pub(crate) fn report_damage(code: &str, cause: impl Display) -> rusqlite::Error {
    let report = format!("game {code} is damaged: {cause}");
    log::error!("{report}");
    damaged(report)
}

/// Each game comes with its place in the order of the ends, or 0. It is read on its own, so a damaged one harms no other.
fn select(
    db: &Connection,
    rest: &str,
    values: impl rusqlite::Params,
) -> Result<Vec<(Id, Result<StoredGame>)>> {
    let query = format!(
        "SELECT games.id, code, date, strftime('%Y.%m.%d', date, 'unixepoch'), rules, fen, terms,
            began, ending, rematch, w.id, w.name, w.is_closed, b.id, b.name, b.is_closed,
            coalesce(ended, 0)
        FROM games LEFT JOIN players w ON w.id = white LEFT JOIN players b ON b.id = black
        WHERE {rest}"
    );
    rows(db, &query, values, |row| {
        let code = row.get::<_, String>(1).unwrap_or_default();
        Ok((row.get(16)?, read(db, row).map_err(|error| report_damage(&code, error))))
    })
}

fn read(db: &Connection, row: &Row) -> Result<StoredGame> {
    let text = |column| row.get::<_, String>(column);
    let rules: Rules = text(4)?.parse().map_err(damaged)?;
    let terms: Terms = serde_json::from_str(&text(6)?).map_err(damaged)?;
    let ending = row.get::<_, Option<String>>(8)?.map(|text| serde_json::from_str(&text));
    let ending: Option<Ending> = ending.transpose().map_err(damaged)?;
    let player = |side: usize| -> Result<_> {
        let column = 10 + 3 * side;
        let Some(id) = row.get(column)? else { return Ok(None) };
        let is_closed = row.get(column + 2)?;
        let rating = match &ending {
            _ if is_closed => None,
            Some(ending) => ending.change(side).map(|change| change.before),
            None if terms.is_rated => Some(ratings::of(db, id, rules)?.into()),
            None => None,
        };
        Ok(Some(Player { id, name: row.get(column + 1)?, is_closed, rating }))
    };
    Ok(StoredGame {
        id: row.get(0)?,
        code: text(1)?,
        date: row.get(2)?,
        day: text(3)?,
        start: fen::read(rules, &text(5)?).map_err(damaged)?,
        terms,
        players: [player(0)?, player(1)?],
        began: row.get::<_, Option<_>>(7)?.map(duration),
        ending,
        rematch: row.get(9)?,
    })
}

pub(crate) fn find(db: &Connection, code: &str) -> Result<Option<StoredGame>> {
    select(db, "code = ?", [code])?.pop().map(|(_, game)| game).transpose()
}

pub(crate) fn unfinished(db: &Connection) -> Result<Vec<String>> {
    rows(db, "SELECT code FROM games WHERE ending IS NULL", [], |row| row.get(0))
}

pub(crate) fn are_playing(db: &Connection, one: Id, other: Id) -> Result<bool> {
    let query = "SELECT EXISTS (SELECT 1 FROM games WHERE ending IS NULL
        AND (white = ?1 AND black = ?2 OR white = ?2 AND black = ?1))";
    db.query_row(query, [one, other], |row| row.get(0))
}

/// Up to `count` of a player's games that ended before the place `before`, the last to end first.
pub(crate) fn finished(
    db: &Connection,
    player: Id,
    before: Id,
    count: u32,
) -> Result<Vec<(Id, Result<StoredGame>)>> {
    let rest = "(white = ?1 OR black = ?1) AND ended < ?2 ORDER BY ended DESC LIMIT ?3";
    select(db, rest, (player, before, count))
}

/// Adds a challenge, which has no players yet.
pub(crate) fn add(db: &Connection, code: &str, start: &Position, terms: Terms) -> Result<()> {
    let insert = "INSERT INTO games (code, date, rules, fen, terms) VALUES (?, ?, ?, ?, ?)";
    let rules = start.rules().portable();
    run(db, insert, (code, super::today(), rules, fen::write(start), write_json(&terms)))
}

pub(crate) fn set_players(
    db: &Connection,
    code: &str,
    [white, black]: [Option<Id>; 2],
    began: Option<Duration>,
) -> Result<()> {
    // While no game is being played, the stored uptime falls behind.
    began.map_or(Ok(()), |now| super::heartbeat(db, now))?;
    let update = "UPDATE games SET white = ?, black = ?, began = ? WHERE code = ?";
    run(db, update, (white, black, began.map(millis), code))
}

pub(crate) fn finish(db: &Connection, game: Id, ending: &Ending) -> Result<()> {
    let update =
        "UPDATE games SET ending = ?, ended = (SELECT coalesce(max(ended), 0) + 1 FROM games)
        WHERE id = ?";
    run(db, update, (write_json(ending), game))?;
    run(db, "DELETE FROM events WHERE game = ?", [game])
}

pub(crate) fn set_rematch(db: &Connection, code: &str, rematch: &str) -> Result<()> {
    run(db, "UPDATE games SET rematch = ? WHERE code = ?", [rematch, code])
}

pub(crate) fn delete_challenge(db: &Connection, code: &str) -> Result<()> {
    run(db, "DELETE FROM games WHERE code = ? AND began IS NULL", [code])
}
