//! `steeplechase tune`.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::{Venue, assert_has, compile};
use crate::common::steeplechase;

static TUNABLE: LazyLock<PathBuf> = LazyLock::new(|| compile("tunable"));

const OPTIONS: &str = "aim, int, 40, 0, 99, 10, 0.02\nLean <x>, float, 0, -5, 5, 0.8, 0.02\n";

fn venue(options: &str) -> Venue {
    let venue = Venue::new();
    venue.write("options.txt", options);
    venue
}

fn command(venue: &Venue, flags: &str) -> Command {
    let engine = format!("cmd={}", TUNABLE.display());
    let mut command = steeplechase(&["tune", "options.txt", "-engine", &engine, "depth=1"]);
    command.args(["-maxmoves", "1"]).args(flags.split(' ')).current_dir(&venue.0);
    command
}

/// The output and the errors of a run that must exit with `code`.
fn tune(venue: &Venue, flags: &str, code: i32) -> String {
    let output = command(venue, flags).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{flags}\n{text}");
    text
}

#[test]
fn it_finds_the_best_values_of_a_stand_in() {
    let venue = venue(OPTIONS);
    let output = tune(&venue, "-spsa iterations=200 -srand 1 -concurrency 2", 0);
    assert_has(&output, "Iteration 190 of 200: aim=");
    let values = venue.read("tuning/values.txt");
    assert_has(&output, &format!("Values after 1600 pairs:\n{values}"));
    let value = |line: &str| line.rsplit(", ").next().unwrap().parse::<f64>().unwrap();
    let [aim, lean] = values.lines().map(value).collect::<Vec<_>>()[..] else { panic!("{values}") };
    assert!((aim - 70.0).abs() <= 4.0 && (lean + 1.5).abs() <= 0.3, "{values}");

    let (paths, plot) = (venue.read("tuning/paths.csv"), venue.read("tuning/paths.svg"));
    assert!(paths.starts_with("pairs,\"aim\",\"Lean <x>\"\n0,40,0\n"), "{paths}");
    assert!(paths.ends_with(&format!(",{lean}\n")), "{paths}");
    assert!(
        plot.matches("<polyline").count() == 2 && plot.contains("Lean &lt;x&gt;: -1."),
        "{plot}"
    );
    assert_has(&venue.read("tuning/parameters.txt"), &format!("float, {lean}, -5, 5, 0.8, 0.02\n"));
}

#[test]
fn a_run_that_is_killed_ends_as_an_unbroken_one() {
    let (unbroken, broken, flags) = (venue(OPTIONS), venue(OPTIONS), "-rounds 30 -srand 7");
    tune(&unbroken, flags, 0);
    let mut slow = command(&broken, &format!("{flags} -wait 100 -pgnout file=games.pgn"));
    let mut child = slow.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    lines.filter(|line| line.starts_with("Finished game")).nth(8).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    // As a kill in the middle of a write leaves it.
    let games = broken.read("games.pgn");
    broken.write("games.pgn", &(games.clone() + &games[..games.find("[White ").unwrap()]));

    // The seed is in the journal.
    assert!(!tune(&broken, "-rounds 30 -pgnout file=games.pgn", 0).contains("Started game 8 "));
    assert_eq!(broken.read("tuning/paths.csv"), unbroken.read("tuning/paths.csv"));
    let games = broken.read("games.pgn");
    assert_eq!(games.matches("[Event ").count(), games.matches("[White ").count());
    let stats = steeplechase(&["stats", "games.pgn"]).current_dir(&broken.0).output().unwrap();
    assert_has(&String::from_utf8(stats.stdout).unwrap(), "Games: 60, ");
    assert!(!tune(&broken, flags, 0).contains("Started"));
    assert_has(&tune(&broken, "-rounds 31", 1), "the number of pairs is 31, but was 30");
    broken.write("options.txt", &OPTIONS.replace("40", "41"));
    assert_has(&tune(&broken, flags, 1), "tuned option 1 is \"aim, int, 41,");
}

