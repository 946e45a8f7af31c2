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
        ("Classical", "chess"),
        ("wild/0", "chess"),
        ("wild/fr", "chess960"),
        ("Chess-960", "chess960"),
        ("dynamic-rank4", "dynamic-rank4"),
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
    assert_eq!(read_all("* * *").unwrap().len(), 3);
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
        ("[Variant \"nonesuch\"]", "line 1: the Variant tag: unknown game \"nonesuch\""),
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

fn tree(text: &str) -> Tree {
    Reader::from_text(text).next().unwrap().unwrap().tree().unwrap()
}

/// What `write_tree` gives after the tags, on one line. It must read back as the same tree.
fn rewritten(text: &str) -> String {
    let written = write_tree(&tree(text));
    assert_eq!(write_tree(&tree(&written)), written);
    written.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

#[test]
fn variations_comments_and_marks_survive_a_round_trip() {
    for text in [
        "{start} 1. e4 $1 $14 {a} {b { c} ({or} 1. d4 {d} 1... d5 (1... Nf6 $5 2. c4) 2. c4) \
         (1. c4) {then} 1... e5 2. Nf3 (2. Nf3 Nc6) 2... Nc6 $255 {end} 1-0",
        "1. e4 e5 (1... -- {threat} 2. d4 (2. c4)) ({bad} 1... Ke7 2. d4) 2. Nf3 *",
        "1. e4 e5 (1... c5 2. -- d6) 2. Z0 {a} (2. d4) 2... Nc6 $2 0-1",
    ] {
        assert_eq!(rewritten(text), text);
    }
    let tree = tree("1. e4 {a} ({b} 1. d4! {c}) {d} e5 *");
    let said = |node: &Node| (node.before.concat(), node.marks.clone(), node.comments.concat());
    let said: Vec<_> = tree.nodes()[1..].iter().map(said).collect();
    let expected = [("", vec![], "a"), ("b", vec![1], "c"), ("d", vec![], "")];
    assert_eq!(said, expected.map(|(a, marks, b)| (a.to_owned(), marks, b.to_owned())));
    assert_eq!(tree[Tree::ROOT].children(), [1, 2]);
    assert_eq!(tree.main_line().collect::<Vec<_>>(), [0, 1, 3]);
}

#[test]
fn what_has_no_place_in_a_tree_is_kept_as_near_as_can_be() {
    for (text, expected) in [
        ("1. e4!? e5?? 2. Nf3 +/- N Nc6 ⩱ $300", "1. e4 $5 e5 $4 2. Nf3 $16 $146 Nc6 $15 {$300} *"),
        ("{file}\n[Event \"a\"]\n1. e4 1-0 {after}", "{file} 1. e4 {after} 1-0"),
        ("(1. d4 (1. c4)) 1. e4 () ({note}) e5", "{(1. d4 (1. c4))} 1. e4 {note} 1... e5 *"),
        ("1. e4 (1. d4 1-0) ; a {b}\n", "1. e4 {a (b)} (1. d4 {1-0}) *"),
        ("1. e4 (1. d4 (1. c4))", "1. e4 (1. d4) (1. c4) *"),
    ] {
        assert_eq!(rewritten(text), expected);
    }
    let error = Reader::from_text("1. e4\nKe7").next().unwrap().unwrap().tree().unwrap_err();
    assert_eq!(error.to_string(), "line 2: black's move 1 in chess: Ke7 is not legal here");
}

#[test]
fn random_trees_of_every_kind_come_back_whole() {
    use rand::Rng;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    // Nodes are numbered as they are read, so two trees are compared by the way to each node.
    let contents = |tree: &Tree| {
        let mut ways = vec![String::new(); tree.nodes().len()];
        for (node, it) in tree.nodes().iter().enumerate() {
            for (rank, &child) in it.children().iter().enumerate() {
                ways[child] = format!("{} {rank}{:?}", ways[node], tree[child].mv());
            }
            ways[node] += &format!("{:?}", (&it.marks, &it.comments));
        }
        ways.sort();
        ways
    };
    for rules in Rules::all() {
        let mut grown = Tree::new(Position::start(rules));
        for number in 0..60 {
            let last = grown.nodes().len() - 1;
            let parent = if rng.random_bool(0.8) { last } else { rng.random_range(0..=last) };
            let Some(&mv) = grown[parent].position().legal_moves().choose(&mut rng) else { break };
            let node = grown.add(parent, mv).unwrap();
            grown[node].marks.extend(rng.random_bool(0.1).then_some(number));
            grown[node].comments.extend(rng.random_bool(0.1).then(|| format!("note {number}")));
        }
        let text = write_tree(&grown);
        assert_eq!(contents(&tree(&text)), contents(&grown), "{text}");
    }
}

#[test]
fn the_deepest_variations_are_written_again() {
    let shuffle = ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle();
    let nested =
        shuffle.clone().zip(shuffle.skip(1)).take(1_000).map(|(a, b)| format!("({a} {b} "));
    let text = format!("Nf3 {}{}", nested.collect::<String>(), ")".repeat(1_000));
    assert_eq!(tree(&write_tree(&tree(&text))).nodes(), tree(&text).nodes());
    assert_eq!(tree(&text).nodes().len(), 2_002);
}

#[test]
fn a_move_of_blacks_is_numbered_after_a_comment() {
    let mut record = played(start("chess"), "e4 e5 Nf3 Nc6");
    record.comments.extend([(1, "a".to_owned()), (2, "b".to_owned())]);
    assert_eq!(after_roster(&record), "\n1. e4 {a} 1... e5 {b} 2. Nf3 Nc6 *\n\n");
}

#[test]
fn plain_chess960_is_written_as_cute_chess_names_it() {
    for (game, tag) in [("chess960", "fischerandom"), ("chess960+dynamic", "chess960+dynamic")] {
        let record = played(start(game), "e4");
        assert!(after_roster(&record).starts_with(&format!("[Variant \"{tag}\"]\n")));
        assert_eq!(read_one(&write(&record)).game, record.game);
    }
}

#[test]
fn lichess_games_get_its_names_and_a_tag_that_fits_the_game_stays() {
    for (game, given, written) in [
        ("3check", "", "Three-check"),
        ("kingofthehill", "Racing Kings", "King of the Hill"),
        ("kingofthehill", "KOTH", "KOTH"),
        ("kingofthehill+dynamic", "", "kingofthehill+dynamic"),
        ("chess", "Standard", "Standard"),
    ] {
        let mut record = played(start(game), "e4");
        record.tags.set("Variant", given);
        assert!(after_roster(&record).starts_with(&format!("[Variant \"{written}\"]\n")));
        assert_eq!(read_one(&write(&record)).game, record.game);
    }
}

#[test]
fn a_list_gives_an_opening_for_each_line() {
    for text in [
        " 1. e4 e5\n\t1.d4 d5\n  1 c4 c5",
        "e2e4 e7e5\nd2d4 d7d5\nc2c4 c7c5\n",
        "  e4 e5 ; open\n\n  d4 {closed} d5 (Nf6)\n  c4 c5",
    ] {
        let games: Vec<_> = read_all(text).unwrap().iter().map(sans).collect();
        assert_eq!(games, ["e4 e5", "d4 d5", "c4 c5"], "{text}");
    }
    let long = "e2e4 e7e5\nd2d4\n".repeat(20);
    let lines: Vec<_> = Reader::from_text(&long).map(|entry| entry.unwrap().line()).collect();
    assert_eq!(lines, Vec::from_iter(1..=40));
    let error = read_all("e2e4 e7e5\ne2e4 c7c5\nd2d4 d7d4").unwrap_err();
    assert_eq!(error, "line 3: black's move 1 in chess: d7d4 is not legal here");
}

#[test]
fn one_game_over_several_lines_is_not_a_list() {
    for text in [
        "e4 e5\nNf3 Nc6\nBb5",
        "e2e4\ne7e5\ng1f3\nb8c6\nf1b5",
        "[Event \"a\"]\ne4 e5\nNf3 Nc6\nBb5",
        "[Event \"a\"]\n 1. e4\n 1. e5\n 2. Nf3\n 2. Nc6\n 3. Bb5",
    ] {
        assert_eq!(sans(&read_one(text)), "e4 e5 Nf3 Nc6 Bb5", "{text}");
    }
    assert_eq!(sans(&read_one("e4 e5\nd4 d5 1-0")), "e4 e5 d4 d5");
    assert_eq!(read_one(&"Nf3\nNf6\nNg1\nNg8\n".repeat(10)).game.moves().len(), 40);
}

#[test]
fn a_result_is_read_however_it_is_spelt() {
    let (white, black) = (Outcome::Win(Color::White), Outcome::Win(Color::Black));
    let draws = ["1/2 - 1/2", "1/2 -1/2", "1/2 -\n1/2", "½ – ½", "½", "0.5-0.5", "1/2:1/2"];
    let wins = [("1 - 0", white), ("1—0", white), ("1-0 1-0", white), ("0 − 1", black)];
    for (text, outcome) in draws.map(|text| (text, Outcome::Draw)).into_iter().chain(wins) {
        let record = read_one(&format!("1. c4 e5 {text}"));
        assert_eq!((sans(&record).as_str(), record.outcome), ("c4 e5", outcome), "{text}");
    }
    let annulled = read_one("[Result \"0-0\"]\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. 0-0 Nf6 0-0");
    assert_eq!(sans(&annulled), "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6");
}

#[test]
fn moves_are_read_as_they_are_printed() {
    let text = "1. ♙e4 e7–e5 2. ♘f3 ♞\u{fe0e}f6 3. ♗c4 ♝c5 4. O–O 0‑0 5. ♘×e5 ♗×f2† *";
    assert_eq!(sans(&read_one(text)), "e4 e5 Nf3 Nf6 Bc4 Bc5 O-O O-O Nxe5 Bxf2+");
    assert_eq!(sans(&read_one("[FEN \"8/4P3/8/8/8/8/k7/4K3 w - -\"]\n1. e8=♕ *")), "e8=Q");
}
