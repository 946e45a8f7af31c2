//! Input that has tripped other engines up.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::Stdio;
use std::time::Duration;

use steeplechase::board::Rules;
use steeplechase::notation::{coordinate, fen};
use uci::{MAX_LINE_BYTES, Score};

use crate::common::steeplechase;
use crate::gui::{Gui, pipe};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const MATE_IN_ONE: &str = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - -";

fn assert_legal(position: &str, mv: &str) {
    coordinate::read(&fen::read(Rules::CHESS, position).unwrap(), mv).unwrap();
}

#[test]
fn commands_sent_all_at_once_keep_their_order() {
    let output = pipe(
        "uci ; go ponder wtime 9000 btime 9000 ; stop ; position startpos moves d2d4 ; go movetime 50",
    );
    let [white, black] = output.best_moves()[..] else { panic!("{output:#?}") };
    assert_legal(START, white);
    assert_legal("rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq -", black);
}

#[test]
fn bestmove_waits_for_ponderhit_or_stop() {
    let mate = format!("{MATE_IN_ONE} ; go infinite");
    for (go, release) in
        [("go ponder nodes 1", "ponderhit"), ("go ponder", "stop"), (&mate, "stop")]
    {
        let mut gui = Gui::start();
        gui.send(go).until("info depth");
        // Time for an early `bestmove` to show.
        std::thread::sleep(Duration::from_millis(200));
        assert_eq!(gui.send("isready").until("readyok").best_moves(), [""; 0], "{go}");
        gui.send(release).until("bestmove");
        assert_eq!(gui.finish().best_moves(), [""; 0]);
    }
}

#[test]
fn isready_and_d_do_not_wait_for_the_search_or_end_it() {
    let mut gui = Gui::start();
    assert_eq!(gui.send("go infinite ; isready").until("readyok").best_moves(), [""; 0]);
    let output = gui.send("d").until("Fen: ");
    assert_eq!(output.best_moves(), [""; 0]);
    assert_eq!(gui.until("info depth").best_moves(), [""; 0]);
    // Nor does it wait for a search that is itself still waiting.
    assert!(gui.send("stop ; go infinite ; isready").until("readyok").best_moves().len() <= 1);
}

#[test]
fn commands_during_a_search_cause_no_deadlock() {
    for (command, searches) in [
        ("setoption name Hash value 2", 1),
        ("setoption name Threads value 2", 1),
        ("ucinewgame", 1),
        ("position startpos moves e2e4", 1),
        ("eval", 1),
        ("go infinite", 2),
        ("go depth 99", 2),
    ] {
        let mut gui = Gui::start();
        gui.send(&format!("go infinite ; {command} ; isready")).until("readyok");
        gui.send("stop");
        for _ in 0..searches {
            assert_legal(START, gui.until("bestmove").best_moves()[0]);
        }
        assert_eq!(gui.finish().best_moves(), [""; 0], "{command}");
    }
}

#[test]
fn a_stray_stop_or_ponderhit_does_not_touch_the_next_search() {
    assert_eq!(pipe("stop ; ponderhit ; go depth 6").last_report().depth, Some(6));
}

#[test]
fn the_end_of_input_stops_only_a_search_that_has_no_end() {
    let output = pipe("go depth 12");
    assert_eq!((output.last_report().depth, output.best_moves().len()), (Some(12), 1));
    for go in ["go infinite", "go", "go ponder depth 99", "go ponder ; ponderhit"] {
        assert_legal(START, pipe(go).best_moves()[0]);
    }
}

#[test]
fn quit_stops_any_search() {
    assert_eq!(Gui::start().send("go depth 99 ; quit ; go").until_exit().best_moves().len(), 1);
}

