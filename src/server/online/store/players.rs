//! Guests, accounts and their sessions.

use rusqlite::{Connection, Result};

use super::{DAY, Id, rows, run, today};
use crate::server::online::secrets::TokenHash;

pub(crate) const SESSION_SECONDS: i64 = 365 * DAY;

#[derive(Clone)]
pub(crate) struct Person {
    pub(crate) id: Id,
    /// A guest has none.
    pub(crate) account: Option<Account>,
}

#[derive(Clone)]
pub(crate) struct Account {
    pub(crate) name: String,
    pub(crate) password_hash: String,
}

fn find(db: &Connection, test: &str, values: impl rusqlite::Params) -> Result<Option<Person>> {
    let query = format!("SELECT id, name, password_hash FROM players WHERE {test}");
    let mut found = rows(db, &query, values, |row| {
        let account = Option::zip(row.get(1)?, row.get(2)?);
        let account = account.map(|(name, password_hash)| Account { name, password_hash });
        Ok(Person { id: row.get(0)?, account })
    })?;
    Ok(found.pop())
}

pub(crate) fn by_session(db: &Connection, token: Option<TokenHash>) -> Result<Option<Person>> {
    let test = "id = (SELECT player FROM sessions WHERE token_hash = ? AND expires > ?)";
    find(db, test, (token, today()))
}

pub(crate) fn by_name(db: &Connection, name: &str) -> Result<Option<Person>> {
    find(db, "name = ?", [name])
}

pub(crate) fn add_guest(db: &Connection) -> Result<Id> {
    run(db, "INSERT INTO players DEFAULT VALUES", []).map(|()| db.last_insert_rowid())
}

/// Gives a player a name or a new password, which ends all their sessions.
pub(crate) fn set_account(db: &Connection, player: Id, account: &Account) -> Result<()> {
    let update = "UPDATE players SET name = ?, password_hash = ? WHERE id = ?";
    run(db, update, (&account.name, &account.password_hash, player))?;
    end_sessions(db, player)
}

/// Hands a guest's games to an account, but for those against that account.
pub(crate) fn merge(db: &Connection, guest: Id, account: Id) -> Result<()> {
    run(db, "UPDATE games SET white = ?2 WHERE white = ?1 AND black IS NOT ?2", (guest, account))?;
    run(db, "UPDATE games SET black = ?2 WHERE black = ?1 AND white IS NOT ?2", (guest, account))?;
    close(db, guest)
}

/// Forgets all about a player. Their games stay, with no name.
pub(crate) fn close(db: &Connection, player: Id) -> Result<()> {
    let update = "UPDATE players SET name = NULL, password_hash = NULL, is_closed = 1 WHERE id = ?";
    run(db, update, [player])?;
    forget_ratings(db, player)?;
    end_sessions(db, player)
}

/// Those of a closed account: in its finished games, and its own unless a game is still to be rated.
pub(crate) fn forget_ratings(db: &Connection, player: Id) -> Result<()> {
    let erase = "UPDATE games
        SET ending = json_replace(ending, iif(white = ?1, '$.ratings[0]', '$.ratings[1]'), NULL)
        WHERE (SELECT is_closed FROM players WHERE id = ?1)
        AND (white = ?1 OR black = ?1) AND json_valid(ending)";
    run(db, erase, [player])?;
    let delete =
        "DELETE FROM ratings WHERE player = (SELECT id FROM players WHERE id = ?1 AND is_closed)
        AND NOT EXISTS (SELECT 1 FROM games
            WHERE ending IS NULL AND began IS NOT NULL AND ?1 IN (white, black))";
    run(db, delete, [player])
}

pub(crate) fn start_session(db: &Connection, player: Id, token: TokenHash) -> Result<()> {
    run(db, "INSERT INTO sessions VALUES (?, ?, ?)", (token, player, today() + SESSION_SECONDS))
}

pub(crate) fn renew_session(db: &Connection, token: Option<TokenHash>) -> Result<()> {
    let update = "UPDATE sessions SET expires = ? WHERE token_hash = ?";
    run(db, update, (today() + SESSION_SECONDS, token))
}

pub(crate) fn forget_expired_sessions(db: &Connection) -> Result<()> {
    run(db, "DELETE FROM sessions WHERE expires <= ?", [today()])
}

pub(crate) fn end_session(db: &Connection, token: Option<TokenHash>) -> Result<()> {
    run(db, "DELETE FROM sessions WHERE token_hash = ?", [token])
}

fn end_sessions(db: &Connection, player: Id) -> Result<()> {
    run(db, "DELETE FROM sessions WHERE player = ?", [player])
}
