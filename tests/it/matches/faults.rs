//! Engines that misbehave, and machines that run short.

use std::fs::File;

use super::{SELVES, Venue, assert_has, tag};

/// Our engine as `good` against the stand-in as `bad`.
fn against(vice: &str, flags: &str) -> String {
    format!(
        "-engine cmd=self name=good -engine cmd=stand-in name=bad args={vice} -rounds 1 {flags}"
    )
}

#[test]
fn an_engine_that_cannot_play_is_named_before_any_game() {
    for (flags, cause) in [
        (format!("{SELVES} -engine cmd=no-such-engine depth=1"), "cannot run no-such-engine"),
        (against("illegal", "-each depth=1 -variant nimble"), "bad: it does not offer nimble"),
        (against("illegal", "-each depth=1 -variant chess960"), "bad: it does not offer chess960"),
        (against("illegal", "-each depth=1 -variant jockey"), "steeplechase book --variant jockey"),
        (against("mute", "-each depth=1 -startup-ms 2000"), "before it says uciok"),
    ] {
        let venue = Venue::new();
        assert_has(&venue.run(&flags, 1), cause);
        assert!(!venue.path("games.pgn").exists());
    }
}

#[test]
fn an_option_is_sent_in_the_engines_own_spelling() {
    let venue = Venue::new();
    let flags = "-each depth=1 option.SKILL~level=3 option.Contempt=9 -log file=log engine=true";
    assert_has(&venue.run(&against("illegal", flags), 0), "good has no option Contempt");
    assert_has(&venue.read("log"), "bad < setoption name Skill Level value 3\n");
}

#[test]
fn a_slow_start_is_waited_for_off_the_clock() {
    let output = Venue::new().run(&against("slow", "-each tc=5 depth=1 -games 1 -reverse"), 0);
    assert_has(&output, "(bad vs good): 0-1 {White makes an illegal move: a1a8}");
}

#[test]
fn a_search_with_no_clock_is_waited_for_while_it_nears_its_limit() {
    let (moves, stalls) = ("White makes an illegal move: a1a8", "White's connection stalls");
    std::thread::scope(|scope| {
        for (limit, end) in [("depth=20", moves), ("nodes=20", moves), ("nodes=1", stalls)] {
            let flags = format!("-each {limit} -games 1 -reverse -ping-ms 3000 -recover");
            scope.spawn(move || assert_has(&Venue::new().run(&against("plod", &flags), 0), end));
        }
    });
}

/// Under each kind of limit the stand-in loses both games, for the reason given with the limit.
fn loses(vice: &str, on_a_clock: &str, otherwise: &str) {
    let limits = [
        ("tc=1+0.01", on_a_clock),
        ("st=1", on_a_clock),
        ("nodes=9", otherwise),
        ("depth=1", otherwise),
    ];
    std::thread::scope(|scope| {
        for (limit, reason) in limits {
            scope.spawn(move || {
                let venue = Venue::new();
                let good = "-engine cmd=self name=good depth=1";
                let bad = format!("-engine cmd=stand-in name=bad args={vice} {limit}");
                // Only a hang should meet a time limit, however busy the machine is.
                let patience = if vice == "hang" { "-ping-ms 3000" } else { "timemargin=60000" };
                let output = venue.run(&format!("{good} {bad} {patience} -rounds 1 -recover"), 0);
                assert_has(&output, &format!("(good vs bad): 1-0 {{Black{reason}"));
                assert_has(&output, &format!("(bad vs good): 0-1 {{White{reason}"));
                assert!(venue.games().iter().all(|game| tag(game, "Termination") != "normal"));
            });
        }
    });
}

#[test]
fn an_engine_that_exits_loses() {
    loses("exit", " disconnects", " disconnects");
}

#[test]
fn an_engine_that_hangs_loses() {
    loses("hang", " loses on time", "'s connection stalls");
}

#[test]
fn an_engine_that_floods_loses() {
    for vice in ["flood", "endless-line"] {
        loses(vice, " floods its output", " floods its output");
    }
}

#[test]
fn an_engine_that_plays_an_illegal_move_loses() {
    loses("illegal", " makes an illegal move", " makes an illegal move");
}

#[test]
fn an_engine_behind_a_script_is_ended_with_it() {
    let venue = Venue::new();
    let output = venue.run(&against("script", "-each tc=0.2 -games 1 -reverse -recover"), 0);
    assert_has(&output, "White loses on time");
    super::resuming::wait_for(|| File::open(venue.path("hanging")).unwrap().try_lock().is_ok());
}

#[cfg(unix)]
#[test]
fn a_helper_that_holds_the_pipes_holds_up_nothing() {
    for vice in ["hang~helper", "illegal~helper"] {
        let started = std::time::Instant::now();
        Venue::new().run(&against(vice, "-each tc=0.2 -games 1 -reverse -recover"), 0);
        assert!(started.elapsed().as_secs() < 25, "it waited for the helper");
    }
}

#[test]
fn a_closed_output_fails_a_match_that_is_not_over() {
    use std::io::BufRead;
    use std::process::Stdio;
    let venue = Venue::new();
    let mut command = venue.command(&format!("{SELVES} -rounds 100000"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    std::io::BufReader::new(child.stdout.take().unwrap()).lines().next();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_has(&errors, "cannot write to standard output");
    assert_has(&errors, "resume with `steeplechase match -config file=config.json`");
}

#[test]
fn without_recover_a_crash_is_scored_and_ends_the_match() {
    let venue = Venue::new();
    let output = venue.run(&against("exit", "-each depth=1"), 1);
    assert_has(&output, "engine bad failed in game 1 (Black disconnects): add -recover");
    assert_eq!(venue.games().len(), 1);
    assert_has(&venue.run("-config file=config.json -recover", 0), "Games: 2, Wins: 2");
}

#[test]
fn a_test_that_is_all_lost_ends_with_a_finite_verdict() {
    let engines = "-engine cmd=stand-in args=illegal -engine cmd=self -each depth=1";
    let output = Venue::new().run(&format!("{engines} -rounds 500 -sprt elo0=0 elo1=50"), 0);
    assert_has(&output, "SPRT ([0.00, 50.00]) completed - H0 was accepted\nFinished match");
    let llr = output.rsplit("LLR: ").next().unwrap().split(' ').next().unwrap();
    assert!((-4.0..-2.94).contains(&llr.parse::<f64>().unwrap()), "{llr}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_stops_the_match_and_scores_nothing() {
    let venue = Venue::new();
    let output = venue.run(&format!("{SELVES} -maxmoves 2 -pgnout file=/dev/full"), 1);
    assert_has(&output, "cannot write to /dev/full: No space left");
    assert!(!output.contains("Finished game"), "{output}");
    assert_has(&venue.run("-config file=config.json -pgnout file=games.pgn", 0), "Games: 4, ");
    assert_eq!(venue.games().len(), 4);
}

#[cfg(unix)]
#[test]
fn too_few_open_files_stop_the_match_and_lose_no_game() {
    let venue = Venue::new();
    let script =
        format!("ulimit -n 20; exec \"$0\" match {SELVES} -rounds 50 -concurrency 16 -recover");
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", &script, crate::common::BINARY]).current_dir(&venue.0).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&output.stderr), "Too many open files");
    assert!(!String::from_utf8_lossy(&output.stdout).contains("disconnects"));
}
