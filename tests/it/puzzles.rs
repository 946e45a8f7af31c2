//! `steeplechase puzzles`, and the puzzles that the page ships.

use std::fs;

use serde::Deserialize;
use steeplechase::board::Game;
use steeplechase::notation::{coordinate, fen};
use tempfile::TempDir;

use crate::common::{fail, succeed};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Puzzle {
    version: u32,
    grade: u32,
    id: String,
    game: String,
    fen: String,
    last: String,
    moves: Vec<String>,
    goal: String,
    point: Option<String>,
}

fn read(lines: &str) -> Vec<Puzzle> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The solution, played. It checks all of the puzzle that needs no search.
fn solve(puzzle: &Puzzle) -> Game {
    let start = fen::read(puzzle.game.parse().unwrap(), &puzzle.fen).unwrap();
    let mut game = Game::new(start);
    for text in &puzzle.moves {
        assert_eq!(game.ending(), None, "{puzzle:?}");
        game.play(coordinate::read(game.position(), text).unwrap()).unwrap();
    }
    let last_mover = start.man_at(puzzle.last[2..4].parse().unwrap()).unwrap();
    assert_eq!([last_mover.color(), game.position().turn()], [!start.turn(); 2], "{puzzle:?}");
    assert_eq!(puzzle.goal, if game.winner().is_some() { "mate" } else { "win" }, "{puzzle:?}");
    assert!(puzzle.version == 1 && (1..=5).contains(&puzzle.grade), "{puzzle:?}");
    game
}

#[test]
fn a_games_one_winning_line_becomes_a_puzzle() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("games.pgn");
    let games = "[Variant \"dynamic\"]\n[FEN \"8/5ppk/2r4p/1p2r3/1P6/7P/R4PPK/R7 b - -\"]\nRee6 *\n\
                 [Event \"quiet\"]\n1. e4 e5 2. Nf3 *\n\
                 [Event \"mate\"]\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *\n";
    fs::write(&path, games).unwrap();
    let args = ["puzzles", path.to_str().unwrap(), "--nodes", "20000", "--rule"];
    let [jump, mate] = &read(&succeed(&args[..4]))[..] else { panic!() };
    assert_eq!([&jump.last, &jump.moves[0], &jump.goal], ["e5e6", "b4d5", "win"]);
    assert!(jump.point.as_ref().unwrap().contains("2. bd5"), "{jump:?}");
    assert_eq!((&*mate.moves.concat(), &*mate.goal, &mate.point), ("h5f7", "mate", &None));
    assert!(mate.grade < jump.grade && solve(mate).winner().is_some());
    let [with_rule] = &read(&succeed(&args))[..] else { panic!() };
    assert_eq!(with_rule.id, jump.id);
}

#[test]
fn its_own_games_give_the_same_puzzles_on_any_number_of_threads() {
    let args = ["puzzles", "--variant", "jockey+nimble", "--games", "12", "--nodes", "2000"];
    let text = succeed(&[&args[..], &["--threads", "1"]].concat());
    assert_eq!(succeed(&[&args[..], &["--threads", "3"]].concat()), text);
    assert!(read(&text).iter().map(solve).count() > 0);
    assert!(fail(&["puzzles", "--rule"]).contains("chess has the moves of chess"));
}
