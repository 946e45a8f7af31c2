//! Matches that are cut off, and go on.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use super::{SELVES, Venue, assert_has, results, tag};

pub(super) fn wait_for(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(30), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Cuts a match off with `cut` after five games, and checks it against one that was left alone.
fn resumes_as_if_unbroken(cut: impl FnOnce(&Venue, &mut Child)) {
    let flags = format!("{SELVES} -variant chess960 -rounds 8 -srand 5 -concurrency 2");
    let (unbroken, broken) = (Venue::new(), Venue::new());
    let expected = unbroken.run(&flags, 0);

    let mut command = broken.command(&format!("{flags} -autosaveinterval 3 -wait 200"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.by_ref().filter(|line| line.starts_with("Finished game")).nth(4).unwrap();
    cut(&broken, &mut child);
    assert!(!child.wait().unwrap().success());

    let output = broken.run("-config file=config.json -wait 0", 0);
    assert!((1..=11).contains(&output.matches("Finished game").count()), "{output}");
    assert_eq!(results(&output), results(&expected));
    let [games, expected] = [broken, unbroken].map(|venue| {
        let mut games = venue.games();
        games.sort_by_key(|game| [tag(game, "Round"), tag(game, "White")].concat());
        games.into_iter().map(|record| record.game).collect::<Vec<_>>()
    });
    assert_eq!(games, expected);
}

#[test]
fn a_match_that_was_killed_while_writing_a_game_resumes() {
    resumes_as_if_unbroken(|venue, child| {
        child.kill().unwrap();
        child.wait().unwrap();
        let games = venue.read("games.pgn");
        venue.write("games.pgn", &format!("{games}{}", &games[..400]));
    });
}

#[cfg(unix)]
mod signals {
    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    #[test]
    fn a_match_that_was_interrupted_resumes() {
        resumes_as_if_unbroken(|_, child| {
            kill_process(Pid::from_child(child), Signal::INT).unwrap()
        });
    }

    #[test]
    fn a_signal_ends_even_an_engine_that_hangs() {
        for signal in [Signal::INT, Signal::TERM] {
            let venue = Venue::new();
            let mut command =
                venue.command("-engine cmd=stand-in args=hang -engine cmd=self -each tc=600");
            let child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
            wait_for(|| venue.path("locked").exists());
            kill_process(Pid::from_child(&child), signal).unwrap();
            let signalled = Instant::now();
            let errors = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
            assert!(signalled.elapsed() < Duration::from_secs(2));
            assert_has(&errors, "resume with `steeplechase match -config file=config.json`");
            std::fs::File::open(venue.path("hanging")).unwrap().try_lock().unwrap();
            assert_eq!(venue.read("games.pgn"), "");
        }
    }
}

#[test]
fn a_match_saved_in_format_1_goes_on() {
    let venue = Venue::new();
    venue.write("saved.json", include_str!("../../data/match-1.json"));
    let output = venue.run("-config file=saved.json -rounds 3", 0);
    assert_has(&output, "Games: 6, Wins: 0, Losses: 0, Draws: 6");
    assert_eq!(venue.games().len(), 2);
}

#[test]
fn results_are_not_carried_into_another_match() {
    let venue = Venue::new();
    let flags = format!("{SELVES} -rounds 1 -maxmoves 1");
    venue.run(&flags, 0);
    assert!(!venue.run(&format!("{flags} -config file=config.json"), 0).contains("Started"));
    let changed = "-config file=config.json -variant nimble";
    assert_has(&venue.run(changed, 1), "-variant is nimble, but was chess");
    let afresh = venue.run("-variant nimble -config file=config.json stats=false", 0);
    assert_has(&afresh, "Games: 2, ");
    assert_eq!(venue.games().len(), 4);
}

#[test]
fn a_file_that_is_not_a_saved_match_is_refused_and_kept() {
    let sample = include_str!("../../data/match-1.json");
    for (text, cause) in [
        ("{\"rounds\": 2}", "not a match that"),
        (&sample[..99], "not a match that"),
        (&format!("[{}0]", "0,".repeat(8 << 20)), "over 16 MiB"),
        (&sample.replace("_match\": 1", "_match\": 2"), "version 2"),
        (&sample.replace("\"below\": 4", "\"below\": 5"), "do not add up"),
    ] {
        let venue = Venue::new();
        venue.write("saved.json", text);
        assert_has(&venue.run("-config file=saved.json", 1), cause);
        assert_eq!(venue.read("saved.json"), text);
    }
}

#[test]
fn games_that_were_in_the_file_before_are_kept() {
    let venue = Venue::new();
    venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1 -pgnout file=other.pgn"), 0);
    venue.write("games.pgn", &format!("{}[White \"x\"]\n\n1. e4 1-0", venue.read("other.pgn")));
    venue.run("-config file=config.json -rounds 2 -pgnout file=games.pgn", 0);
    let games = venue.games();
    assert_eq!(games.iter().map(|game| tag(game, "White")).collect::<String>(), "abxab");
}

#[test]
fn only_our_own_half_written_game_is_removed() {
    let venue = Venue::new();
    venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1"), 0);
    let (games, saved) = (venue.read("games.pgn"), venue.read("config.json"));
    let moves = games.find("1. ").unwrap();
    let notes = "[Event \"x\"]\n\n1. e4 e5 {my notes}\n";
    let another_match = games[..moves + 5].replace("Game \"", "Game \"x") + "\n";
    let stumps = [3, 60, moves - 9, moves + 5].map(|length| (games[..length].to_owned(), false));
    let others = [notes.into(), "to do\n".into(), another_match, games[..moves].to_owned() + notes];
    for (tail, is_kept) in stumps.into_iter().chain(others.map(|tail| (tail, true))) {
        venue.write("games.pgn", &format!("{games}{tail}"));
        venue.write("config.json", &saved);
        let output = venue.run("-config file=config.json", 0);
        assert_eq!(output.contains("removed a half-written game"), !is_kept, "{tail}");
        assert_eq!(venue.read("games.pgn")[games.len()..], *if is_kept { &tail } else { "" });
    }
}

#[test]
fn games_are_found_in_a_file_that_was_renamed_or_has_shrunk() {
    let venue = Venue::new();
    venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1"), 0);
    let older = venue.read("config.json");
    venue.run("-config file=config.json -rounds 2", 0);
    venue.write("config.json", &older);
    assert_has(
        &venue.run("-config file=config.json -rounds 3 -pgnout file=./games.pgn", 0),
        "Games: 6, ",
    );
    assert_eq!(venue.games().len(), 6);
    venue.write("games.pgn", "");
    assert_has(&venue.run("-config file=config.json -pgnout file=./games.pgn", 0), "has shrunk");
}

#[test]
fn other_engines_rulings_or_openings_are_refused() {
    let venue = Venue::new();
    venue.write("book.pgn", "1. e4 *\n");
    venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1 -openings file=book.pgn"), 0);
    for (change, cause) in [
        ("-each cmd=other", "cmd= is other, other, but was self, self"),
        ("-each args=uci", "args= is"),
        ("-each dir=..", "dir= is"),
        ("-each timemargin=7", "timemargin= is 7, 7"),
        ("-maxmoves 2", "-maxmoves is 2, but was 1"),
        ("-draw score=5", "-draw is"),
        ("-resign score=5", "-resign is"),
    ] {
        assert_has(&venue.run(&format!("-config file=config.json {change}"), 1), cause);
    }
    venue.write("book.pgn", "1. d4 *\n");
    assert_has(&venue.run("-config file=config.json", 1), "the openings' checksum is");
}

#[test]
fn a_new_match_sets_aside_all_but_a_finished_one() {
    let venue = Venue::new();
    venue.write("config.json", "mine");
    let crash = "-engine cmd=self -engine cmd=stand-in args=exit -each depth=1 -rounds 1";
    assert_has(&venue.run(crash, 1), "which is now in config.json.1.bak");
    assert_eq!(venue.read("config.json.1.bak"), "mine");
    let whole = format!("{SELVES} -rounds 1 -maxmoves 1");
    assert_has(
        &venue.run(&whole, 0),
        "resume with `steeplechase match -config file=config.json.2.bak`",
    );
    assert!(!venue.run(&whole, 0).contains(".bak"));
    assert_has(&venue.run("-config file=config.json.2.bak -recover", 0), "Games: 2, Wins: 2");
}

#[test]
fn stats_speaks_for_the_first_engine_and_counts_each_game_once() {
    let venue = Venue::new();
    venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1 -reverse"), 0);
    venue.write("copy.pgn", &venue.read("games.pgn"));
    venue.write("bare.pgn", &venue.read("games.pgn").replace("MatchFirst", "Other"));
    let stats = |files: &[&str]| {
        let mut command = crate::common::steeplechase(&["stats", "--sprt", "0,5"]);
        let output = command.args(files).current_dir(&venue.0).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let merged = stats(&["games.pgn", "copy.pgn"]);
    for part in ["Results of a vs b", "Games: 2, ", "already counted are left out: 2"] {
        assert_has(&merged, part);
    }
    assert_has(&stats(&["bare.pgn"]), "name one with --player");
}

#[test]
fn a_running_match_keeps_its_state_to_itself() {
    let venue = Venue::new();
    let mut command = venue.command(&format!("{SELVES} -rounds 1 -wait 60000"));
    let mut running = command.stdout(Stdio::null()).spawn().unwrap();
    wait_for(|| venue.path("config.json").exists());
    let second = venue.command(&format!("{SELVES} -rounds 1 -maxmoves 1")).output().unwrap();
    let resumed = venue.command("-config file=config.json").output().unwrap();
    running.kill().unwrap();
    running.wait().unwrap();
    assert_has(&String::from_utf8_lossy(&second.stderr), "this one saves to config.2.json");
    assert_has(&String::from_utf8_lossy(&resumed.stderr), "another run is using it");
}

#[test]
fn the_games_of_a_match_that_is_set_aside_are_not_overwritten() {
    let venue = Venue::new();
    venue.run("-engine cmd=self -engine cmd=stand-in args=exit -each depth=1 -rounds 1", 1);
    venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1 -pgnout file=games.pgn append=false"), 0);
    assert_eq!(venue.games().len(), 3);
}

#[test]
fn an_unfinished_shard_is_not_overwritten_by_one_with_other_flags() {
    let venue = Venue::new();
    let flags = "-engine cmd=self -engine cmd=stand-in args=exit -each depth=1 -rounds 4 -shard 1/2 \
                 -pgnout file=games.pgn append=false";
    venue.run(flags, 1);
    let first = venue.read("games.pgn");
    let output = venue.run(&format!("{flags} -recover"), 0);
    assert_eq!(output.matches("Finished game").count(), 3, "{output}");
    assert!(!first.is_empty() && venue.read("games.pgn").starts_with(&first));
}

#[test]
fn a_change_to_an_engines_files_is_noticed_but_not_one_to_its_log() {
    let venue = Venue::new();
    let notes = ["net", "log"].map(|name| {
        venue.write(name, "old");
        venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1 -each option.Its{name}={name}"), 0);
        venue.write(name, "new");
        venue.run("-config file=config.json -rounds 2", 0).contains("has changed since")
    });
    assert_eq!(notes, [true, false]);
}

#[test]
fn games_are_not_added_to_a_gzipped_file() {
    let (venue, packed) = (Venue::new(), include_bytes!("../../data/fuzz/pgn/gzip"));
    std::fs::write(venue.path("games.pgn"), packed).unwrap();
    assert_has(&venue.run(&format!("{SELVES} -rounds 1"), 1), "it is gzipped");
    assert_eq!(std::fs::read(venue.path("games.pgn")).unwrap(), packed);
}
