use std::io::{self, Read};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::board::{Position, Rules};
use crate::notation::{fen, san};

fn read_all(text: &str) -> Result<Vec<Record>, String> {
    Reader::from_text(text)
        .map(|entry| entry?.record())
        .collect::<Result<_, _>>()
        .map_err(|e| e.to_string())
}

fn read_one(text: &str) -> Record {
    let mut records = read_all(text).unwrap();
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0)
}

fn sans(record: &Record) -> String {
    let moves: Vec<_> =
        record.game.plies().map(|(position, mv)| san::write(&position, mv)).collect();
    moves.join(" ")
}

fn played(start: Position, moves: &str) -> Record {
    let mut game = Game::new(start);
    for text in moves.split_whitespace() {
        game.play(san::read(game.position(), text).unwrap()).unwrap();
    }
    Record::new(game)
}

fn start(name: &str) -> Position {
    Position::start(name.parse().unwrap())
}

/// What `write` gives after the seven tags that every game has.
fn after_roster(record: &Record) -> String {
    write(record).split_inclusive('\n').skip(7).collect()
}

#[test]
fn every_way_of_writing_moves_is_read() {
    for text in [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *",
        "1.e4 1. ... e5 2.Nf3 2...Nc6 3.Bc4 3…Bc5 4.0-0",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 1/2-1/2",
        "1 e4! e5$2 2 Nf3 !? (2. f4 {a ) b} (2. d4) exf4 ; )\n) Nc6{(}3. Bc4 +/- Bc5 4. O-O*",
        "%escape\n; about the file\n[Event \"a\"] [Site \"b\"]\n\n[Round \"1\"]\n1. e4\n1... e5 {\n[x]\n} 2.\nNf3 Nc6 3. Bc4 Bc5 4. O-O 1-0 {after}",
    ] {
        assert_eq!(sans(&read_one(text)), "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O", "{text}");
    }
    let promotion = read_one("[FEN \"8/4P3/8/8/8/8/k7/4K3 w - - 0 0\"]\n1. e8Q *");
    assert_eq!(sans(&promotion), "e8=Q");
}

#[test]
fn other_programs_names_for_games_are_read() {
    for (tag, name) in [
        ("chess 960", "chess960"),
        ("Fischerandom", "chess960"),
        ("From Position", "chess"),
        ("Nimble + chess4", "queenswap+dynamic+nimble"),
    ] {
        let record = read_one(&format!("[Variant \"{tag}\"]\n1. e4 *"));
        assert_eq!(record.game.start().rules().to_string(), name);
    }
}

#[test]
fn games_end_without_a_result_too() {
    let text = "[Event \"a\"]\n\n[Event \"b\"]\n1. e4\n[Event \"c\"]\n1. d4 d5\n1. c4 0-1 1. f4 *";
    let games: Vec<_> = read_all(text).unwrap().iter().map(sans).collect();
    assert_eq!(games, ["", "e4", "d4 d5", "c4", "f4"]);
    assert_eq!(read_all(" \n{only a comment}\n"), Ok(Vec::new()));
}

#[test]
fn a_null_move_cuts_the_game_short() {
    for null in ["--", "Z0", "0000"] {
        let record = read_one(&format!("1. e4 {{a}} (1. -- e5) {null} {{b}} 2. d4 1-0"));
        assert_eq!((sans(&record).as_str(), record.is_cut_short), ("e4", true));
        assert_eq!(record.comments, [(1, "a".to_owned())].into());
        assert_eq!(record.outcome, Outcome::Win(Color::White));
    }
}

