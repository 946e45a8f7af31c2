//! What the engine offers for long analysis.

use crate::common::public;
use crate::gui::{Gui, pipe};

fn fen_after(game: &str, commands: &str) -> String {
    let output = pipe(&format!("setoption name UCI_Variant value {game} ; {commands} ; d"));
    assert_eq!(output.errors(), [""; 0]);
    output.after("Fen: ")[0].into()
}

#[test]
fn flip_exchanges_the_colours_and_all_that_goes_with_them() {
    for (game, before, after) in [
        ("chess", "r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9", "4k2r/8/8/8/3Pp3/8/8/R3K3 b Qk d3 0 9"),
        ("nimble", "4k3/8/8/8/8/8/8/4K1N1 w - - 3 9 g1:2", "4k1n1/8/8/8/8/8/8/4K3 b - - 3 9 g8:2"),
        ("3check", "4k3/8/8/8/8/8/P7/4K3 w - - 1+3 0 1", "4k3/p7/8/8/8/8/8/4K3 b - - 3+1 0 1"),
        (
            "crazyhouse",
            "4k3/8/8/8/8/8/8/N~3K3[Qp] w - - 0 1",
            "n~3k3/8/8/8/8/8/8/4K3[Pq] b - - 0 1",
        ),
        ("minishogi", "4k/5/5/5/K3+P[] b - - 0 1", "k3+p/5/5/5/4K[] w - - 0 1"),
    ] {
        assert_eq!(fen_after(game, &format!("position fen {before} ; flip")), after);
    }
    let refused = pipe("setoption name UCI_Variant value jockey ; flip ; go depth 1");
    assert!(refused.errors()[0].starts_with("flip: ") && refused.best_moves()[0].contains('@'));
}

#[test]
fn a_null_move_passes_the_turn_but_not_in_check() {
    assert_eq!(
        fen_after("chess", "position startpos moves e2e4 0000 d2d4"),
        "rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq - 0 2"
    );
    let fen = fen_after("chess", "position fen 4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9 moves 0000 0000");
    assert_eq!(fen, "4k3/8/8/3pP3/8/8/8/4K3 w - - 2 10");
    let output = pipe("position startpos moves e2e4 f7f6 d1h5 0000 ; go depth 1");
    assert_eq!(output.errors()[0], "position: ply 4: a null move cannot answer a check");
    assert_eq!(output.best_moves(), ["(none)"]);
}

#[test]
fn a_long_search_names_its_current_move() {
    assert!(!pipe("go depth 3").0.concat().contains("currmove"));
    let mut gui = Gui::start();
    gui.send("go infinite searchmoves e2e4 d2d4");
    let line = std::iter::repeat_with(|| gui.until("info").0.remove(0))
        .find(|it| it.contains("currmove "));
    let Ok(uci::Message::Info(info)) = line.unwrap().parse() else { panic!() };
    assert!(["e2e4", "d2d4"].contains(&&*info.currmove.unwrap()));
    assert!(info.depth.is_some() && (1..=2).contains(&info.currmovenumber.unwrap()));
}

#[test]
fn the_log_gets_both_sides_and_loses_nothing() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("log");
    std::fs::write(&path, "old\n").unwrap();
    let set = "setoption name Debug Log File value";
    let output = pipe(&format!(
        "{set} {} ; isready ; {set} {} ; {set} ; isready",
        path.display(),
        folder.path().display()
    ));
    assert!(output.errors()[0].starts_with("cannot open "));
    let log = std::fs::read_to_string(path).unwrap();
    assert!(
        log.starts_with("old\n>> isready\n<< readyok\n") && log.ends_with(&format!(">> {set}\n")),
        "{log}"
    );
}

#[test]
#[ignore = "needs the public test files"]
fn the_tables_can_ignore_fifty_moves_and_shallow_nodes() {
    let search = |option: &str, fen: &str| {
        let path = public("syzygy");
        let tables = format!("setoption name SyzygyPath value {}", path.display());
        let output =
            pipe(&format!("setoption name {option} ; {tables} ; position fen {fen} ; go depth 5"));
        assert_eq!(output.errors(), [""; 0]);
        output.last_report()
    };
    let late = "8/8/8/4k3/8/8/8/KBN5 w - - 90 99";
    assert_eq!(search("Syzygy50MoveRule value true", late).score, Some(uci::Score::Cp(0)));
    let score = search("Syzygy50MoveRule value false", late).score;
    assert!(matches!(score, Some(uci::Score::Cp(15_000..))), "{score:?}");
    let hits = |depth: u32| {
        let options =
            format!("SyzygyProbeLimit value 4 ; setoption name SyzygyProbeDepth value {depth}");
        search(&options, "8/8/2k5/3p4/4P3/2K5/7R/8 w - - 0 1").tbhits.unwrap_or(0)
    };
    assert!(hits(100) < hits(1));
}
