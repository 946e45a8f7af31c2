//! Challenges, lists of games, and their PGN.

use std::io;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::Path;
use axum::http::Uri;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};

use super::{Reply, Visit, json};
use crate::api::view::Side;
use crate::api::{line, read_json};
use crate::server::online::hub::{Entered, Summary, conflict, no_game};
use crate::server::online::store::ratings::{self, Standing};
use crate::server::online::store::{Id, games, players};
use crate::server::online::terms::Terms;
use crate::server::online::{Site, pgn};
use crate::server::refusal::{self, Refusal};

/// How many finished games are read at a time.
const PAGE: u32 = 50;

pub(super) async fn lobby(visit: Visit) -> Reply {
    Ok(json(&visit.ask(|hub, visitor| hub.lobby(visitor)).await?))
}

pub(super) async fn leaders(visit: Visit) -> Reply {
    Ok(json(&visit.site.read(ratings::leaders).await?))
}

#[derive(Deserialize)]
struct Challenge {
    game: String,
    #[serde(flatten)]
    terms: Terms,
}

pub(super) async fn challenge(visit: Visit, body: Bytes) -> Reply {
    let Challenge { game, terms } = read_json(&body)?;
    let rules = visit.site.limits.rationed(visit.visitor.address, || line::rules(&game))?;
    Ok(entered(&visit, visit.ask(move |hub, visitor| hub.challenge(visitor, rules, terms)).await?))
}

pub(super) async fn accept(visit: Visit, Path(code): Path<String>) -> Reply {
    Ok(entered(&visit, visit.ask(move |hub, visitor| hub.accept(visitor, &code)).await?))
}

fn entered(visit: &Visit, Entered { code, token }: Entered) -> Response {
    #[derive(Serialize)]
    struct Link {
        url: String,
        id: String,
    }
    visit.with_session(
        token.as_deref().or(visit.token.as_deref()),
        &Link { url: format!("{}g/{code}", visit.site.url), id: code },
    )
}

pub(super) async fn cancel(visit: Visit, Path(code): Path<String>) -> Reply {
    Ok(json(&visit.ask(move |hub, visitor| hub.cancel(visitor, &code)).await?))
}

pub(super) async fn look(visit: Visit, Path(code): Path<String>) -> Reply {
    Ok(refusal::json(visit.ask(move |hub, _| hub.look(&code)).await?.to_string()))
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct History {
    ratings: Vec<Standing>,
    games: Vec<Played>,
    /// What to pass as `before` for older games.
    next: Option<Id>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Played {
    #[serde(flatten)]
    summary: Summary,
    side: Side,
}

pub(super) async fn history(visit: Visit, uri: Uri) -> Reply {
    #[derive(Deserialize)]
    struct Query {
        before: Option<Id>,
    }
    let Query { before } =
        serde_urlencoded::from_str(uri.query().unwrap_or_default()).map_err(Refusal::bad)?;
    let token = visit.visitor.token;
    let history = visit.site.read(move |db| {
        let Some(person) = players::by_session(db, token)? else { return Ok(History::default()) };
        let page = games::finished(db, person.id, before.unwrap_or(Id::MAX), PAGE)?;
        let played = page.iter().flat_map(|(_, stored)| stored).map(|stored| Played {
            summary: Summary::of(stored),
            side: if stored.ids()[0] == Some(person.id) { Side::White } else { Side::Black },
        });
        let next = page.get(PAGE as usize - 1).map(|&(last, _)| last);
        Ok(History { ratings: ratings::of_player(db, person.id)?, games: played.collect(), next })
    });
    Ok(json(&history.await?))
}

pub(super) async fn pgn(visit: Visit, Path(code): Path<String>) -> Reply {
    let url = visit.site.url.clone();
    let found = visit.site.read(move |db| {
        let write = |stored| Ok((pgn::write(&stored, &url)?, stored.code));
        games::find(db, &code)?.map(write).transpose()
    });
    let (text, code) = found.await?.ok_or_else(no_game)?;
    Ok(download(&code, text.ok_or_else(|| conflict("the game is not over"))?.into()))
}

/// All of the visitor's finished games, the newest first.
pub(super) async fn export(visit: Visit) -> Reply {
    let Visit { site, visitor, .. } = visit;
    let person = site.read(move |db| players::by_session(db, visitor.token)).await?;
    let player = person.ok_or_else(|| Refusal::forbidden("sign in, or play a game first"))?.id;
    // Once the headers are sent, a failure can only cut the answer off.
    let (first, before) =
        export_page(Arc::clone(&site), player, Id::MAX).await?.unwrap_or_default();
    let rest =
        stream::try_unfold(before, move |before| export_page(Arc::clone(&site), player, before));
    let pages = stream::iter([Ok(first)]).chain(rest).map_err(|it| io::Error::other(it.cause));
    Ok(download("steeplechase", Body::from_stream(pages)))
}

async fn export_page(
    site: Arc<Site>,
    player: Id,
    before: Id,
) -> Result<Option<(String, Id)>, Refusal> {
    let url = site.url.clone();
    let read = site.read(move |db| {
        let (page, mut text) = (games::finished(db, player, before, PAGE)?, String::new());
        let last = page.last().map(|&(last, _)| last);
        for (_, stored) in page {
            // Readers of PGN pass over a line that starts with a percent sign.
            let left_out = |_| Some("% A game that is damaged is left out here.\n\n".into());
            text.extend(
                stored.and_then(|stored| pgn::write(&stored, &url)).unwrap_or_else(left_out),
            );
        }
        Ok(last.map(|last| (text, last)))
    });
    read.await
}

fn download(name: &str, body: Body) -> Response {
    let file = format!("attachment; filename=\"{name}.pgn\"");
    let media_type = "application/x-chess-pgn; charset=utf-8";
    ([(CONTENT_TYPE, media_type), (CONTENT_DISPOSITION, &file)], body).into_response()
}

#[test]
fn the_types_of_the_online_site_are_fresh() {
    crate::server::online::hub::types().with::<History>().check("online");
}
