//! `book`, `suite` and `genfens`, and the readers behind them.

use std::collections::HashSet;
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use steeplechase::board::{Position, Rules};
use steeplechase::notation::{epd, fen, pgn};
use tempfile::TempDir;

use crate::common::{fail, steeplechase, succeed};

pub fn save(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> String {
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().to_owned()
}

/// PGN of games given as "round white black result", with commas between them.
pub fn games(list: &str) -> String {
    let game = |line: &str| {
        let tags = ["Round", "White", "Black", "Result"].iter().zip(line.split_whitespace());
        let tags: String = tags.map(|(name, value)| format!("[{name} \"{value}\"]\n")).collect();
        format!("{tags}\n1. e4 {}\n\n", line.rsplit(' ').next().unwrap())
    };
    list.split(',').map(game).collect()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// `text` as Windows, old Macs and other editors save it.
fn as_others_save_it(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        text.replace('\n', "\r").into(),
        text.replace('\n', "\n\n").into(),
        text.trim_end().into(),
        text.chars().map(|letter| letter as u8).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        gzip(marked.as_bytes()),
        marked.into(),
    ]
}

const SUITE: &str = "# Réti's\n\
    6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id \"Réti\";\n\
    6k1/5ppp/8/8/8/8/8/R3K3 w - - am Ra8#;\n\
    6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1 bm Kd1 Ra8; am Ra7; dm 2;\n\
    k7/8/2K5/8/8/8/8/7R w - - bm #2;\n\
    k7/8/2K5/8/8/8/8/7R w - - dm 1;\n\
    k7/8/1K6/8/8/8/8/7R b - - bm #-1;\n\
    k7/8/1K6/8/8/8/8/7R b - - bm #1;\n\
    k7/8/1K6/8/8/8/8/7R b - - id \"no task\";\n";

#[test]
fn suite_judges_moves_and_mates() {
    let folder = TempDir::new().unwrap();
    let report = succeed(&["suite", &save(&folder, "a.epd", SUITE), "--nodes", "20000"]);
    let verdicts: Vec<_> =
        report.lines().take(7).map(|row| row.split_whitespace().nth(1).unwrap()).collect();
    assert_eq!(verdicts, ["ok", "miss", "ok", "ok", "miss", "ok", "miss"]);
    assert!(report.ends_with("\nsolved 4 of 7\n"), "{report}");
}

#[test]
fn suite_plays_a_lines_moves_and_notes_a_dropped_right() {
    let folder = TempDir::new().unwrap();
    let file = save(&folder, "a.epd", "6k1/5ppp/8/8/8/8/8/R3K3 b K - moves g8h8; bm ♖a8#;");
    let output = steeplechase(&["suite", &file, "--nodes", "2000"]).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().ends_with("solved 1 of 1\n"));
    let notes = String::from_utf8(output.stderr).unwrap();
    assert!(notes.contains("a.epd, line 1: dropped a castling right of white"), "{notes}");
}

#[test]
fn suite_checks_every_line_before_it_searches() {
    let folder = TempDir::new().unwrap();
    for (task, cause) in [
        ("bm Rh9;", "a.epd, line 10: bm: \"Rh9\" is not a move"),
        ("am Ra2;", "a.epd, line 10: am: Ra2 is not legal here"),
        ("dm soon;", "a.epd, line 10: expected the number of moves until mate"),
        ("bm;", "a.epd, line 10: bm has nothing after it"),
    ] {
        let file = save(&folder, "a.epd", format!("{SUITE}k7/8/2K5/8/8/8/8/7R w - - {task}"));
        let error = fail(&["suite", &file, "--movetime", "3600000"]);
        assert!(error.contains(cause), "{error}");
    }
    assert!(fail(&["suite", &save(&folder, "b.epd", "")]).contains("b.epd: no line has a bm"));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = TempDir::new().unwrap();
    let pair = games("1 Réti old 1-0, 1 old Réti 1/2-1/2");
    for (command, name, text) in
        [(&["stats"][..], "A.PGN", &*pair), (&["suite", "--nodes", "50"], "A.EPD", SUITE)]
    {
        let run = |bytes: &[u8]| succeed(&[command, &[&save(&folder, name, bytes)]].concat());
        let clean = run(text.as_bytes());
        assert!(clean.contains("Réti"));
        as_others_save_it(text).iter().for_each(|bytes| assert_eq!(run(bytes), clean));
    }
}

fn positions(rules: &str, epd: &str) -> Vec<Position> {
    let reader = epd::Reader::new(epd.as_bytes(), rules.parse().unwrap()).unwrap();
    reader.map(|record| record.unwrap().position).collect()
}

#[test]
fn book_lists_every_array() {
    for (game, count) in [("jockey", 2700), ("queenswap+nimble", 4), ("chess960", 960)] {
        let arrays = positions(game, &succeed(&["book", "--variant", game]));
        assert_eq!(arrays.iter().map(Position::key).collect::<HashSet<_>>().len(), count);
        assert_eq!(arrays, game.parse::<Rules>().unwrap().arrays());
    }
    assert!(fail(&["book", "--variant", "dynamic"]).contains("--count"));
}

