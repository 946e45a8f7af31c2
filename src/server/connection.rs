//! One connection, which carries one request.
//!
//! hyper refuses a bad head without a word of why, so the head is looked at before hyper gets it.

use std::io::{self, Cursor};
use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use axum::Router;
use axum::http::request::Parts;
use axum::http::{Request, StatusCode};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::TokioIo;
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_io_timeout::TimeoutWriter;

use super::guards::{self, COMMON_HEADERS};
use super::origins::Origins;
use super::questions::is_search;
use super::refusal::{JSON, Refusal};

const MAX_HEAD: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
pub(super) const MAX_BODY: usize = 1 << 20;
/// How long a request may take to arrive, and one part of an answer to be taken.
const TIMEOUT: Duration = Duration::from_secs(10);
/// How long the rest of a refused request is read. To close at once could lose the refusal.
const LINGER: Duration = Duration::from_secs(2);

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

pub(super) async fn serve(
    (mut input, output): (
        impl AsyncRead + Unpin + Send + 'static,
        impl AsyncWrite + Send + 'static,
    ),
    peer: IpAddr,
    permit: Result<impl Send, Refusal>,
    routes: Router,
) -> io::Result<()> {
    let mut output = TimeoutWriter::new(output);
    output.set_timeout(Some(TIMEOUT));
    let output = Box::pin(output);
    let _permit = match permit {
        Ok(permit) => permit,
        Err(busy) => return refuse(input, output, busy).await,
    };
    let (arrival, mut bytes) = (Arrival { peer, deadline: Instant::now() + TIMEOUT }, Vec::new());
    let head = timeout_at(arrival.deadline, read_head(&mut input, &mut bytes)).await;
    let target = match head.unwrap_or_else(|_| Err(too_slow())) {
        Ok(target) => target,
        // Browsers open connections in advance, and would take an error for a later answer.
        Err(_) if bytes.is_empty() => return Ok(()),
        Err(refusal) => return refuse(input, output, refusal).await,
    };
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(|mut request: Request<_>| {
        request.extensions_mut().insert(arrival);
        routes.call(request)
    });
    let socket = TokioIo::new(tokio::io::join(Cursor::new(bytes).chain(input), output));
    let mut http = http1::Builder::new();
    // The end of its input stops a search. Any other request is still answered.
    http.half_close(!is_search(&target));
    http.keep_alive(false).title_case_headers(true).max_headers(MAX_HEADERS);
    http.serve_connection(socket, service).with_upgrades().await.map_err(io::Error::other)
}

/// Reads into `bytes` until they hold a head that is within the limits, and returns its target.
async fn read_head(
    mut input: impl AsyncRead + Unpin,
    bytes: &mut Vec<u8>,
) -> Result<String, Refusal> {
    let too_large = |cause| Refusal::new(StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE, cause);
    loop {
        bytes.reserve(1024);
        if input.read_buf(bytes).await.unwrap_or(0) == 0 {
            return Err(Refusal::bad("the request ends inside its headers"));
        }
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        return match head.parse(&bytes[..bytes.len().min(MAX_HEAD)]) {
            Ok(status) if status.is_complete() => {
                check_length(head.headers).map(|()| head.path.unwrap_or_default().into())
            }
            Ok(_) if bytes.len() < MAX_HEAD => continue,
            Ok(_) => Err(too_large(format!("the headers are over {} KiB", MAX_HEAD >> 10))),
            Err(httparse::Error::TooManyHeaders) => {
                Err(too_large(format!("there are over {MAX_HEADERS} headers")))
            }
            Err(error) => Err(Refusal::bad(format!("this is not an HTTP request: {error}"))),
        };
    }
}

fn check_length(headers: &[httparse::Header]) -> Result<(), Refusal> {
    let values = |name| -> Vec<_> {
        let named = headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value)).collect()
    };
    if !values("Transfer-Encoding").is_empty() {
        let cause = "send the body whole, with a Content-Length";
        return Err(Refusal::new(StatusCode::LENGTH_REQUIRED, cause));
    }
    match &values("Content-Length")[..] {
        [] => Ok(()),
        [text] if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(Refusal::bad("Content-Length must be a whole number"))
        }
        [text] if text.parse().is_ok_and(|length: usize| length <= MAX_BODY) => Ok(()),
        [_] => {
            let cause = format!("the body is over {} MiB", MAX_BODY >> 20);
            Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
        }
        _ => Err(Refusal::bad("there is more than one Content-Length")),
    }
}

async fn refuse(
    mut input: impl AsyncRead + Unpin,
    mut output: impl AsyncWrite + Unpin,
    refusal: Refusal,
) -> io::Result<()> {
    let (status, body) = (refusal.status, refusal.body());
    let common = COMMON_HEADERS.map(|(name, value)| format!("{name}: {value}\r\n")).concat();
    let answer = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {JSON}\r\nContent-Length: {}\r\n\
         Connection: close\r\n{common}\r\n{body}",
        body.len()
    );
    output.write_all(answer.as_bytes()).await?;
    output.shutdown().await?;
    timeout(LINGER, tokio::io::copy(&mut input, &mut tokio::io::sink())).await?.map(drop)
}

/// The status of the answer to `request` from `play` on port 80, or 400 if there is no answer.
pub(crate) fn status_of(request: &[u8]) -> u16 {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    runtime.expect("a runtime needs no resources").block_on(async {
        let routes = guards::around(
            super::questions(),
            Origins::new((Ipv4Addr::LOCALHOST, 80).into(), None),
        );
        let (mut answer, output) = tokio::io::duplex(1024);
        let socket = (Cursor::new(request.to_vec()), output);
        tokio::spawn(serve(socket, Ipv4Addr::LOCALHOST.into(), Ok(()), routes));
        let mut line = *b"HTTP/1.1 400";
        let _ = answer.read_exact(&mut line).await;
        StatusCode::from_bytes(&line[9..]).expect("a status line").as_u16()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_that_is_cut_short_is_bad() {
        let json = r#"{"game":"jockey+nimble","moves":["B@a1"],"text":"B@c8","level":3}"#;
        for (path, body) in [("position", json), ("pgn", json), ("read?index=0", "1. e4 *")] {
            let length = body.len();
            let good = format!(
                "POST /api/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n{body}"
            );
            assert_eq!(status_of(good.as_bytes()), 200);
            assert!((0..good.len()).all(|end| status_of(&good.as_bytes()[..end]) == 400));
        }
    }
}
