//! `steeplechase study`.

use std::fs;
use std::path::Path;

use steeplechase::notation::pgn;

use crate::common::{fail, succeed};

fn study<'a>(folder: &'a Path, flags: &'a str) -> Vec<&'a str> {
    ["study", "--out", folder.to_str().unwrap()].into_iter().chain(flags.split(' ')).collect()
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

#[test]
fn a_study_that_was_cut_off_ends_as_an_unbroken_one() {
    let [whole, cut] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (whole, cut) = (whole.path(), cut.path());
    succeed(&study(
        whole,
        "--variant chess --variant chess4+filesharing --nodes 200 --games 6 --threads 1",
    ));
    succeed(&study(cut, "--variant chess --nodes 200 --games 2"));
    fs::write(cut.join("chess.pgn"), read(cut, "chess.pgn") + "[Event \"torn").unwrap();
    succeed(&study(
        cut,
        "--variant chess4+filesharing --variant chess --nodes 200 --games 6 --threads 3",
    ));
    for name in
        ["chess.pgn", "queenswap+dynamic+filesharing.pgn", "summary.csv", "report.md", "draws.svg"]
    {
        assert_eq!(read(cut, name), read(whole, name), "{name}");
    }

    let games = read(whole, "chess.pgn");
    let games: Vec<_> =
        pgn::Reader::from_text(&games).map(|entry| entry.unwrap().record().unwrap().game).collect();
    assert!(games.len() == 6 && games.iter().all(|game| game.ending().is_some()));
    let plies: usize = games.iter().map(|game| game.moves().len()).sum();
    assert!(
        read(whole, "summary.csv")
            .contains(&format!("chess,\"length (plies)\",{:.3},", plies as f64 / 6.0))
    );
}

#[test]
fn other_settings_and_other_files_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("nimble.pgn"), "1. e4 *").unwrap();
    assert!(fail(&study(folder, "--variant nimble")).contains("a study did not write it"));
    assert_eq!(read(folder, "nimble.pgn"), "1. e4 *");
    // The first format of the mark.
    let mark = r#"{"version": 1, "settings": "--nodes 50 --seed 1 and no book", "entries": 1, "bytes": 7}"#;
    fs::write(folder.join("nimble.pgn.json"), mark).unwrap();
    assert!(fail(&study(folder, "--variant nimble --nodes 60")).contains("made with --nodes 50"));
    succeed(&study(folder, "--variant nimble --nodes 50 --games 1"));
    assert!(fail(&study(folder, "--setup nimble")).contains("no set-up"));
}

#[test]
fn a_book_gives_an_army_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, army) = (folder.path(), "rhbqkbhr/pppppppp/8/8/8/8/PPPPPPPP/RABQKBAR w KQkq -");
    let book = folder.join("army.epd");
    fs::write(&book, army).unwrap();
    succeed(
        &[
            study(folder, "--variant nimble --nodes 400 --games 6 --book"),
            vec![book.to_str().unwrap()],
        ]
        .concat(),
    );
    let games = read(folder, "nimble.pgn");
    assert_eq!(games.matches(army).count(), 6);
    assert!(games.matches("[Result \"0-1\"]").count() >= 5, "half-ducks beat alfils");
}

#[test]
fn a_set_up_is_worth_its_best_placement() {
    let folder = tempfile::tempdir().unwrap();
    succeed(&study(folder.path(), "--setup queenswap+filesharing --nodes 2000"));
    let arrays = read(folder.path(), "queenswap+filesharing-arrays.csv");
    let values: Vec<i32> = arrays.lines().map(|line| line[9..].parse().unwrap()).collect();
    let report = read(folder.path(), "queenswap+filesharing-setup.md");
    assert_eq!(values.len(), 4);
    assert!(
        report.contains(&format!("worth **{:+}.0**", values.iter().min().unwrap())),
        "{report}"
    );
}
