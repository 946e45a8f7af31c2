//! How games begin: by a challenge, against the engine, or as a rematch.

use std::net::IpAddr;

use axum::http::StatusCode;
use rand::Rng;
use rusqlite::Connection;

use super::messages::Update;
use super::table::Table;
use super::{Hub, Visitor, conflict};
use crate::api::view::Side;
use crate::board::{Color, Position, Rules};
use crate::referee::seat;
use crate::server::online::limits::MAX_GAMES;
use crate::server::online::secrets::{self, hash_token};
use crate::server::online::store::players::{self, Person};
use crate::server::online::store::{Id, games};
use crate::server::online::terms::Terms;
use crate::server::refusal::Refusal;

const CODE_LENGTH: usize = 12;

/// A game that a visitor is now part of.
pub(crate) struct Entered {
    pub(crate) code: String,
    /// For one who had no session, and has become a guest.
    pub(crate) token: Option<String>,
}

impl Hub {
    /// Opens a challenge. The engine takes one up at once.
    pub(crate) fn challenge(
        &mut self,
        visitor: Visitor,
        rules: Rules,
        terms: Terms,
    ) -> Result<Entered, Refusal> {
        terms.check()?;
        if terms.is_rated && rules.needs_a_file() {
            return Err(Refusal::bad(
                "a game from a file is not rated, as anyone can take its name",
            ));
        } else if let Some(ending) = Position::start(rules).ending() {
            return Err(Refusal::bad(format!("this game is over at its start, by {ending}")));
        }
        let person = self.admit(visitor, terms)?;
        let began = terms.level.map(|_| self.writer.now());
        let entered = self.writer.write(|db| {
            let (player, token) = player_or_guest(db, visitor, person)?;
            let mut ids = [Some(player), None];
            if matches!(terms.side, Some(Side::Black)) || began.is_some() && swaps_by_lot(terms) {
                ids.reverse();
            }
            let code = add(db, rules, terms)?;
            games::set_players(db, &code, ids, began)?;
            Ok(Entered { code, token })
        })?;
        self.table(&entered.code)?.addresses.push(visitor.address);
        self.schedule(&entered.code);
        Ok(entered)
    }

    pub(crate) fn accept(&mut self, visitor: Visitor, code: &str) -> Result<Entered, Refusal> {
        let table = self.open_table(code)?;
        let (terms, ids) = (table.stored.terms, table.stored.ids());
        if !table.is_ready() {
            return Err(conflict("the challenger is away: the game can start when they are back"));
        }
        let person = self.admit(visitor, terms)?;
        if person.is_some() && ids.contains(&person) {
            return Err(conflict("this challenge is your own"));
        }
        let now = self.writer.now();
        let token = self.writer.write(|db| {
            let (player, token) = player_or_guest(db, visitor, person)?;
            let mut ids = ids.map(|id| id.or(Some(player)));
            if swaps_by_lot(terms) {
                ids.reverse();
            }
            games::set_players(db, code, ids, Some(now))?;
            Ok(token)
        })?;
        let begun = self.load(code)?;
        let table = self.table(code)?;
        let old = std::mem::replace(table, begun);
        (table.clients, table.addresses) = (old.clients, old.addresses);
        table.addresses.push(visitor.address);
        table.tell_sides();
        self.publish(code, Update::ALL);
        Ok(Entered { code: code.into(), token })
    }

    pub(crate) fn cancel(&mut self, visitor: Visitor, code: &str) -> Result<(), Refusal> {
        let player = players::by_session(self.writer.db(), visitor.token)?.map(|person| person.id);
        match self.open_table(code)?.side_of(player) {
            Some(_) => self.withdraw(code),
            None => Err(Refusal::forbidden("only the challenger can withdraw a challenge")),
        }
    }

    pub(super) fn withdraw(&mut self, code: &str) -> Result<(), Refusal> {
        self.writer.write(|db| Ok(games::delete_challenge(db, code)?))?;
        self.tables.remove(code);
        Ok(())
    }