#[test]
fn a_run_warns_once_of_an_engine_that_has_changed() {
    let venue = venue(OPTIONS);
    let warnings = ["old", "old", "new", "new"].map(|version| {
        venue.write("net", version);
        tune(&venue, "-rounds 1 -each option.Net=net", 0).contains("has changed since")
    });
    assert_eq!(warnings, [false, false, true, false]);
}

#[test]
fn pairs_that_the_journal_has_lost_are_filed_once() {
    let (venue, flags) = (venue(OPTIONS), "-rounds 6 -pgnout file=games.pgn");
    tune(&venue, flags, 0);
    crate::power_cut::zero_the_end(&venue.path("tuning/tuning.journal"), 100);
    assert_has(&tune(&venue, flags, 0), "Started game 11 ");
    assert_eq!(venue.games().len(), 12);
}

#[test]
fn a_run_of_the_first_format_goes_on() {
    let venue = venue("Skill Level, int, 10, 0, 20, 2, 0.1\n");
    std::fs::write(venue.path("tuning.journal"), include_bytes!("../../data/tuning-1.journal"))
        .unwrap();
    let words = "tune options.txt -variant nimble -engine cmd=self nodes=50 -rounds 4 -out .";
    let output = steeplechase(&[]).args(words.split(' ')).current_dir(&venue.0).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(text.starts_with("Values after 4 pairs:"), "{text}");
    assert_has(&venue.read("parameters.txt"), "Skill Level, int, 10.67115");
}

#[test]
fn what_cannot_be_tuned_is_refused_before_any_game() {
    let aim = "Aim, int, 40, 0, 99, 10, 0.02";
    for (options, flags, cause) in [
        ("", "-rounds 1", "options.txt: it names no option"),
        ("\nAim; int; 40; 0; 99; 10; 0.02", "-rounds 1", "options.txt, line 2: expected `name, "),
        ("Aim, spin, 40, 0, 99, 10, 0.02", "-rounds 1", "\"spin\" is not int or float"),
        ("Aim, int, nan, 0, 99, 10, 0.02", "-rounds 1", "value is \"nan\""),
        ("Aim, int, 100, 0, 99, 10, 0.02", "-rounds 1", "100 is not from 0 to 99"),
        ("Aim, int, 40, 0, 99, 0, 0.02", "-rounds 1", "must be above 0"),
        (&format!("{aim}\n{}", aim.to_lowercase()), "-rounds 1", "line 2: aim has come before"),
        (
            "Other, int, 40, 0, 99, 10, 0.02",
            "-rounds 1",
            "cannot tune Other: the engine has no such",
        ),
        ("Aim, int, 40, 0, 101, 10, 0.02", "-rounds 1", "cannot tune Aim: "),
        (aim, "-each option.aim=3", "leave out option.aim"),
        (aim, "-sprt elo0=0 elo1=5", "-sprt: it has no meaning in tuning"),
        (aim, "-engine cmd=self", "give one -engine"),
        (aim, "-spsa iteration=5 -bogus", "did you mean iterations?"),
        (aim, "-spsa iterations=5 -rounds 5", "give the length once"),
        (aim, "-games 1", "pairs of games"),
        (aim, "-pgnout file=./options.txt", "are the same file"),
    ] {
        let venue = venue(options);
        let output = tune(&venue, flags, 1);
        assert!(output.contains(cause) && !output.contains("Started"), "{output}");
        assert_eq!(venue.read("options.txt"), options);
    }
}

#[test]
fn a_value_that_crashes_the_engine_is_named() {
    let venue = venue("Aim, int, 99, 0, 100, 10, 0.02");
    assert_has(&tune(&venue, "-rounds 2", 1), "with Aim=100: add -recover");
    let output = tune(&venue, "-rounds 2 -recover", 0);
    assert!(output.contains("disconnects") && output.contains("Values after 2 pairs"), "{output}");
}
