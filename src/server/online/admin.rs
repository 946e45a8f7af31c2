//! What whoever runs the site does to its database. A server that is running sees it within a second.

use std::fs::{self, File};
use std::path::Path;

use anyhow::Context;
use rusqlite::{Connection, TransactionBehavior};

use super::secrets;
use super::store::players::{self, Account};
use super::store::{self, Id};

pub(crate) fn back_up(db: &Path, copy: &Path) -> anyhow::Result<()> {
    let (db, failed) = (store::open_as_it_is(db)?, || format!("cannot write {}", copy.display()));
    store::create(copy).with_context(failed)?;
    let write = || -> anyhow::Result<()> {
        store::copy(&db, copy.canonicalize()?.to_str().context("its name is not Unicode")?)?;
        Ok(File::options().write(true).open(copy)?.sync_all()?)
    };
    // Half a copy must not pass for a backup.
    write().inspect_err(|_| drop(fs::remove_file(copy))).with_context(failed)
}

pub(crate) fn close_account(db: &Path, name: &str) -> anyhow::Result<()> {
    change_account(db, name, |db, player, _| players::close(db, player))
}

/// Returns the new password.
pub(crate) fn reset_password(db: &Path, name: &str) -> anyhow::Result<String> {
    let password = secrets::random_text(16);
    let password_hash = secrets::hash_password(&password);
    change_account(db, name, |db, player, account| {
        players::set_account(db, player, &Account { password_hash, ..account })
    })?;
    Ok(password)
}

fn change_account(
    db: &Path,
    name: &str,
    change: impl FnOnce(&Connection, Id, Account) -> rusqlite::Result<()>,
) -> anyhow::Result<()> {
    let mut db = store::open(db)?;
    let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let found = players::by_name(&db, name)?.and_then(|person| Some((person.id, person.account?)));
    let (player, account) = found.with_context(|| format!("there is no account {name:?}"))?;
    change(&db, player, account)?;
    Ok(db.commit()?)
}
