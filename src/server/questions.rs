//! A route for each of the page's questions.

use std::convert::Infallible;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::header::CONTENT_TYPE;
use axum::http::{Uri, Version};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, on};
use futures_util::stream;
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;

use super::permits::Limit;
use super::priority::lower_priority;
use super::refusal::{Refusal, json};
use crate::api::{self, Answer, Input, QUESTIONS, Question, Search};
use crate::search::Control;
use crate::search::threads::{self, OnDrop};

pub(super) const JSON_LINES: &str = "application/x-ndjson";
/// A browser opens six connections to one server, so this leaves two for moves.
const MAX_SEARCHES: usize = 4;

/// The routes of `play`.
pub(crate) fn questions() -> Router {
    let searches = Limit::new(MAX_SEARCHES, "searches are running");
    QUESTIONS.iter().fold(Router::new(), |routes, question| {
        let searches = searches.clone();
        let handler = async move |uri: Uri, body: Bytes| {
            // A long file takes a while to read, so this leaves the thread that serves the sockets.
            match spawn_blocking(move || ask(question, &uri, &body)).await?? {
                Answer::Json(text) => Ok(json(text)),
                Answer::Search(search) => stream(search, Control::new(), searches.take()?),
            }
        };
        routes.route(&path(question), on(method(question), handler))
    })
}

pub(super) fn path(question: &Question) -> String {
    format!("/api/{}", question.name)
}

pub(super) fn method(question: &Question) -> MethodFilter {
    if question.has_body { MethodFilter::POST } else { MethodFilter::GET }
}

pub(super) fn ask(question: &Question, uri: &Uri, body: &[u8]) -> Result<Answer, Refusal> {
    Ok((question.ask)(Input { query: uri.query().unwrap_or_default(), body })?)
}

/// Runs until `search` is done or stopped, or the client has gone.
pub(super) fn stream(
    search: Box<Search>,
    control: Control,
    permit: impl Send + 'static,
) -> Result<Response, Refusal> {
    let (sender, mut lines) = mpsc::unbounded_channel();
    let steered = control.clone();
    let run = move || {
        lower_priority();
        search.run(&steered, |line| drop(sender.send(api::write_json(&line) + "\n")));
        // The client may search again as soon as the lines end.
        drop(permit);
    };
    threads::builder().spawn(run).map_err(Refusal::busy)?;
    let stopper = OnDrop(move || control.stop());
    let body = Body::from_stream(stream::poll_fn(move |context| {
        let _lives_as_long_as_the_stream = &stopper;
        lines.poll_recv(context).map(|line| line.map(Ok::<_, Infallible>))
    }));
    let mut response = ([(CONTENT_TYPE, JSON_LINES)], body).into_response();
    // The lines follow as they are until the connection closes, and not in chunks.
    *response.version_mut() = Version::HTTP_10;
    Ok(response)
}
