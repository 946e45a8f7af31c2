//! What particular GUIs need: `placement`, the description of a game, and the books.

use std::collections::HashSet;

use steeplechase::board::{Game, Position};
use steeplechase::notation::{coordinate, fen};

use crate::gui::{Gui, Transcript, pipe};

const PLACEMENT: &str = "setoption name UCI_Variant value placement";

/// A jockey set-up with the kings on the e-file and rooks on the h-file.
const JOCKEY: &str = "B@a1 B@b8 B@b1 N@c8 N@d1 R@f8 R@h1 Q@g8 \
                      N@c1 B@a8 R@f1 N@d8 Q@g1 R@h8 K@e1 K@e8";
/// Clears the way for castling there.
const CLEARING: &str = "g2g4 g7g5 f2f4 f7f5 g1g3 g8g6 f1f3 f8f6";

fn placement(moves: &str, commands: &str) -> Transcript {
    pipe(&format!("{PLACEMENT} ; position startpos moves {moves} ; {commands}"))
}

/// The first move of every line that a search considers.
fn considered(moves: &str) -> Vec<String> {
    let output = placement(moves, "setoption name MultiPV value 99 ; go depth 1");
    assert_eq!(output.errors(), [""; 0]);
    output.reports().into_iter().map(|info| info.pv[0].clone()).collect()
}

/// Lets the engine go on from `moves`, for both sides, until there are `plies`.
fn play_on(gui: &mut Gui, moves: &str, plies: usize) -> (Vec<String>, Vec<String>) {
    let mut moves: Vec<String> = moves.split_whitespace().map(String::from).collect();
    let mut notes = Vec::new();
    gui.send(&format!("{PLACEMENT} ; ucinewgame ; isready")).until("readyok");
    while moves.len() < plies {
        gui.send(&format!("position startpos moves {} ; go nodes 300", moves.join(" ")));
        let output = gui.until("bestmove");
        assert_eq!(output.best_moves(), [&output.last_report().pv[0]]);
        notes.extend(output.after("info string ").into_iter().map(String::from));
        moves.push(output.best_moves()[0].into());
    }
    (moves, notes)
}

#[test]
fn placement_counts_as_fairy_stockfish_does() {
    assert!(pipe("uci").after("option name UCI_Variant ")[0].contains(" var placement "));
    assert_eq!(placement("", "go perft 4").after("Nodes searched: "), ["1597696"]);
}

#[test]
#[ignore = "needs fairy-stockfish"]
fn placement_agrees_with_fairy_stockfish_into_play() {
    let mut fairy = Gui::running(std::process::Command::new("fairy-stockfish"));
    let stray = "K@e1 Q@a8 R@a1 N@c8 N@b1 R@e8 Q@g1 B@b8 B@d1 K@h8 R@h1";
    let cleared = format!("{JOCKEY} {CLEARING}");
    for (moves, depth) in [("R@a1 N@a8 Q@c1 B@h8 N@e1", 4), (stray, 7), (&cleared, 3)] {
        let perft = format!("go perft {depth}");
        fairy.send(&format!("{PLACEMENT} ; position startpos moves {moves} ; {perft}"));
        let theirs = fairy.until("Nodes searched: ");
        assert_eq!(placement(moves, &perft).0.last(), theirs.0.last(), "{moves}");
    }
}

#[test]
fn left_to_itself_placement_is_jockeychess() {
    let mut gui = Gui::start();
    let (moves, notes) = play_on(&mut gui, "", 20);
    assert_eq!(notes, [""; 0]);
    let mut game = Game::new(Position::start("jockey".parse().unwrap()));
    for text in moves[..8].iter().chain(&moves[16..]) {
        game.play(coordinate::read(game.position(), text).unwrap()).unwrap();
    }
    let board = |fen: &str| fen.split([' ', '[']).next().unwrap().to_owned();
    let shown = placement(&moves.join(" "), "d");
    assert_eq!(board(shown.after("Fen: ")[0]), board(&fen::write(game.position())));
}

#[test]
fn leaving_the_jockey_order_at_any_ply_is_noted_once() {
    let mut gui = Gui::start();
    let order: Vec<&str> = JOCKEY.split(' ').collect();
    let strays = "B@c1 B@c8 B@d1 Q@d8 K@e1 N@f8 Q@h1 K@g8 N@e1 K@d8 K@f1 N@h8 K@g1 K@h8";
    for (kept, stray) in strays.split(' ').enumerate() {
        let (moves, notes) = play_on(&mut gui, &format!("{} {stray}", order[..kept].join(" ")), 19);
        assert!(notes.len() == 1 && notes[0].contains("Placement Chess"), "{moves:?}: {notes:?}");
    }
}

