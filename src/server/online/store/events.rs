//! What the referee of an unfinished game has been told, as text that outlasts a release.

use std::time::Duration;

use rusqlite::{Connection, Result};

use super::{Id, damaged, duration, millis, rows, run};
use crate::board::{Color, Move, Position};
use crate::notation::coordinate::{self, Castling};
use crate::referee::{Event, Offer};

/// Chess960's form of castling is the one that never looks like another move.
pub(crate) fn move_text(position: &Position, mv: Move) -> String {
    coordinate::write(position, mv, Castling::KingTakesRook)
}

/// Events that end a game have no text, since its ending is kept in their place.
pub(crate) fn write(position: &Position, event: Event) -> Option<String> {
    let about = |verb, side: Color, offer| {
        format!("{verb} {side} {}", if offer == Offer::Draw { "draw" } else { "take-back" })
    };
    Some(match event {
        Event::Move { mv, lag, .. } => format!("move {} {}", move_text(position, mv), millis(lag)),
        Event::Coin(face) => {
            format!("coin {}", move_text(position, *position.legal_moves().get(usize::from(face))?))
        }
        Event::Offer(side, offer) => about("offer", side, offer),
        Event::Accept(side, offer) => about("accept", side, offer),
        Event::Decline(side, offer) => about("decline", side, offer),
        _ => return None,
    })
}

pub(crate) fn read(position: &Position, text: &str) -> Result<Event> {
    let read_move = |text| coordinate::read(position, text).map_err(damaged);
    let about = |event: fn(Color, Offer) -> Event, side: &str, offer| {
        let offer = if offer == "draw" { Offer::Draw } else { Offer::TakeBack };
        Ok(event(side.parse().map_err(damaged)?, offer))
    };
    match text.split(' ').collect::<Vec<_>>()[..] {
        ["move", mv, lag] => {
            let lag = duration(lag.parse().map_err(damaged)?);
            Ok(Event::Move { side: position.turn(), mv: read_move(mv)?, lag })
        }
        ["coin", mv] => Ok(Event::Coin(position.legal_moves()[0] != read_move(mv)?)),
        ["offer", side, offer] => about(Event::Offer, side, offer),
        ["accept", side, offer] => about(Event::Accept, side, offer),
        ["decline", side, offer] => about(Event::Decline, side, offer),
        _ => Err(damaged(format!("{text:?} is no event"))),
    }
}

pub(crate) fn add(
    db: &Connection,
    game: Id,
    number: u32,
    time: Duration,
    text: &str,
) -> Result<()> {
    run(db, "INSERT INTO events VALUES (?, ?, ?, ?)", (game, number, millis(time), text))
}

pub(crate) fn of(db: &Connection, game: Id) -> Result<Vec<(Duration, String)>> {
    let query = "SELECT time, event FROM events WHERE game = ? ORDER BY number";
    rows(db, query, [game], |row| Ok((duration(row.get(0)?), row.get(1)?)))
}
