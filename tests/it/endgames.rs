//! Play with Syzygy tables.

use steeplechase::board::{Color, Game};
use steeplechase::notation::fen;
use steeplechase::search::{Control, Limits, Score, Searcher};

use crate::common::public;
use crate::gui::pipe;

fn with_tables() -> Searcher {
    let mut searcher = Searcher::new();
    assert_eq!(searcher.set_endgame_tables(&[public("syzygy")]).unwrap(), 70);
    searcher
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.depth = Some(3);
    limits
}

#[test]
#[ignore = "needs the public Syzygy tables"]
fn hard_endings_are_won_against_the_best_defence() {
    let mut searcher = with_tables();
    for start in ["8/8/8/4k3/8/8/8/KBN5 w - - 0 1", "8/8/8/3k4/3r4/8/8/KQ6 w - - 0 1"] {
        let mut game = Game::new(fen::read("chess".parse().unwrap(), start).unwrap());
        while game.ending().is_none() {
            let decision = searcher.search(&game, &limits(), &Control::new(), |_| {});
            game.play(decision.best.unwrap()).unwrap();
        }
        assert_eq!(game.winner(), Some(Color::White), "{:?}", game.position());
        assert!(game.moves().len() > 40, "the defence gave up after {}", game.moves().len());
    }
}

#[test]
#[ignore = "needs the public Syzygy tables"]
fn tables_answer_only_where_the_rules_leave_them_true() {
    let mut searcher = with_tables();
    let mut score = |game: &str, start| {
        let game = Game::new(fen::read(game.parse().unwrap(), start).unwrap());
        searcher.search(&game, &limits(), &Control::new(), |_| {}).score
    };
    let is_proven = |score| matches!(score, Score::Centipawns(15_000..));
    let locked = "8/p7/P7/8/8/8/6k1/1K6 w - - 0 1";
    assert_eq!(score("chess", locked), Score::Centipawns(0));
    assert!(matches!(score("filesharing", locked), Score::Centipawns(200..15_000)));
    let (bishop_and_knight, rook) = ("8/8/8/4k3/8/8/8/KBN5 w - -", "8/8/8/4k3/8/8/8/KR6 w - -");
    assert!(is_proven(score("dynamic+filesharing", bishop_and_knight)));
    assert!(!is_proven(score("nimble", bishop_and_knight)));
    assert!(is_proven(score("nimble", rook)));
    assert_eq!(score("chess", "8/8/8/4k3/8/8/8/KBN5 w - - 90 80"), Score::Centipawns(0));
    assert!(
        is_proven(score("chess", "8/8/8/4k3/8/8/2r5/KBN5 w - - 0 1")),
        "five men, but a capture"
    );
}

#[test]
fn a_missing_folder_is_named() {
    let transcript = pipe("setoption name SyzygyPath value no-such-folder ; go depth 1");
    assert!(transcript.errors()[0].contains("no-such-folder"));
    assert_eq!(transcript.best_moves().len(), 1);
}
