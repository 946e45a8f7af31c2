//! As much HTTP/1.1 as a browser on this machine needs: one request for each connection.

use std::io::{self, BufRead, Write};

use serde_json::{Value, json};

const MAX_HEAD: u64 = 64 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY: u64 = 1 << 20;

const COMMON_HEADERS: &str = "Content-Security-Policy: default-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'; object-src 'none'\r\n\
    X-Content-Type-Options: nosniff\r\n\
    Cross-Origin-Resource-Policy: same-origin\r\n\
    Referrer-Policy: same-origin\r\n\
    Cache-Control: no-store\r\n\
    Connection: close\r\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Ok,
    BadRequest,
    Forbidden,
    NotFound,
    /// Holds the one method that is allowed.
    WrongMethod(&'static str),
    Timeout,
    LengthRequired,
    BodyTooLarge,
    HeadTooLarge,
    Busy,
}

impl Status {
    pub(super) fn code_and_reason(self) -> (u16, &'static str) {
        match self {
            Status::Ok => (200, "OK"),
            Status::BadRequest => (400, "Bad Request"),
            Status::Forbidden => (403, "Forbidden"),
            Status::NotFound => (404, "Not Found"),
            Status::WrongMethod(_) => (405, "Method Not Allowed"),
            Status::Timeout => (408, "Request Timeout"),
            Status::LengthRequired => (411, "Length Required"),
            Status::BodyTooLarge => (413, "Content Too Large"),
            Status::HeadTooLarge => (431, "Request Header Fields Too Large"),
            Status::Busy => (503, "Service Unavailable"),
        }
    }

    pub(super) fn because(self, cause: impl ToString) -> Refusal {
        Refusal { status: self, cause: cause.to_string() }
    }
}

/// Why a request is not met.
#[derive(Debug)]
pub(super) struct Refusal {
    status: Status,
    pub(super) cause: String,
}

/// The refusal of bad input.
pub(super) fn bad(cause: impl ToString) -> Refusal {
    Status::BadRequest.because(cause)
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Refusal {
        match error.kind() {
            io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => {
                Status::Timeout.because("the request took too long to arrive")
            }
            _ => bad(format!("the request is incomplete: {error}")),
        }
    }
}

pub(super) struct Request {
    pub(super) method: String,
    pub(super) path: String,
    query: String,
    pub(super) body: Vec<u8>,
}

impl Request {
    /// Reads one request to a server on `port`.
    pub(super) fn read(mut input: impl BufRead, port: u16) -> Result<Request, Refusal> {
        let text = read_head(&mut input)?;
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        head.parse(&text).map_err(|error| bad(format!("this is not an HTTP request: {error}")))?;
        let (Some(method), Some(target)) = (head.method, head.path) else {
            return Err(bad("this is not an HTTP request"));
        };
        check_sender(&head, port)?;
        let mut body = vec![0; body_length(&head)?];
        input.read_exact(&mut body)?;
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        Ok(Request { method: method.into(), path: path.into(), query: query.into(), body })
    }

    /// A value in the query. Of all that may be escaped, our values hold only `+` and spaces.
    pub(super) fn parameter(&self, name: &str) -> Option<String> {
        let value =
            self.query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
        Some(value.replace("%2B", "+").replace("%2b", "+").replace("%20", " "))
    }
}

fn read_head(input: impl BufRead) -> Result<Vec<u8>, Refusal> {
    let (mut input, mut head) = (input.take(MAX_HEAD), Vec::new());
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        if input.read_until(b'\n', &mut head)? == 0 {
            return Err(match input.limit() {
                0 => Status::HeadTooLarge
                    .because(format!("the headers are over {} KiB", MAX_HEAD >> 10)),
                _ => bad("the request ends inside its headers"),
            });
        }
    }
    Ok(head)
}

fn values(head: &httparse::Request, name: &str) -> Vec<String> {
    let named = head.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| String::from_utf8_lossy(header.value).trim().to_ascii_lowercase()).collect()
}

/// Keeps out other sites' pages, even one whose name has been pointed at this machine.
fn check_sender(head: &httparse::Request, port: u16) -> Result<(), Refusal> {
    let is_ours = |host: &str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && given == port.to_string()
    };
    let is_our_page = |origin: &String| origin.strip_prefix("http://").is_some_and(is_ours);
    if !matches!(&values(head, "Host")[..], [host] if is_ours(host)) {
        Err(Status::Forbidden.because(format!("foreign Host: use http://127.0.0.1:{port}/")))
    } else if !values(head, "Origin").iter().all(is_our_page) {
        Err(Status::Forbidden.because("foreign Origin: only this server's own page may call it"))
    } else {
        Ok(())
    }
}

fn body_length(head: &httparse::Request) -> Result<usize, Refusal> {
    if !values(head, "Transfer-Encoding").is_empty() {
        return Err(Status::LengthRequired.because("send the body whole, with a Content-Length"));
    }
    match &values(head, "Content-Length")[..] {
        [] => Ok(0),
        [text] if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) => {
            let length = text.parse().ok().filter(|&length| length as u64 <= MAX_BODY);
            length.ok_or_else(|| {
                Status::BodyTooLarge.because(format!("the body is over {} MiB", MAX_BODY >> 20))
            })
        }
        _ => Err(bad("Content-Length must be one whole number")),
    }
}

pub(super) struct Response {
    pub(super) status: Status,
    pub(super) media_type: &'static str,
    pub(super) body: Vec<u8>,
}

impl Response {
    pub(super) fn json(value: Value) -> Response {
        Response {
            status: Status::Ok,
            media_type: "application/json",
            body: value.to_string().into(),
        }
    }

    pub(super) fn write(&self, mut output: impl Write) -> io::Result<()> {
        let mut headers = format!("Content-Length: {}\r\n", self.body.len());
        if let Status::WrongMethod(allowed) = self.status {
            headers += &format!("Allow: {allowed}\r\n");
        }
        output.write_all(
            &[head(self.status, self.media_type, &headers).as_bytes(), &self.body].concat(),
        )
    }
}

impl From<Refusal> for Response {
    fn from(Refusal { status, cause }: Refusal) -> Response {
        Response { status, ..Response::json(json!({ "error": cause })) }
    }
}

/// The head of an answer whose JSON lines follow until the connection closes.
pub(super) fn stream_head() -> String {
    head(Status::Ok, "application/x-ndjson", "")
}

fn head(status: Status, media_type: &str, headers: &str) -> String {
    let (code, reason) = status.code_and_reason();
    format!(
        "HTTP/1.1 {code} {reason}\r\nContent-Type: {media_type}\r\n{COMMON_HEADERS}{headers}\r\n"
    )
}
