//! What each release stored still opens. Its binary made the folders in `tests/data/release-0.1`, and
//! so on.
//!
//! The samples of networks, of a browser's games, of a tuning run and of a database are opened in
//! `training`, `variants`, `tests/browser`, `matches` and `online`.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::common::steeplechase;

/// A copy of one folder of samples.
struct Sample(TempDir);

impl Sample {
    fn of(name: &str) -> Sample {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data");
        let copy = TempDir::new().unwrap();
        for file in fs::read_dir(samples.join(name)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
        }
        Sample(copy)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// The output and the errors of a command that must exit with `code`.
    fn run(&self, words: &str, code: i32) -> String {
        let output =
            steeplechase(&[]).args(words.split(' ')).current_dir(&self.0).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{words}\n{text}");
        text
    }
}

/// It was killed after three games, which only its PGN file knows.
#[test]
fn a_match_goes_on() {
    let same_command = "match -variant filesharing -engine cmd=self name=a nodes=30 -engine cmd=self \
        name=b nodes=300 -rounds 6 -shard 1/2 -maxmoves 3 -wait 300 -autosaveinterval 0 -pgnout file=games.pgn";
    for words in ["match -config file=config-1-of-2.json -wait 0", same_command] {
        let sample = Sample::of("release-0.1/match");
        let before = sample.read("games.pgn");
        assert_eq!(sample.run(words, 0).matches("Finished game").count(), 3);
        assert!(sample.read("games.pgn").starts_with(&before));
        assert!(sample.run("stats games.pgn", 0).contains("Games: 6, "));
    }
}

const STUDY: &str = "study --variant nimble --nodes 60 --out . --games";

#[test]
fn a_study_goes_on_even_after_edits() {
    let edits: [fn(&str) -> String; 3] = [
        str::to_owned,
        |text| text.replace('\n', "\r\n"),
        |text| format!("[White \"me\"]\n\n1. e4 *\n\n{}", text.replacen("1. ", "{my note} 1. ", 1)),
    ];
    for edit in edits {
        let sample = Sample::of("release-0.1/study");
        let (games, report) =
            (edit(&sample.read("nimble.pgn")), sample.read("report.md") + "Mine.");
        let figures = sample.read("summary.csv");
        sample.write("nimble.pgn", &games);
        sample.write("report.md", &report);
        sample.run(&format!("{STUDY} 2"), 0);
        // The later figures come from searches, which may change from release to release.
        assert!(sample.read("summary.csv").lines().take(12).eq(figures.lines().take(12)));
        assert!(sample.run(&format!("{STUDY} 3"), 0).contains("2 results are from release 0.1.0"));
        let now = sample.read("nimble.pgn");
        assert_eq!(now.strip_prefix(&games).unwrap().matches("[Event ").count(), 1);
        assert!(sample.read("report.md").contains("3 self-play games"));
        assert_eq!(sample.read("report.md.1.bak"), report);
    }
}

#[test]
fn a_study_drops_its_own_stump_and_counts_no_half_game() {
    let sample = Sample::of("release-0.1/study");
    let games = sample.read("nimble.pgn");
    assert!(
        sample.run(&format!("{STUDY} 2 --seed 2"), 1).contains("made with --nodes 60 --seed 1")
    );
    let halved = format!("{}*\n", &games[..games.rfind(" 9. ").unwrap() + 1]);
    sample.write("nimble.pgn", &halved);
    assert!(sample.run(&format!("{STUDY} 2"), 1).contains("number 2 of its 2 results"));
    assert_eq!(sample.read("nimble.pgn"), halved);
    sample.write("nimble.pgn", &format!("{games}{}", &games[..50]));
    sample.run(&format!("{STUDY} 2"), 0);
    assert_eq!(sample.read("nimble.pgn"), games);
}

#[test]
fn a_map_keeps_its_values() {
    let sample = Sample::of("release-0.1/study");
    let names = ["queenswap-arrays.csv", "queenswap-setup.md", "queenswap-level.epd"];
    let before = names.map(|name| sample.read(name));
    sample.run("study --setup queenswap --nodes 500 --out .", 0);
    assert_eq!(names.map(|name| sample.read(name)), before);
}

#[test]
fn training_data_is_added_to() {
    let sample = Sample::of("release-0.1/data");
    let bytes = || fs::read(sample.0.path().join("games.dat")).unwrap();
    let datagen =
        "datagen --variant jockey+filesharing+nimble --depth 2 --out games.dat --positions";
    let before = bytes();
    assert!(sample.run(&format!("{datagen} 1"), 0).contains("has 273 positions"));
    sample.run(&format!("{datagen} 600"), 0);
    // Only the version changes, in the twelve bytes of the header.
    assert!(bytes().len() > before.len() && bytes()[12..].starts_with(&before[12..]));
}

/// It was killed after three games, which only its journal knows.
#[test]
fn a_match_goes_on_from_its_journal() {
    let output = Sample::of("release-0.2/match").run("match -config file=config.json -wait 0", 0);
    assert!(
        output.matches("Finished game").count() == 3 && output.contains("Games: 6, "),
        "{output}"
    );
}

#[test]
fn a_study_and_a_review_are_written_again_from_their_journals() {
    for (folder, words, name) in [
        ("study", "study --variant filesharing --nodes 60 --games 1 --out .", "filesharing.pgn"),
        ("review", "review game.pgn --nodes 500 --out reviewed.pgn", "reviewed.pgn"),
    ] {
        let sample = Sample::of(&format!("release-0.2/{folder}"));
        let before = sample.read(name);
        sample.write(name, "");
        sample.run(words, 0);
        assert_eq!(sample.read(name), before);
        // The journal of reports shows that the old one is ours to replace.
        assert!(!sample.0.path().join("report.2.md").exists());
    }
}
