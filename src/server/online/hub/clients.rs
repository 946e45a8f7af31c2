//! The sockets at each table, and who is behind them.

use axum::extract::ws::Utf8Bytes;
use tokio::sync::mpsc::Sender;

use super::messages::{self, Notice, Update};
use super::table::{Client, Table};
use super::{Hub, Visitor};
use crate::board::Color;
use crate::referee::{Event, seat};
use crate::server::online::limits::MAX_WATCHERS;
use crate::server::online::store::{Id, games, players};
use crate::server::refusal::Refusal;

impl Table {
    /// Tells each client which side it plays.
    pub(super) fn tell_sides(&mut self) {
        for index in 0..self.clients.len() {
            self.tell_side(index);
        }
    }

    fn tell_side(&mut self, index: usize) {
        let side = self.side_of(self.clients[index].player).map(Into::into);
        self.clients[index].send(Notice::You { side }.text());
    }
}

impl Hub {
    /// The whole of a game, as a socket first gets it.
    pub(crate) fn look(&mut self, code: &str) -> Result<Utf8Bytes, Refusal> {
        self.table(code)?;
        let text = messages::game(&self.tables[code], &Update::ALL, &self.writer, self.claim_after);
        self.schedule(code);
        Ok(text)
    }

    /// Adds a new client, and returns its number.
    pub(crate) fn join(
        &mut self,
        code: &str,
        visitor: Visitor,
        outbox: Sender<Utf8Bytes>,
    ) -> Result<u64, Refusal> {
        let player = players::by_session(self.writer.db(), visitor.token)?.map(|person| person.id);
        self.clients_so_far += 1;
        let id = self.clients_so_far;
        let table = self.table(code)?;
        let (side, index) = (table.side_of(player), table.clients.len());
        if side.is_none() && index >= MAX_WATCHERS {
            return Err(Refusal::busy(format!("{MAX_WATCHERS} people are watching: try again")));
        }
        let has_arrived = side.is_some_and(|side| !table.is_here(side));
        table.clients.push(Client { id, visitor, player, outbox: Some(outbox) });
        table.tell_side(index);
        let whole = self.look(code)?;
        self.table(code)?.clients[index].send(whole);
        if has_arrived {
            self.publish(code, Update::Status);
        }
        Ok(id)
    }

    pub(crate) fn leave(&mut self, code: &str, client: u64) {
        self.remove_clients(code, |it| it.id == client);
    }

    fn remove_clients(&mut self, code: &str, is_gone: impl Fn(&Client) -> bool) {
        let Some(table) = self.tables.get_mut(code) else { return };
        let were_here = Color::ALL.map(|side| table.is_here(side));
        table.clients.retain(|client| !is_gone(client));
        let mut has_left = false;
        for (side, was_here) in Color::ALL.into_iter().zip(were_here) {
            if was_here && !table.is_here(side) {
                (table.last_seen[seat(side)], has_left) = (self.writer.now(), true);
            }
        }
        if has_left { self.publish(code, Update::Status) } else { self.schedule(code) }
    }

    /// Catches up with a change to the account or the sessions of `player`, or of anyone.
    pub(crate) fn refresh(&mut self, player: Option<Id>) {
        let is_concerned = |table: &Table| {
            let mut present = table.clients.iter().map(|client| client.player);
            player.is_none() || table.side_of(player).is_some() || present.any(|it| it == player)
        };
        for code in self.codes(is_concerned) {
            if let Err(refusal) = self.refresh_table(&code) {
                log::warn!("game {code} is out of date: {}", refusal.cause);
            }
        }
    }

    fn refresh_table(&mut self, code: &str) -> Result<(), Refusal> {
        let db = self.writer.db();
        let has_ended = |client: &&Client| {
            let person = players::by_session(db, client.visitor.token).ok().flatten();
            person.map(|person| person.id) != client.player
        };
        let ended: Vec<_> =
            self.tables[code].clients.iter().filter(has_ended).map(|it| it.id).collect();
        let stored = games::find(db, code)?;
        self.remove_clients(code, |client| ended.contains(&client.id));
        let (Some(table), Some(stored)) = (self.tables.get_mut(code), stored) else {
            return Ok(());
        };
        table.stored = stored;
        table.tell_sides();
        let is_closed = |&side: &Color| {
            table.stored.players[seat(side)].as_ref().is_some_and(|it| it.is_closed)
        };
        match Color::ALL.into_iter().find(is_closed) {
            Some(_) if table.is_open() => self.withdraw(code),
            Some(side) if table.is_playing() => {
                let event =
                    if table.referee.may_abort() { Event::Abort } else { Event::Resign(side) };
                self.apply(code, event)
            }
            _ => {
                self.publish(code, Update::Status);
                Ok(())
            }
        }
    }
}