#[test]
fn after_a_jockey_set_up_only_the_opponent_castles() {
    let cleared = format!("{JOCKEY} {CLEARING}");
    assert_eq!(placement(&cleared, "go perft 1").after("e1g1: "), ["1"]);
    assert!(!considered(&cleared).contains(&"e1g1".into()));
    let reply = considered(&format!("{cleared} e1g1"));
    assert!(reply.contains(&"e8f8".into()) && !reply.contains(&"e8g8".into()), "{reply:?}");
}

#[test]
fn after_any_other_set_up_it_castles_once_the_opponent_has() {
    let cleared = format!("{} {CLEARING}", JOCKEY.replace("Q@g8 N@c1 B@a8", "B@a8 N@c1 Q@g8"));
    assert!(!considered(&cleared).contains(&"e1g1".into()));
    assert!(considered(&format!("{cleared} e1g1")).contains(&"e8g8".into()));
}

#[test]
fn placement_reads_its_fens_and_refuses_what_is_illegal() {
    let from = |fen: &str| pipe(&format!("{PLACEMENT} ; position fen {fen} ; d ; go depth 1"));
    let begun = "8/pppppppp/8/8/8/8/PPPPPPPP/4K3[QRRBBNNkqrrbbnn] b - - 0 1";
    assert_eq!(from(begun).after("Fen: "), [begun]);
    assert!(from(begun).best_moves()[0].ends_with('8'));
    assert_eq!(
        from("4k3/8/8/8/8/8/8/4K2R[-] w K - 0 9").after("Fen: "),
        ["4k3/8/8/8/8/8/8/4K2R[] w K - 0 9"]
    );
    let refused = [
        from(&begun.replace("[Q", "[K")),
        placement("B@a1 B@a8 B@c1", "go depth 1"),
        placement("e2e4", "go depth 1"),
    ];
    for output in refused {
        assert!(output.errors()[0].starts_with("position: "), "{output:?}");
        assert_eq!(output.best_moves(), ["(none)"]);
    }
    assert_eq!(placement("K@e1", "go depth 1 searchmoves Q@h8").best_moves(), ["Q@h8"]);
    assert_eq!(pipe(&format!("{PLACEMENT}+filesharing ; go perft 1")).errors(), [""; 0]);
}

#[test]
fn a_game_is_described_when_it_is_chosen() {
    let told = |game: &str| pipe(&format!("setoption name UCI_Variant value {game}")).0;
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    for game in ["dynamic", "dynamic-rank5", "nimble", "nimble-duck"] {
        let board = "files 8 ranks 8 pocket 0 template fairy";
        assert_eq!(told(game), [format!("info string variant {game} {board} startpos {start}")]);
    }
    for game in ["chess", "chess960", "jockey", "chess4", "filesharing"] {
        assert_eq!(told(game), [""; 0]);
    }
}

#[test]
fn a_gui_that_knows_only_chess_is_told_what_to_do() {
    for (game, advice) in
        [("jockey", "books/jockey.epd"), ("queenswap", "books/queenswap.pgn"), ("chess4", "match")]
    {
        let output = pipe(&format!(
            "setoption name UCI_Variant value {game} ; position startpos moves e2e4"
        ));
        assert!(output.errors()[0].contains(advice), "{output:?}");
    }
}

#[cfg(feature = "tools")]
#[test]
fn the_books_are_current() {
    for (game, format) in
        [("jockey", "epd"), ("jockey", "pgn"), ("queenswap", "epd"), ("queenswap", "pgn")]
    {
        let path = format!("{}/books/{game}.{format}", env!("CARGO_MANIFEST_DIR"));
        let command = ["book", "--variant", game, "--format", format];
        let (kept, fresh) =
            (std::fs::read_to_string(&path).unwrap(), crate::common::succeed(&command));
        assert!(kept.lines().eq(fresh.lines()), "run steeplechase {} > {path}", command.join(" "));
    }
}

#[test]
fn the_level_book_is_a_quarter_of_the_jockey_arrays() {
    let lines = |book: &'static str| book.lines().collect::<HashSet<_>>();
    let level = lines(include_str!("../../books/jockey-level.epd"));
    assert_eq!(level.len(), 675);
    assert!(level.is_subset(&lines(include_str!("../../books/jockey.epd"))));
}
