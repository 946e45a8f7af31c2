//! One game or challenge, with its referee and those who look at it.

use std::fmt::Display;
use std::net::IpAddr;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use rusqlite::Connection;
use tokio::sync::mpsc::Sender;

use super::Visitor;
use crate::board::Color;
use crate::referee::{Due, Referee, seat};
use crate::search::Control;
use crate::server::online::engine::Job;
use crate::server::online::store::games::{StoredGame, report_damage};
use crate::server::online::store::{DAY, Id, events};

/// How long a challenge waits, for a live game and for one by correspondence.
const CHALLENGE_DAYS: [i64; 2] = [1, 14];

/// By how much the stored uptime may be behind the last move, or the call of a flag late.
pub(super) const SLACK: Duration = Duration::from_secs(5);

/// One socket at a table.
pub(super) struct Client {
    pub(super) id: u64,
    pub(super) visitor: Visitor,
    pub(super) player: Option<Id>,
    /// To drop it closes the socket. The page then connects again, and is told everything afresh.
    pub(super) outbox: Option<Sender<Utf8Bytes>>,
}

impl Client {
    /// A client that has fallen behind is cut off, so that it never misses a message in between.
    pub(super) fn send(&mut self, text: Utf8Bytes) {
        self.outbox.take_if(|outbox| outbox.try_send(text).is_err());
    }
}

/// Pairs are White's, then Black's.
pub(super) struct Table {
    pub(super) stored: StoredGame,
    pub(super) referee: Referee,
    /// How many events are stored.
    pub(super) events: u32,
    /// Counts the changes of position, take-backs too. An action names the turn that it is meant for.
    pub(super) turn: u32,
    pub(super) clients: Vec<Client>,
    pub(super) last_seen: [Duration; 2],
    /// Those that the game counts against. They are not stored.
    pub(super) addresses: Vec<IpAddr>,
    pub(super) deadline: Option<Duration>,
    /// The turn that the engine was asked about, and the search.
    pub(super) search: Option<(u32, Control)>,
    pub(super) rematch_offer: Option<Color>,
    pub(super) has_asked_rematch: [bool; 2],
}

impl Table {
    pub(super) fn load(
        db: &Connection,
        stored: StoredGame,
        claim_after: Duration,
        now: Duration,
    ) -> rusqlite::Result<Table> {
        let conditions = stored.terms.conditions(claim_after);
        let mut referee = Referee::new(stored.game()?, conditions, stored.began.unwrap_or(now));
        let (events, mut turn) = (events::of(db, stored.id)?, 0);
        for (time, text) in &events {
            let plies = referee.game().moves().len();
            let damaged =
                |cause: &dyn Display| report_damage(&stored.code, format!("{text:?}: {cause}"));
            let event = events::read(referee.game().position(), text).map_err(|it| damaged(&it))?;
            referee.apply(*time, event).map_err(|it| damaged(&it))?;
            // An event that ends a game is never stored as one.
            if referee.verdict().is_some() {
                return Err(damaged(&"the game would have ended here"));
            }
            turn += u32::from(referee.game().moves().len() != plies);
        }
        Ok(Table {
            stored,
            referee,
            events: events.len() as u32,
            turn,
            clients: Vec::new(),
            last_seen: [now; 2],
            addresses: Vec::new(),
            deadline: None,
            search: None,
            rematch_offer: None,
            has_asked_rematch: [false; 2],
        })
    }

    /// The first and the last moment at which this turn can be going on.
    pub(super) fn turn_span(&self) -> Option<(Duration, Duration)> {
        let deadline = self.referee.deadline().filter(|_| self.is_playing())?;
        Some((self.referee.turn_began(), deadline + SLACK))
    }

    /// Refuses a game that a damaged time would end at once. One whose turn seems to begin in the
    /// future can go on, as that costs nobody time.
    pub(super) fn check_time(&self, now: Duration) -> rusqlite::Result<()> {
        let code = &self.stored.code;
        match self.turn_span() {
            Some((_, last)) if now > last => {
                return Err(report_damage(code, "its time ran out long ago"));
            }
            Some((first, _)) if now + SLACK < first => {
                log::error!("game {code} is damaged: its last move is in the future");
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn is_open(&self) -> bool {
        self.stored.began.is_none()
    }

    pub(super) fn is_playing(&self) -> bool {
        !self.is_open() && self.stored.ending.is_none()
    }

    pub(super) fn has_lapsed(&self, today: i64) -> bool {
        let days = CHALLENGE_DAYS[usize::from(!self.stored.terms.is_live())];
        self.is_open() && today > self.stored.date + days * DAY
    }

    pub(super) fn side_of(&self, player: Option<Id>) -> Option<Color> {
        let ids = self.stored.ids();
        Color::ALL.into_iter().find(|&side| player.is_some() && ids[seat(side)] == player)
    }

    pub(super) fn is_engine(&self, side: Color) -> bool {
        self.stored.terms.level.is_some() && self.stored.players[seat(side)].is_none()
    }

    pub(super) fn is_here(&self, side: Color) -> bool {
        let is_player = |client: &Client| self.side_of(client.player) == Some(side);
        self.is_engine(side) || self.clients.iter().any(is_player)
    }

    pub(super) fn absence(&self, side: Color, now: Duration) -> Option<Duration> {
        (!self.is_here(side)).then(|| now.saturating_sub(self.last_seen[seat(side)]))
    }

    /// Whether a challenge can be taken up now. A live game would be lost on a challenger who is away.
    pub(super) fn is_ready(&self) -> bool {
        !self.stored.terms.is_live() || Color::ALL.into_iter().any(|side| self.is_here(side))
    }

    pub(super) fn side_due(&self) -> Option<Color> {
        match self.referee.due() {
            Due::Move(side) if self.is_playing() => Some(side),
            _ => None,
        }
    }

    /// The search that must now be started, if any. One that is out of date is stopped.
    pub(super) fn engine_job(&mut self) -> Option<Job> {
        let side = self.side_due().filter(|&side| self.is_engine(side));
        if let Some((_, old)) =
            self.search.take_if(|(turn, _)| *turn != self.turn || side.is_none())
        {
            old.stop();
        }
        let side = side.filter(|_| self.search.is_none())?;
        let (turn, control) = self.search.insert((self.turn, Control::new())).clone();
        Some(Job {
            code: self.stored.code.clone(),
            turn,
            game: self.referee.game().clone(),
            level: self.stored.terms.level?,
            clock: self.referee.clock(side),
            control,
        })
    }
}
