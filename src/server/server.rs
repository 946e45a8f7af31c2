//! The sockets and threads.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use super::http::{self, Response, Status};
use super::routes::{self, Answer};
use super::search::CheckedSearch;
use crate::search::Control;
use crate::search::threads;

const MAX_CONNECTIONS: usize = 64;
/// A browser opens six connections to one server, so this leaves two for moves.
const MAX_SEARCHES: usize = 4;
/// How long a request may take to arrive, and one part of an answer to be taken.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long the rest of a refused request is read. To close at once could lose the refusal.
const LINGER: Duration = Duration::from_secs(2);

pub(crate) struct Server {
    listener: TcpListener,
    port: u16,
    connections: AtomicUsize,
    searches: AtomicUsize,
}

impl Server {
    pub(crate) fn bind(port: u16) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let (port, (connections, searches)) = (listener.local_addr()?.port(), Default::default());
        Ok(Server { listener, port, connections, searches })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    pub(crate) fn run(&self) -> ! {
        thread::scope(|scope| {
            loop {
                let started = self.listener.accept().and_then(|(socket, _)| {
                    let Some(seat) = Seat::take(&self.connections, MAX_CONNECTIONS) else {
                        let cause = format!("{MAX_CONNECTIONS} connections are open: try again");
                        return Response::from(Status::Busy.because(cause)).write(&socket);
                    };
                    let serve = move || {
                        let _seat = seat;
                        self.serve(&socket)
                            .unwrap_or_else(|error| log::debug!("no answer: {error}"));
                    };
                    threads::builder().spawn_scoped(scope, serve).map(drop)
                });
                if let Err(error) = started {
                    log::warn!("a connection failed: {error}");
                    thread::sleep(Duration::from_millis(50));
                }
            }
        })
    }

    fn serve(&self, socket: &TcpStream) -> io::Result<()> {
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(PATIENCE))?;
        let mut input = BufReader::new(Deadline::after(PATIENCE, socket));
        // Browsers open connections in advance, and would take an error for a later answer.
        if input.fill_buf()?.is_empty() {
            return Ok(());
        }
        let response = match routes::answer(input, self.port) {
            Answer::Ready(response) => response,
            Answer::Search(search) => match Seat::take(&self.searches, MAX_SEARCHES) {
                Some(seat) => return stream(&search, seat, socket),
                None => Status::Busy
                    .because(format!("{MAX_SEARCHES} searches are running: try again"))
                    .into(),
            },
        };
        response.write(socket)?;
        socket.shutdown(Shutdown::Write)?;
        io::copy(&mut Deadline::after(LINGER, socket), &mut io::sink()).map(drop)
    }
}

/// Runs until `search` is done, or the client has gone.
fn stream(search: &CheckedSearch, seat: Seat, mut socket: &TcpStream) -> io::Result<()> {
    let control = Control::new();
    socket.set_read_timeout(None)?;
    socket.write_all(http::stream_head().as_bytes())?;
    thread::scope(|scope| {
        let (mut watched, control) = (socket, &control);
        thread::Builder::new().spawn_scoped(scope, move || {
            let _ = io::copy(&mut watched, &mut io::sink());
            control.stop();
        })?;
        give_way();
        search.run(control, |line| {
            if socket.write_all(format!("{line}\n").as_bytes()).is_err() {
                control.stop();
            }
        });
        drop(seat);
        socket.shutdown(Shutdown::Both)
    })
}

/// One of a limited number of places, given back when it is dropped.
struct Seat<'a>(&'a AtomicUsize);

impl<'a> Seat<'a> {
    fn take(taken: &'a AtomicUsize, limit: usize) -> Option<Seat<'a>> {
        let one_more = |count| (count < limit).then_some(count + 1);
        taken.fetch_update(SeqCst, SeqCst, one_more).ok().map(|_| Seat(taken))
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}

/// Reads a socket until a given moment, however slowly the bytes come.
struct Deadline<'a> {
    socket: &'a TcpStream,
    end: Instant,
}

impl<'a> Deadline<'a> {
    fn after(time: Duration, socket: &'a TcpStream) -> Deadline<'a> {
        Deadline { socket, end: Instant::now() + time }
    }
}

impl Read for Deadline<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.end.checked_duration_since(Instant::now()).filter(|left| !left.is_zero());
        self.socket.set_read_timeout(Some(left.ok_or(io::ErrorKind::TimedOut)?))?;
        self.socket.read(buffer)
    }
}

/// Lets the browser draw before this thread searches on, where cores are few. Only Linux sets a
/// priority for one thread.
fn give_way() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(10) {
        log::debug!("the search keeps its priority: {error}");
    }
}
