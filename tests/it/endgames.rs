//! Play with Syzygy tables.

use steeplechase::board::{Color, Game};
use steeplechase::notation::{coordinate, fen};
use steeplechase::search::{Control, Limits, Score, Searcher};

use crate::common::public;
use crate::gui::{Transcript, pipe};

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

/// What the engine says with the public tables.
fn ask(commands: &str) -> Transcript {
    pipe(&format!("setoption name SyzygyPath value {} ; {commands}", public("syzygy").display()))
}

#[test]
#[ignore = "needs the public Syzygy tables"]
fn several_lines_come_in_the_order_of_the_tables() {
    let game =
        Game::new(fen::read("chess".parse().unwrap(), "8/k7/8/8/8/6n1/2K4R/8 w - -").unwrap());
    let (mut limits, mut scores) = (limits(), Vec::new());
    limits.lines = 2;
    let decision =
        with_tables().search(&game, &limits, &Control::new(), |line| scores.push(line.score));
    assert_eq!(decision.best, coordinate::read(game.position(), "c2d3").ok());
    assert!(matches!(
        scores[scores.len() - 2..],
        [Score::Centipawns(15_000..), Score::Centipawns(0)]
    ));
}

#[test]
#[ignore = "needs the public Syzygy tables"]
fn the_winner_avoids_a_third_repetition_and_the_loser_takes_it() {
    let start =
        "position fen 7k/8/8/8/8/8/8/K5R1 b - - 1 1 moves h8h7 g1b1 h7h8 b1g1 h8h7 g1b1 h7h8";
    let winner = ask(&format!("{start} ; go depth 4"));
    assert_ne!(winner.best_moves(), ["b1g1"]);
    assert!(matches!(
        winner.last_report().score,
        Some(uci::Score::Cp(15_000..) | uci::Score::Mate(1..))
    ));
    let start =
        "position fen 8/8/8/4k3/8/8/8/KR6 w - - 0 1 moves b1c1 e5e6 c1b1 e6e5 b1c1 e5e6 c1b1";
    let loser = ask(&format!("{start} ; go depth 4"));
    assert_eq!(loser.best_moves(), ["e6e5"]);
    assert_eq!(loser.last_report().score, Some(uci::Score::Cp(0)));
}

#[test]
#[ignore = "needs the public Syzygy tables"]
fn probes_at_the_root_count_and_the_limit_stops_them() {
    let hits = |limit: u32| {
        let limit = format!("setoption name SyzygyProbeLimit value {limit}");
        ask(&format!("{limit} ; position fen 8/8/8/4k3/8/8/8/KBN5 w - - ; go depth 1"))
            .last_report()
            .tbhits
    };
    assert!(hits(4) > Some(0));
    assert_eq!(hits(3), None);
}

#[test]
#[ignore = "needs the public Syzygy tables"]
fn a_bad_table_or_folder_is_named_and_the_other_tables_work() {
    let folder = tempfile::tempdir().unwrap();
    // The first is cut where its length shows it, and the second where only a probe does.
    for (name, length) in
        [("KQvK.rtbw", 100), ("KPvK.rtbw", 80), ("KRvK.rtbw", 208), ("KRvK.rtbz", 8272)]
    {
        let bytes = std::fs::read(public("syzygy").join(name)).unwrap();
        std::fs::write(folder.path().join(name), &bytes[..length]).unwrap();
    }
    let folders = std::env::join_paths(["no-such-folder".as_ref(), folder.path()]).unwrap();
    let search = |rank: &str| format!("position fen 8/8/8/4k3/8/8/{rank}/K7 w - - ; go depth 3");
    let (pawn, rook) = (search("P7"), search("R7"));
    let option = format!("setoption name SyzygyPath value {}", folders.display());
    let transcript = pipe(&format!("{option} ; {pawn} ; {pawn} ; {rook}"));
    let errors = transcript.errors();
    assert_eq!(errors.len(), 3, "{errors:?}");
    assert!(
        errors
            .iter()
            .zip(["no-such-folder", "KQvK", "KPvK"])
            .all(|(line, name)| line.contains(name))
    );
    assert!(matches!(transcript.last_report().score, Some(uci::Score::Cp(15_000..))));
}