#[test]
fn a_closed_output_is_a_quiet_exit() {
    for commands in ["uci\n", "go infinite\n", "go perft 2\n", "bench\n"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = steeplechase(&[]);
        command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut still_open = child.stdin.take().unwrap();
        still_open.write_all(commands.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{commands}");
    }
}

#[test]
fn empty_and_tiny_limits_give_a_legal_move() {
    for limits in [
        "wtime 0",
        "movetime 0",
        "wtime -7 btime -7 movestogo -3",
        "depth 0",
        "nodes 0",
        "mate 0",
        "wtime 40 btime 40 movestogo 1",
        "wtime 1500 btime 1500 movestogo 9",
    ] {
        let output = pipe(&format!("go {limits}"));
        assert_legal(START, output.best_moves()[0]);
        assert_eq!(output.errors(), [""; 0]);
    }
}

#[test]
fn numbers_saturate() {
    let huge = "99999999999999999999";
    for limit in ["wtime", "movetime", "nodes", "mate", "wtime 9999999 winc", "movestogo"] {
        let output = pipe(&format!("go {limit} {huge} depth 4"));
        assert_eq!(output.last_report().depth, Some(4), "{limit}");
    }
    assert_eq!(pipe(&format!("go depth {huge} nodes 99")).best_moves().len(), 1);
}

#[test]
fn a_go_that_cannot_be_read_still_gets_a_move() {
    let output = pipe("go depth deep");
    assert_eq!(output.errors(), ["go: expected a whole number after 'depth', found 'deep'"]);
    assert_legal(START, output.best_moves()[0]);
}

#[test]
fn an_illegal_searchmove_is_named_and_skipped() {
    let output = pipe("go searchmoves a1a5 e2e4 depth 4");
    assert_eq!(output.errors(), ["searchmoves: a1a5 is not legal here"]);
    assert_eq!(output.best_moves(), ["e2e4"]);
}

#[test]
fn multipv_above_the_number_of_moves_gives_each_once() {
    let reports = pipe("setoption name MultiPV value 99 ; go depth 4").reports();
    let deepest: Vec<_> = reports.iter().filter(|info| info.depth == Some(4)).collect();
    assert_eq!(deepest.len(), 20);
    assert_eq!(deepest.iter().map(|info| &info.pv[0]).collect::<BTreeSet<_>>().len(), 20);
}

#[test]
fn untidy_text_is_understood() {
    let mut gui = Gui::start();
    gui.send_bytes(b"\xef\xbb\xbfSetOption Name multipv Value 2\r\n\r\n");
    gui.send_bytes(b"setoption\tname  UCI_Chess960\tvalue TRUE\r\n");
    gui.send_bytes(b"\xff\xfe position fen 4k3/8/8/8/8/8/8/4K2R w K -\r\n");
    let output = gui.send_bytes(b"joho go depth 2 searchmoves e1g1 e1e2").finish();
    assert_eq!(output.errors(), [""; 0]);
    let first_moves: BTreeSet<_> = output.reports().iter().map(|info| info.pv[0].clone()).collect();
    assert_eq!(Vec::from_iter(first_moves), ["e1e2", "e1h1"]);
}

#[test]
fn a_refused_option_keeps_its_old_value() {
    let set = "setoption name UCI_Variant value nimble ; setoption name MultiPV value 2";
    for (option, cause) in [
        ("Contempt value 3", "unknown option 'Contempt'"),
        ("MultiPV value 0", "MultiPV takes a whole number from 1"),
        ("Hash value 0", "Hash takes a whole number from 1"),
        ("Hash value 99999999999999999999", "Hash takes a whole number from 1"),
        ("Ponder value maybe", "true or false"),
    ] {
        let output = pipe(&format!("{set} ; setoption name {option} ; d ; go depth 1"));
        assert!(matches!(output.errors()[..], [error] if error.contains(cause)), "{output:#?}");
        assert_eq!(
            (output.after("Game: "), output.last_report().multipv),
            (vec!["nimble"], Some(2))
        );
    }
}

#[test]
fn a_hash_beyond_the_machine_is_refused() {
    let declaration = pipe("uci").after("option name Hash ")[0].to_owned();
    let most = declaration.rsplit(' ').next().unwrap();
    let output = pipe(&format!("setoption name Hash value {most} ; go depth 6"));
    assert!(matches!(output.errors()[..], [error] if error.contains(most)), "{output:#?}");
    assert_eq!(output.last_report().nodes, pipe("go depth 6").last_report().nodes);
}

#[test]
fn a_change_of_game_starts_afresh() {
    let change = "setoption name UCI_Variant value filesharing ; go depth 7";
    let fresh = pipe(change).last_report();
    let changed =
        pipe(&format!("go depth 7 ; position startpos moves e2e4 ; {change}")).last_report();
    assert_eq!((changed.nodes, changed.pv), (fresh.nodes, fresh.pv));
}

#[test]
fn a_refused_position_gets_no_move_until_a_good_one_comes() {
    let too_long = format!("startpos moves{}", " g1f3 g8f6 f3g1 f6g8".repeat(MAX_LINE_BYTES / 20));
    for (rules, position, cause) in [
        ("chess", "startpos moves e2e4 e7e7 g1f3", "ply 2: e7e7 is not legal"),
        ("chess", "startpos e2e4", "expected 'moves'"),
        ("chess", &too_long, "over 1 MiB"),
        ("chess", "fen 4k3/8/8/8/8/8/8/4K3 x - -", "side to move"),
        ("chess", "fen 8/8/8/8/8/8/8/4K3 w - -", "0 kings"),
        ("chess", "fen 4k3/8/8/8/8/8/8/K3K3 w - -", "2 kings"),
        ("chess", "fen P3k3/8/8/8/8/8/8/4K3 w - -", "pawn on a8"),
        ("chess", "fen R3k3/8/8/8/8/8/8/4K3 w - -", "in check but is not to move"),
        ("chess", "fen 4k3/8/8/8/8/PPPPPPPP/PPPPPPPP/4K3 w - -", "17 pieces"),
        ("nimble", "fen 4k3/8/8/8/8/8/8/R3K3 w - - 0 1 a1:1", "a1 has a jump count"),
        ("jockey", "fen 2b5/pppppppp/8/8/8/8/PPPPPPPP/2B5[KQRRBNNkqrrbnn] b - -", "no set-up"),
    ] {
        let set = format!("setoption name UCI_Variant value {rules} ; position {position}");
        let output =
            pipe(&format!("{set} ; go depth 1 ; ucinewgame ; go ; {MATE_IN_ONE} ; go depth 2"));
        assert!(output.errors()[0].contains(cause), "{output:#?}");
        assert_eq!(output.best_moves(), ["(none)", "(none)", "a1a8"]);
    }
}

#[test]
fn castling_is_understood_in_any_notation() {
    for mv in ["e1g1", "e1h1", "O-O", "0-0"] {
        let output = pipe(&format!("position fen 4k3/8/8/8/8/8/8/4K2R w K - moves {mv} ; d"));
        assert_eq!(output.after("Fen: "), ["4k3/8/8/8/8/8/8/5RK1 b - - 1 1"]);
    }
}

#[test]
fn a_loose_fen_is_understood_and_repairs_are_noted() {
    for (rest, notes) in
        [("- -", 0), ("- - 0", 0), ("- - 0 0", 0), ("- - 0 1;", 0), ("K -", 1), ("- e6", 1)]
    {
        let output = pipe(&format!("position fen 4k3/8/8/8/8/8/8/R3K3 w {rest} ; d"));
        assert_eq!(output.after("Fen: "), ["4k3/8/8/8/8/8/8/R3K3 w - - 0 1"]);
        assert_eq!(output.after("info string dropped").len(), notes, "{rest}");
    }
}

#[test]
fn sound_positions_that_no_game_reaches_are_played() {
    for text in [
        "4r2k/8/8/b7/8/5n2/8/4K3 w - -",
        "7k/8/8/8/8/1B6/B1B1B1B1/1B1BKB1B w - -",
        "QQQQQQ1K/Q7/Q7/Q7/Q7/Q7/Q4Qpp/Q4Qbk w - -",
        "1Q1Q1Q1K/Q6Q/2Q5/Q4Q2/3Q3Q/1Q6/4Q1pp/Q1Q3bk w - -",
    ] {
        assert_legal(text, pipe(&format!("position fen {text} ; go depth 4")).best_moves()[0]);
    }
}

#[test]
fn a_game_that_is_already_drawn_gets_a_move_that_holds_if_play_goes_on() {
    let hanging_queen = "position fen 4k3/8/8/3q4/8/8/3R4/4K3 w - -";
    let shuffle = " e1e2 e8e7 e2e1 e7e8".repeat(2);
    for rest in ["100 90".to_owned(), "999999 90".to_owned(), format!("0 1 moves{shuffle}")] {
        assert_eq!(pipe(&format!("{hanging_queen} {rest} ; go depth 6")).best_moves(), ["d2d5"]);
    }
}

#[test]
fn mate_and_stalemate_get_a_score_and_no_move() {
    for (text, score) in [
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - -", Score::Mate(0)),
        ("7k/5Q2/8/8/8/8/8/4K3 b - -", Score::Cp(0)),
    ] {
        let output = pipe(&format!("position fen {text} ; go depth 5"));
        assert_eq!(
            (output.last_report().score, output.best_moves()),
            (Some(score), vec!["(none)"])
        );
    }
}

#[test]
fn games_of_any_length_that_fits_a_line_are_played() {
    for plies in [17_000, 200_000] {
        let moves = " g1f3 g8f6 f3g1 f6g8".repeat(plies / 4);
        let output = pipe(&format!("position startpos moves{moves} ; d ; go depth 4"));
        assert!(output.after("Fen: ")[0].ends_with(&format!(" {}", plies / 2 + 1)));
        assert_legal(START, output.best_moves()[0]);
    }
}

#[test]
fn a_long_line_is_refused_before_it_ends() {
    let mut gui = Gui::start();
    let output = gui.send_bytes(&vec![b'x'; 3 * MAX_LINE_BYTES]).until("info string error");
    assert!(output.0[0].contains("over 1 MiB") && output.0[0].len() < 200);
    assert_eq!(gui.send_bytes(b"xxx\nisready\n").finish().0, ["readyok"]);
}

#[test]
fn a_flood_of_commands_waits_for_a_search_that_ends_and_stops_one_that_does_not() {
    let flood = "position startpos ; ".repeat(6_000);
    for (search, errors) in [("go movetime 100", 0), ("go infinite", 1)] {
        let output = pipe(&format!("{search} ; {flood}go depth 1"));
        assert_eq!((output.best_moves().len(), output.errors().len()), (2, errors), "{search}");
    }
}
