//! `steeplechase puzzles`, and the puzzles that the page ships.

use std::collections::HashSet;
use std::fs;

use serde::Deserialize;
use steeplechase::board::{Game, Move, Position, Rules};
use steeplechase::notation::{coordinate, fen};
use steeplechase::search::{Control, Limits, Searcher};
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
    let args = ["puzzles", path.to_str().unwrap(), "--nodes", "20000", "--needs-rule"];
    let [jump, mate] = &read(&succeed(&args[..4]))[..] else { panic!() };
    assert_eq!([&jump.last, &jump.moves[0], &jump.goal], ["e5e6", "b4d5", "win"]);
    assert!(jump.point.as_ref().unwrap().contains("2. bd5"), "{jump:?}");
    assert_eq!((&*mate.moves.concat(), &*mate.goal, &mate.point), ("h5f7", "mate", &None));
    assert!(mate.grade < jump.grade && solve(mate).winner().is_some());
    let [with_rule] = &read(&succeed(&args))[..] else { panic!() };
    assert_eq!(with_rule.id, jump.id);
}

#[test]
fn the_same_games_under_other_rules_are_another_job() {
    let folder = TempDir::new().unwrap();
    let [games, out] = ["games.pgn", "puzzles.jsonl"].map(|name| folder.path().join(name));
    fs::write(&games, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *").unwrap();
    let [games, out] = [&games, &out].map(|path| path.to_str().unwrap());
    let args = |game| ["puzzles", games, "--nodes", "2000", "--out", out, "--variant", game];
    succeed(&args("dynamic"));
    assert!(fail(&args("filesharing")).contains("read as dynamic, and not with"));
}

#[test]
fn the_rule_makes_the_solution_of_every_shipped_puzzle() {
    let (mut searcher, mut limits) = (Searcher::new(), Limits::default());
    limits.nodes = Some(4_000);
    for name in ["dynamic", "filesharing", "nimble"] {
        let path = format!("{}/web/puzzles/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
        let puzzles = read(&fs::read_to_string(path).unwrap());
        let ids: HashSet<_> = puzzles.iter().map(|puzzle| &puzzle.id).collect();
        assert!(puzzles.len() >= 100 && ids.len() == puzzles.len(), "{name}");
        assert!(puzzles.is_sorted_by_key(|puzzle| puzzle.grade), "{name}");
        let mut confirmed = 0;
        for puzzle in &puzzles {
            let game = solve(puzzle);
            assert!(puzzle.game == name && puzzle.point.is_some(), "{puzzle:?}");
            assert!(game.plies().any(departs_from_chess), "{puzzle:?}");
            let start = Game::new(*game.start());
            let best = searcher.search(&start, &limits, &Control::new(), |_| {}).best;
            confirmed += usize::from(best == Some(game.moves()[0]));
        }
        assert!(10 * confirmed >= 9 * puzzles.len(), "{name}: {confirmed} of {}", puzzles.len());
    }
}

/// Whether chess lacks this move, or has other answers to it.
fn departs_from_chess((position, mv): (Position, Move)) -> bool {
    let differences = |at: &Position| {
        let fields: Vec<_> = fen::write(at).split(' ').take(4).map(String::from).collect();
        let Ok(chess) = fen::read(Rules::CHESS, &fields.join(" ")) else { return None };
        Some([chess.legal_moves(), at.legal_moves()].map(HashSet::<Move>::from_iter))
    };
    let is_new = differences(&position).is_none_or(|[chess, _]| !chess.contains(&mv));
    is_new || differences(&position.play(mv).unwrap()).is_none_or(|[chess, own]| chess != own)
}

#[test]
fn its_own_games_give_the_same_puzzles_on_any_number_of_threads() {
    let args = ["puzzles", "--variant", "jockey+nimble", "--games", "48", "--nodes", "2000"];
    let text = succeed(&[&args[..], &["--threads", "1"]].concat());
    assert_eq!(succeed(&[&args[..], &["--threads", "3"]].concat()), text);
    assert!(read(&text).iter().map(solve).count() > 0);
    assert!(fail(&["puzzles", "--needs-rule"]).contains("chess has the moves of chess"));
}
