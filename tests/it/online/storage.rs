//! The database: kills, restarts, a full disk, backups and versions.

use std::fs;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::prelude::*;

use super::load::{self, Load};
use super::*;
use crate::common::{fail, succeed};
use crate::soak::effort;

#[test]
fn no_acknowledged_move_is_lost_in_a_kill() {
    let (games, kills, period) = (effort(10, 2000), effort(4, 50), effort(40, 2000) as u64);
    let (mut site, mut rng) = (Site::start(load::FLAGS), rand_chacha::ChaCha8Rng::seed_from_u64(1));
    let load = Load::start(site.port, games, Duration::from_millis(period));
    for _ in 0..kills {
        load.wait_until("the players to come back", |tally| tally.seated.load(SeqCst) == games);
        load.tally.delays.lock().unwrap().clear();
        let moves = effort(30, 500) + rng.random_range(0..games / 4);
        load.wait_until("moves", |tally| tally.delays.lock().unwrap().len() >= moves);
        load.tally.port.store(0, SeqCst);
        site.restart();
        load.wait_until("the players to notice", |tally| tally.seated.load(SeqCst) == 0);
        load.tally.port.store(site.port, SeqCst);
    }
    let plies = load::audit(site.port, &mut load.stop());
    println!("{plies} plies in {games} games at once, and none lost in {kills} kills");
    assert!(plies >= 30 * kills);
}

#[test]
fn nobody_loses_the_time_that_the_server_was_down() {
    let mut site = Site::start(&[]);
    let mut duel = Duel::of_guests(&site, json!({}));
    let start = Instant::now();
    duel.play("e4 e5");
    duel.black.act("offer draw");
    duel.white.until(|state| !state["offer"].is_null());
    site.kill();
    let down = Instant::now();
    sleep(Duration::from_secs(3));
    let down = down.elapsed();
    site.restart();
    duel.rejoin(&site);
    let state = duel.white.until(|state| state["running"] == "white");
    let spent = Duration::from_millis(600_000 - state["clocks"]["white"].as_u64().unwrap());
    assert!(spent <= start.elapsed() - down && spent < down, "{spent:?}");
    assert_eq!(state["offer"]["kind"], "draw");
    duel.play("Nf3");
}

#[test]
#[cfg(unix)]
fn sigterm_stops_it_cleanly() {
    use rustix::process::{Pid, Signal, kill_process};
    let mut site = Site::start(&[]);
    let mut duel = Duel::of_guests(&site, json!({}));
    duel.play("e4");
    assert_eq!(Person::default().get(&site, "/health").json(), json!({"games": 1, "sockets": 2}));
    kill_process(Pid::from_child(&site.process), Signal::TERM).unwrap();
    duel.white.until_closed();
    assert!(site.process.wait().unwrap().success());
    assert!(!site.db.with_extension("db-wal").exists());
    site.restart();
    duel.rejoin(&site);
    duel.play("e5");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_refuses_a_move_and_stops_the_clocks() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let site = Site::start(&[]);
    let room = |current| {
        let limit = Rlimit { current, maximum: None };
        prlimit(Some(Pid::from_child(&site.process)), Resource::Fsize, limit).unwrap();
    };
    let mut duel = Duel::of_guests(&site, json!({}));
    duel.play("e4 e5");
    room(Some(0));
    duel.white.assert_refused("move Nf3", "disk may be full");
    duel.white.assert_refused("resign", "disk may be full");
    let stopped = duel.black.until(|state| state["running"].is_null()).clone();
    assert_eq!((&stopped["turn"], &stopped["ending"]), (&json!(2), &json!(null)));
    Person::default().get(&site, "/health").assert_refused(503, "database");
    let later = Person::default().get(&site, &format!("games/{}", duel.id)).json();
    assert_eq!(later["clocks"], stopped["clocks"]);
    room(None);
    duel.black.until(|state| state["running"] == "white");
    duel.play("Nc3");
    assert_eq!(duel.black.moves, ["e4", "e5", "Nc3"]);
    Person::default().get(&site, "/health").json();
}

#[test]
fn a_lock_by_another_process_is_named_and_costs_nobody_time() {
    let site = Site::start(&[]);
    let mut duel = Duel::of_guests(&site, json!({}));
    duel.play("e4 e5");
    let other = site.open_db();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let look = || Person::default().get(&site, &format!("games/{}", duel.id)).json();
    let left = |state: Value| Duration::from_millis(state["clocks"]["white"].as_u64().unwrap());
    let (start, before) = (Instant::now(), left(look()));
    duel.white.assert_refused("move Nf3", "another process has locked it. All clocks wait");
    let after = left(look());
    assert!(before - after <= start.elapsed() && before - after < Duration::from_secs(2));
    Person::default().get(&site, "/health").assert_refused(503, "another process has locked");
    duel.black.until(|state| state["running"].is_null());
    assert_eq!(left(look()), after);
    assert!(!site.log().contains("disk"));
    drop(other);
    duel.black.until(|state| state["running"] == "white");
    duel.play("Nc3");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs strace"]
fn the_log_is_synced_while_a_long_read_is_open() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    let site = Site::start(&[]);
    let reader = site.open_db();
    reader.execute_batch("BEGIN; SELECT count(*) FROM games").unwrap();
    Duel::of_guests(&site, json!({})).play("e4 e5");
    let mut strace = Command::new("strace");
    strace.args([
        "-fy",
        "-e",
        "trace=fsync,fdatasync,pwrite64",
        "-p",
        &site.process.id().to_string(),
    ]);
    let mut strace = strace.stderr(Stdio::piped()).spawn().expect("no strace");
    // Each second's heartbeat makes two writes, so this ends even if there is no sync.
    let calls = BufReader::new(strace.stderr.take().unwrap()).lines().take(60).map(Result::unwrap);
    let syncs = calls.filter(|call| call.contains("sync(") && call.contains("site.db-wal"));
    let count = syncs.take(4).count();
    let _ = strace.kill();
    strace.wait().unwrap();
    assert_eq!(count, 4);
}

