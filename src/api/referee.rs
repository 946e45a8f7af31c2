//! The referee of the page's games. The page keeps the game and measures the time; each question
//! brings both, with what has happened since, and gets a ruling.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::line::{self, Line};
use super::search::ClockRequest;
use super::view::{self, Side};
use super::{Refusal, bad};
use crate::board::Color;
use crate::notation::san;
use crate::referee::{Conditions, Due, Event, Offer, Referee, TimeControl};

/// The set-up and the first move are off the clock.
const FREE_PLIES: usize = 1;
const MAX_EVENTS: usize = 16;

/// Times are in milliseconds.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(super) struct RefereeRequest {
    #[serde(flatten)]
    line: Line,
    clock: Option<ClockRequest>,
    /// What each side had when this turn began.
    left: Option<Clocks>,
    /// How long this turn has lasted.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<u32>"))]
    spent: u32,
    #[serde(default)]
    events: Vec<GameEvent>,
}

/// The milliseconds left.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Clocks {
    white: u32,
    black: u32,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
enum GameEvent {
    Move(String),
    /// The ply that nobody chooses is due: the coin, or a forced placement.
    Automatic,
    Flag,
    Resign(Side),
    OfferDraw(Side),
    AcceptDraw(Side),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Ruling {
    /// The plies that the events added. A move that came too late is not among them.
    played: Vec<view::Ply>,
    position: view::Position,
    clocks: Option<Clocks>,
    /// Whose clock runs.
    ticking: Option<Side>,
    ending: Option<view::Ending>,
}

pub(super) fn rule(request: RefereeRequest) -> Result<Ruling, Refusal> {
    let RefereeRequest { line, clock, left, spent, events } = request;
    if events.len() > MAX_EVENTS {
        return Err(bad(format!("there are over {MAX_EVENTS} events")));
    }
    let millis = |count: u32| Duration::from_millis(count.into());
    let control = clock.map_or(TimeControl::Unlimited, |clock| TimeControl::Clock(clock.into()));
    let conditions =
        Conditions { time: [control; 2], free_plies: Some(FREE_PLIES), ..Conditions::default() };
    let mut referee = Referee::new(line.replay()?, conditions, Duration::ZERO);
    if let Some(Clocks { white, black }) = left {
        referee.set_time(Color::White, millis(white));
        referee.set_time(Color::Black, millis(black));
    }
    let (known, now) = (referee.game().moves().len(), millis(spent));
    for told in events {
        // What follows an event that ended the game has been overtaken by it.
        if referee.verdict().is_none() {
            referee.apply(now, event(&referee, told)?).map_err(bad)?;
        }
    }
    let game = referee.game();
    line::check_length(game.moves().len())?;
    let left =
        |side| Some(referee.time_left(side, now)?.as_millis().try_into().unwrap_or(u32::MAX));
    let clocks = left(Color::White).zip(left(Color::Black));
    Ok(Ruling {
        played: game.plies().skip(known).map(|(position, mv)| view::ply(&position, mv)).collect(),
        position: view::position(game),
        clocks: clocks.map(|(white, black)| Clocks { white, black }),
        ticking: referee.on_the_clock().map(Side::from),
        ending: referee.verdict().map(view::Ending::from),
    })
}

fn event(referee: &Referee, told: GameEvent) -> Result<Event, Refusal> {
    let position = referee.game().position();
    let play = |mv| Event::Move { side: position.turn(), mv, lag: Duration::ZERO };
    Ok(match told {
        GameEvent::Move(text) => play(san::read(position, &text).map_err(bad)?),
        GameEvent::Automatic if referee.due() == Due::Coin => Event::Coin(rand::random()),
        GameEvent::Automatic => {
            play(referee.forced().ok_or_else(|| bad("a player chooses this ply"))?)
        }
        GameEvent::Flag => Event::Flag,
        GameEvent::Resign(side) => Event::Resign(side.into()),
        GameEvent::OfferDraw(side) => Event::Offer(side.into(), Offer::Draw),
        GameEvent::AcceptDraw(side) => Event::Accept(side.into(), Offer::Draw),
    })
}
