//! `steeplechase serve`, over real sockets.

mod accounts;
mod analysis;
mod damage;
mod games;
mod guards;
mod load;
#[cfg(unix)]
mod nginx;
mod site;
mod storage;

use std::io;
use std::net::TcpStream;

use serde_json::{Value, json};
use site::{Answer, PATIENCE, Site, http};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{self, HandshakeError, Message, WebSocket};

const PASSWORD: &str = "corréct horse";

/// One person's browser.
#[derive(Clone, Default)]
struct Person {
    cookie: Option<String>,
    headers: Vec<(&'static str, String)>,
}

impl Person {
    fn with(header: &'static str, value: &str) -> Person {
        Person { cookie: None, headers: vec![(header, value.into())] }
    }

    fn registered(site: &Site, name: &str) -> Person {
        let mut person = Person::default();
        person.post(site, "register", json!({"name": name, "password": PASSWORD})).json();
        person
    }

    fn sign_in(&mut self, site: &Site, name: &str, password: &str) -> Answer {
        self.post(site, "sign-in", json!({"name": name, "password": password}))
    }

    fn headers(&self) -> Vec<(&'static str, &str)> {
        let cookie = self.cookie.iter().map(|cookie| ("Cookie", cookie.as_str()));
        self.headers.iter().map(|(name, value)| (*name, value.as_str())).chain(cookie).collect()
    }

    fn get(&self, site: &Site, route: &str) -> Answer {
        http(site.port, &path(route), &self.headers(), None).unwrap()
    }

    fn post(&mut self, site: &Site, route: &str, body: Value) -> Answer {
        let answer = http(site.port, &path(route), &self.headers(), Some(&body)).unwrap();
        self.cookie = answer.cookie().or(self.cookie.take());
        answer
    }

    /// As White in chess, with ten minutes, unless `terms` says otherwise.
    fn try_challenge(&mut self, site: &Site, terms: Value) -> Answer {
        let mut body =
            json!({"game": "chess", "side": "white", "pace": {"seconds": 600, "increment": 0}});
        body.as_object_mut().unwrap().extend(terms.as_object().unwrap().clone());
        self.post(site, "games", body)
    }

    fn challenge(&mut self, site: &Site, terms: Value) -> String {
        self.try_challenge(site, terms).json()["id"].as_str().unwrap().into()
    }

    fn accept(&mut self, site: &Site, id: &str) -> Answer {
        self.post(site, &format!("games/{id}/accept"), json!({}))
    }

    /// An error is the status of the refusal.
    fn try_join(&self, site: &Site, id: &str) -> Result<Seat, u16> {
        let url = format!("ws://127.0.0.1:{}/api/online/games/{id}/socket", site.port);
        let mut request = url.into_client_request().unwrap();
        for (name, value) in self.headers() {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(("127.0.0.1", site.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let socket = match tungstenite::client(request, Steady(stream)) {
            Ok((socket, _)) => socket,
            Err(HandshakeError::Failure(tungstenite::Error::Http(answer))) => {
                return Err(answer.status().as_u16());
            }
            Err(error) => panic!("{error}"),
        };
        let mut seat = Seat { socket, side: Value::Null, state: Value::Null, moves: Vec::new() };
        seat.until(|state| !state.is_null());
        Ok(seat)
    }

    fn join(&self, site: &Site, id: &str) -> Seat {
        self.try_join(site, id).unwrap()
    }
}

fn path(route: &str) -> String {
    if route.starts_with('/') { route.into() } else { format!("/api/online/{route}") }
}

impl Site {
    /// As another process would.
    fn open_db(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(&self.db).unwrap()
    }
}

impl Answer {
    #[track_caller]
    fn assert_refused(&self, status: u16, cause: &str) {
        assert!(
            self.status == status && self.text.contains(cause),
            "{self:?}, not {status} {cause}"
        );
    }
}

/// A read with a timeout is interrupted when another test's child ends. This reads again.
#[derive(Debug)]
struct Steady(TcpStream);

impl io::Read for Steady {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                outcome => return outcome,
            }
        }
    }
}

impl io::Write for Steady {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A socket, and the game as it has told of it.
struct Seat {
    socket: WebSocket<Steady>,
    side: Value,
    state: Value,
    moves: Vec<String>,
}

impl Seat {
    /// The next message, or `None` once the socket is closed.
    fn hear(&mut self) -> Option<Value> {
        let text = loop {
            match self.socket.read() {
                Ok(Message::Text(text)) => break text,
                Ok(Message::Close(_)) => return None,
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == io::ErrorKind::WouldBlock => {
                    panic!("silence")
                }
                Err(_) => return None,
            }
        };
        let message: Value = serde_json::from_str(&text).unwrap();
        if message["type"] == "you" {
            self.side = message["side"].clone();
        } else if message["type"] == "game" {
            self.state = message.clone();
        }
        if let Some(plies) = message["plies"].as_array() {
            self.moves.truncate(message["kept"].as_u64().unwrap() as usize);
            self.moves.extend(plies.iter().map(|ply| ply["san"].as_str().unwrap().to_owned()));
        }
        Some(message)
    }