#[test]
fn a_backup_of_a_running_server_can_be_served() {
    let (site, folder) = (Site::start(&[]), tempfile::tempdir().unwrap());
    let mut duel = Duel::of_guests(&site, json!({}));
    duel.play("e4 e5");
    let copy = folder.path().join("site.db");
    let command = ["serve", "backup", copy.to_str().unwrap(), "--db", site.db.to_str().unwrap()];
    succeed(&command);
    duel.play("Nf3");
    assert!(fail(&command).contains("exists"));
    let restored = Site::start_in(folder, &[]);
    duel.rejoin(&restored);
    duel.play("f4");
    assert_eq!(duel.black.moves, ["e4", "e5", "f4"]);
}

#[test]
fn a_file_that_is_not_this_servers_is_left_alone() {
    let (site, folder) = (Site::start(&[]), tempfile::tempdir().unwrap());
    let serve =
        |db: &std::path::Path| fail(&["serve", "--port", "0", "--db", db.to_str().unwrap()]);
    assert!(serve(&site.db).contains("another server is using"));
    let [text, foreign, newer, missing] = ["a", "b", "c", "d"].map(|name| folder.path().join(name));
    let run = |path, sql| rusqlite::Connection::open(path).unwrap().execute_batch(sql).unwrap();
    fs::write(&text, "1. e4 e5 *\n").unwrap();
    run(&foreign, "CREATE TABLE notes (text)");
    fs::write(&newer, SAMPLE).unwrap();
    run(&newer, "PRAGMA user_version = 99");
    for (path, cause) in
        [(&text, "not a database"), (&foreign, "another program's"), (&newer, "version is 99")]
    {
        let before = fs::read(path).unwrap();
        assert!(serve(path).contains(cause), "{cause}");
        assert_eq!(fs::read(path).unwrap(), before);
    }
    let errors = fail(&["serve", "close-account", "Ann", "--db", missing.to_str().unwrap()]);
    assert!(errors.contains("cannot open the database") && !missing.exists());
}

const SAMPLE: &[u8] = include_bytes!("../../data/online-1.db");

/// `change` is made before the server starts.
fn serve_sample(sample: &[u8], change: &str) -> Site {
    let folder = tempfile::tempdir().unwrap();
    let db = folder.path().join("site.db");
    fs::write(&db, sample).unwrap();
    rusqlite::Connection::open(db).unwrap().execute_batch(change).unwrap();
    Site::start_in(folder, &[])
}

#[test]
fn an_account_that_was_closed_in_version_1_or_2_has_no_rating_in_its_games() {
    let close =
        "UPDATE players SET name = NULL, password_hash = NULL, is_closed = 1 WHERE name = 'Bob'";
    for (sample, change) in [(SAMPLE, close), (include_bytes!("../../data/online-2.db"), "")] {
        let (site, mut ann) = (serve_sample(sample, change), Person::default());
        ann.sign_in(&site, "Ann", PASSWORD).json();
        let pgn = ann.get(&site, "export").text;
        assert!(pgn.contains("[WhiteRatingDiff \"+162\"]") && !pgn.contains("BlackElo"), "{pgn}");
    }
}

#[test]
fn a_database_of_version_1_opens_whole() {
    let site = serve_sample(SAMPLE, "");
    let mut people = <[Person; 2]>::default();
    for (person, name) in people.iter_mut().zip(["Ann", "Bob"]) {
        person.sign_in(&site, name, PASSWORD).json();
    }
    assert_eq!(people[0].get(&site, "leaders").json()[0][0]["rating"]["points"], 1662);
    let pgn = people[0].get(&site, "export").text;
    assert!(
        pgn.contains("4. O-O {White wins by resignation} 1-0")
            && pgn.contains("[WhiteElo \"1500\"]"),
        "{pgn}"
    );

    let lobby = people[0].get(&site, "lobby").json();
    let id = lobby["own"][0]["id"].as_str().unwrap().to_owned();
    let [white, black] = people.each_ref().map(|person| person.join(&site, &id));
    assert_eq!(white.moves.join(" "), "B@a1 B@f8 B@f1 N@b8 N@g1 R@c8 R@h1 Q@e8 e4 e5");
    assert_eq!(white.state["offer"], json!({"by": "black", "kind": "draw"}));
    Duel { id, people, white, black }.play("d4");

    let mut inventor = Person::default();
    inventor.sign_in(&site, "Cyd", PASSWORD).json();
    let id = inventor.get(&site, "lobby").json()["own"][0]["id"].as_str().unwrap().to_owned();
    let mut seat = inventor.join(&site, &id);
    seat.act("move Nc4");
    seat.until(|state| state["turn"] != 0);
}
