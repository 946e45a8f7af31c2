//! UCI as it is meant to be used.

use std::collections::BTreeSet;

use steeplechase::board::{Ending, Game, Position, Rules};
use steeplechase::notation::{coordinate, fen};
use uci::{Bound, Score};

use crate::common::{BINARY, fail, succeed};
use crate::gui::{Gui, pipe};

/// The game after `moves`, each of which must be legal and come before the game's end.
fn play(start: Position, moves: &[String]) -> Game {
    let mut game = Game::new(start);
    for text in moves {
        assert_eq!(game.ending(), None, "{moves:?} from {start:?}");
        game.play(coordinate::read(game.position(), text).unwrap()).unwrap();
    }
    game
}

#[test]
fn the_handshake_lists_the_options_and_the_games() {
    let output = pipe("uci");
    assert!(output.0[0].starts_with("id name Steeplechase "));
    assert_eq!(output.0.last().unwrap(), "uciok");
    let names = "UCI_Variant,UCI_Chess960,Hash,Clear Hash,Threads,MultiPV,Ponder,Move Overhead,Seed,\
         EvalFile,SyzygyPath,UCI_ShowWDL,Skill Level,UCI_LimitStrength,UCI_Elo";
    for name in names.split(',') {
        assert_eq!(output.after(&format!("option name {name} type ")).len(), 1, "{name}");
    }
    let line = output.0.iter().find(|line| line.contains("UCI_Variant")).unwrap();
    let games: Vec<&str> = line.split(" var ").skip(1).collect();
    assert_eq!(games.iter().filter(|name| name.parse::<Rules>().is_ok()).count(), games.len());
    // Chess and Chess960 are among both the inventors' twelve and Fairy-Stockfish's 89.
    assert_eq!(games.len(), 12 + 89 - 2);
    // Cute Chess misreads these two.
    assert!(!games.contains(&"standard") && !games.contains(&"fischerandom"));
}

#[test]
fn every_combination_gets_full_reports_with_legal_lines() {
    let mut gui = Gui::start();
    gui.send("setoption name Hash value 1");
    for rules in Rules::all() {
        gui.send(&format!("setoption name UCI_Variant value {rules} ; go depth 2 nodes 2000"));
        let output = gui.until("bestmove");
        assert_eq!(output.errors(), [""; 0]);
        assert_eq!(output.best_moves(), [&output.last_report().pv[0]]);
        for info in output.reports() {
            play(Position::start(rules), &info.pv);
            assert!(info.depth.and(info.seldepth).and(info.multipv).and(info.hashfull).is_some());
            assert!(info.nodes.and(info.nps).and(info.time).is_some());
        }
    }
}

#[test]
fn an_exact_mate_score_comes_with_a_line_of_that_length() {
    for (rules, text, moves) in [
        ("chess", "6k1/5ppp/8/8/8/8/8/R3K3 w - -", 1),
        ("chess", "7k/8/8/8/8/8/R7/1R2K3 w - -", 2),
        ("chess", "7k/R7/8/8/8/8/8/1R2K3 b - -", -1),
        ("chess", "4r2k/6pp/8/6N1/2Q5/8/6PP/7K w - -", 4),
        ("filesharing", "8/7k/8/8/8/8/R7/1R2K3 w - -", 3),
        ("nimble", "6rk/6pp/8/6N1/8/8/8/K7 w - -", 1),
    ] {
        let start = fen::read(rules.parse().unwrap(), text).unwrap();
        let set = format!("setoption name UCI_Variant value {rules} ; position fen {text}");
        let limit = if moves > 0 { format!("mate {moves}") } else { "depth 9".to_owned() };
        let output = pipe(&format!("{set} ; go {limit} nodes 500000"));
        assert_eq!(output.last_report().score, Some(Score::Mate(moves)), "{text}");
        for info in output.reports() {
            if let (Some(Score::Mate(moves)), Bound::Exact) = (info.score, info.bound) {
                let plies = if moves > 0 { 2 * moves - 1 } else { -2 * moves };
                assert_eq!(info.pv.len(), plies as usize, "{info}");
                assert_eq!(play(start, &info.pv).ending(), Some(Ending::Checkmate), "{info}");
            }
        }
    }
}

#[test]
fn each_limit_ends_a_search() {
    let mut gui = Gui::start();
    assert_eq!(gui.send("go depth 5").until("bestmove").last_report().depth, Some(5));
    assert!(gui.send("go nodes 3000").until("bestmove").last_report().nodes.unwrap() < 6000);
    for limit in ["movetime 20", "wtime 100", "btime 100", "wtime 99 btime 99 winc 9 binc 9"] {
        gui.send(&format!("go {limit}")).until("bestmove").last_report();
    }
    gui.send("position fen 7k/8/8/8/8/8/R7/1R2K3 w - - ; go mate 2");
    assert_eq!(gui.until("bestmove").last_report().score, Some(Score::Mate(2)));
}

#[test]
fn the_clock_is_that_of_the_side_to_move() {
    // On the other clock, either search would outlast the test's patience.
    let white = "go wtime 50 btime 999999999 binc 999999";
    let black = "position startpos moves e2e4 ; go wtime 999999999 winc 999999 btime 50";
    assert_eq!(pipe(&format!("{white} ; {black}")).best_moves().len(), 2);
}

