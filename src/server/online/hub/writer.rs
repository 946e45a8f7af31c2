//! Writing to the database, and the time by which all games are played.
//!
//! That time is the server's uptime over all its runs. It stands still while the server is down or
//! cannot store a move, so neither costs a player anything.

use std::time::{Duration, Instant};

use axum::http::StatusCode;
use rusqlite::{Connection, TransactionBehavior};

use crate::server::online::store;
use crate::server::refusal::Refusal;

/// How long a write waits for another process, such as `serve close-account`.
const LOCK_WAIT: Duration = Duration::from_millis(250);

pub(crate) struct Writer {
    db: Connection,
    /// The uptime at `running_since`, or for as long as it stands still.
    banked: Duration,
    running_since: Option<Instant>,
    /// Whether the time has stopped or started since the last heartbeat.
    has_switched: bool,
    fault: Option<String>,
}

impl Writer {
    pub(super) fn new(db: Connection, uptime: Duration) -> Writer {
        let running_since = Some(Instant::now());
        Writer { db, banked: uptime, running_since, has_switched: false, fault: None }
    }

    pub(crate) fn db(&self) -> &Connection {
        &self.db
    }

    /// In whole milliseconds, as it is stored.
    pub(super) fn now(&self) -> Duration {
        let running = self.running_since.map_or(Duration::ZERO, |since| since.elapsed());
        store::duration(store::millis(self.banked + running))
    }

    pub(super) fn time_runs(&self) -> bool {
        self.running_since.is_some()
    }

    pub(super) fn stop_time(&mut self) {
        self.banked = self.now();
        self.has_switched |= self.running_since.take().is_some();
    }

    /// Why the last write failed, if none has been tried with success since.
    pub(super) fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Stores all of `change`, or none of it.
    pub(crate) fn write<T>(
        &mut self,
        change: impl FnOnce(&Connection) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let wait = if self.fault.is_some() { Duration::ZERO } else { LOCK_WAIT };
        let attempt = || -> Result<T, Refusal> {
            self.db.busy_timeout(wait)?;
            let asked = Instant::now();
            let transaction = self.db.transaction_with_behavior(TransactionBehavior::Immediate);
            // Nobody pays for the wait. With no other process in the way, it rounds to nothing.
            let waited = store::duration(store::millis(asked.elapsed()));
            self.running_since = self.running_since.map(|since| since + waited);
            let transaction = transaction?;
            let value = change(&transaction)?;
            transaction.commit()?;
            Ok(value)
        };
        attempt().map_err(|refusal| self.note(refusal))
    }

    fn note(&mut self, mut refusal: Refusal) -> Refusal {
        if refusal.status == StatusCode::INSUFFICIENT_STORAGE {
            refusal.cause += ". All clocks wait until it can";
            if self.fault.replace(refusal.cause.clone()).is_none() {
                log::error!("{}", refusal.cause);
            }
            self.stop_time();
        }
        refusal
    }

    /// Stores the uptime, and lets it run if that works. Says whether it has started or stopped.
    pub(super) fn heartbeat(&mut self) -> bool {
        let now = self.now();
        if self.write(|db| Ok(store::heartbeat(db, now)?)).is_ok() {
            self.has_switched |= !self.time_runs();
            self.running_since.get_or_insert_with(Instant::now);
            if self.fault.take().is_some() {
                log::info!("the database can be written again");
            }
        }
        std::mem::take(&mut self.has_switched)
    }
}
