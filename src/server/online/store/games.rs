//! Challenges, and games in progress and finished.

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
    pub(crate) ratings: Option<[Change; 2]>,
}

impl StoredGame {
    pub(crate) fn ids(&self) -> [Option<Id>; 2] {
        self.players.each_ref().map(|player| player.as_ref().map(|player| player.id))
    }

    /// With its moves, if it is finished.
    pub(crate) fn game(&self) -> Result<Game> {
        let mut game = Game::new(self.start);
        for text in self.ending.iter().flat_map(|ending| ending.moves.split_whitespace()) {
            let mv = coordinate::read(game.position(), text).map_err(damaged)?;
            game.play(mv).map_err(damaged)?;
        }
        Ok(game)
    }
}

fn select(db: &Connection, rest: &str, values: impl rusqlite::Params) -> Result<Vec<StoredGame>> {
    let query = format!(
        "SELECT games.id, code, date, strftime('%Y.%m.%d', date, 'unixepoch'), rules, fen, terms,
            began, ending, rematch, w.id, w.name, w.is_closed, b.id, b.name, b.is_closed
        FROM games LEFT JOIN players w ON w.id = white LEFT JOIN players b ON b.id = black
        WHERE {rest}"
    );
    rows(db, &query, values, |row| read(db, row))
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
        let rating = match &ending {
            Some(ending) => ending.ratings.map(|changes| changes[side].before),
            None if terms.is_rated => Some(ratings::of(db, id, rules)?.into()),
            None => None,
        };
        Ok(Some(Player { id, name: row.get(column + 1)?, is_closed: row.get(column + 2)?, rating }))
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
    Ok(select(db, "code = ?", [code])?.pop())
}

pub(crate) fn unfinished(db: &Connection) -> Result<Vec<String>> {
    rows(db, "SELECT code FROM games WHERE ending IS NULL", [], |row| row.get(0))
}

/// Up to `count` of a player's finished games, the newest first, from before the game `before`.
pub(crate) fn finished(
    db: &Connection,
    player: Id,
    before: Id,
    count: u32,
) -> Result<Vec<StoredGame>> {
    let rest = "(white = ?1 OR black = ?1) AND ending IS NOT NULL AND games.id < ?2
        ORDER BY games.id DESC LIMIT ?3";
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
    let update = "UPDATE games SET white = ?, black = ?, began = ? WHERE code = ?";
    run(db, update, (white, black, began.map(millis), code))
}

pub(crate) fn finish(db: &Connection, game: Id, ending: &Ending) -> Result<()> {
    run(db, "UPDATE games SET ending = ? WHERE id = ?", (write_json(ending), game))?;
    run(db, "DELETE FROM events WHERE game = ?", [game])
}

pub(crate) fn set_rematch(db: &Connection, code: &str, rematch: &str) -> Result<()> {
    run(db, "UPDATE games SET rematch = ? WHERE code = ?", [rematch, code])
}

pub(crate) fn delete_challenge(db: &Connection, code: &str) -> Result<()> {
    run(db, "DELETE FROM games WHERE code = ? AND began IS NULL", [code])
}
