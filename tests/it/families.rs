//! One game of each family of rules, through every command and file.

use std::fs;

use steeplechase::board::{Color, Game, Position, Rules};
use steeplechase::notation::pgn::{Outcome, Reader, Record};
use steeplechase::notation::{epd, fen, san};
use tempfile::TempDir;

use crate::common::{fail, steeplechase};
use crate::gui::pipe;

const GAMES: [&str; 9] = [
    "crazyhouse",
    "atomic",
    "antichess",
    "horde",
    "shogi",
    "seirawan",
    "xiangqi",
    "kyotoshogi",
    "placement",
];
const SELVES: &str = "-engine cmd=self name=a nodes=60 -engine cmd=self name=b nodes=120";

/// A folder in which commands run.
struct Desk(TempDir);

impl Desk {
    fn new() -> Desk {
        Desk(TempDir::new().unwrap())
    }

    /// The standard output and error of a command that must succeed.
    fn run(&self, line: &str) -> (String, String) {
        let words: Vec<&str> = line.split(' ').collect();
        let output = steeplechase(&words).current_dir(&self.0).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(output.status.success(), "{line}: {errors}");
        (out, errors)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

fn records(text: &str) -> Vec<Record> {
    Reader::from_text(text).map(|entry| entry.unwrap().record().unwrap()).collect()
}

fn game(variant: &str, start: &str, moves: &str) -> Game {
    let text = format!("[Variant \"{variant}\"]\n[FEN \"{start}\"]\n\n{moves} *");
    let entry = Reader::from_text(&text).next().unwrap().unwrap();
    let game = entry.record().unwrap().game;
    assert_eq!(entry.tree().unwrap().game(), game);
    game
}

fn last_fen(variant: &str, start: &str, moves: &str) -> String {
    fen::write(game(variant, start, moves).position())
}

#[test]
fn a_match_from_a_book_can_be_reviewed_and_mined() {
    for name in GAMES {
        let desk = Desk::new();
        let (book, _) = desk.run(&format!("book --variant {name} --count 1 --plies 2"));
        desk.write("openings", &book);
        let (out, errors) = desk.run(&format!(
            "match -variant {name} {SELVES} -openings file=openings -rounds 1 -maxmoves 40 \
             -check-mate-pvs -pgnout file=games.pgn"
        ));
        assert!(!(out.clone() + &errors).contains("Warning"), "{name}: {out}{errors}");
        let games = records(&desk.read("games.pgn"));
        assert_eq!(games.len(), 2);
        for Record { game, tags, comments, .. } in &games {
            assert_eq!(epd::write(game.start()), book.trim());
            assert_eq!(tags.get("PlyCount").unwrap(), game.moves().len().to_string());
            assert!(game.ending().is_some() || game.moves().len() == 80, "{name}: {comments:?}");
            assert!(comments.values().all(|text| text.contains('/')), "{name}: {comments:?}");
        }
        let (reviewed, _) = desk.run("review games.pgn --nodes 50 --threads 1");
        assert!(reviewed.contains("White: accuracy"), "{reviewed}");
        assert!(records(&reviewed).iter().map(|it| &it.game).eq(games.iter().map(|it| &it.game)));
        let (puzzles, _) = desk.run("puzzles games.pgn --nodes 300 --threads 1");
        assert!(puzzles.lines().all(|line| line.contains(&format!("\"game\":\"{name}\""))));
    }
}

#[test]
fn every_family_plays_itself_and_is_studied() {
    for name in GAMES {
        let desk = Desk::new();
        let (shown, _) = desk.run(&format!("selfplay {name} --nodes 40"));
        assert!(shown.contains("\nResult: ") && !shown.contains("illegal"), "{shown}");
        desk.run(&format!("study --variant {name} --games 1 --nodes 40 --threads 1 --out ."));
        let ending = records(&desk.read(&format!("{name}.pgn")))[0].game.ending().unwrap();
        assert!(desk.read("summary.csv").contains(&format!("end by {ending} (%)\",100.0")));
    }
    assert!(fail(&["puzzles", "--variant", "atomic", "--needs-rule"]).contains("another game"));
}

#[test]
fn a_suite_asks_for_moves_of_every_kind() {
    for (name, line) in [
        ("crazyhouse", "6rk/6pp/8/8/8/8/8/K7/N w - - bm N@f7#; dm 1;"),
        ("atomic", "4k3/3p4/8/8/8/8/8/K2R4 w - - bm Rxd7; dm 1;"),
        ("antichess", "8/8/8/8/8/2p5/8/1R6 w - - bm Rb2;"),
        ("shogi", "4k4/9/4P4/9/9/9/9/9/4K4[G] w - - bm G@e8#;"),
        ("xiangqi", "4k4/R8/9/9/9/9/9/9/9/1R1K5 w - - dm 1;"),
    ] {
        let desk = Desk::new();
        desk.write("suite.epd", line);
        let (out, _) = desk.run(&format!("suite suite.epd --variant {name} --nodes 2000"));
        assert!(out.ends_with("solved 1 of 1\n"), "{name}: {out}");
    }
}

#[test]
fn pgn_has_moves_of_every_shape() {
    let after = last_fen("Crazyhouse", "", "1.e4 d5 2.exd5 Qxd5 3.@e4 P@e5 4.exd5");
    assert!(after.starts_with("rnb1kbnr/ppp1pppp/8/3Pp3/8/8/PPPP1PPP/RNBQKBNR[Q] b"), "{after}");
    let after = last_fen("kyotoshogi", "4k/5/5/5/K4[P] w - - 0 1", "1. +P@c3 Ke4");
    assert!(after.starts_with("5/4k/2+P2/5/K4[] w"), "{after}");
    let after = last_fen("seirawan", "", "1. Nf3/H e6 2. Hh3 a6 3. g3 a5 4. Bg2 a4 5. O-O/Ee1");
    assert!(after.contains("/RNBQERK1[eh] b"), "{after}");
    let after = last_fen("grand", "", "1. Rjb1 Rji10 2. j4 Rj10");
    assert!(after.starts_with("r8r/"), "{after}");
}

#[test]
fn cute_chess_is_read_as_it_writes() {
    let after = last_fen("seirawan", "5k2/8/8/8/8/8/8/4K2R[H] w K - 0 1", "1. O-O+/He1");
    assert!(after.starts_with("5k2/8/8/8/8/8/8/4HRK1[] b"), "{after}");
    let after = last_fen("janus", "r3k4r/10/10/10/10/10/10/R3K4R w KQkq - 0 1", "1. Ki1 Kb8");
    assert!(after.starts_with("1kr6r/10/10/10/10/10/10/R6RK1 w"), "{after}");
    let start = "r3k3r/9/9/9/9/9/9/9/R3K3R w KQkq - 0 1";
    assert_eq!(game("modern", start, "1. O-Q-O O-Q-O"), game("modern", start, "1. O-O O-O-O"));
    let start = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[-] w - 1";
    let ours = game("shogi", start, "1. Pc4 Pg6 2. Bxh8=H Pa6 3. Hxg9");
    assert_eq!(game("shogi", start, "1. Pc4 Pg6 2. Bxh8+ Pa6 3. +Bxg9"), ours);
    // The same text is a check where the checks are marked, and else a promotion.
    let start = "4k4/9/9/9/9/9/9/9/R3K4[] w - - 0 1";
    assert!(last_fen("shogi", start, "1. Ra9+ Ke8 2. Ra8+").starts_with("9/R3k4/"));
    assert!(last_fen("shogi", start, "1. Ra9+ Ke8 2. +Ra8").starts_with("9/+R3k4/"));
}

#[test]
fn a_repetition_that_wins_is_no_draw() {
    let desk = Desk::new();
    let (start, checks) = ("4k4/9/9/9/9/9/R8/9/K8[r] w - - 0 1", "Re3+ Kd9 Rd3+ Ke9 ");
    let moves = checks.repeat(3) + "Re3+";
    assert_eq!(game("shogi", start, &moves).winner(), Some(Color::Black));
    desk.write("games.pgn", &format!("[Variant \"shogi\"]\n[FEN \"{start}\"]\n\n{moves} 0-1"));
    let (reviewed, _) = desk.run("review games.pgn --nodes 500");
    assert!(reviewed.contains(" to #-1)"), "{reviewed}");

    desk.write("dead.epd", "4k3/8/8/8/8/8/8/R3K3 w - - 99 80");
    desk.run(&format!(
        "match -variant armageddon {SELVES} -openings file=dead.epd -rounds 1 -pgnout file=out.pgn"
    ));
    let record = &records(&desk.read("out.pgn"))[0];
    assert_eq!(record.outcome, Outcome::Win(Color::Black));
    assert!(record.comments[&1].ends_with("Black wins by the fifty-move rule"), "{record:?}");
}

#[test]
fn a_game_that_is_refused_spoils_no_file() {
    let desk = Desk::new();
    let others =
        ["duck", "Bughouse", "Makruk"].map(|it| format!("[Variant \"{it}\"]\n\n1. e9 *\n\n"));
    desk.write("games.pgn", &(others.concat() + "[Variant \"Atomic\"]\n\n1. e4 e5 *"));
    let (reviewed, warnings) = desk.run("review games.pgn --nodes 50");
    assert!(reviewed.starts_with(&others.concat()) && reviewed.contains("accuracy"), "{reviewed}");
    assert_eq!(warnings.matches("copied as it is").count(), 3);
}

#[test]
fn uci_shows_hands_and_promoted_pieces() {
    let drawn = |name: &str, fen: &str| {
        pipe(&format!("setoption name UCI_Variant value {name} ; position fen {fen} ; d"))
            .0
            .join("\n")
    };
    let text = drawn("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3[NPPq] w - -");
    assert!(text.contains("| Q~|") && text.contains("White's hand: [NPP]\nBlack's hand: [q]"));
    assert!(drawn("minishogi", "4k/5/5/5/K3+P[] b - -").contains("| +P|"));
    for (name, pocket) in [("crazyhouse", 5), ("shogi", 7), ("seirawan", 2), ("xiangqi", 0)] {
        let told = pipe(&format!("setoption name UCI_Variant value {name}")).0;
        assert!(told[0].contains(&format!(" pocket {pocket} ")), "{told:?}");
    }
}

#[test]
fn epd_keeps_each_position_of_every_family() {
    for name in GAMES {
        let rules: Rules = name.parse().unwrap();
        let mut position = Position::start(rules);
        for ply in 0..120 {
            let moves = position.legal_moves();
            let Some(&mv) = moves.get(ply * 31 % moves.len().max(1)) else { break };
            let line = format!("{} moves {};", epd::write(&position), san::write(&position, mv));
            position = position.play(mv).unwrap();
            let read = epd::read(rules, &line).unwrap().game().unwrap();
            assert_eq!(fen::write(read.position()), fen::write(&position), "{line}");
        }
    }
}
