//! Ratings in a match, and what `-watch` serves. `tests/browser` has its page.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::Value;
use steeplechase::notation::pgn::Reader;

use super::resuming::wait_for;
use super::{SELVES, Venue, assert_has};

struct Watched {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
    host: String,
}

impl Watched {
    fn start(venue: &Venue, flags: &str) -> Watched {
        let mut command = venue.command(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        let line = output.find_map(|line| Some(line.ok()?.split_once("http://")?.1.to_owned()));
        Watched { child, output, host: line.unwrap().trim_end_matches("/watch/").into() }
    }

    fn read_to(&mut self, start: &str) {
        assert!(self.output.any(|line| line.unwrap().starts_with(start)), "no {start}");
    }

    fn ask(&self, path: &str, host: &str) -> TcpStream {
        let mut socket = TcpStream::connect(&self.host).unwrap();
        write!(socket, "GET /watch/{path} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
        socket
    }

    fn get_as(&self, path: &str, host: &str) -> Value {
        let mut answer = String::new();
        self.ask(path, host).read_to_string(&mut answer).unwrap();
        serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    fn get(&self, path: &str) -> Value {
        self.get_as(path, &self.host)
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn a_tournament_gives_the_ratings_that_stats_gives() {
    let venue = Venue::new();
    let flags =
        format!("{SELVES} -engine cmd=self name=c nodes=45 -variant chess960 -rounds 3 -srand 1");
    assert_has(&venue.run(&format!("{flags} -anchor d"), 1), "no engine is called \"d\"");
    let output = venue.run(&format!("{flags} -anchor b rating=2000 -concurrency 2"), 0);
    let mut stats = crate::common::steeplechase(&["stats", "games.pgn", "--anchor", "b"]);
    let stats = stats.args(["--anchor-rating", "2000"]).current_dir(&venue.0).output().unwrap();
    let stats = String::from_utf8(stats.stdout).unwrap();
    let rows: Vec<_> = stats[stats.find("Ratings, ").unwrap()..].lines().collect();
    assert_eq!(rows.len(), 5);
    // Players with one rating may stand in either order.
    rows.iter().for_each(|row| assert_has(&output, &row[4..row.len().min(56)]));
    assert_has(&venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1"), 0), "too few games");
}

#[test]
fn every_game_is_served_even_after_a_stop() {
    let venue = Venue::new();
    venue.run(&format!("{SELVES} -variant jockey -rounds 1 -maxmoves 4 -sprt elo0=0 elo1=5"), 0);
    let mut watched = Watched::start(&venue, "-config file=config.json -rounds 3 -watch stay=true");
    watched.read_to("The page stays up");
    wait_for(|| watched.get("state")["games"].as_array().unwrap().len() == 6);
    for (index, record) in venue.games().iter().enumerate() {
        let served = watched.get(&format!("game/{index}"));
        let entry = Reader::from_text(served["pgn"].as_str().unwrap()).next().unwrap().unwrap();
        assert_eq!(
            (&entry.record().unwrap().game, entry.outcome()),
            (&record.game, record.outcome)
        );
    }
    let state = watched.get("state?end=2");
    assert!(state["isOver"] == true && state["played"] == 6 && state["games"][0]["number"] == 2);
    assert_eq!(state["path"].as_array().unwrap().last().unwrap()[1], state["test"]["llr"]);
    assert_eq!(state["boards"][0]["ending"]["reason"], "Draw by adjudication");
    for path in ["game/6", "game/x", "state?slot=-1"] {
        assert!(watched.get(path)["error"].is_string(), "{path}");
    }
    assert_has(watched.get_as("state", "localhost:1")["error"].as_str().unwrap(), "foreign Host");
    let port = watched.host.rsplit(':').next().unwrap();
    assert_has(&venue.run(&format!("{SELVES} -watch port={port}"), 1), "cannot listen on port");
}

#[test]
fn browsers_that_never_read_do_not_hold_the_match_up() {
    let venue = Venue::new();
    let mut watched =
        Watched::start(&venue, &format!("{SELVES} -rounds 5 -maxmoves 9 -wait 100 -watch"));
    let _deaf: Vec<_> = (0..40).map(|_| watched.ask("state", &watched.host)).collect();
    let _mute: Vec<_> = (0..40).map(|_| TcpStream::connect(&watched.host).unwrap()).collect();
    watched.read_to("Finished match");
    assert!(watched.child.wait().unwrap().success());
    assert_eq!(venue.games().len(), 10);
}
