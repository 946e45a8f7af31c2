//! A game with no sockets and no file, for the fuzz check.

use std::net::Ipv4Addr;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use rusqlite::Connection;

use super::table::Table;
use super::{Hall, Visitor};
use crate::api::view::Side;
use crate::board::Rules;
use crate::server::online::limits::Limits;
use crate::server::online::secrets::hash_token;
use crate::server::online::store;
use crate::server::online::terms::{Pace, Terms};

/// Sends each message as White (0), Black (1) or a watcher (2). Describes the game at the start and
/// after each: as the hall has it, and as a restart would find it.
pub(crate) fn rehearse(rules: Rules, messages: &[(usize, &[u8])]) -> Option<Vec<[String; 2]>> {
    let db = store::prepare(Connection::open_in_memory().ok()?).ok()?;
    let mut hall =
        Hall::new(db, mpsc::channel().0, Arc::new(Limits::new(1)), Duration::ZERO).ok()?;
    let visitor = |token: Option<String>| Visitor {
        address: Ipv4Addr::LOCALHOST.into(),
        token: token.as_deref().map(hash_token),
    };
    let (pace, side) = (Pace::Correspondence { days: 1 }, Some(Side::White));
    let terms = Terms { pace, side, level: None, is_rated: false, is_listed: false };
    let white = hall.challenge(visitor(None), rules, terms).ok()?;
    let (code, mut clients) = (&white.code, Vec::new());
    let black = hall.accept(visitor(None), code).ok()?;
    for token in [white.token, black.token, None] {
        clients.push(hall.join(code, visitor(token), tokio::sync::mpsc::channel(1).0).ok()?);
    }
    let both = |hall: &Hall| Some([&hall.tables[code], &hall.load(code).ok()?].map(describe));
    let mut states = vec![both(&hall)?];
    for &(sender, text) in messages {
        hall.hear(code, clients[sender], text, Duration::from_millis(1));
        states.push(both(&hall)?);
    }
    Some(states)
}

fn describe(Table { sheet, referee, turn, keys, .. }: &Table) -> String {
    match sheet.ending {
        Some(_) => format!("{sheet:?} {:?}", referee.game()),
        None => format!("{sheet:?} {referee:?} {turn} {keys:?}"),
    }
}
