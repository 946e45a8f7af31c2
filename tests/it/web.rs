//! The server behind `steeplechase play`, over real sockets.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::common::{fail, steeplechase};

pub(crate) struct Server {
    process: Child,
    port: u16,
}

pub(crate) struct Answer {
    status: u16,
    head: String,
    body: BufReader<TcpStream>,
}

impl Server {
    pub(crate) fn start() -> Server {
        Server::with(&[])
    }

    pub(crate) fn with(flags: &[&str]) -> Server {
        let mut command = steeplechase(&[&["play", "--port", "0", "--no-open"], flags].concat());
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
        let line =
            BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let port = line.strip_prefix("The board is at http://127.0.0.1:").unwrap();
        Server { port: port.trim_end_matches('/').parse().unwrap(), process }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// Sends `head`, in which PORT stands for the port, and `body`.
    fn raw(&self, head: &str, body: &[u8]) -> Answer {
        let head = head.replace("PORT", &self.port.to_string()).replace('\n', "\r\n");
        let mut socket = self.connect();
        socket.write_all(&[head.as_bytes(), b"\r\n\r\n", body].concat()).unwrap();
        let (mut head, mut body) = (String::new(), BufReader::new(socket));
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(body.read_line(&mut head).unwrap(), 0);
        }
        Answer { status: head[9..12].parse().unwrap(), head, body }
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.raw(&format!("GET {path} HTTP/1.1\nHost: 127.0.0.1:PORT"), b"")
    }

    fn send(&self, route: &str, body: &[u8]) -> Answer {
        let length = body.len();
        self.raw(
            &format!("POST /api/{route} HTTP/1.1\nHost: localhost:PORT\nContent-Length: {length}"),
            body,
        )
    }