    /// Asks for a rematch, or agrees to one. Each side may ask once.
    pub(super) fn rematch(
        &mut self,
        code: &str,
        side: Color,
        address: IpAddr,
    ) -> Result<(), Refusal> {
        let table = self.table(code)?;
        if table.stored.ending.is_none() || table.stored.rematch.is_some() {
            return Err(conflict("there is no rematch to ask for"));
        } else if !table.is_here(!side) {
            return Err(conflict("your opponent has left"));
        }
        if table.rematch_offer == Some(!side) || table.is_engine(!side) {
            self.begin_rematch(code, side, address)?;
        } else if std::mem::replace(&mut table.has_asked_rematch[seat(side)], true) {
            return Err(conflict("you have asked for a rematch already"));
        } else {
            table.rematch_offer = Some(side);
        }
        self.publish(code, Update::Status);
        Ok(())
    }

    pub(super) fn decline_rematch(&mut self, code: &str, side: Color) -> Result<(), Refusal> {
        let offer = self.table(code)?.rematch_offer.take_if(|by| *by != side);
        offer.ok_or_else(|| conflict(crate::referee::Refusal::NoOffer))?;
        self.publish(code, Update::Status);
        Ok(())
    }

    fn begin_rematch(&mut self, code: &str, side: Color, address: IpAddr) -> Result<(), Refusal> {
        let (stored, now) = (self.table(code)?.stored.clone(), self.writer.now());
        self.check_room(address, stored.ids()[seat(side)])?;
        let next = self.writer.write(|db| {
            let (next, [white, black]) =
                (add(db, stored.start.rules(), stored.terms)?, stored.ids());
            games::set_players(db, &next, [black, white], Some(now))?;
            games::set_rematch(db, code, &next)?;
            Ok(next)
        })?;
        self.table(&next)?.addresses.push(address);
        self.schedule(&next);
        let table = self.table(code)?;
        (table.stored.rematch, table.rematch_offer) = (Some(next), None);
        Ok(())
    }

    fn open_table(&self, code: &str) -> Result<&Table, Refusal> {
        match self.tables.get(code) {
            Some(table) if table.is_open() => Ok(table),
            None if games::find(self.writer.db(), code)?.is_none() => Err(super::no_game()),
            _ => Err(conflict("this challenge has been taken up")),
        }
    }

    /// The visitor's number as a player, if they have one yet and may enter such a game.
    fn admit(&self, visitor: Visitor, terms: Terms) -> Result<Option<Id>, Refusal> {
        let person = players::by_session(self.writer.db(), visitor.token)?;
        if terms.is_rated && !matches!(person, Some(Person { account: Some(_), .. })) {
            return Err(Refusal::forbidden("a rated game needs an account"));
        }
        let player = person.map(|person| person.id);
        self.check_room(visitor.address, player).map(|()| player)
    }

    fn check_room(&self, address: IpAddr, player: Option<Id>) -> Result<(), Refusal> {
        let is_own = |table: &&Table| {
            table.stored.ending.is_none()
                && (table.addresses.contains(&address) || table.side_of(player).is_some())
        };
        let most = self.limits.own_games;
        if self.tables.len() >= MAX_GAMES {
            Err(Refusal::busy(format!("{MAX_GAMES} games are going on: try again")))
        } else if self.tables.values().filter(is_own).count() >= most {
            let cause =
                format!("you or your address have {most} games and challenges: end one first");
            Err(Refusal::new(StatusCode::TOO_MANY_REQUESTS, cause))
        } else {
            self.limits.new_games.count(&address)
        }
    }
}

/// Lots are drawn only as a game begins, so that nobody can pick a challenge by how they fell.
fn swaps_by_lot(terms: Terms) -> bool {
    terms.side.is_none() && secrets::rng().random()
}

/// Makes a guest, with a token, of one who is no player yet. A player's session starts its year again,
/// since a guest has no other way back to their games.
fn player_or_guest(
    db: &Connection,
    visitor: Visitor,
    player: Option<Id>,
) -> rusqlite::Result<(Id, Option<String>)> {
    if let Some(player) = player {
        return players::renew_session(db, visitor.token).map(|()| (player, None));
    }
    let (guest, token) = (players::add_guest(db)?, secrets::new_token());
    players::start_session(db, guest, hash_token(&token))?;
    Ok((guest, Some(token)))
}

fn add(db: &Connection, rules: Rules, terms: Terms) -> rusqlite::Result<String> {
    let code = secrets::random_text(CODE_LENGTH);
    games::add(db, &code, &rules.random_start(&mut secrets::rng()), terms).map(|()| code)
}
