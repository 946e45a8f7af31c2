//! Many pairs of players who move at a steady rate, and check that the server forgets nothing that
//! it has shown them. The benchmark uses this too.

use std::sync::atomic::{AtomicBool, AtomicU16, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use steeplechase::board::{Game, Move, Rules};
use steeplechase::notation::coordinate::{self, Castling};
use steeplechase::notation::fen;
use tokio::net::TcpStream;
use tokio::runtime::{Builder, Runtime};
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{Instant, sleep, sleep_until};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::{Message, WebSocketConfig};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::site::{Answer, PATIENCE, http};

/// With these, one address may do the work of many.
pub const FLAGS: &[&str] = &["--limit-scale", "10000"];
const GAMES: [&str; 5] = ["chess", "dynamic", "filesharing", "nimble", "jockey"];

#[derive(Default)]
pub struct Tally {
    /// The server's, or 0 while it is down.
    pub port: AtomicU16,
    /// How many pairs are connected to a game.
    pub seated: AtomicUsize,
    /// For each move, the time from the mover's sending it to the opponent's having it.
    pub delays: Mutex<Vec<Duration>>,
    /// How often a pair has lost its connection.
    pub breaks: AtomicUsize,
    is_over: AtomicBool,
}

pub struct Load {
    pub tally: Arc<Tally>,
    runtime: Runtime,
    pairs: Vec<JoinHandle<Vec<Known>>>,
}

/// A game, and the plies that the server has shown to either player.
pub struct Known {
    id: String,
    rules: Rules,
    cookies: [String; 2],
    plies: Vec<String>,
}

impl Load {
    pub fn start(port: u16, games: usize, period: Duration) -> Load {
        #[cfg(unix)]
        {
            use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};
            let maximum = getrlimit(Nofile).maximum;
            let _ = setrlimit(Nofile, Rlimit { current: maximum, maximum });
        }
        let tally = Arc::new(Tally { port: port.into(), ..Tally::default() });
        let mut builder = Builder::new_multi_thread();
        let runtime =
            builder.worker_threads(1).max_blocking_threads(4).enable_all().build().unwrap();
        let pair = |seed| runtime.spawn(pair(Arc::clone(&tally), seed, period));
        Load { pairs: (0..games).map(pair).collect(), tally, runtime }
    }

    pub fn wait_until(&self, what: &str, test: impl Fn(&Tally) -> bool) {
        let start = Instant::now();
        while !test(&self.tally) {
            assert!(!self.pairs.iter().any(JoinHandle::is_finished), "a pair has failed");
            assert!(start.elapsed() < PATIENCE, "waited too long for {what}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn stop(self) -> Vec<Known> {
        self.tally.is_over.store(true, SeqCst);
        self.pairs.into_iter().flat_map(|pair| self.runtime.block_on(pair).unwrap()).collect()
    }
}

/// Checks that the server has all of `games`, and counts their plies.
pub fn audit(port: u16, games: &mut [Known]) -> usize {
    let count = games.iter().map(|known| known.plies.len()).sum();
    for known in games {
        let answer = http(port, &format!("/api/online/games/{}", known.id), &[], None).unwrap();
        known.learn_all(serde_json::from_value(answer.json()).unwrap());
    }
    count
}

#[derive(Deserialize)]
struct Heard {
    error: Option<String>,
    turn: Option<u32>,
    fen: Option<String>,
    #[serde(default)]
    kept: usize,
    #[serde(default)]
    plies: Vec<Ply>,
    ending: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Ply {
    uci: String,
}

impl Known {
    fn learn_all(&mut self, state: Heard) {
        let plies: Vec<_> = state.plies.into_iter().map(|ply| ply.uci).collect();
        assert!(plies.starts_with(&self.plies), "{:?} has become {plies:?}", self.plies);
        self.plies = plies;
    }
}

async fn pair(tally: Arc<Tally>, seed: usize, period: Duration) -> Vec<Known> {
    let (mut rng, mut games) = (ChaCha8Rng::seed_from_u64(seed as u64), Vec::new());
    let mut known = None;
    while !tally.is_over.load(SeqCst) {
        let has_worked = match &mut known {
            None => begin(&tally, GAMES[seed % GAMES.len()]).await.map(|new| known = Some(new)),
            Some(game) => {
                play(&tally, game, &mut rng, period).await.map(|()| games.extend(known.take()))
            }
        };
        if has_worked.is_none() {
            tally.breaks.fetch_add(1, SeqCst);
            sleep(Duration::from_millis(rng.random_range(100..500))).await;
        }
    }
    games.into_iter().chain(known).collect()
}

async fn post(tally: &Arc<Tally>, path: String, body: Value) -> Option<Answer> {
    let tally = Arc::clone(tally);
    let request = move || http(port(&tally)?, &path, &[], Some(&body)).ok();
    spawn_blocking(request)
        .await
        .ok()?
        .filter(|answer| answer.status == 200 && answer.text.ends_with('}'))
}

fn port(tally: &Tally) -> Option<u16> {
    Some(tally.port.load(SeqCst)).filter(|&port| port != 0)
}

async fn begin(tally: &Arc<Tally>, game: &str) -> Option<Known> {
    let terms = json!({"game": game, "side": "white", "pace": {"seconds": 3600, "increment": 2}});
    let made = post(tally, "/api/online/games".into(), terms).await?;
    let (id, white) = (made.json()["id"].as_str()?.to_owned(), made.cookie()?);
    let _waiting = connect(tally, &id, &white).await?;
    let black = post(tally, format!("/api/online/games/{id}/accept"), json!({})).await?.cookie()?;
    Some(Known { id, rules: game.parse().ok()?, cookies: [white, black], plies: Vec::new() })
}

type Socket = WebSocketStream<TcpStream>;

/// Also gives the whole game, as it stands.
async fn connect(tally: &Tally, id: &str, cookie: &str) -> Option<(Socket, Heard)> {
    let port = port(tally)?;
    let stream = TcpStream::connect(("127.0.0.1", port)).await.ok()?;
    stream.set_nodelay(true).ok()?;
    let url = format!("ws://127.0.0.1:{port}/api/online/games/{id}/socket");
    let mut request = url.into_client_request().unwrap();
    request.headers_mut().insert("Cookie", cookie.parse().unwrap());
    let config = WebSocketConfig::default().read_buffer_size(16 << 10);
    let mut socket = client_async_with_config(request, stream, Some(config)).await.ok()?.0;
    let state = next_position(&mut socket).await?;
    Some((socket, state))
}

async fn next_position(socket: &mut Socket) -> Option<Heard> {
    loop {
        let Message::Text(text) = socket.next().await?.ok()? else { continue };
        let heard: Heard = serde_json::from_str(&text).unwrap();
        assert_eq!(heard.error, None);
        if heard.fen.is_some() {
            return Some(heard);
        }
    }
}

/// Plays until the game or the load is over, or with `None` until the connection is lost.
async fn play(
    tally: &Tally,
    known: &mut Known,
    rng: &mut impl Rng,
    period: Duration,
) -> Option<()> {
    let (white, _) = connect(tally, &known.id, &known.cookies[0]).await?;
    let (black, state) = connect(tally, &known.id, &known.cookies[1]).await?;
    let mut game = Game::new(fen::read(known.rules, state.fen.as_ref()?).unwrap());
    let (mut sockets, mut turn, mut is_ended) =
        ([white, black], state.turn, state.ending.is_some());
    known.learn_all(state);
    let mut due = Instant::now() + period.mul_f64(rng.random());
    tally.seated.fetch_add(1, SeqCst);
    let moves = async {
        while !is_ended && !tally.is_over.load(SeqCst) {
            for text in &known.plies[game.moves().len()..] {
                game.play(coordinate::read(game.position(), text).unwrap()).unwrap();
            }
            let [white, black] = &mut sockets;
            let (mover, other) =
                if game.position().turn().is_white() { (white, black) } else { (black, white) };
            // To read is to answer the server's pings.
            tokio::select! {
                () = sleep_until(due) => due += period,
                heard = next_position(mover) => heard.map(|_| panic!("a move from nowhere"))?,
                heard = next_position(other) => heard.map(|_| panic!("a move from nowhere"))?,
            }
            let text = coordinate::write(game.position(), pick(&game, rng), Castling::Usual);
            let message = json!({"type": "move", "turn": turn, "text": text}).to_string();
            let sent = Instant::now();
            mover.send(message.into()).await.ok()?;
            let (relayed, delay) = (next_position(other).await, sent.elapsed());
            let answers = [relayed, next_position(mover).await];
            if let Some(heard) = answers.iter().flatten().next() {
                assert_eq!((heard.kept, &heard.plies[0].uci), (known.plies.len(), &text));
                known.plies.extend(heard.plies.iter().map(|ply| ply.uci.clone()));
                (turn, is_ended) = (heard.turn, heard.ending.is_some());
            }
            answers
                .iter()
                .all(Option::is_some)
                .then(|| tally.delays.lock().unwrap().push(delay))?;
        }
        Some(())
    };
    // Under Wine, a socket does not always tell that the server has been killed.
    let outage = async {
        while port(tally).is_some() {
            sleep(Duration::from_secs(5)).await;
        }
    };
    let outcome = tokio::select! { biased; outcome = moves => outcome, () = outage => None };
    tally.seated.fetch_sub(1, SeqCst);
    outcome
}

fn pick(game: &Game, rng: &mut impl Rng) -> Move {
    *game.position().legal_moves().choose(rng).unwrap()
}
