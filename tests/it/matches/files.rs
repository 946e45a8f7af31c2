//! What a match does to its files, and to those of other runs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use super::{SELVES, Venue, assert_has};
use crate::common::steeplechase;
use crate::power_cut::zero_the_end;

/// Starts a match, and lets it run on once it has finished `games` games.
fn start(venue: &Venue, flags: &str, games: usize) -> Child {
    let mut command = venue.command(flags);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    lines.filter(|line| line.starts_with("Finished game")).nth(games - 1).unwrap();
    child
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

fn stats(venue: &Venue, files: &[&str]) -> String {
    let output = steeplechase(&["stats"]).args(files).current_dir(&venue.0).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_same_command_after_a_stop_plays_each_game_once() {
    for schedule in ["-rounds 8 -shard 2/2", "-rounds 4"] {
        let (venue, flags) = (Venue::new(), format!("{SELVES} {schedule} -maxmoves 2 -wait 150"));
        kill(start(&venue, &flags, 3));
        assert_has(&venue.run(&flags, 0), "from this same command, so it goes on");
        assert_eq!(venue.games().len(), 8);
        assert_has(&stats(&venue, &["games.pgn"]), "Games: 8, ");
    }
}

#[test]
fn the_same_match_is_refused_while_it_runs_but_another_may_share_its_file() {
    let (venue, flags) = (Venue::new(), format!("{SELVES} -rounds 9999 -maxmoves 1 -wait 300"));
    let running = start(&venue, &flags, 1);
    let outputs = ["-wait 300", "-config outname=b.json -pgnout file=./games.pgn", "-srand 5"]
        .map(|more| venue.command(&format!("{flags} -rounds 1 {more}")).output().unwrap());
    kill(running);
    for output in &outputs[..2] {
        assert_has(&String::from_utf8_lossy(&output.stderr), "using it for this same match");
    }
    assert_eq!(outputs.map(|output| output.status.code().unwrap()), [1, 1, 0]);
}

#[test]
fn a_match_goes_on_after_a_power_cut_has_left_zeros_in_its_files() {
    let flags = format!("{SELVES} -rounds 4 -maxmoves 2 -wait 150 -autosaveinterval 0");
    for lost in [[0, 0], [20, 0], [0, 200], [usize::MAX, 200]] {
        let venue = Venue::new();
        kill(start(&venue, &flags, 3));
        for (name, lost) in ["config.json.journal", "games.pgn"].into_iter().zip(lost) {
            zero_the_end(&venue.path(name), lost);
        }
        assert_has(&venue.run(&flags, 0), "Games: 8, ");
        assert_eq!(venue.games().len(), 8);
        assert_has(&stats(&venue, &["games.pgn"]), "Games: 8, ");
        assert_eq!(fs::read_dir(&venue.0).unwrap().count(), 2, "no lock is left");
    }
}

#[test]
fn a_shard_knows_its_games_without_its_saved_state() {
    let (venue, flags) = (Venue::new(), format!("{SELVES} -shard 1/2 -maxmoves 2"));
    venue.run(&format!("{flags} -rounds 2"), 0);
    fs::remove_file(venue.path("config-1-of-2.json")).unwrap();
    for _ in 0..2 {
        assert_has(&venue.run(&format!("{flags} -rounds 4"), 0), "Games: 4, ");
        assert_eq!(venue.games().len(), 4);
    }
    venue.run(&format!("{flags} -rounds 4 -pgnout file=again.pgn"), 0);
    assert_has(&stats(&venue, &["games.pgn", "again.pgn"]), "Games: 4, ");
    venue.run(&format!("{flags} -rounds 4 -config discard=true"), 0);
    assert_has(&stats(&venue, &["games.pgn"]), "Games: 8, ");
}

#[test]
fn the_same_command_starts_afresh_with_a_changed_engine() {
    let venue = Venue::new();
    let flags = format!("{SELVES} -each option.Book=net -rounds 2 -shard 1/2 -maxmoves 1");
    for version in ["old", "new"] {
        venue.write("net", version);
        assert_has(&venue.run(&flags, 0), "Started game 1 ");
    }
}

#[test]
fn a_kill_loses_no_game_even_without_a_pgn_file() {
    let venue = Venue::new();
    let flags = "-rounds 4 -maxmoves 1 -wait 150 -autosaveinterval 0";
    let mut command = steeplechase(&["match"]);
    command.args(SELVES.split(' ').chain(flags.split(' '))).current_dir(&venue.0);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    lines.filter(|line| line.starts_with("Finished game")).nth(2).unwrap();
    kill(child);
    // Setting it aside must take the journal's games along.
    venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1"), 0);
    let output = venue.run("-config file=config.json.1.bak -wait 0", 0);
    assert!(output.contains("Games: 8, ") && !output.contains("Started game 3 "), "{output}");
    assert!(!venue.path("config.json.journal").exists());
}

#[test]
fn the_files_of_a_running_match_are_not_overwritten() {
    let venue = Venue::new();
    let running = start(&venue, &format!("{SELVES} -rounds 9999 -maxmoves 1 -wait 300"), 1);
    let before = venue.read("games.pgn");
    fs::hard_link(venue.path("games.pgn"), venue.path("link.pgn")).unwrap();
    let outputs = [
        "-pgnout file=games.pgn append=false",
        "-pgnout file=link.pgn append=false",
        "-pgnout file=b.pgn -log file=games.pgn append=false",
        "-pgnout file=b.pgn -config outname=games.pgn",
        "-pgnout file=config.json -config outname=b.json",
    ]
    .map(|flags| venue.command(&format!("{SELVES} -maxmoves 1 {flags}")).output().unwrap());
    kill(running);
    for output in outputs {
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(errors.contains("another run is using it") || errors.contains("a saved job"));
        assert_eq!(output.status.code(), Some(1), "{errors}");
    }
    assert!(venue.read("games.pgn").starts_with(&before));
}

#[test]
fn one_file_in_two_roles_is_refused() {
    let venue = Venue::new();
    venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1"), 0);
    let before = ["games.pgn", "config.json"].map(|name| venue.read(name));
    fs::hard_link(venue.path("games.pgn"), venue.path("hard.pgn")).unwrap();
    fs::create_dir(venue.path("sub")).unwrap();
    let mut cases = vec![
        "-openings file=games.pgn",
        "-openings file=hard.pgn -pgnout file=games.pgn append=false",
        "-openings file=games.pgn -pgnout file=new -config outname=./games.pgn",
        "-openings file=games.pgn -pgnout file=new -log file=hard.pgn append=false",
        "-pgnout file=new -config outname=sub/../new",
        "-pgnout file=new.journal -config outname=new",
        "-pgnout file=config.json",
        "-pgnout file=config.json append=false -config file=config.json outname=new",
        "-log file=games.pgn",
        "-each option.EvalFile=games.pgn",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("new", venue.path("dangling")).unwrap();
        std::os::unix::fs::symlink(".", venue.path("here")).unwrap();
        cases.extend(["-pgnout file=dangling -log file=new", "-openings file=here/games.pgn"]);
    }
    for flags in cases.drain(..) {
        assert_has(&venue.run(&format!("{SELVES} {flags}"), 1), "are the same file");
    }
    assert_eq!(["games.pgn", "config.json"].map(|name| venue.read(name)), before);
    assert!(!venue.path("new").exists());
}

#[test]
fn games_that_the_user_has_edited_are_kept_and_not_played_again() {
    let edits: [fn(&str) -> String; 3] = [
        |text| text.trim_end().to_owned(),
        |text| text.replace('\n', "\r\n"),
        |text| format!("{{{}}}\n{} {{my note}}", "-".repeat(999), text.trim_end()),
    ];
    for edit in edits {
        let venue = Venue::new();
        venue.run(&format!("{SELVES} -rounds 1 -maxmoves 1"), 0);
        let edited = edit(&venue.read("games.pgn"));
        venue.write("games.pgn", &edited);
        assert_has(&venue.run("-config file=config.json -rounds 2", 0), "Games: 4, ");
        assert!(venue.read("games.pgn").starts_with(&edited));
        assert_eq!(venue.games().len(), 4);
    }
}
