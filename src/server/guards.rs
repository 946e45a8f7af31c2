//! What every request passes on its way to a route, and every answer on its way back.

use std::net::IpAddr;

use axum::Router;
use axum::body::{self, Body, HttpBody};
use axum::extract::{Request, State};
use axum::http::header::{ALLOW, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use tokio::time::{Instant, timeout_at};
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::{DefaultPredicate, NotForContentType, Predicate};

use super::assets;
use super::origins::Origins;
use super::questions::JSON_LINES;
use super::refusal::{JSON, Refusal};

const MAX_BODY: usize = 1 << 20;
/// On every answer that does not have one of its own.
pub(super) const COMMON_HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         object-src 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Where a request comes from, and when it must be whole.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) peer: IpAddr,
    pub(super) deadline: Instant,
}

impl Arrival {
    pub(super) fn of(request: &Parts) -> Arrival {
        *request.extensions.get().expect("each connection adds it")
    }
}

pub(super) fn too_slow() -> Refusal {
    Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive")
}

/// `routes` and the embedded files, behind the guards.
pub(super) fn around(routes: Router, origins: Origins) -> Router {
    // A compressor would hold back the lines of a search.
    let is_whole = DefaultPredicate::new().and(NotForContentType::const_new(JSON_LINES));
    // A router of its own sees the `Allow` header that axum adds last.
    Router::new()
        .fallback_service(routes.fallback(assets::serve))
        .layer(middleware::from_fn_with_state(origins, guard))
        .layer(CompressionLayer::new().compress_when(is_whole))
}

async fn guard(State(origins): State<Origins>, request: Request, next: Next) -> Response {
    let mut response = match admit(request, &origins).await {
        Ok(request) => in_our_words(next.run(request).await).await,
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in COMMON_HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn admit(request: Request, origins: &Origins) -> Result<Request, Refusal> {
    let (head, body) = request.into_parts();
    let unsized_body =
        || Refusal::new(StatusCode::LENGTH_REQUIRED, "send the body whole, with a Content-Length");
    if body.size_hint().exact().ok_or_else(unsized_body)? > MAX_BODY as u64 {
        let cause = format!("the body is over {} MiB", MAX_BODY >> 20);
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    origins.check(&head.headers)?;
    let body = timeout_at(Arrival::of(&head).deadline, body::to_bytes(body, MAX_BODY)).await;
    let incomplete = |error| Refusal::bad(format!("the request is incomplete: {error}"));
    Ok(Request::from_parts(head, Body::from(body.map_err(|_| too_slow())?.map_err(incomplete)?)))
}

/// Gives axum's own refusals the form of ours.
async fn in_our_words(response: Response) -> Response {
    let is_ours = response.headers().get(CONTENT_TYPE).is_some_and(|given| given == JSON);
    if is_ours || !response.status().is_client_error() {
        return response;
    }
    let (head, text) = response.into_parts();
    if let Some(allowed) = head.headers.get(ALLOW) {
        let method = allowed.to_str().unwrap_or_default().split(',').next().unwrap_or_default();
        let refusal = Refusal::new(StatusCode::METHOD_NOT_ALLOWED, format!("use {method} here"));
        return ([(ALLOW, allowed)], refusal).into_response();
    }
    let text = body::to_bytes(text, MAX_BODY).await.unwrap_or_default();
    Refusal::new(head.status, String::from_utf8_lossy(&text)).into_response()
}
