//! One connection, which carries one request.

use std::io::{self, Cursor};
use std::net::{IpAddr, Ipv4Addr};
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::http::{Request, StatusCode};
use futures_util::TryFutureExt;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};
use tokio_io_timeout::TimeoutWriter;

use super::guards::{self, Arrival, COMMON_HEADERS, too_slow};
use super::origins::Origins;
use super::questions::JSON_LINES;
use super::refusal::{JSON, Refusal};

const MAX_HEAD: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
/// How long a request may take to arrive, and one part of an answer to be taken.
const TIMEOUT: Duration = Duration::from_secs(10);
/// How long the rest of a refused request is read. To close at once could lose the refusal.
const LINGER: Duration = Duration::from_secs(2);

pub(super) async fn serve(
    (input, output): (impl AsyncRead + Unpin + Send + 'static, impl AsyncWrite + Send + 'static),
    peer: IpAddr,
    permit: Result<impl Send, Refusal>,
    routes: Router,
) -> io::Result<()> {
    let mut output = TimeoutWriter::new(output);
    output.set_timeout(Some(TIMEOUT));
    let (input, output) = (SharedReader(Arc::new(Mutex::new(input))), Box::pin(output));
    let permit = match permit {
        Ok(permit) => permit,
        Err(busy) => return refuse(input, output, busy).await,
    };
    let (arrival, searching) =
        (Arrival { peer, deadline: Instant::now() + TIMEOUT }, Notify::new());
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(|mut request: Request<_>| {
        request.extensions_mut().insert(arrival);
        routes.call(request).inspect_ok(|response| {
            if response.headers().get(CONTENT_TYPE).is_some_and(|given| given == JSON_LINES) {
                searching.notify_one();
            }
        })
    });
    let mut http = http1::Builder::new();
    http.keep_alive(false).half_close(true).title_case_headers(true);
    http.max_headers(MAX_HEADERS).max_header_size(MAX_HEAD);
    http.timer(TokioTimer::new()).header_read_timeout(TIMEOUT);
    let socket = TokioIo::new(tokio::io::join(SharedReader(Arc::clone(&input.0)), output));
    let mut connection = http.serve_connection(socket, service).with_upgrades();
    let outcome = tokio::select! {
        biased;
        outcome = &mut connection => outcome,
        // The end of its input stops a search. Any other request is still answered.
        outcome = async { searching.notified().await; drain(input).await } => return outcome,
    };
    drop(permit);
    // A WebSocket has taken the connection over.
    let Some(http1::Parts { io, read_buf, .. }) = connection.into_parts() else { return Ok(()) };
    let (input, output) = io.into_inner().into_inner();
    // hyper answers a bad head itself, but not these.
    let refusal = match outcome {
        // Browsers open connections in advance, and would take an error for a later answer.
        Err(error) if read_buf.is_empty() && !error.is_parse() => {
            return Err(io::Error::other(error));
        }
        Err(error) if error.is_timeout() => too_slow(),
        Err(error) if error.is_incomplete_message() || error.is_parse_version_h2() => {
            Refusal::bad("this is not a whole HTTP/1 request")
        }
        _ => return timeout(LINGER, drain(input)).await?,
    };
    refuse(input, output, refusal).await
}

/// Lets us watch for the end of the input while hyper holds it.
struct SharedReader<R>(Arc<Mutex<R>>);

impl<R: AsyncRead + Unpin> AsyncRead for SharedReader<R> {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let mut reader = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Pin::new(&mut *reader).poll_read(context, buffer)
    }
}

async fn drain(mut input: impl AsyncRead + Unpin) -> io::Result<()> {
    tokio::io::copy(&mut input, &mut tokio::io::sink()).await.map(drop)
}

async fn refuse(
    input: impl AsyncRead + Unpin,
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
    timeout(LINGER, drain(input)).await?
}

/// The status of the answer to `request` from `play` on port 80, or 400 if there is no answer.
pub(crate) fn status_of(request: &[u8]) -> u16 {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    runtime.expect("a runtime needs no resources").block_on(async {
        let routes = guards::around(
            super::questions(None),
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
