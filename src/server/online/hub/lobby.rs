//! Questions about all the tables at once: what the lobby shows, and what may be analysed.

use std::cmp::Reverse;

use serde::Serialize;

use super::table::Table;
use super::{Hub, Summary, Visitor};
use crate::api::view::Side;
use crate::board::Game;
use crate::server::online::store::{millis, players};
use crate::server::refusal::Refusal;

const MAX_CHALLENGES: usize = 100;
const MAX_SHOWN: usize = 20;
/// Many games share their first plies after the set-up, so those tell no game from another.
const COMMON_PLIES: usize = 10;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Lobby {
    /// The visitor's, if they are signed in.
    name: Option<String>,
    own: Vec<OwnGame>,
    challenges: Vec<Summary>,
    playing: Vec<Summary>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct OwnGame {
    #[serde(flatten)]
    summary: Summary,
    side: Side,
    /// The milliseconds left, if it is the visitor's move.
    due_in: Option<i64>,
    /// Whether the opponent waits for the answer to an offer.
    has_offer: bool,
}

impl Hub {
    pub(crate) fn lobby(&self, visitor: Visitor) -> Result<Lobby, Refusal> {
        let person = players::by_session(self.writer.db(), visitor.token)?;
        let (player, now) = (person.as_ref().map(|person| person.id), self.writer.now());
        let (mut own, mut open, mut playing) = (Vec::new(), Vec::new(), Vec::new());
        for table in self.tables.values().filter(|table| table.stored.ending.is_none()) {
            match table.side_of(player) {
                Some(side) => {
                    let deadline = table.deadline.filter(|_| table.side_due() == Some(side));
                    let due_in = deadline.map(|deadline| millis(deadline.saturating_sub(now)));
                    own.push(OwnGame {
                        summary: Summary::of(&table.stored),
                        side: side.into(),
                        due_in,
                        has_offer: table.referee.offer().is_some_and(|(by, _)| by != side),
                    });
                }
                None if !table.stored.terms.is_listed => {}
                None if table.is_playing() => playing.push(table),
                None => open.extend(Some(table).filter(|table| table.is_ready())),
            }
        }
        own.sort_by_key(|game| game.due_in.unwrap_or(i64::MAX));
        Ok(Lobby {
            name: person.and_then(|person| person.account).map(|account| account.name),
            own,
            challenges: newest(open, MAX_CHALLENGES),
            playing: newest(playing, MAX_SHOWN),
        })
    }

    /// Refuses a player of a rated game in progress the analysis of that game.
    pub(crate) fn check_search(&self, visitor: Visitor, line: &Game) -> Result<(), Refusal> {
        let player = players::by_session(self.writer.db(), visitor.token)?.map(|person| person.id);
        let is_banned = |table: &Table| {
            table.stored.terms.is_rated
                && table.is_playing()
                && table.side_of(player).is_some()
                && is_about(line, table.referee.game())
        };
        match self.tables.values().any(is_banned) {
            true => {
                Err(Refusal::forbidden("no analysis of your rated game while it is being played"))
            }
            false => Ok(()),
        }
    }
}

/// Whether `line` ends in a position of `game`, or goes on from where it stands. In the common
/// plies, only the present position and two plies on count.
fn is_about(line: &Game, game: &Game) -> bool {
    if line.start().rules() != game.start().rules() {
        return false;
    }
    let keys = |game: &Game| -> Vec<_> {
        game.plies().map(|(position, _)| position.key()).chain([game.position().key()]).collect()
    };
    let (searched, present) = (keys(line), game.position().key());
    match keys(game).get(game.setup_plies() + COMMON_PLIES..) {
        Some(own @ [_, ..]) => searched.contains(&present) || own.contains(&line.position().key()),
        _ => searched.iter().rev().take(3).any(|&key| key == present),
    }
}

fn newest(mut tables: Vec<&Table>, count: usize) -> Vec<Summary> {
    tables.sort_unstable_by_key(|table| Reverse(table.stored.id));
    tables.iter().take(count).map(|table| Summary::of(&table.stored)).collect()
}
