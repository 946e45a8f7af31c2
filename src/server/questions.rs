//! A route for each of the page's questions.

use std::convert::Infallible;
use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri, Version};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, on};
use futures_util::stream;
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;

use super::permits::Limit;
use super::priority::lower_priority;
use super::refusal::{Refusal, json};
use super::rival::Rival;
use crate::api::{self, Answer, Input, QUESTIONS, Question, Search};
use crate::search::threads::{self, OnDrop};
use crate::search::{Control, Limits, Score};

pub(super) const JSON_LINES: &str = "application/x-ndjson";
/// A browser opens six connections to one server, so this leaves two for moves.
const MAX_SEARCHES: usize = 4;

/// The routes of `play`.
pub(crate) fn questions(rival: Option<Rival>) -> Router {
    let (searches, rival) = (Limit::new(MAX_SEARCHES, "searches are running"), Arc::new(rival));
    QUESTIONS.iter().fold(Router::new(), |routes, question| {
        let (searches, rival) = (searches.clone(), Arc::clone(&rival));
        let answer = move |uri: Uri, body: Bytes| {
            let name = rival.as_ref().as_ref().map(|rival| rival.name.as_str());
            match ask(question, &uri, &body, name)? {
                Answer::Json(text) => Ok(json(text)),
                Answer::Search(search) => match rival.as_ref().as_ref().zip(search.as_turn()) {
                    Some((rival, limits)) => {
                        searches.take().and_then(|_permit| play(rival, &search, limits))
                    }
                    None => stream(search, Control::new(), searches.take()?),
                },
            }
        };
        // A long file takes a while to read, so this leaves the thread that serves the sockets.
        let handler = async move |uri, body| spawn_blocking(move || answer(uri, body)).await?;
        routes.route(&path(question), on(method(question), handler))
    })
}

fn play(rival: &Rival, search: &Search, limits: &Limits) -> Result<Response, Refusal> {
    let refusal = |error| Refusal::new(StatusCode::FAILED_DEPENDENCY, format!("{error:#}"));
    let (mv, score) = rival.choose(search.game(), limits).map_err(refusal)?;
    let decision = search.decision(Some(mv), score.unwrap_or(Score::Centipawns(0)));
    Ok(([(CONTENT_TYPE, JSON_LINES)], api::write_json(&decision) + "\n").into_response())
}

pub(super) fn path(question: &Question) -> String {
    format!("/api/{}", question.name)
}

pub(super) fn method(question: &Question) -> MethodFilter {
    if question.has_body { MethodFilter::POST } else { MethodFilter::GET }
}

pub(super) fn ask(
    question: &Question,
    uri: &Uri,
    body: &[u8],
    rival: Option<&str>,
) -> Result<Answer, Refusal> {
    Ok((question.ask)(Input { query: uri.query().unwrap_or_default(), body, rival })?)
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
