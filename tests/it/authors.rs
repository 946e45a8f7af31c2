//! What the author of another engine gets: `check`, perft suites, books and `--engine`.

use std::fs;
use std::path::Path;

#[cfg(unix)]
use serde_json::json;
use steeplechase::board::Rules;
use steeplechase::notation::epd;
use tempfile::TempDir;

use crate::common::{fail, succeed};
#[cfg(unix)]
use crate::web::Server;

fn books(folder: &str) -> Vec<(String, String)> {
    let files =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("books").join(folder)).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let books: Vec<_> = paths
        .map(|it| (it.file_stem().unwrap().to_str().unwrap().into(), it.display().to_string()))
        .collect();
    assert!(books.len() >= 10);
    books
}

fn write(folder: &TempDir, name: &str, text: &str) -> String {
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    path.display().to_string()
}

#[test]
fn an_engine_with_our_rules_passes() {
    for game in ["chess960", "jockey+filesharing+nimble", "seirawan", "minishogi"] {
        let verdict = succeed(&["check", "--variant", game, "--games", "1", "self"]);
        assert!(verdict.starts_with("The engine agrees"), "{verdict}");
    }
    assert!(fail(&["check", "no-such-engine"]).contains("cannot run no-such-engine"));
}

/// Our own engine, which a script deceives about the game.
#[cfg(unix)]
#[test]
fn a_difference_is_narrowed_to_one_position_and_one_move() {
    let folder = TempDir::new().unwrap();
    let check = |game: &str, edit: &str| {
        let lines = "while read -r line; do case $line in EDIT;; esac; echo \"$line\"; done";
        let script = write(&folder, "engine", &format!("{} | \"$1\"", lines.replace("EDIT", edit)));
        fail(&["check", "--variant", game, &format!("sh '{script}' '{}'", crate::common::BINARY)])
    };
    let plays =
        |game: &str| format!("*UCI_Variant*) line='setoption name UCI_Variant value {game}'");
    let error = check("filesharing", &plays("chess"));
    assert!(error.contains("the engine lacks the legal move "), "{error}");
    assert!(
        error.contains("\nposition startpos moves ") && error.ends_with("\ngo perft 1\n"),
        "{error}"
    );
    assert!(check("dynamic-rank5", &plays("dynamic")).contains(", which is illegal\n"));
    assert!(check("chess", "go*) line='go depth 1'").contains("does not know `go perft`"));
}

#[test]
#[ignore = "needs fairy-stockfish"]
fn another_engine_is_checked() {
    succeed(&["check", "--variant", "crazyhouse", "--games", "2", "fairy-stockfish"]);
    assert!(fail(&["check", "--variant", "dynamic", "fairy-stockfish"]).contains("does not offer"));
}

#[test]
fn the_perft_suites_hold_and_the_books_can_be_played() {
    for (game, path) in books("perft") {
        let report = succeed(&["suite", &path, "--variant", &game, "--depth", "3"]);
        assert!(report.contains(" ok ") && !report.contains("miss"), "{game}: {report}");
    }
    for (game, path) in books("openings") {
        let rules: Rules = game.parse().unwrap();
        let positions =
            epd::Reader::open(path.as_ref(), rules).unwrap().map(|it| it.unwrap().position);
        assert_eq!(positions.filter(|it| it.ending().is_none() && !it.in_setup()).count(), 500);
    }
}

#[test]
fn a_suite_counts_and_searches_here_or_in_another_engine() {
    let folder = TempDir::new().unwrap();
    let lines = "4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15 ;D2 66\n\
                 4k3/8/8/8/8/8/8/4K2R w K - ;D1 15 ;D2 67 ;D3 1\n\
                 7k/8/6K1/8/8/8/8/R7 w - - dm 1; bm Ra8; D1 20;\n\
                 7k/8/6K1/8/8/8/8/R7 w - - am Ra8;";
    let path = write(&folder, "suite.epd", lines);
    for engine in [&[][..], &["--engine", "self"]] {
        let report = succeed(&[&["suite", &path, "--nodes", "500"], engine].concat());
        let verdicts: Vec<_> =
            report.lines().map(|row| row.split_whitespace().nth(1).unwrap()).collect();
        assert_eq!(verdicts, ["ok", "miss", "ok", "miss", "2"], "{report}");
        assert!(report.contains("D2 is 66, not 67"), "{report}");
    }
    let deep = write(&folder, "deep.epd", "4k3/8/8/8/8/8/8/4K2R w K - ;D2 66");
    assert!(fail(&["suite", &deep, "--depth", "1"]).contains("deeper than --depth 1"));
    let bad = write(&folder, "bad.epd", "4k3/8/8/8/8/8/8/4K2R w K - ;D1 many");
    assert!(fail(&["suite", &bad]).contains("D1"));
}

#[test]
fn another_engine_can_review() {
    let folder = TempDir::new().unwrap();
    let path =
        write(&folder, "games.pgn", "[Variant \"dynamic\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n1. e4 *");
    let reviewed =
        succeed(&["review", &path, "--nodes", "500", "--engine", "self", "--threads", "1"]);
    assert!(
        reviewed.contains("2. g4 $4") && reviewed.matches("White: accuracy").count() == 2,
        "{reviewed}"
    );
    assert!(fail(&["review", &path, "--engine", "no-such-engine"]).contains("cannot run"));
}

/// A script that knows only chess, and always answers with one move.
#[cfg(unix)]
#[test]
fn another_engine_makes_the_opponents_moves_on_the_page_and_no_others() {
    let folder = TempDir::new().unwrap();
    let script = "while read -r line; do case $line in uci) echo 'id name Rival 1'; echo uciok;; \
                  isready) echo readyok;; go*) echo 'bestmove h2h3';; esac; done";
    let server = Server::with(&["--engine", &format!("sh '{}'", write(&folder, "engine", script))]);
    assert_eq!(server.get("/api/games").json()["rival"], "Rival 1");
    let search = |request| server.post("search", request);
    let mate = "6k1/5ppp/8/8/8/8/7P/R3K3 w - - 0 1";
    let turn = json!({"game": "chess", "fen": mate, "level": 20});
    assert_eq!(search(turn.clone()).json()["best"]["san"], "h3");
    assert_eq!(
        search(json!({"game": "chess", "fen": mate, "time": 50})).json()["best"]["san"],
        "Ra8#"
    );
    search(json!({"game": "chess", "moves": ["e2e4"], "level": 20}))
        .assert_refused(424, "Rival 1 makes an illegal move: h2h3");
    search(json!({"game": "nimble", "level": 20})).assert_refused(424, "Rival 1 cannot play Jack");
    assert_eq!(search(turn).json()["best"]["san"], "h3");
    assert!(fail(&["play", "--engine", "no-such-engine"]).contains("cannot run no-such-engine"));
}