    pub(crate) fn post(&self, route: &str, body: impl ToString) -> Answer {
        self.send(route, body.to_string().as_bytes())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Answer {
    fn text(mut self) -> String {
        let mut text = String::new();
        self.body.read_to_string(&mut text).unwrap();
        text
    }

    fn lines(self) -> Vec<Value> {
        let (status, text) = (self.status, self.text());
        assert_eq!(status, 200, "{text}");
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The answer, or the last line of a search.
    pub(crate) fn json(self) -> Value {
        self.lines().pop().unwrap()
    }

    pub(crate) fn assert_refused(self, status: u16, cause: &str) {
        let (given, text) = (self.status, self.text());
        assert!(given == status && text.contains(cause), "{given} {text}, not {status} {cause}");
    }
}

fn option<'a>(position: &'a Value, san: &str) -> &'a Value {
    position["moves"].as_array().unwrap().iter().find(|it| it["ply"]["san"] == san).unwrap()
}

/// The files under `folder` of `web/`.
fn web_files(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(format!("{}/web/{folder}", env!("CARGO_MANIFEST_DIR")));
    let files = entries.unwrap().map(Result::unwrap).flat_map(|entry| {
        let name = format!("{folder}{}", entry.file_name().to_str().unwrap());
        if entry.path().is_dir() { web_files(&format!("{name}/")) } else { vec![name] }
    });
    files.collect()
}

#[test]
fn the_whole_page_is_served_and_only_lessons_and_puzzles_name_a_game() {
    let server = Server::start();
    assert!(server.get("/").head.contains("Content-Security-Policy: default-src 'self'"));
    let catalogue = server.get("/api/games").json();
    for name in web_files("") {
        let answer = server.get(&format!("/{name}"));
        assert_eq!(answer.status, 200, "{name} is not embedded");
        let text = answer.text().to_lowercase();
        if name.ends_with(".html") {
            assert!(text.contains("shared/page.css") && !text.contains("<!--head"), "{name}");
        }
        if name.starts_with("lessons/") || name.starts_with("puzzles/") {
            continue;
        }
        for game in &catalogue["games"].as_array().unwrap()[1..] {
            assert!(
                !text.contains(game["name"].as_str().unwrap()),
                "{name} names {}",
                game["name"]
            );
        }
    }
}

#[test]
fn only_embedded_files_are_served() {
    let server = Server::start();
    for path in ["/Cargo.toml", "/../Cargo.toml", "/%2e%2e/mod.rs", "//index.html", "/api/"] {
        server.get(path).assert_refused(404, "there is no");
    }
    server.get("/api/position").assert_refused(405, "use POST");
    assert!(server.post("games", "").head.contains("Allow: GET"));
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start();
    let get = |headers: &str| server.raw(&format!("GET / HTTP/1.1\n{headers}"), b"");
    for host in ["example.test:PORT", "localhost.example.test:PORT", "localhost:1", "localhost"] {
        get(&format!("Host: {host}")).assert_refused(403, "foreign Host");
    }
    get("Accept: */*").assert_refused(403, "foreign Host");
    get("Host: localhost:PORT\nHost: example.test").assert_refused(403, "foreign Host");
    for origin in ["http://example.test", "null", "https://localhost:PORT", "http://localhost:1"] {
        get(&format!("Host: localhost:PORT\nOrigin: {origin}"))
            .assert_refused(403, "foreign Origin");
    }
    assert_eq!(get("host: LOCALHOST:PORT\norigin: http://127.0.0.1:PORT").status, 200);
}

#[test]
fn requests_have_limits() {
    let server = Server::start();
    let padded = |length: usize| format!("1. e4 *{}", " ".repeat(length - 7));
    assert_eq!(server.post("list", padded(1 << 20)).status, 200);
    server.post("list", padded((1 << 20) + 1)).assert_refused(413, "over 1 MiB");
    let with = |header: &str| {
        server.raw(&format!("POST /api/list HTTP/1.1\nHost: localhost:PORT\n{header}"), b"")
    };
    with("Content-Length: 9999999999999999999").assert_refused(413, "over 1 MiB");
    assert_eq!(with("Content-Length: 99999999999999999999999").status, 400);
    assert_eq!(with("Content-Length: -1").status, 400);
    assert_eq!(with("Content-Length: 1\nContent-Length: 2").status, 400);
    with("Transfer-Encoding: chunked").assert_refused(411, "Content-Length");
    assert_eq!(with(&format!("Cookie: {}", "a".repeat(70_000))).status, 431);
    assert_eq!(server.raw(&format!("GET /{} HTTP/1.1", "a".repeat(70_000)), b"").status, 431);
    assert_eq!(server.raw("hello", b"").status, 400);
    server.raw("PRI * HTTP/2.0\n\nSM", b"").assert_refused(400, "HTTP/1");
    let headers = |count| format!("GET / HTTP/1.1\nHost: localhost:PORT{}", "\nA: b".repeat(count));
    assert_eq!(server.raw(&headers(99), b"").status, 200);
    assert_eq!(server.raw(&headers(100), b"").status, 431);
}

#[test]
fn a_request_that_stalls_is_refused() {
    let server = Server::start();
    let mut in_head = server.connect();
    in_head.write_all(b"GET / HTTP/1.1\r\n").unwrap();
    let head = "POST /api/list HTTP/1.1\nHost: localhost:PORT\nContent-Length: 9";
    server.raw(head, b"1.").assert_refused(408, "too long");
    assert!(std::io::read_to_string(in_head).unwrap().starts_with("HTTP/1.1 408"));
}

#[test]
fn a_busy_server_says_so_even_to_a_large_post() {
    let server = Server::start();
    let _idle = [(); 64].map(|()| server.connect());
    server.send("list", &vec![b' '; 1 << 20]).assert_refused(503, "64 connections are open");
}

#[test]
fn head_expect_and_a_closed_input_are_understood() {
    let server = Server::start();
    let length = server.get("/").text().len();
    let head = server.raw("HEAD / HTTP/1.1\nHost: localhost:PORT", b"");
    assert!(head.head.contains(&format!("Content-Length: {length}\r\n")), "{}", head.head);
    assert_eq!((head.status, head.text()), (200, String::new()));

    let post = "POST /api/list HTTP/1.1\nHost: localhost:PORT\nExpect: 100-continue";
    let mut answer = server.raw(&format!("{post}\nContent-Length: 7"), b"");
    assert_eq!(answer.status, 100);
    answer.body.get_mut().write_all(b"1. e4 *").unwrap();
    answer.body.get_mut().shutdown(std::net::Shutdown::Write).unwrap();
    assert!(answer.text().starts_with("HTTP/1.1 200"));
    server.raw(&format!("{post}\nContent-Length: 2000000"), b"").assert_refused(413, "1 MiB");
}

#[test]
fn files_are_compressed_and_kept_if_the_browser_can() {
    let server = Server::start();
    let get = |header| server.raw(&format!("GET / HTTP/1.1\nHost: localhost:PORT\n{header}"), b"");
    assert!(get("Accept-Encoding: gzip").head.contains("Content-Encoding: gzip"));
    let plain = server.get("/").head;
    assert!(plain.contains("text/html; charset=utf-8") && !plain.contains("Content-Encoding"));
    let tag = plain.lines().find_map(|line| line.strip_prefix("Etag: ")).unwrap();
    assert_eq!(get(&format!("If-None-Match: {tag}")).status, 304);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let server = Server::start();
    server.post("position", "{").assert_refused(400, "bad JSON");
    for (route, body, cause) in [
        ("position", json!({}), "missing field `game`"),
        ("start", json!({"game": "jockey+chess960"}), "do not combine"),
        ("position", json!({"game": "nosuch"}), "unknown game"),
        ("position", json!({"game": "chess", "fen": "8/8 w - -"}), "bad board field"),
        (
            "position",
            json!({"game": "chess", "moves": ["e2e4", "e7e4"]}),
            "ply 2: e7e4 is not legal",
        ),
        ("position", json!({"game": "chess", "moves": vec!["e4"; 5001]}), "takes 5000"),
        ("search", json!({"game": "chess", "level": 21}), "from 0 to 20"),
        (
            "review",
            json!({"game": "chess", "nodes": 10_000_000, "moves": (["Nf3", "Nf6", "Ng1", "Ng8"].repeat(5))}),
            "nodes in all",
        ),
        ("search", json!({"game": "chess", "lines": 0}), "from 1 to 16"),
        ("search", json!({"game": "chess", "time": 60_001}), "at most 60000"),
        ("pgn", json!({"game": "chess", "result": "2-0"}), "result must be"),
    ] {
        server.post(route, body).assert_refused(400, cause);
    }
    server.post("list", " \n").assert_refused(400, "nothing to read");
    server.send("list", b"\x1f\x8b\x08").assert_refused(400, "gzip");
    server.post("read", "1. e4 e4 *").assert_refused(400, "line 1: black's move 1");
    server.post("read?index=1", "1. e4 *").assert_refused(400, "no game with index 1");
}

#[test]
fn a_busy_port_gets_a_clear_message() {
    let server = Server::start();
    let errors = fail(&["play", "--no-open", "--port", &server.port.to_string()]);
    assert!(errors.contains("is in use") && errors.contains("--port"), "{errors}");
}

#[test]
fn a_position_says_what_each_move_changes() {
    let server = Server::start();
    let start = server.post("position", json!({"game": "jockey"})).json();
    let bishop = |color| json!({"color": color, "role": "bishop"});
    assert_eq!(
        option(&start, "B@a1")["changes"],
        json!({"a1": bishop("white"), "a8": bishop("black")})
    );
    let third =
        server.post("position", json!({"game": "jockey", "moves": ["B@a1", "B@f8"]})).json();
    assert_eq!((&start["automatic"], &third["automatic"]), (&json!(null), &json!("forced")));

    let at = |fen| server.post("position", json!({"game": "chess960", "fen": fen})).json();
    assert_eq!(option(&at("4k3/8/8/8/8/8/8/4K2R w K -"), "O-O")["targets"], json!(["h1", "g1"]));
    assert_eq!(option(&at("4k3/8/8/8/8/8/8/5K1R w K -"), "O-O")["targets"], json!(["h1"]));
    assert_eq!(at("4k3/8/8/8/8/8/8/4K2R w - -")["timeout"]["result"], "1/2-1/2");
    assert_eq!(at("4k3/8/8/8/8/8/8/4K2R b - -")["timeout"]["reason"], "White wins on time");
    let mate = at("R3k3/8/4K3/8/8/8/8/8 b - -");
    assert_eq!(
        (&mate["check"], &mate["ending"]["reason"]),
        (&json!("e8"), &json!("White wins by checkmate"))
    );
}

#[test]
fn typed_moves_are_read_or_refused_in_the_words_of_the_rule() {
    let server = Server::start();
    let typed = |game, text| server.post("move", json!({"game": game, "text": text}));
    for text in ["Nf3", " nf3 ", "g1f3", "Ng1-f3"] {
        assert_eq!(typed("nimble", text).json()["spoken"], "white knight g1 jumps to f3");
    }
    assert_eq!(typed("jockey", "a1").json()["uci"], "B@a1");
    typed("jockey", "B@c1").assert_refused(400, "c- or f-file");
    typed("chess", "é").assert_refused(400, "is not a move");
    let open =
        |text| server.post("move", json!({"game": "nimble", "moves": ["e4", "e5"], "text": text}));
    for text in ["Ne2", "Nge2", "g1e2"] {
        open(text).assert_refused(400, "This knight needs 1 jump to clear a bishop.");
    }
    open("Re2").assert_refused(400, "Re2 is not legal here");
}

#[test]
fn a_search_streams_its_lines_as_white_sees_them() {
    let server = Server::start();
    let fen = "r3k3/8/8/8/8/8/5PPP/6K1 b - -";
    let lines = server
        .post("search", json!({"game": "chess", "fen": fen, "lines": 3, "time": 500}))
        .lines();
    assert!(lines.iter().any(|line| line["rank"] == 3));
    let decision = lines.last().unwrap();
    assert_eq!(decision["best"]["san"], "Ra1#");
    assert_eq!(decision["score"], json!({"text": "#-1", "share": 0.0}));
    let over =
        server.post("search", json!({"game": "chess", "fen": fen, "moves": ["Ra1#"]})).json();
    assert_eq!(over, json!({"best": null, "score": {"text": "0-1", "share": 0}}));
}

#[test]
fn a_review_streams_its_progress_and_then_the_faults() {
    let server = Server::start();
    let moves = ["Q@d8", "f3", "e5", "g4", "Qh4#"];
    let ask = |from: usize, nodes: u64| {
        let question = json!({"game": "queenswap", "moves": moves, "nodes": nodes, "from": from});
        server.post("review", question)
    };
    let lines = ask(0, 2000).lines();
    let [.., last_step, review] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!((lines.len(), last_step), (6, &json!({"done": 5, "total": 5})));
    let scores = review["scores"].as_array().unwrap();
    assert!(scores[0].is_null() && scores[4]["text"] == "#-1" && scores[5]["text"] == "0-1");
    let fault = review["faults"].as_array().unwrap().last().unwrap();
    assert!(fault["ply"] == 3 && fault["verdict"] == "blunder" && fault["mark"] == 4, "{fault}");
    assert!(fault["better"][0]["color"] == "white" && fault["point"].is_null(), "{fault}");
    assert!(review["accuracy"]["white"].as_f64() < review["accuracy"]["black"].as_f64());

    let retry = ask(4, 2000).lines().pop().unwrap();
    assert_eq!(retry["faults"], json!([]));
    assert_eq!(retry["accuracy"], json!({"white": null, "black": 100.0}));
    ask(0, 0).assert_refused(400, "nodes must be from 1 to");
}

#[test]
fn searches_are_few_and_stop_when_their_clients_go() {
    let server = Server::start();
    let search = || server.post("search", json!({"game": "chess", "time": 60_000}));
    let running = [(); 4].map(|()| search());
    assert!(running.iter().all(|answer| answer.status == 200));
    search().assert_refused(503, "4 searches are running");
    let _silent = server.connect();
    assert_eq!(server.post("position", json!({"game": "chess"})).status, 200);
    drop(running);
    let (started, mut again) = (Instant::now(), Vec::new());
    while again.len() < 4 {
        assert!(started.elapsed() < Duration::from_secs(30), "the searches ran on");
        again.extend(Some(search()).filter(|answer| answer.status == 200));
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_game_survives_its_way_through_pgn() {
    let server = Server::start();
    let game = json!({
        "game": "chess4+filesharing", "moves": ["Q@g8", "e2e4", "e7e5", "e4e5"], "result": "0-1",
        "tags": [["White", "<b>\"Wé\"</b>"]], "comments": {"4": "the swap"},
    });
    let pgn = server.post("pgn", game).json()["pgn"].as_str().unwrap().to_owned();
    assert!(pgn.contains("1. e4 e5 2. e5/s {the swap} 0-1"), "{pgn}");
    let file = format!("1. d4 *\n\n{pgn}[Broken");
    let utf16: Vec<u8> = file.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let list = server.send("list", &utf16).json();
    assert_eq!(list["games"][1]["White"], "<b>\"Wé\"</b>");
    assert!(list["fault"].as_str().unwrap().contains("expected a tag"));
    let read = server.send("read?index=1", &utf16).json();
    assert_eq!(read["game"], "queenswap+dynamic+filesharing");
    assert_eq!(
        (&read["plies"][0]["san"], &read["plies"][3]["shape"]),
        (&json!("Q@g8"), &json!("both-ways"))
    );
    assert_eq!(
        (&read["comments"]["4"], &read["ending"]["reason"]),
        (&json!("the swap"), &json!("Black wins"))
    );

    let fen = "4k3/8/8/8/8/8/8/4K1N1 w - - 0 1 g1:2";
    assert_eq!(server.post("read?game=dynamic%2Bnimble", fen).json()["fen"], fen);
}

#[test]
#[ignore = "needs Chromium, Firefox, Node.js and `npm ci`"]
fn the_page_works_in_browsers() {
    let mut node = std::process::Command::new("node");
    node.args(["--test", "--test-concurrency=1", "--test-reporter=spec"]);
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser")).unwrap() {
        node.args(
            Some(file.unwrap().path()).filter(|path| path.to_string_lossy().ends_with(".test.js")),
        );
    }
    assert!(node.env("STEEPLECHASE", crate::common::BINARY).status().expect("no node").success());
}

#[test]
fn every_combination_can_be_started() {
    let server = Server::start();
    for rules in steeplechase::board::Rules::all() {
        assert_eq!(
            server.post("start", json!({ "game": rules.to_string() })).status,
            200,
            "{rules}"
        );
    }
}

#[test]
fn an_import_takes_what_a_book_may_hold() {
    let server = Server::start();
    let line = "4k3/p7/8/8/8/8/P7/4K3 w KQ - moves a2a4 a7a5";
    let read = server.send("read?steps=true", &crate::files::gzip(line.as_bytes())).json();
    assert_eq!(read["steps"][2]["ply"]["san"], "a5");
    let note = "dropped a castling right of white, which has no rook for it";
    assert_eq!(read["notes"], json!([note]));
    let unplayed = server.send("read?steps=true", b"[Result \"0-0\"]\n0-0").json();
    assert_eq!(unplayed["notes"], json!(["this game was not played"]));
    let list = server.send("list", b"e2e4 e7e5\nd2d4 d7d5").json();
    assert_eq!(list["games"].as_array().unwrap().len(), 2);
    let promoted = "+B3k4/9/9/9/9/9/9/9/4K4[] w - - 0 1";
    assert_eq!(server.send("read?game=shogi", promoted.as_bytes()).json()["fen"], promoted);
    let bomb = crate::files::gzip(&vec![b'\n'; 2 << 20]);
    server.send("list", &bomb).assert_refused(400, "unpacked, the file is over 1 MiB");
}

#[test]
fn a_list_of_games_has_an_end() {
    let list: Value = Server::start().post("list", "* ".repeat(60_000)).text().parse().unwrap();
    assert_eq!(list["games"].as_array().unwrap().len(), 50_000);
    assert_eq!(list["fault"], "only the first 50000 games are listed");
}
