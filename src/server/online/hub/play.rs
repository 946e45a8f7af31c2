//! What players do in a game: each action goes to the referee, then to the database, then to all.

use std::time::Duration;

use rand::Rng;
use rusqlite::Connection;

use super::messages::{Action, Kind, Message, Notice, Update};
use super::table::Table;
use super::{Hub, conflict};
use crate::api::line::{MAX_PLIES, read_typed};
use crate::api::read_json;
use crate::board::{Color, Move};
use crate::notation::pgn::Outcome;
use crate::referee::{Due, Event, Offer, Referee, Verdict};
use crate::server::online::secrets;
use crate::server::online::store::games::{self, Ending, StoredGame};
use crate::server::online::store::{self, events, players, ratings};
use crate::server::refusal::Refusal;

impl Hub {
    /// Takes a client's message, of whose time `lag` was the network's. Only that client hears of
    /// a refusal.
    pub(crate) fn receive(&mut self, code: &str, client: u64, text: &[u8], lag: Duration) {
        if let Err(Refusal { cause, .. }) = self.act(code, client, text, lag) {
            let mut clients = self.tables.get_mut(code).into_iter().flat_map(|it| &mut it.clients);
            if let Some(client) = clients.find(|it| it.id == client) {
                client.send(Notice::Refusal { error: cause }.text());
            }
        }
    }

    fn act(&mut self, code: &str, client: u64, text: &[u8], lag: Duration) -> Result<(), Refusal> {
        let table = self.tables.get(code).ok_or_else(super::no_game)?;
        let client = table.clients.iter().find(|it| it.id == client);
        let player = client.and_then(|it| Some((table.side_of(it.player)?, it.visitor.address)));
        let (side, address) =
            player.ok_or_else(|| Refusal::forbidden("only its players can act in a game"))?;
        let Message { turn, action } = read_json(text)?;
        if turn != table.turn {
            return Err(conflict("the game has moved on since then"));
        }
        let event = match action {
            Action::Offer { kind: Kind::Rematch } => return self.rematch(code, side, address),
            Action::Accept { kind: Kind::Rematch } if table.rematch_offer == Some(!side) => {
                return self.rematch(code, side, address);
            }
            Action::Decline { kind: Kind::Rematch } => return self.decline_rematch(code, side),
            Action::Offer { kind } => Event::Offer(side, kind.in_play()?),
            Action::Accept { kind } => Event::Accept(side, kind.in_play()?),
            Action::Decline { kind } => Event::Decline(side, kind.in_play()?),
            Action::Move { .. } if table.side_due() == Some(!side) => {
                return Err(conflict(crate::referee::Refusal::OutOfTurn));
            }
            Action::Move { text } => {
                Event::Move { side, mv: read_typed(table.referee.game().position(), &text)?, lag }
            }
            Action::Resign => Event::Resign(side),
            Action::Abort => Event::Abort,
            Action::Claim => match table.absence(!side, self.writer.now()) {
                Some(absence) => Event::Claim { side, absence },
                None => return Err(conflict("your opponent is here")),
            },
        };
        self.apply(code, event)
    }

    pub(crate) fn engine_moves(&mut self, code: &str, turn: u32, mv: Move) {
        let table = self.tables.get(code).filter(|table| table.turn == turn);
        let Some(side) = table.and_then(Table::side_due) else { return };
        if self.apply(code, Event::Move { side, mv, lag: Duration::ZERO }).is_err() {
            // It is asked again when moves can be stored.
            self.tables.entry(code.into()).and_modify(|table| table.search = None);
        }
    }

    /// Tells the referee of `event` and of all that follows by itself. A refusal changes nothing.
    pub(super) fn apply(&mut self, code: &str, event: Event) -> Result<(), Refusal> {
        let table = self.tables.get_mut(code).ok_or_else(super::no_game)?;
        if !table.is_playing() {
            return Err(conflict(if table.is_open() {
                "the game has not begun"
            } else {
                "the game is over"
            }));
        }
        let (now, mut referee) = (self.writer.now(), table.referee.clone());
        let (mut next, mut texts, mut turns) = (Some(event), Vec::new(), 0);
        let mut kept = referee.game().moves().len();
        while let Some(event) = next {
            let plies = referee.game().moves().len();
            texts.extend(events::write(referee.game().position(), event));
            referee.apply(now, event).map_err(conflict)?;
            turns += u32::from(referee.game().moves().len() != plies);
            kept = kept.min(referee.game().moves().len());
            next = automatic(table, &referee);
        }
        table.stored.ending = self.writer.write(|db| match referee.verdict() {
            Some(verdict) => Ok(Some(finish(db, &table.stored, &referee, verdict, now)?)),
            None => {
                let mut numbered = (table.events..).zip(&texts);
                numbered
                    .try_for_each(|(n, text)| events::add(db, table.stored.id, n, now, text))?;
                Ok(None)
            }
        })?;
        table.events += texts.len() as u32;
        table.turn += turns;
        table.referee = referee;
        self.publish(code, if turns > 0 { Update::Plies { kept } } else { Update::Status });
        Ok(())
    }
}

/// What happens next with nobody being asked.
fn automatic(table: &Table, referee: &Referee) -> Option<Event> {
    let side = match referee.due() {
        Due::Nothing(_) => return None,
        Due::Coin => return Some(Event::Coin(secrets::rng().random())),
        Due::Move(side) => side,
    };
    match referee.offer() {
        Some((by, Offer::Draw)) if table.is_engine(!by) => Some(Event::Decline(!by, Offer::Draw)),
        Some((by, offer)) if table.is_engine(!by) => Some(Event::Accept(!by, offer)),
        // Take-backs could go on for ever, and the board opens no longer game.
        _ if table.turn as usize + 1 >= MAX_PLIES => Some(Event::Adjudicate(Outcome::Draw)),
        _ => referee.forced().map(|mv| Event::Move { side, mv, lag: Duration::ZERO }),
    }
}

fn finish(
    db: &Connection,
    stored: &StoredGame,
    referee: &Referee,
    verdict: Verdict,
    now: Duration,
) -> rusqlite::Result<Ending> {
    let plies = referee.game().plies();
    let moves: Vec<_> = plies.map(|(position, mv)| events::move_text(&position, mv)).collect();
    let ratings = match stored.ids() {
        [Some(white), Some(black)] if stored.terms.is_rated => {
            ratings::rate(db, stored.start.rules(), [white, black], verdict.outcome)?
        }
        _ => None,
    };
    let time = |side| store::millis(referee.time_left(side, now).unwrap_or_default());
    let ending = Ending {
        moves: moves.join(" "),
        result: verdict.outcome.to_string(),
        reason: verdict.to_string(),
        termination: verdict.termination.tag().into(),
        times: [Color::White, Color::Black].map(time),
        ratings,
    };
    games::finish(db, stored.id, &ending)?;
    stored
        .ids()
        .into_iter()
        .flatten()
        .try_for_each(|player| players::forget_ratings(db, player))?;
    log::debug!("game {} is over: {verdict}", stored.id);
    Ok(ending)
}
