//! What a game's socket carries. `web/online/types.ts` is generated from these types.

use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use serde::{Deserialize, Serialize};

use super::conflict;
use super::table::Table;
use super::writer::Writer;
use crate::api::view::Side;
use crate::api::{view, write_json};
use crate::board::Color;
use crate::notation::fen;
use crate::referee::{self, Offer, seat};
use crate::server::online::store::games::StoredGame;
use crate::server::online::store::millis;
use crate::server::online::store::ratings::Rating;
use crate::server::online::terms::{MAX_LAG, Terms};
use crate::server::refusal::Refusal;

/// From a player.
#[derive(Deserialize)]
pub(super) struct Message {
    pub(super) turn: u32,
    #[serde(flatten)]
    pub(super) action: Action,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Action {
    Move { text: String },
    Offer { kind: Kind },
    Accept { kind: Kind },
    Decline { kind: Kind },
    Resign,
    Abort,
    Claim,
}

/// What can be offered.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    Draw,
    TakeBack,
    Rematch,
}

impl Kind {
    pub(super) fn in_play(self) -> Result<Offer, Refusal> {
        match self {
            Kind::Draw => Ok(Offer::Draw),
            Kind::TakeBack => Ok(Offer::TakeBack),
            Kind::Rematch => Err(conflict(referee::Refusal::NoOffer)),
        }
    }
}

/// For one client.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Notice {
    You {
        side: Option<Side>,
    },
    Refusal {
        error: String,
    },
    /// A page cannot see the socket's own pings.
    Pulse,
}

impl Notice {
    pub(crate) fn text(&self) -> Utf8Bytes {
        write_json(self).into()
    }
}

/// How much of a game has changed.
pub(super) enum Update {
    /// Not the position.
    Status,
    /// All plies after the first few.
    Plies { kept: usize },
}

impl Update {
    pub(super) const ALL: Update = Update::Plies { kept: 0 };
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Pair<T> {
    white: T,
    black: T,
}

fn pair<T>(of: impl Fn(Color) -> T) -> Pair<T> {
    Pair { white: of(Color::White), black: of(Color::Black) }
}

/// A game as a list shows it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Summary {
    id: String,
    game: String,
    title: String,
    /// In seconds since 1970.
    date: i64,
    terms: Terms,
    /// Whether it is still a challenge.
    is_open: bool,
    /// Null for the engine, or an open side.
    players: Pair<Option<Player>>,
    ending: Option<view::Ending>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Player {
    /// Null for a guest, or an account that is closed.
    name: Option<String>,
    /// From before a rated game.
    rating: Option<Rating>,
    /// What a finished game did to it.
    gain: Option<i32>,
}

impl Summary {
    pub(crate) fn of(stored: &StoredGame) -> Summary {
        let (rules, ending) = (stored.start.rules(), stored.ending.as_ref());
        let player = |side| {
            let player = stored.players[seat(side)].as_ref()?;
            let change = ending.and_then(|it| it.change(seat(side)));
            let gain = change.filter(|_| !player.is_closed).map(|change| change.gain);
            Some(Player { name: player.name.clone(), rating: player.rating, gain })
        };
        Summary {
            id: stored.code.clone(),
            game: rules.portable(),
            title: rules.title(),
            date: stored.date,
            terms: stored.terms,
            is_open: stored.began.is_none(),
            players: pair(player),
            ending: ending
                .map(|it| view::Ending { result: it.result.clone(), reason: it.reason.clone() }),
        }
    }
}

/// For everyone at a table. Times are in milliseconds from now.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Status"))]
#[serde(rename_all = "camelCase")]
struct State<'a> {
    #[cfg_attr(test, ts(type = r#""game""#))]
    r#type: &'static str,
    /// Each action must name it.
    turn: u32,
    #[serde(flatten)]
    summary: Summary,
    clocks: Pair<Option<i64>>,
    running: Option<Side>,
    /// What is left for a ply that is off the clock.
    free_time: Option<i64>,
    is_here: Pair<bool>,
    /// When the game can be claimed from a side that has gone.
    claim_in: Pair<Option<i64>>,
    may_abort: bool,
    offer: Option<PendingOffer>,
    rematch: Option<&'a str>,
    #[serde(flatten)]
    #[cfg_attr(test, ts(skip))]
    board: Option<Board>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PendingOffer {
    by: Side,
    kind: Kind,
}

/// More fields of a `Status`, which it has when the position has changed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Board {
    /// The start.
    fen: String,
    /// How many of the plies known so far still stand.
    kept: usize,
    /// Those after them.
    plies: Vec<view::Ply>,
    /// The faces of a coin that has just been tossed.
    coin: Vec<view::Ply>,
    position: view::Position,
}

pub(super) fn game(
    table: &Table,
    update: &Update,
    writer: &Writer,
    claim_after: Duration,
) -> Utf8Bytes {
    let (referee, stored, now) = (&table.referee, &table.stored, writer.now());
    let is_running = table.is_playing() && writer.time_runs();
    let clock = |side| match &stored.ending {
        Some(ending) => Some(ending.times[seat(side)]),
        None => referee.time_left(side, now).map(millis),
    };
    let claim_in = |side| {
        let absence =
            table.absence(side, now).filter(|_| is_running && stored.terms.may_be_claimed());
        absence.map(|absence| millis(claim_after.saturating_sub(absence)))
    };
    let free_until = referee.deadline().filter(|_| is_running && referee.on_the_clock().is_none());
    let offer = match referee.offer() {
        Some((by, Offer::Draw)) => Some((by, Kind::Draw)),
        Some((by, Offer::TakeBack)) => Some((by, Kind::TakeBack)),
        None => table.rematch_offer.map(|by| (by, Kind::Rematch)),
    };
    let state = State {
        r#type: "game",
        turn: table.turn,
        summary: Summary::of(stored),
        clocks: pair(clock),
        running: referee.on_the_clock().filter(|_| is_running).map(Into::into),
        free_time: free_until.map(|deadline| millis(deadline.saturating_sub(now + MAX_LAG))),
        is_here: pair(|side| table.is_here(side)),
        claim_in: pair(claim_in),
        may_abort: table.is_playing() && referee.may_abort(),
        offer: offer.map(|(by, kind)| PendingOffer { by: by.into(), kind }),
        rematch: stored.rematch.as_deref(),
        board: if let Update::Plies { kept } = *update { Some(board(table, kept)) } else { None },
    };
    write_json(&state).into()
}

fn board(table: &Table, kept: usize) -> Board {
    let game = table.referee.game();
    let (mut plies, mut coin) = (Vec::new(), Vec::new());
    for (position, mv) in game.plies().skip(kept) {
        plies.push(view::ply(&position, mv));
        if kept > 0 && position.coin_is_due() {
            coin.extend(position.legal_moves().iter().map(|&face| view::ply(&position, face)));
        }
    }
    Board { fen: fen::write(game.start()), kept, plies, coin, position: view::position(game) }
}

#[cfg(test)]
pub(super) fn types() -> crate::api::typescript::Types {
    let types = crate::api::typescript::Types::beyond_questions();
    types.with::<Action>().with::<Notice>().with::<State>().with::<Board>()
}