#[test]
fn tags_are_at_hand_even_if_the_moves_are_bad() {
    let text = "\n[White \"the \"best\" one\"]\n[Site \"C:\\\"]\n[Result \"0-1\"]\n1. e9";
    let entry = Reader::from_text(text).next().unwrap().unwrap();
    assert_eq!(entry.tags().get("white"), Some("the \"best\" one"));
    assert_eq!(entry.tags().get("Site"), Some("C:\\"));
    assert_eq!((entry.line(), entry.outcome()), (2, Outcome::Win(Color::Black)));
    assert!(entry.record().is_err());
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (text, expected) in [
        ("1. e4 e5\n2. Ke3", "line 2: white's move 2 in chess: Ke3 is not legal here"),
        ("1. e4\nhello", "line 2: black's move 1 in chess: \"hello\" is not a move"),
        ("1. e4 {a\n\n[Event \"b\"]\n1. d4 {c}", "line 1: this { is never closed"),
        ("\n1. e4 (1. d4\n[Event \"b\"]", "line 2: this ( is never closed"),
        ("1. e4 )", "line 1: this ) closes nothing"),
        ("[Event oops]", "line 1: expected a tag"),
        ("[Event \"\"]\n[FEN \"8/8 w - -\"]", "line 2: the FEN tag: bad board field"),
        ("[Variant \"atomic\"]", "line 1: the Variant tag: unknown game \"atomic\""),
        ("[Placement \"chess\"]", "line 1: the Placement tag starts with \"chess\""),
        ("[Placement \"jockey B@c1\"]", "line 1: the Placement tag: B@c1 is not legal here"),
        (
            "[Placement \"queenswap Q@g8\"]\n[FEN \"4k3/8/8/8/8/8/8/4K3 w - -\"]",
            "line 2: the FEN tag: the Placement tag leads to rnbnkbqr/",
        ),
    ] {
        let error = read_all(text).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn sizes_are_limited() {
    let nested = |depth| format!("1. e4 {}{} e5", "(1. d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(sans(&read_one(&nested(1_000))), "e4 e5");
    assert_eq!(read_all(&nested(1_001)).unwrap_err(), "line 1: variations nest over 1000 deep");

    let tags: String = (0..1_001).map(|number| format!("[T{number} \"\"]\n")).collect();
    assert_eq!(read_all(&tags).unwrap_err(), "line 1001: one game has over 1000 tags");

    let comment = format!("{}\n", "x".repeat(1023)).repeat(16 << 10);
    let mut endless =
        Reader::new(b"1. e4 {".chain(comment.as_bytes()).chain(io::repeat(b'\n'))).unwrap();
    assert!(endless.next().unwrap().unwrap_err().to_string().ends_with("one game is over 16 MiB"));
    assert!(endless.next().is_none());
}

#[test]
fn a_set_up_is_written_as_tags() {
    assert_eq!(after_roster(&played(start("chess"), "e4")), "\n1. e4 *\n\n");
    let array = "[SetUp \"1\"]\n[FEN \"rnbnkbqr/pppppppp/8/8/8/8/PPPPPPPP/RNBNKBQR w KQkq - 0 1\"]\n\
                 [Placement \"queenswap Q@g8\"]\n\n1. e4 *\n\n";
    assert_eq!(after_roster(&played(start("queenswap"), "Q@g8 e4")), array);
    assert_eq!(
        after_roster(&played(start("chess4"), "Q@g8 e4")),
        format!("[Variant \"queenswap+dynamic\"]\n{array}")
    );
    assert_eq!(
        after_roster(&played(start("jockey"), "B@a1 B@f8")),
        "[Variant \"jockey\"]\n[SetUp \"1\"]\n\
         [FEN \"b4b2/pppppppp/8/8/8/8/PPPPPPPP/B7[KQRRBNNkqrrnn] w - - 0 1\"]\n\
         [Placement \"jockey B@a1 B@f8\"]\n\n*\n\n"
    );
}

#[test]
fn a_game_that_starts_within_a_set_up_keeps_all_of_it() {
    let within = *played(start("jockey"), "B@a1 B@f8 B@f1 N@b8").game.position();
    let text = write(&played(within, "N@g1 R@c8 R@h1 Q@e8 e4"));
    assert_eq!(sans(&read_one(&text)), "B@a1 B@f8 B@f1 N@b8 N@g1 R@c8 R@h1 Q@e8 e4");
}

#[test]
fn a_start_with_black_to_move_counts_on_from_the_fen() {
    let start = fen::read(Rules::CHESS, "4k3/4p3/8/8/8/8/8/4K3 b - - 0 12").unwrap();
    assert!(write(&played(start, "e5 Ke2 Ke7")).ends_with("\n\n12... e5 13. Ke2 Ke7 *\n\n"));
}

#[test]
fn users_text_stays_text() {
    let mut record = played(start("chess"), "e4 e5");
    record.tags.set("White", "a\"] \\ {b}\r\n[Result \"1-0\\");
    record.tags.set("FEN]\n", "not a position");
    record.comments.insert(1, "} 1-0\n[Event \"x\"] {".to_owned());
    let back = read_one(&write(&record));
    assert_eq!(back.tags.get("White"), Some("a\"] \\ {b}  [Result \"1-0\\"));
    assert_eq!(back.comments[&1], ") 1-0 [Event \"x\"] (");
    assert_eq!((back.game, back.outcome), (record.game, Outcome::Unknown));
}

#[test]
fn random_games_of_every_kind_come_back_whole() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rules in Rules::all() {
        for length in [0, 5, 120] {
            let mut game = Game::new(Position::start(rules));
            while game.moves().len() < length && game.ending().is_none() {
                game.play(*game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
            }
            let mut record = Record::new(game);
            record.comments.insert(record.game.moves().len(), "the end".to_owned());
            let text = write(&record);
            assert!(text.lines().all(|line| line.starts_with('[') || line.len() < 80));
            let back = read_one(&text);
            assert_eq!(write(&back), text);
            assert_eq!(Record { tags: Tags::default(), ..back }, record);
        }
    }
}

#[test]
fn one_line_cannot_hold_endless_tags() {
    let repeated = format!("[White \"a\"]{}", "[A \"b\"]".repeat(1_000));
    assert!(read_all(&repeated).unwrap_err().contains("over 1000 tags"));
    let long = format!("[White \"{}\"]", "\u{e9}".repeat(4_100));
    assert!(read_all(&long).unwrap_err().contains("of up to 8 KiB"));
}
