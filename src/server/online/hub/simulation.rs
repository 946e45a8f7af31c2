//! A game with no sockets and no file, for the fuzz check.

use std::net::Ipv4Addr;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use rusqlite::Connection;

use super::table::Table;
use super::{Hub, Visitor};
use crate::api::view::Side;
use crate::board::Rules;
use crate::server::online::limits::Limits;
use crate::server::online::secrets::hash_token;
use crate::server::online::store;
use crate::server::online::terms::{Pace, Terms};

/// Sends each message as White (0), Black (1) or a watcher (2). Describes the game at the start and
/// after each: as the hub has it, and as a restart would find it.
pub(crate) fn simulate(rules: Rules, messages: &[(usize, &[u8])]) -> Option<Vec<[String; 2]>> {
    let db = store::prepare(Connection::open_in_memory().ok()?).ok()?;
    let mut hub = Hub::new(db, mpsc::channel().0, Arc::new(Limits::new(1)), Duration::ZERO).ok()?;
    let visitor = |token: Option<String>| Visitor {
        address: Ipv4Addr::LOCALHOST.into(),
        token: token.as_deref().map(hash_token),
    };
    let (pace, side) = (Pace::Correspondence { days: 1 }, Some(Side::White));
    let terms = Terms { pace, side, level: None, is_rated: false, is_listed: false };
    let white = hub.challenge(visitor(None), rules, terms).ok()?;
    let (code, mut clients) = (&white.code, Vec::new());
    let black = hub.accept(visitor(None), code).ok()?;
    for token in [white.token, black.token, None] {
        clients.push(hub.join(code, visitor(token), tokio::sync::mpsc::channel(1).0).ok()?);
    }
    let both = |hub: &Hub| Some([&hub.tables[code], &hub.load(code).ok()?].map(describe));
    let mut states = vec![both(&hub)?];
    for &(sender, text) in messages {
        hub.receive(code, clients[sender], text, Duration::from_millis(1));
        states.push(both(&hub)?);
    }
    Some(states)
}

fn describe(Table { stored, referee, turn, .. }: &Table) -> String {
    match stored.ending {
        Some(_) => format!("{stored:?} {:?}", referee.game()),
        None => format!("{stored:?} {referee:?} {turn}"),
    }
}