    /// Pulses go on coming, so this has its own limit.
    #[track_caller]
    fn until_message(&mut self, test: impl Fn(&Seat, Option<&Value>) -> bool) -> Option<Value> {
        let start = std::time::Instant::now();
        loop {
            let message = self.hear();
            if test(self, message.as_ref()) {
                return message;
            }
            let is_going_well = message.as_ref().is_some_and(|it| it["type"] != "refusal");
            assert!(is_going_well && start.elapsed() < PATIENCE, "{message:?} in {}", self.state);
        }
    }

    #[track_caller]
    fn until(&mut self, test: impl Fn(&Value) -> bool) -> &Value {
        if !test(&self.state) {
            self.until_message(|seat, _| test(&seat.state));
        }
        &self.state
    }

    #[track_caller]
    fn until_closed(&mut self) {
        self.until_message(|_, message| message.is_none());
    }

    #[track_caller]
    fn ending(&mut self) -> String {
        self.until(|state| !state["ending"].is_null())["ending"]["reason"].as_str().unwrap().into()
    }

    /// `action` is a type, and then any text or kind. It is for the present turn.
    fn act(&mut self, action: &str) {
        self.act_in(self.state["turn"].as_u64().unwrap(), action);
    }

    fn act_in(&mut self, turn: u64, action: &str) {
        let (kind, word) = action.split_once(' ').unwrap_or((action, ""));
        let message = json!({"type": kind, "turn": turn, "text": word, "kind": word});
        self.socket.send(message.to_string().into()).unwrap();
    }

    #[track_caller]
    fn assert_refusal(&mut self, cause: &str) {
        let refusal =
            self.until_message(|_, message| message.is_some_and(|it| it["type"] == "refusal"));
        let error = refusal.unwrap()["error"].to_string();
        assert!(error.contains(cause), "{error}, not {cause}");
    }

    #[track_caller]
    fn assert_refused(&mut self, action: &str, cause: &str) {
        self.act(action);
        self.assert_refusal(cause);
    }
}

/// A game between two people, each with a socket.
struct Duel {
    id: String,
    people: [Person; 2],
    white: Seat,
    black: Seat,
}

impl Duel {
    fn of_guests(site: &Site, terms: Value) -> Duel {
        Duel::between(site, Default::default(), terms)
    }

    fn between(site: &Site, mut people: [Person; 2], terms: Value) -> Duel {
        let id = people[0].challenge(site, terms);
        let mut white = people[0].join(site, &id);
        people[1].accept(site, &id).json();
        let black = people[1].join(site, &id);
        white.until(|state| state["isHere"]["black"] == true);
        Duel { id, people, white, black }
    }

    fn rejoin(&mut self, site: &Site) {
        [self.white, self.black] = self.people.each_ref().map(|person| person.join(site, &self.id));
    }

    /// Sends `action`, and waits until both have seen the position change.
    #[track_caller]
    fn change(&mut self, is_white: bool, action: &str) {
        let turn = self.white.state["turn"].clone();
        if is_white { &mut self.white } else { &mut self.black }.act(action);
        for seat in [&mut self.white, &mut self.black] {
            seat.until(|state| state["turn"] != turn);
        }
    }

    #[track_caller]
    fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            self.change(self.white.moves.len().is_multiple_of(2), &format!("move {text}"));
        }
    }
}
