//! Every unfinished game, and the one connection that writes to the database.
//!
//! One thread owns the hall, and does what it is asked in order. It stores a change before it shows
//! it to anyone. Nothing slow may run on it.

mod challenges;
mod clerk;
mod clients;
mod door;
mod lobby;
mod messages;
mod play;
mod rehearsal;
mod table;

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
use clerk::Clerk;
pub(super) use door::Door;
pub(super) use lobby::Searched;
use messages::News;
pub(super) use messages::{Notice, Summary};
pub(crate) use rehearsal::rehearse;
use table::Table;

/// Who asks.
#[derive(Clone, Copy)]
pub(crate) struct Visitor {
    pub(super) address: IpAddr,
    pub(super) token: Option<TokenHash>,
}

pub(crate) struct Hall {
    pub(super) clerk: Clerk,
    /// By their codes. A finished game stays for as long as anyone looks at it.
    tables: HashMap<String, Table>,
    /// When each game's time runs out.
    alarms: BTreeSet<(Duration, String)>,
    engine: Sender<Job>,
    limits: Arc<Limits>,
    claim_after: Duration,
    foreign_version: i64,
    clients_so_far: u64,
}

#[derive(Serialize)]
pub(crate) struct Health {
    games: usize,
    sockets: usize,
}

impl Hall {
    /// Takes up the games where the database has them.
    pub(super) fn new(
        db: Connection,
        engine: Sender<Job>,
        limits: Arc<Limits>,
        claim_after: Duration,
    ) -> rusqlite::Result<Hall> {
        let (codes, foreign_version) = (games::unfinished(&db)?, store::foreign_version(&db)?);
        let (clerk, (tables, alarms, clients_so_far)) = (Clerk::new(db)?, Default::default());
        let mut hall = Hall {
            clerk,
            tables,
            alarms,
            engine,
            limits,
            claim_after,
            foreign_version,
            clients_so_far,
        };
        for code in codes {
            match hall.table(&code) {
                Ok(_) => hall.attend(&code),
                Err(refusal) => log::error!("game {code} is left as it is: {}", refusal.cause),
            }
        }
        hall.refresh(None);
        let _ = hall.clerk.write(|db| Ok(players::forget_expired_sessions(db)?));
        log::info!("{} games and challenges go on", hall.tables.len());
        // Players get until the first beat to come back.
        if !hall.alarms.is_empty() {
            hall.clerk.stop_time();
        }
        Ok(hall)
    }

    pub(super) fn health(&self) -> Result<Health, Refusal> {
        match self.clerk.fault() {
            Some(cause) => Err(Refusal::busy(cause)),
            None => {
                let sockets = self.tables.values().map(|table| table.clients.len()).sum();
                Ok(Health { games: self.alarms.len(), sockets })
            }
        }
    }

    /// Fetches the game from the database if need be. Then [`Hall::attend`] must follow.
    fn table(&mut self, code: &str) -> Result<&mut Table, Refusal> {
        if !self.tables.contains_key(code) {
            let table = self.load(code)?;
            self.tables.insert(code.into(), table);
        }
        self.tables.get_mut(code).ok_or_else(no_game)
    }

    fn load(&self, code: &str) -> Result<Table, Refusal> {
        let sheet = games::find(self.clerk.db(), code)?.ok_or_else(no_game)?;
        Ok(Table::load(self.clerk.db(), sheet, self.claim_after, self.clerk.now())?)
    }

    /// Tells everyone at a table what is new, and sees to what follows from it.
    fn publish(&mut self, code: &str, news: News) {
        if let Some(table) = self.tables.get_mut(code) {
            let text = messages::game(table, &news, &self.clerk, self.claim_after);
            table.clients.iter_mut().for_each(|client| client.send(text.clone()));
        }
        self.attend(code);
    }

    /// Sets a game's alarm, has the engine move, and clears a table that is done with.
    fn attend(&mut self, code: &str) {
        let Some(table) = self.tables.get_mut(code) else { return };
        let deadline = table.referee.deadline().filter(|_| table.is_playing());
        if let Some(old) = std::mem::replace(&mut table.alarm, deadline) {
            self.alarms.remove(&(old, code.into()));
        }
        self.alarms.extend(deadline.map(|deadline| (deadline, code.into())));
        if let Some(job) = table.engine_job() {
            let _ = self.engine.send(job);
        }
        if table.sheet.ending.is_some() && table.clients.is_empty() {
            self.tables.remove(code);
        }
    }

    /// Ends the games whose time has run out, and says how long the next one has.
    fn ring(&mut self) -> Option<Duration> {
        while self.clerk.time_runs() {
            let (deadline, code) = self.alarms.first()?;
            match deadline.checked_sub(self.clerk.now()) {
                Some(left) => return Some(left + Duration::from_millis(1)),
                None => self.apply(&code.clone(), Event::Flag).ok()?,
            }
        }
        None
    }

    /// The chores of each second.
    fn beat(&mut self) {
        let is_idle = self.alarms.is_empty() && self.clerk.time_runs();
        if !is_idle && self.clerk.beat() {
            for code in self.codes(Table::is_playing) {
                self.publish(&code, News::Status);
            }
        }
        if !self.clerk.time_runs() {
            return;
        }
        let version = store::foreign_version(self.clerk.db()).unwrap_or(self.foreign_version);
        if std::mem::replace(&mut self.foreign_version, version) != version {
            self.refresh(None);
        }
        let today = store::today();
        for code in self.codes(|table| table.has_lapsed(today)) {
            let _ = self.withdraw(&code);
        }
    }

    fn codes(&self, test: impl Fn(&Table) -> bool) -> Vec<String> {
        self.tables.values().filter(|table| test(table)).map(|it| it.sheet.code.clone()).collect()
    }
}

pub(super) fn no_game() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "there is no such game, or its challenge was withdrawn")
}

/// The refusal of what is well formed, but does not fit how things stand.
pub(super) fn conflict(cause: impl ToString) -> Refusal {
    Refusal::new(StatusCode::CONFLICT, cause)
}
