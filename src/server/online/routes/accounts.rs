//! Accounts: a name and a password.

use axum::body::Bytes;
use axum::http::StatusCode;
use rusqlite::Connection;
use serde::Deserialize;

use super::{Reply, Visit};
use crate::api::read_json;
use crate::server::online::hub::conflict;
use crate::server::online::secrets::{self, hash_token};
use crate::server::online::store::players::{self, Account, Person};
use crate::server::online::store::{Id, games};
use crate::server::priority::in_background;
use crate::server::refusal::Refusal;

const MAX_NAME: usize = 20;
/// What the site itself calls a player.
const RESERVED_NAMES: [&str; 4] = ["anonymous", "guest", "steeplechase", "you"];

#[derive(Deserialize)]
struct Credentials {
    name: String,
    password: String,
    /// Consent to give up the games that the visitor, as a guest, is playing against this account.
    #[serde(default)]
    resign: bool,
}

pub(super) async fn register(visit: Visit, body: Bytes) -> Reply {
    let Credentials { name, password, .. } = read_json(&body)?;
    check_name(&name)?;
    let account = Account { name, password_hash: hash(&visit, password).await? };
    change_session(&visit, move |db, person| {
        let guest = guest(person)?;
        if players::by_name(db, &account.name)?.is_some() {
            return Err(conflict("that name is taken"));
        }
        let player = guest.map_or_else(|| players::add_guest(db), Ok)?;
        players::set_account(db, player, &account)?;
        Ok(Some(player))
    })
    .await
}

pub(super) async fn sign_in(visit: Visit, body: Bytes) -> Reply {
    let Credentials { name, password, resign } = read_json(&body)?;
    let person = visit.site.read(move |db| players::by_name(db, name.trim())).await?;
    let proof = verify(&visit, person, password).await?;
    change_session(&visit, move |db, person| {
        let player = proof.player(db)?;
        if let Some(guest) = guest(person)? {
            if !resign && games::are_playing(db, guest, player)? {
                let cause = "you are playing this account as a guest, and would give up that game";
                return Err(Refusal::new(StatusCode::PRECONDITION_REQUIRED, cause));
            }
            players::merge(db, guest, player)?;
        }
        Ok(Some(player))
    })
    .await
}

pub(super) async fn sign_out(visit: Visit) -> Reply {
    let token = visit.visitor.token;
    change_session(&visit, move |db, _| Ok(players::end_session(db, token).map(|()| None)?)).await
}

pub(super) async fn change_password(visit: Visit, body: Bytes) -> Reply {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Change {
        password: String,
        new_password: String,
    }
    let Change { password, new_password } = read_json(&body)?;
    let proof = verify_own(&visit, password).await?;
    let password_hash = hash(&visit, new_password).await?;
    change_session(&visit, move |db, _| {
        let player = proof.player(db)?;
        players::set_account(db, player, &Account { password_hash, ..proof.0 })?;
        Ok(Some(player))
    })
    .await
}

pub(super) async fn delete(visit: Visit, body: Bytes) -> Reply {
    #[derive(Deserialize)]
    struct Consent {
        password: String,
    }
    let proof = verify_own(&visit, read_json::<Consent>(&body)?.password).await?;
    change_session(&visit, move |db, _| Ok(players::close(db, proof.player(db)?).map(|()| None)?))
        .await
}

/// Makes a change for the visitor, who then has a new session as the player that it returns, or none.
async fn change_session(
    visit: &Visit,
    change: impl FnOnce(&Connection, Option<Person>) -> Result<Option<Id>, Refusal> + Send + 'static,
) -> Reply {
    let token = visit.ask(move |hub, visitor| {
        let person = players::by_session(hub.writer.db(), visitor.token)?;
        let before = person.as_ref().map(|person| person.id);
        let token = hub.writer.write(|db| {
            let Some(player) = change(db, person)? else { return Ok(String::new()) };
            let token = secrets::new_token();
            players::start_session(db, player, hash_token(&token))?;
            Ok(token)
        })?;
        if before.is_some() {
            hub.refresh(before);
        }
        Ok(token)
    });
    Ok(visit.with_session(Some(&token.await?), &()))
}

/// The guest whom an account is to take over, if there is one.
fn guest(person: Option<Person>) -> Result<Option<Id>, Refusal> {
    match person {
        Some(Person { account: Some(_), .. }) => Err(conflict("you are signed in: sign out first")),
        person => Ok(person.map(|person| person.id)),
    }
}

/// Other letters would let one name pass for another, and there is nobody to report that to.
fn check_name(name: &str) -> Result<(), Refusal> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let starts_well = name.starts_with(|first: char| first.is_ascii_alphanumeric());
    if !is_plain || !starts_well || !(2..=MAX_NAME).contains(&name.len()) {
        let rule = "letters from a to z, digits, - or _, and starts with a letter or a digit";
        Err(Refusal::bad(format!("a name has 2 to {MAX_NAME} {rule}")))
    } else if RESERVED_NAMES.iter().any(|reserved| reserved.eq_ignore_ascii_case(name)) {
        Err(conflict("that name is taken"))
    } else {
        Ok(())
    }
}

async fn hash(visit: &Visit, password: String) -> Result<String, Refusal> {
    if !(8..=256).contains(&password.chars().count()) {
        return Err(Refusal::bad("a password has 8 to 256 characters"));
    }
    visit.site.limits.passwords.count(&visit.visitor.address)?;
    let permit = visit.site.limits.hashes.wait().await;
    Ok(in_background(move || (secrets::hash_password(&password), permit)).await?.0)
}

/// An account whose password has been given.
struct Proof(Account);

impl Proof {
    /// The password may have been changed while it was being checked.
    fn player(&self, db: &Connection) -> Result<Id, Refusal> {
        match players::by_name(db, &self.0.name)? {
            Some(Person { id, account: Some(now) })
                if now.password_hash == self.0.password_hash =>
            {
                Ok(id)
            }
            _ => Err(wrong()),
        }
    }
}

fn wrong() -> Refusal {
    Refusal::forbidden("the name or the password is wrong")
}

async fn verify(visit: &Visit, person: Option<Person>, password: String) -> Result<Proof, Refusal> {
    let limits = &visit.site.limits;
    limits.passwords.count(&visit.visitor.address)?;
    let account = person.and_then(|person| person.account).ok_or_else(wrong)?;
    limits.passwords_by_name.count(&account.name)?;
    let permit = limits.hashes.wait().await;
    let check = move || {
        let _permit = permit;
        secrets::is_password(&password, &account.password_hash).then_some(Proof(account))
    };
    in_background(check).await?.ok_or_else(wrong)
}

async fn verify_own(visit: &Visit, password: String) -> Result<Proof, Refusal> {
    let token = visit.visitor.token;
    let person = visit.site.read(move |db| players::by_session(db, token)).await?;
    let person = person.filter(|person| person.account.is_some());
    verify(visit, Some(person.ok_or_else(|| Refusal::forbidden("sign in first"))?), password).await
}
