//! The engine as XBoard and WinBoard meet it.

use crate::common::steeplechase;
use crate::gui::{Gui, Transcript, pipe};

const START: &str = "xboard ; protover 2 ; new";

/// What it says after its features.
fn talk(commands: &str) -> Vec<String> {
    let lines = pipe(&format!("{START} ; {commands}")).0.into_iter();
    lines.filter(|line| !line.starts_with("feature ") && !line.starts_with('#')).collect()
}

fn moves(list: &str) -> String {
    list.split(' ').map(|mv| format!("usermove {mv}")).collect::<Vec<_>>().join(" ; ")
}

fn games(output: &Transcript) -> Vec<&str> {
    output.after("feature variants=\"").pop().unwrap().trim_end_matches('"').split(',').collect()
}

#[test]
fn every_game_that_it_announces_can_be_played() {
    let output = pipe("xboard ; protover 2");
    assert_eq!(output.0.last().unwrap(), "feature done=1");
    assert!(output.0.contains(&"feature option=\"SkillLevel -spin 20 0 20\"".into()));
    let games = games(&output);
    assert_eq!(games[..3], ["normal", "fischerandom", "dynamic"]);
    assert!(games.len() > 90 && !games.contains(&"filesharing"));
    let (mut gui, mut taught) = (Gui::start(), 0);
    gui.send("xboard ; memory 1");
    for game in &games {
        let answer = gui.send(&format!("new ; variant {game} ; sd 1 ; go")).until("move ");
        taught += answer.after("setup (").len();
        let again = format!("force ; undo ; usermove {} ; ping 1", answer.after("move ")[0]);
        assert_eq!(gui.send(&again).until("pong").0, ["pong 1"], "{game}");
    }
    assert_eq!(games.len() - taught, 21, "XBoard knows so many by itself");
}

#[test]
fn it_teaches_boards_and_hands() {
    for (game, setup) in [
        ("dynamic", "(PNBRQ................Kpnbrq................k) 8x8+0_fairy rnbqkbnr/"),
        ("placement", "(PNBRQ................Kpnbrq................k) 8x8+6_bughouse 8/pppppppp/"),
        ("capahouse", "(PNBRQ..AC...~~~~..~~.Kpnbrq..ac...~~~~..~~.k) 10x8+7_crazyhouse "),
    ] {
        let told = talk(&format!("variant {game}"));
        assert!(told[0].starts_with(&format!("setup {setup}")), "{told:?}");
    }
    let fen = "4k3/8/8/1p6/1P6/8/8/4K3 w - - 3 9";
    let told = talk(&format!("variant dynamic ; setboard {fen}"));
    assert!(
        told[1].ends_with(&format!("_normal {fen}")) && told[2].ends_with(&format!("_fairy {fen}"))
    );
    assert_eq!(talk("variant duck"), ["Error (unsupported variant): duck"]);
}

#[test]
fn it_lights_legal_squares_and_refuses_other_moves() {
    let blocked = format!("variant dynamic ; force ; {}", moves("a2a4 a7a5"));
    let told = talk(&format!("{blocked} ; lift a4 ; lift a5 ; usermove a4b5 ; usermove a4c5"));
    assert_eq!(told[1..], ["highlight 8/8/8/2Y5/8/8/8/8", "Illegal move: a4b5"]);
    let told = talk("force ; setboard 1r2k3/P7/8/8/8/8/7p/4K2R w K - 0 1 ; lift a7 ; lift h1");
    assert_eq!(told, ["highlight MM6/8/8/8/8/8/8/8", "highlight 8/8/8/8/8/8/7R/5YY1"]);
}

#[test]
fn ten_ranks_count_from_zero_and_shuffled_castling_is_spelt_out() {
    let told =
        talk("variant xiangqi ; force ; lift a0 ; usermove b2b9 ; usermove a9b9 ; usermove b3b10");
    assert_eq!(told, ["highlight 9/9/9/9/9/9/9/Y8/Y8/9", "Illegal move: b3b10"]);
    let start = "setboard 4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1";
    let told = talk(&format!("variant fischerandom ; force ; {start} ; sd 3 ; go"));
    assert_eq!(told, ["move O-O", "1-0 {White wins by checkmate}"]);
}

#[test]
fn it_answers_a_move_before_a_ping_and_claims_results() {
    let told = talk("sd 2 ; post ; usermove e2e4 ; ping 7");
    assert!(told[0].starts_with("1 ") && told[told.len() - 2].starts_with("move "), "{told:?}");
    assert_eq!(told.last().unwrap(), "pong 7");
    let fool = format!("force ; {}", moves("f2f3 e7e5 g2g4"));
    assert_eq!(talk(&format!("{fool} ; usermove d8h4")), [""; 0]);
    for last in ["playother ; usermove d8h4", "usermove d8h4 ; go"] {
        assert_eq!(talk(&format!("{fool} ; {last}")), ["0-1 {Black wins by checkmate}"]);
    }
    let told = talk(&format!("{fool} ; post ; sd 2 ; go"));
    assert!(told[1].starts_with("2 100001 ") && told[1].ends_with(" d8h4"), "{told:?}");
}

