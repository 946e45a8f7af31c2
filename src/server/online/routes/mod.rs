//! The site's routes, and who is behind a request.

mod accounts;
mod games;
mod socket;

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::FromRequestParts;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, on, post};
use serde::Serialize;

use super::Site;
use super::hub::{Hub, Visitor};
use super::secrets::hash_token;
use super::store::players::SESSION_SECONDS;
use crate::api::{self, Answer, QUESTIONS, Question};
use crate::search::Control;
use crate::server::guards::Arrival;
use crate::server::permits::network_of;
use crate::server::priority::in_background;
use crate::server::refusal::{self, Refusal};
use crate::server::{assets, questions};

type Reply = Result<Response, Refusal>;

pub(super) fn all(site: Arc<Site>) -> Router {
    let page = |name| get(async move |headers: HeaderMap| assets::file(name, &headers));
    let routes = Router::new()
        .route("/", page("online/index.html"))
        .route("/g/{code}", page("online/game.html"))
        .route("/g/{code}/", page("online/game.html"))
        .route("/health", get(health))
        .route("/api/online/lobby", get(games::lobby))
        .route("/api/online/leaders", get(games::leaders))
        .route("/api/online/history", get(games::history))
        .route("/api/online/export", get(games::export))
        .route("/api/online/games", post(games::challenge))
        .route("/api/online/games/{code}", get(games::look))
        .route("/api/online/games/{code}/accept", post(games::accept))
        .route("/api/online/games/{code}/cancel", post(games::cancel))
        .route("/api/online/games/{code}/pgn", get(games::pgn))
        .route("/api/online/games/{code}/socket", get(socket::open))
        .route("/api/online/register", post(accounts::register))
        .route("/api/online/sign-in", post(accounts::sign_in))
        .route("/api/online/sign-out", post(accounts::sign_out))
        .route("/api/online/password", post(accounts::change_password))
        .route("/api/online/delete-account", post(accounts::delete));
    let routes = QUESTIONS.iter().fold(routes, |routes, question| {
        let handler = move |visit, uri, body| answer(question, visit, uri, body);
        routes.route(&questions::path(question), on(questions::method(question), handler))
    });
    routes.with_state(site)
}

async fn health(visit: Visit) -> Reply {
    Ok(json(&visit.ask(|hub, _| hub.health()).await?))
}

/// The analysis board's questions.
async fn answer(question: &'static Question, visit: Visit, uri: Uri, body: Bytes) -> Reply {
    let (limits, address) = (Arc::clone(&visit.site.limits), visit.visitor.address);
    let ask = move || limits.rationed(address, || questions::ask(question, &uri, &body, None));
    let search = match in_background(ask).await?? {
        Answer::Json(text) => return Ok(refusal::json(text)),
        Answer::Search(search) => search,
    };
    let (limits, line) = (&visit.site.limits, search.game().clone());
    let own = limits.own_searches.take(address)?;
    visit.ask(move |hub, visitor| hub.check_search(visitor, &line)).await?;
    if search.is_review() {
        let permits = (own, limits.own_reviews.take(address)?, limits.reviews.take()?);
        return questions::stream(search, Control::new(), permits);
    }
    let turn = limits.searches.wait().await;
    questions::stream(search, turn.control.clone(), (own, turn))
}

/// One request, which has been counted against its address.
struct Visit {
    site: Arc<Site>,
    visitor: Visitor,
    /// As its cookie has it.
    token: Option<String>,
}

impl FromRequestParts<Arc<Site>> for Visit {
    type Rejection = Refusal;

    async fn from_request_parts(head: &mut Parts, site: &Arc<Site>) -> Result<Visit, Refusal> {
        let texts = |name| head.headers.get_all(name).into_iter().filter_map(|it| it.to_str().ok());
        // Only the last address is the proxy's own word.
        let forwarded = texts("x-forwarded-for").flat_map(|list| list.split(',')).next_back();
        let forwarded = forwarded.filter(|_| site.is_behind_proxy);
        let forwarded = forwarded.and_then(|text| text.trim().parse::<IpAddr>().ok());
        let address = network_of(forwarded.unwrap_or(Arrival::of(head).peer));
        site.limits.requests.count(&address)?;
        let mut cookies = texts(COOKIE.as_str()).flat_map(|list| list.split(';'));
        let token =
            cookies.find_map(|it| it.trim().strip_prefix(site.cookie_name())?.strip_prefix('='));
        Ok(Visit {
            site: Arc::clone(site),
            visitor: Visitor { address, token: token.map(hash_token) },
            token: token.map(Into::into),
        })
    }
}

impl Visit {
    async fn ask<T: Send + 'static>(
        &self,
        task: impl FnOnce(&mut Hub, Visitor) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let visitor = self.visitor;
        self.site.hub.ask(move |hub| task(hub, visitor)).await
    }

    /// `answer`, with the cookie of a new session. An empty token takes the cookie away.
    fn with_session(&self, token: Option<&str>, answer: &impl Serialize) -> Response {
        let cookie = token.map(|token| {
            let age = if token.is_empty() { 0 } else { SESSION_SECONDS };
            let secure = if self.site.is_secure() { "; Secure" } else { "" };
            let name = self.site.cookie_name();
            [(
                SET_COOKIE,
                format!("{name}={token}; Max-Age={age}; Path=/; HttpOnly; SameSite=Lax{secure}"),
            )]
        });
        (cookie, json(answer)).into_response()
    }
}

impl Site {
    fn is_secure(&self) -> bool {
        self.url.starts_with("https:")
    }

    /// With the prefix, a browser lets no other site of the same domain set the cookie.
    fn cookie_name(&self) -> &'static str {
        if self.is_secure() { "__Host-steeplechase" } else { "steeplechase" }
    }
}

fn json(answer: &impl Serialize) -> Response {
    refusal::json(api::write_json(answer))
}
