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

use super::refusal::{Refusal, json};
use super::seats::{Seat, Seats};
use crate::api::{self, Answer, Input, QUESTIONS, Question, Search};
use crate::search::Control;
use crate::search::threads::{self, OnDrop};

pub(super) const JSON_LINES: &str = "application/x-ndjson";
/// A browser opens six connections to one server, so this leaves two for moves.
const MAX_SEARCHES: usize = 4;

/// The routes of `play`.
pub(crate) fn questions() -> Router {
    let searches = Seats::new(MAX_SEARCHES, "searches are running");
    QUESTIONS.iter().fold(Router::new(), |routes, question| {
        let searches = searches.clone();
        let handler = async move |uri: Uri, body: Bytes| match ask(question, uri, body).await? {
            Answer::Json(text) => Ok(json(text)),
            Answer::Search(search) => stream(search, searches.take()?),
        };
        let method = if question.has_body { MethodFilter::POST } else { MethodFilter::GET };
        routes.route(&format!("/api/{}", question.name), on(method, handler))
    })
}

/// A long file takes a while to read, so this leaves the threads that serve the sockets.
async fn ask(question: &'static Question, uri: Uri, body: Bytes) -> Result<Answer, Refusal> {
    let ask = move || (question.ask)(Input { query: uri.query().unwrap_or_default(), body: &body });
    Ok(tokio::task::spawn_blocking(ask).await??)
}

/// Runs until `search` is done, or the client has gone.
fn stream(search: Box<Search>, seat: Seat) -> Result<Response, Refusal> {
    let (sender, mut lines) = mpsc::unbounded_channel();
    let control = Control::new();
    let steered = control.clone();
    let run = move || {
        give_way();
        search.run(&steered, |line| drop(sender.send(api::write_json(&line) + "\n")));
        // The client may search again as soon as the lines end.
        drop(seat);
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

/// Lets all else go before this thread, where cores are few. Only Linux sets a priority for one
/// thread.
fn give_way() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(10) {
        log::debug!("the search keeps its priority: {error}");
    }
}