#[test]
fn book_makes_the_same_openings_in_both_formats() {
    let args =
        ["book", "--variant", "jockey+nimble", "--count", "5", "--plies", "7", "--seed", "3"];
    let from_epd = positions("jockey+nimble", &succeed(&args));
    let text = succeed(&[&args[..], &["--format", "pgn"]].concat());
    let games = pgn::Reader::from_text(&text).map(|entry| entry.unwrap().record().unwrap().game);
    assert_eq!(games.map(|game| *game.position()).collect::<Vec<_>>(), from_epd);
    assert_eq!(from_epd.iter().map(Position::fullmoves).collect::<Vec<_>>(), [4; 5]);
    assert!(fail(&["book", "--count", "2", "--plies", "0"]).contains("found only 1 "));
}

#[test]
fn genfens_answers_openbench() {
    let run = |command: &str| -> Vec<Position> {
        let read = |line: &str| {
            let text = line.strip_prefix("info string genfens ").expect(line);
            assert_eq!(text.split(' ').count(), 6);
            fen::read(Rules::CHESS, text).unwrap()
        };
        succeed(&[command, "quit"])
            .lines()
            .filter(|line| line.starts_with("info"))
            .map(read)
            .collect()
    };
    let first = run("genfens 3 seed 18446744073709551615 book None more words");
    assert_eq!(first.len(), 3);
    assert_eq!(first, run("genfens 3 seed 18446744073709551615 book None"));
    assert_ne!(first, run("genfens 3 seed 2 book None"));

    let folder = TempDir::new().unwrap();
    let book = save(&folder, "a.epd", "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 30");
    let from_book = run(&format!("genfens 2 seed 1 book {book}"));
    assert_eq!(from_book.iter().map(Position::fullmoves).collect::<Vec<_>>(), [34; 2]);
    let moved = "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 29 moves e1d1 e8d8 d1e1 d8e8";
    for (name, bytes, number) in
        [("b.epd.gz", gzip(moved.as_bytes()), 35), ("a.txt", b"e2e4 e7e5\nd2d4 d7d5".into(), 6)]
    {
        let from_book = run(&format!("genfens 2 seed 1 book {}", save(&folder, name, bytes)));
        assert_eq!(from_book.iter().map(Position::fullmoves).collect::<Vec<_>>(), [number; 2]);
    }
    let book = save(&folder, "c.epd", "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w K -");
    let output = succeed(&[&format!("genfens 1 seed 1 book {book}"), "quit"]);
    assert!(output.contains("c.epd, line 1: dropped a castling right of white"), "{output}");
    let book = save(&folder, "b.epd", "nonsense");
    let output = succeed(&[&format!("genfens 2 seed 1 book {book}"), "quit"]);
    assert!(output.contains("info string error: genfens: ") && output.contains("b.epd, line 1: "));
}

fn public_folder(name: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(crate::common::public(name)).unwrap();
    let files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    files
}

/// The lines of a file that `counts`, found without the readers under test.
fn count_lines(path: &PathBuf, counts: impl Fn(&str) -> bool) -> usize {
    String::from_utf8_lossy(&fs::read(path).unwrap()).lines().filter(|line| counts(line)).count()
}

#[test]
#[ignore = "needs the public files"]
fn public_games_and_books_are_read_whole() {
    for path in [public_folder("pgn"), public_folder("books")].concat() {
        if path.extension().unwrap() == "epd" {
            let reader = epd::Reader::open(&path, Rules::CHESS).unwrap();
            assert_eq!(
                reader.map(Result::unwrap).count(),
                count_lines(&path, |line| line.contains('/'))
            );
            continue;
        }
        for entry in pgn::Reader::open(&path).unwrap() {
            let tree = entry.unwrap().tree().unwrap();
            let text = pgn::write_tree(&tree);
            let back = pgn::Reader::from_text(&text).next().unwrap().unwrap().tree().unwrap();
            assert_eq!(back.nodes(), tree.nodes(), "{path:?}");
        }
        let reader = pgn::Reader::open(&path).unwrap();
        let records: Vec<_> = reader.map(|entry| entry.unwrap().record().unwrap()).collect();
        assert_eq!(records.len(), count_lines(&path, |line| line.contains("[Event ")), "{path:?}");
        for record in records {
            assert_eq!(record.is_cut_short, path.ends_with("anastasian-lewis.pgn"));
            let text = pgn::write(&record);
            let back = pgn::Reader::from_text(&text).next().unwrap().unwrap().record().unwrap();
            assert_eq!((back.game, back.outcome), (record.game, record.outcome));
        }
    }
}

#[test]
#[ignore = "needs the public files"]
fn public_suites_are_run_whole() {
    for path in [public_folder("tactics"), public_folder("mate")].concat() {
        let report = succeed(&["suite", path.to_str().unwrap(), "--nodes", "100", "--hash", "1"]);
        let total = count_lines(&path, |line| line.contains('/'));
        assert!(report.ends_with(&format!(" of {total}\n")), "{path:?}");
    }
}

#[test]
fn a_very_long_name_is_ranked() {
    let (folder, name) = (TempDir::new().unwrap(), "x".repeat(8_000));
    let path = save(&folder, "games.pgn", games(&format!("1 {name} b 1-0,2 b c 1-0,3 c b 0-1")));
    let ranking = succeed(&["stats", &path]);
    assert_eq!(ranking.lines().filter(|line| line.len() > 300).count(), 1, "{ranking}");
}
