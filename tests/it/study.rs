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
    fs::write(cut.join("chess.pgn"), &read(cut, "chess.pgn")[..300]).unwrap();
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
    assert!(fail(&study(folder, "--variant nimble")).contains("it is not from this job"));
    assert_eq!(read(folder, "nimble.pgn"), "1. e4 *");
    succeed(&study(folder, "--variant chess --nodes 50 --games 1"));
    assert!(fail(&study(folder, "--variant chess --nodes 60")).contains("made with --nodes 50"));
    let games = folder.join("chess.pgn");
    let as_book = [study(folder, "--variant chess --book"), vec![games.to_str().unwrap()]];
    assert!(fail(&as_book.concat()).contains("are the same file"));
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

#[test]
fn an_array_that_is_a_forced_mate_counts_as_a_hundred_pawns() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.ini");
    let games = "[won:chess]\nflagPiece = p\nflagRegionWhite = *4\n\
        [lost:chess]\nflagPiece = p\nflagRegionBlack = *5\n";
    std::fs::write(&file, games).unwrap();
    for (game, value) in [("won", "+10000"), ("lost", "-10000")] {
        let flags = format!("--setup {game}+queenswap --nodes 5000 --variants");
        succeed(&[study(folder.path(), &flags), vec![file.to_str().unwrap()]].concat());
        let report = read(folder.path(), &format!("{game}+queenswap-setup.md"));
        assert!(report.contains(&format!("worth **{value}.0**")), "{report}");
    }
}

#[test]
fn edits_to_the_games_are_kept_and_change_no_figure() {
    let flags = |games| format!("--variant chess --nodes 50 --threads 1 --games {games}");
    let whole = tempfile::tempdir().unwrap();
    succeed(&study(whole.path(), &flags(3)));
    let edits: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replacen("1. ", "{my note} 1. ", 1),
        |text| format!("{text}[White \"me\"]\n\n1. e4 *"),
        |text| format!("{}*\n", &text[..text.rfind(" 9. ").unwrap() + 1]),
        |text| text[text.rfind("[Event ").unwrap()..].to_owned(),
    ];
    for edit in edits {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        succeed(&study(folder, &flags(2)));
        let edited = edit(&read(folder, "chess.pgn"));
        fs::write(folder.join("chess.pgn"), &edited).unwrap();
        succeed(&study(folder, &flags(3)));
        let games = read(folder, "chess.pgn");
        let added = games.strip_prefix(&edited).unwrap().trim_start();
        assert!(added.starts_with("[Event ") && read(whole.path(), "chess.pgn").ends_with(added));
        assert_eq!(read(folder, "summary.csv"), read(whole.path(), "summary.csv"));
    }
}

#[test]
fn a_report_that_the_user_made_or_edited_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let run =
        |games| succeed(&study(folder, &format!("--variant chess --nodes 50 --games {games}")));
    for name in ["report.md", "draws.svg"] {
        fs::write(folder.join(name), "mine").unwrap();
    }
    assert!(run(1).trim_end().ends_with("report.2.md"));
    let annotated = read(folder, "summary.csv") + "my,own,row\n";
    fs::write(folder.join("summary.csv"), &annotated).unwrap();
    assert!(run(2).trim_end().ends_with("report.2.md"));
    assert_eq!(["report.md", "draws.svg"].map(|name| read(folder, name)), ["mine"; 2]);
    assert_eq!(read(folder, "summary.csv"), annotated);
    let report = read(folder, "report.2.md");
    assert!(report.contains("2 self-play games") && report.contains("(draws.2.svg)"), "{report}");
    assert!(read(folder, "summary.2.csv").contains(",2\n"));
}
