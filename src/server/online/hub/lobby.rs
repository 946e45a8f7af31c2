//! Questions about all the tables at once: what the lobby shows, and what may be analysed.

use std::cmp::Reverse;
use std::collections::HashSet;

use serde::Serialize;

use super::table::{self, Table};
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
pub(crate) struct Lobby {
    /// The visitor's, if they are signed in.
    name: Option<String>,
    own: Vec<OwnGame>,
    challenges: Vec<Summary>,
    playing: Vec<Summary>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OwnGame {
    #[serde(flatten)]
    summary: Summary,
    side: Side,
    /// The milliseconds left, if it is the visitor's move.
    due_in: Option<i64>,
}

/// The positions of a line that is to be searched.
pub(crate) struct Searched {
    keys: Vec<u64>,
    set: HashSet<u64>,
}

impl Searched {
    pub(crate) fn new(game: &Game) -> Searched {
        let keys = table::keys(game);
        Searched { set: keys.iter().copied().collect(), keys }
    }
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

    /// Refuses the positions of a game in progress, and any line that goes on from where it stands.
    /// In its common plies, only its present position and two plies on are refused, and only to
    /// those at its table.
    pub(crate) fn check_search(&self, visitor: Visitor, line: &Searched) -> Result<(), Refusal> {
        let player = players::by_session(self.writer.db(), visitor.token)?.map(|person| person.id);
        let is_at = |table: &Table| {
            let mut addresses = table.clients.iter().map(|client| client.visitor.address);
            // A game by correspondence would keep the openings from a whole school for weeks.
            table.side_of(player).is_some()
                || table.stored.terms.is_live() && table.addresses.contains(&visitor.address)
                || addresses.any(|address| address == visitor.address)
        };
        let is_about = |table: &Table| {
            let present = table.referee.game().position().key();
            match table.keys.get(table.referee.game().setup_plies() + COMMON_PLIES..) {
                Some(own @ [_, ..]) => {
                    line.set.contains(&present)
                        || line.keys.last().is_some_and(|key| own.contains(key))
                }
                _ => line.keys.iter().rev().take(3).any(|&key| key == present) && is_at(table),
            }
        };
        match self.tables.values().any(|table| table.is_playing() && is_about(table)) {
            true => Err(Refusal::forbidden(
                "no analysis: this is from a game that is being played here",
            )),
            false => Ok(()),
        }
    }
}

fn newest(mut tables: Vec<&Table>, count: usize) -> Vec<Summary> {
    tables.sort_unstable_by_key(|table| Reverse(table.stored.id));
    tables.iter().take(count).map(|table| Summary::of(&table.stored)).collect()
}
