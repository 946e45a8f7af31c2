//! Every unfinished game, and the one connection that writes to the database.
//!
//! One thread owns the hub, and does what it is asked in order. It stores a change before it shows
//! it to anyone. Nothing slow may run on it.

mod challenges;
mod clients;
mod handle;
mod lobby;
mod messages;
mod play;
mod restart;
mod simulation;
mod table;
mod writer;

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Duration;

use axum::http::StatusCode;
use rusqlite::Connection;
use serde::Serialize;

use super::engine::Job;
use super::limits::Limits;
use super::secrets::TokenHash;
use super::store::{self, games, players};
use crate::referee::Event;
use crate::server::refusal::Refusal;
pub(super) use challenges::Entered;
pub(super) use handle::HubHandle;
use messages::Update;
pub(super) use messages::{Notice, Summary};
pub(crate) use simulation::simulate;
use table::Table;
use writer::Writer;

/// Who asks.
#[derive(Clone, Copy)]
pub(crate) struct Visitor {
    pub(super) address: IpAddr,
    pub(super) token: Option<TokenHash>,
}

pub(crate) struct Hub {
    pub(super) writer: Writer,
    /// By their codes. A finished game stays for as long as anyone looks at it.
    tables: HashMap<String, Table>,
    /// When each game's time runs out.
    deadlines: BTreeSet<(Duration, String)>,
    engine: Sender<Job>,
    limits: Arc<Limits>,
    claim_after: Duration,
    data_version: i64,
    clients_so_far: u64,
}

#[derive(Serialize)]
pub(crate) struct Health {
    games: usize,
    sockets: usize,
}

impl Hub {
    /// Takes up the games where the database has them.
    pub(super) fn new(
        db: Connection,
        engine: Sender<Job>,
        limits: Arc<Limits>,
        claim_after: Duration,
    ) -> rusqlite::Result<Hub> {
        let (data_version, (uptime, tables)) =
            (store::data_version(&db)?, restart::restore(&db, claim_after)?);
        let mut hub = Hub {
            writer: Writer::new(db, uptime),
            tables: tables.into_iter().map(|table| (table.stored.code.clone(), table)).collect(),
            deadlines: BTreeSet::new(),
            engine,
            limits,
            claim_after,
            data_version,
            clients_so_far: 0,
        };
        // Players get until the first heartbeat to come back.
        if hub.tables.values().any(Table::is_playing) {
            hub.writer.stop_time();
        }
        for code in hub.codes(|_| true) {
            hub.schedule(&code);
        }
        hub.refresh(None);
        let _ = hub.writer.write(|db| Ok(players::forget_expired_sessions(db)?));
        log::info!("{} games and challenges go on", hub.tables.len());
        Ok(hub)
    }

    pub(super) fn health(&self) -> Result<Health, Refusal> {
        match self.writer.fault() {
            Some(cause) => Err(Refusal::busy(cause)),
            None => {
                let sockets = self.tables.values().map(|table| table.clients.len()).sum();
                Ok(Health { games: self.deadlines.len(), sockets })
            }
        }
    }

    /// Fetches the game from the database if need be. Then [`Hub::schedule`] must follow.
    fn table(&mut self, code: &str) -> Result<&mut Table, Refusal> {
        if !self.tables.contains_key(code) {
            let table = self.load(code)?;
            self.tables.insert(code.into(), table);
        }
        self.tables.get_mut(code).ok_or_else(no_game)
    }

    fn load(&self, code: &str) -> Result<Table, Refusal> {
        let stored = games::find(self.writer.db(), code)?.ok_or_else(no_game)?;
        let table = Table::load(self.writer.db(), stored, self.claim_after, self.writer.now())?;
        table.check_time(self.writer.now())?;
        Ok(table)
    }

    /// Tells everyone at a table what is new, and sees to what follows from it.
    fn publish(&mut self, code: &str, update: Update) {
        if let Some(table) = self.tables.get_mut(code) {
            let text = messages::game(table, &update, &self.writer, self.claim_after);
            table.clients.iter_mut().for_each(|client| client.send(text.clone()));
        }
        self.schedule(code);
    }

    /// Notes a game's deadline, has the engine move, and clears a table that is done with.
    fn schedule(&mut self, code: &str) {
        let Some(table) = self.tables.get_mut(code) else { return };
        let deadline = table.referee.deadline().filter(|_| table.is_playing());
        if let Some(old) = std::mem::replace(&mut table.deadline, deadline) {
            self.deadlines.remove(&(old, code.into()));
        }
        self.deadlines.extend(deadline.map(|deadline| (deadline, code.into())));
        if let Some(job) = table.engine_job() {
            let _ = self.engine.send(job);
        }
        if table.stored.ending.is_some() && table.clients.is_empty() {
            self.tables.remove(code);
        }
    }

    /// Ends the games whose time has run out, and says how long the next one has.
    fn call_flags(&mut self) -> Option<Duration> {
        while self.writer.time_runs() {
            let (deadline, _) = self.deadlines.first()?;
            if let Some(left) = deadline.checked_sub(self.writer.now()) {
                return Some(left + Duration::from_millis(1));
            }
            // If the whole database fails, the deadline is noted again when the clocks start.
            let (_, code) = self.deadlines.pop_first()?;
            if let Err(refusal) = self.apply(&code, Event::Flag) {
                log::error!("game {code} cannot be ended on time: {}", refusal.cause);
            }
        }
        None
    }

    /// The chores of each second.
    fn heartbeat(&mut self) {
        let is_idle = self.deadlines.is_empty() && self.writer.time_runs();
        if !is_idle && self.writer.heartbeat() {
            for code in self.codes(Table::is_playing) {
                self.publish(&code, Update::Status);
            }
        }
        if !self.writer.time_runs() {
            return;
        }
        let version = store::data_version(self.writer.db()).unwrap_or(self.data_version);
        if std::mem::replace(&mut self.data_version, version) != version {
            self.refresh(None);
        }
        let today = store::today();
        for code in self.codes(|table| table.has_lapsed(today)) {
            let _ = self.withdraw(&code);
        }
    }

    fn codes(&self, test: impl Fn(&Table) -> bool) -> Vec<String> {
        self.tables.values().filter(|table| test(table)).map(|it| it.stored.code.clone()).collect()
    }
}

pub(super) fn no_game() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "there is no such game, or its challenge was withdrawn")
}

/// The refusal of what is well formed, but does not fit how things stand.
pub(super) fn conflict(cause: impl ToString) -> Refusal {
    Refusal::new(StatusCode::CONFLICT, cause)
}

/// What the hub sends and takes, for the page's `types.ts`.
#[cfg(test)]
pub(super) fn types() -> crate::api::typescript::Types {
    messages::types().with::<lobby::Lobby>()
}