#[test]
fn a_search_can_be_hurried_or_called_off() {
    let mut gui = Gui::start();
    gui.send(&format!("{START} ; st 9999 ; go ; ?")).until("move ");
    assert_eq!(gui.send("go ; force ; ping 1").until("pong").0, ["pong 1"]);
    let taken_back = gui.send("undo ; undo ; usermove e2e4 ; ping 2").until("pong");
    assert_eq!(taken_back.0, ["Error (no move to take back): undo", "pong 2"]);
    gui.send(&format!("go{}", " ; ping 3".repeat(100))).until("move ");
    gui.send("go ; quit").until_exit();
}

#[test]
fn it_ponders_and_moves_after_a_hit_or_a_miss() {
    let mut gui = Gui::start();
    let first = gui.send(&format!("{START} ; hard ; post ; sd 4 ; go")).until("Hint: ");
    let hit = gui.send(&format!("usermove {}", first.after("Hint: ")[0])).until("Hint: ");
    assert!(hit.after("move ").len() == 1 && !hit.after("4 ").is_empty(), "{hit:?}");
    let other = if hit.after("Hint: ") == ["h7h6"] { "a7a6" } else { "h7h6" };
    let miss = gui.send(&format!("usermove {other} ; ping 1")).until("pong");
    assert!(miss.after("move ").len() == 1 && !miss.after("1 ").is_empty(), "{miss:?}");
}

#[test]
fn analysis_follows_moves_exclusions_and_null_moves() {
    let mut gui = Gui::start();
    gui.send(&format!("{START} ; force ; {} ; analyze", moves("f2f3 e7e5 g2g4")));
    let mut thought = |commands: &str| {
        gui.send(&format!("exit ; {commands} ; ping 1")).until("pong");
        gui.send("analyze").until("2 ").0.pop().unwrap()
    };
    assert!(thought("post").ends_with(" d8h4"));
    assert!(!thought("exclude d8h4").contains(" 100001 "));
    assert!(!thought("usermove @@@@").contains(" 100001 "));
    assert!(thought("undo").ends_with(" d8h4"));
    gui.send("usermove d8h4").until("0 -100000 ");
    assert_eq!(gui.finish().after("move "), [""; 0]);
}

#[test]
fn bad_input_is_named_and_spoils_nothing() {
    let told = talk(
        "fly ; level x ; st nan ; memory 0 ; option EvalFile=/none ; egtpath syzygy /none ; \
         option UCI_LimitStrength=1 ; option ClearHash ; cores 1 ; setboard 8 w ; e2e4 ; go ; new ; sd 1 ; e2e4",
    );
    let starts = [
        "Error (unknown command): fly",
        "Error (bad number): level x",
        "Error (bad number): st nan",
        "tellusererror option Hash takes",
        "tellusererror cannot load /none",
        "tellusererror Illegal position",
        "Illegal move: e2e4",
        "Error (no position): go",
        "move ",
    ];
    assert!(
        told.len() == starts.len()
            && told.iter().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{told:#?}"
    );
    // XBoard would take these words for a shell's, and give the engine up.
    assert!(!told.concat().contains("No such file"));
}

#[test]
fn both_protocols_list_the_games_that_it_was_started_with() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("mine.ini");
    std::fs::write(&path, "[mine:chess]\nking = k:KN\n[bad:duck]\n").unwrap();
    let path = path.to_str().unwrap();
    let run = |commands| {
        let command = steeplechase(&["--variants", path, "--variant", "mine+nimble"]);
        Gui::running(command).send(commands).finish()
    };
    assert!(games(&run("xboard ; protover 2")).ends_with(&["mine", "mine+nimble"]));
    let output = run("uci ; d");
    let listed = output.after("option name UCI_Variant type combo default mine+nimble ")[0];
    assert!(listed.ends_with(" var mine var mine+nimble"), "{listed}");
    assert_eq!(output.after("Game: "), ["mine+nimble"]);
    let later = pipe(&format!("setoption name VariantPath value {path} ; uci"));
    assert!(later.after("option name UCI_Variant ")[0].ends_with(" var mine"));
    assert!(games(&pipe(&format!("xboard ; option VariantPath={path}"))).ends_with(&["mine"]));
    assert!(crate::common::fail(&["--variant", "mine"]).contains("unknown game"));
    assert!(crate::common::fail(&["--variant", "atomic", "perft", "1"]).contains("after"));
}
