//! The server of `match -watch`. It has the routes of `play` too, for analysis.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Context;
use axum::Router;
use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri};
use axum::response::Response;
use axum::routing::{get, post};
use serde::Deserialize;

use super::refusal::{Refusal, json};
use super::{Server, questions};
use crate::api::write_json;
use crate::jobs::warn;
use crate::tournament::watch::{Broadcast, Watch};

mod view;

/// The page asks again as soon as it has an answer, so this sets its pace.
const BETWEEN_LOOKS: Duration = Duration::from_millis(250);

#[derive(Deserialize)]
struct Query {
    /// The first of the slots to show.
    #[serde(default)]
    slot: usize,
    /// The index after the last of the finished games to list.
    end: Option<usize>,
    /// Whether to answer at once.
    #[serde(default)]
    now: bool,
}

/// Serves for as long as the process lives, and gives the page's address.
pub(crate) fn serve(broadcast: Arc<Broadcast>, watch: Watch) -> anyhow::Result<String> {
    let server = Server::local(watch.port).with_context(|| {
        format!("-watch cannot listen on port {}: choose another with port=", watch.port)
    })?;
    let url = format!("{}watch/", server.url());
    let routes = Router::new()
        .route("/watch/state", get(state))
        .route("/watch/game/{index}", get(game))
        .route("/watch/replays", get(replays))
        .route("/watch/leave", post(async |State(it): State<Arc<Broadcast>>| it.leave()))
        .with_state(broadcast)
        .merge(questions(None));
    thread::Builder::new().spawn(move || {
        server.run(routes).unwrap_or_else(|error| warn(format!("the page has failed: {error}")));
    })?;
    if watch.opens_browser {
        super::open_browser(url.clone());
    }
    Ok(url)
}

async fn state(State(broadcast): State<Arc<Broadcast>>, uri: Uri) -> Result<Response, Refusal> {
    let query = uri.query().unwrap_or_default();
    let Query { slot, end, now } = serde_urlencoded::from_str(query).map_err(Refusal::bad)?;
    let look = move || {
        let ending = broadcast.wait(if now { Duration::ZERO } else { BETWEEN_LOOKS });
        write_json(&view::state(&broadcast, ending, slot, end.unwrap_or(usize::MAX)))
    };
    Ok(json(tokio::task::spawn_blocking(look).await?))
}

async fn replays(State(broadcast): State<Arc<Broadcast>>) -> Result<Response, Refusal> {
    Ok(json(tokio::task::spawn_blocking(move || write_json(&view::replays(&broadcast))).await?))
}

async fn game(
    State(broadcast): State<Arc<Broadcast>>,
    Path(index): Path<usize>,
) -> Result<Response, Refusal> {
    let game = broadcast.games(index.saturating_add(1), 1).remove(&index);
    let game = game.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such game"))?;
    Ok(json(write_json(&serde_json::json!({ "pgn": view::pgn(&broadcast, &game) }))))
}