#[test]
fn several_threads_search_and_stop() {
    let mut gui = Gui::start();
    gui.send("setoption name Threads value 3 ; go infinite").until("info depth 6");
    let output = gui.send("stop ; go depth 4").finish();
    assert_eq!((output.best_moves().len(), output.errors().len()), (2, 0));
}

#[test]
fn a_new_game_or_clear_hash_forgets_everything() {
    let mut gui = Gui::start();
    let mut nodes = |first: &str| {
        gui.send(&format!("{first} ; go depth 7")).until("bestmove").last_report().nodes
    };
    let fresh = nodes("position startpos moves ");
    assert_ne!(nodes("position startpos"), fresh);
    assert_eq!(nodes("ucinewgame"), fresh);
    assert_eq!(nodes("setoption name clear hash"), fresh);
}

#[test]
fn a_seed_makes_the_coin_repeatable() {
    let tosses = |seed: u32| {
        let set = "setoption name UCI_Variant value jockey";
        let plies = "position startpos moves B@a1 B@f8 B@f1 N@b8 N@g1 R@c8 R@h1";
        let go = " ; go depth 1".repeat(40);
        pipe(&format!("{set} ; setoption name Seed value {seed} ; {plies}{go}"))
            .best_moves()
            .join(" ")
    };
    assert_eq!(tosses(7), tosses(7));
    assert_ne!(tosses(7), tosses(8));
    assert_ne!(tosses(0), tosses(0));
    assert_eq!(tosses(7).split(' ').collect::<BTreeSet<_>>(), ["Q@d8", "Q@e8"].into());
}

#[test]
fn castling_is_written_as_the_gui_expects() {
    let go = "position fen 4k3/8/8/8/8/8/8/4K2R w K - ; go depth 2 searchmoves O-O";
    for (option, expected) in [
        ("UCI_Chess960 value false", "e1g1"),
        ("UCI_Chess960 value true", "e1h1"),
        ("UCI_Variant value fischerandom", "e1h1"),
    ] {
        assert_eq!(pipe(&format!("setoption name {option} ; {go}")).best_moves(), [expected]);
    }
}

#[test]
fn perft_divides_as_stockfish_does_and_outlasts_quit() {
    let output = Gui::start().send("go perft 5 ; isready ; go perft 0 ; quit").until_exit();
    assert_eq!(output.after("e2e4: "), ["405385"]);
    assert_eq!(output.0[20..], ["", "Nodes searched: 4865609", "readyok", "", "Nodes searched: 1"]);
}

#[test]
fn perft_is_bounded_and_can_be_stopped() {
    assert_eq!(pipe("go perft 99999999999").errors(), ["perft takes a depth of at most 64"]);
    assert_eq!(pipe("go perft 64 ; stop ; isready").0, ["info string perft stopped", "readyok"]);
    assert_eq!(pipe("go infinite ; go perft 2 ; stop").after("Nodes searched: "), ["400"]);
}

#[test]
fn eval_is_from_white_s_side() {
    let pawns = |turn: &str| {
        let output = pipe(&format!("position fen 4k3/pppp4/8/8/8/8/PPPP4/3QK3 {turn} - - ; eval"));
        output.after("Final evaluation: ")[0].split(' ').next().unwrap().parse::<f64>().unwrap()
    };
    assert!(pawns("w") > 3.0 && pawns("b") > 3.0);
    let output = pipe("setoption name UCI_Variant value jockey ; eval");
    assert_eq!(output.after("Final evaluation: "), ["none (the set-up is not over)"]);
}

#[test]
fn arguments_run_as_commands() {
    assert!(succeed(&["go", "perft", "2"]).ends_with("Nodes searched: 400\n"));
    let output = succeed(&["position startpos", "moves", "e2e4", "d", "go depth 6", "quit"]);
    assert!(output.contains("\nFen: rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n"));
    assert!(output.contains("info depth 6 ") && output.contains("\nbestmove "));
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("engine.log");
    let option = ["setoption", "name", "Debug", "Log", "File", "value", log.to_str().unwrap()];
    assert_eq!(succeed(&[&option[..], &["isready"]].concat()), "readyok\n");
    assert!(std::fs::read_to_string(log).unwrap().contains("readyok"));
    assert!(fail(&["selfpaly"]).contains("\"selfpaly\" is neither a subcommand nor a UCI command"));
}

#[test]
fn bench_gives_one_count_whatever_the_options() {
    let nodes = |last: &str| match last.split(' ').collect::<Vec<_>>()[..] {
        [nodes, "nodes", rate, "nps"] if rate.parse::<u64>().is_ok() => nodes.to_owned(),
        _ => panic!("OpenBench cannot read {last:?}"),
    };
    let in_session = pipe("setoption name Threads value 2 ; go depth 3 ; bench 4");
    let alone = succeed(&["bench", "4"]);
    assert_eq!(nodes(in_session.0.last().unwrap()), nodes(alone.lines().last().unwrap()));
    assert_eq!(pipe("bench 99 ; stop").0, ["info string bench stopped"]);
    assert_eq!(pipe("bench deep").errors(), ["bench takes a depth, or nothing"]);
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_drives_the_engine() {
    let script = include_str!("../drive.py");
    let output =
        std::process::Command::new("python3").args(["-c", script, BINARY]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_long_name_is_not_echoed_whole() {
    let output = pipe(&format!("setoption name UCI_Variant value {}", "x".repeat(9999)));
    assert!(output.errors()[0].len() < 400);
}
