//! From the bytes of a request to its answer, with no socket.

use std::io::BufRead;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::http::{Refusal, Request, Response, Status, bad};
use super::line::{self, Line};
use super::search::CheckedSearch;
use super::{assets, files, view};
use crate::notation::{excerpt, fen};

pub(super) enum Answer {
    Ready(Response),
    /// A checked request for a search, whose answer comes line by line.
    Search(Box<CheckedSearch>),
}

/// Reads one request to a server on `port`, and does all that it asks but search.
pub(super) fn answer(input: impl BufRead, port: u16) -> Answer {
    Request::read(input, port)
        .and_then(|request| route(&request))
        .unwrap_or_else(|refusal| Answer::Ready(refusal.into()))
}

/// The status of the answer to `request`, from a server on port 80.
pub(crate) fn status_of(request: &[u8]) -> u16 {
    let status = match answer(request, 80) {
        Answer::Ready(response) => response.status,
        Answer::Search(_) => Status::Ok,
    };
    status.code_and_reason().0
}

fn route(request: &Request) -> Result<Answer, Refusal> {
    let only = |method| match request.method == method {
        true => Ok(request),
        false => Err(Status::WrongMethod(method).because(format!("use {method} here"))),
    };
    let value = match request.path.as_str() {
        "/api/games" => only("GET").and_then(|_| view::catalogue())?,
        "/api/start" => start(&body(only("POST")?)?)?,
        "/api/position" => view::game(&body::<Line>(only("POST")?)?.replay()?),
        "/api/move" => typed_move(&body(only("POST")?)?)?,
        "/api/search" => {
            return Ok(Answer::Search(Box::new(CheckedSearch::check(body(only("POST")?)?)?)));
        }
        "/api/list" => files::list(only("POST")?)?,
        "/api/read" => files::read(only("POST")?)?,
        "/api/pgn" => files::write(body(only("POST")?)?)?,
        path => {
            let missing = || Status::NotFound.because(format!("there is no {}", excerpt(path)));
            let file = assets::find(path).ok_or_else(missing)?;
            return only("GET").map(|_| Answer::Ready(file));
        }
    };
    Ok(Answer::Ready(Response::json(value)))
}

fn body<T: DeserializeOwned>(request: &Request) -> Result<T, Refusal> {
    serde_json::from_slice(&request.body).map_err(|error| bad(format!("bad JSON: {error}")))
}

#[derive(Deserialize)]
struct Start {
    game: String,
}

fn start(Start { game }: &Start) -> Result<Value, Refusal> {
    let rules = line::rules(game)?;
    Ok(json!({
        "game": rules.to_string(),
        "title": rules.title(),
        "fen": fen::write(&rules.random_start(&mut rand::rng())),
    }))
}

#[derive(Deserialize)]
struct Typed {
    #[serde(flatten)]
    line: Line,
    text: String,
}

fn typed_move(Typed { line, text }: &Typed) -> Result<Value, Refusal> {
    let game = line.replay()?;
    Ok(view::ply(game.position(), line::read_typed(game.position(), text)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_that_is_cut_short_is_bad() {
        let json = r#"{"game":"jockey+nimble","moves":["B@a1"],"text":"B@c8","level":3}"#;
        for (path, body) in
            [("position", json), ("search", json), ("pgn", json), ("read?index=0", "1. e4 *")]
        {
            let length = body.len();
            let good = format!(
                "POST /api/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n{body}"
            );
            assert_eq!(status_of(good.as_bytes()), 200);
            assert!((0..good.len()).all(|end| status_of(&good.as_bytes()[..end]) == 400));
        }
    }
}
