use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::board::Position;
use crate::notation::fen;

const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
const STALEMATE: &str = "k7/2Q5/8/8/8/8/8/K7 b - - 0 1";

/// Reads `text` from a file called `name`. An error is given without the file's folder.
fn read(name: &str, text: &str, game: &str, plies: Option<usize>) -> Result<Book, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    Book::read(&path, None, game.parse().unwrap(), plies)
        .map_err(|error| error.to_string().replace(path.to_str().unwrap(), name))
}

fn fens(book: &Book) -> Vec<String> {
    (0..book.len()).map(|index| fen::write(book.line(index).position())).collect()
}

#[test]
fn the_format_is_told_by_the_extension_or_the_text() {
    let epd = format!("# a title\r\n\r\n{AFTER_E4}");
    for (name, text) in [("A.EPD", &*epd), ("a.txt", &epd), ("A.PGN", "1. e4 *"), ("a", "\n1. e4")]
    {
        assert_eq!(fens(&read(name, text, "chess", None).unwrap()), [AFTER_E4], "{name}");
    }
}

#[test]
fn plies_count_from_the_end_of_the_set_up() {
    assert_eq!(fens(&read("a.pgn", "1. e4 e5 2. Nf3", "dynamic", Some(1)).unwrap()), [AFTER_E4]);
    let text = "[Placement \"queenswap Q@d8\"]\n1. e4 e5 *";
    let book = read("a.pgn", text, "queenswap", Some(1)).unwrap();
    assert_eq!((book.line(0).moves().len(), book.has_setups()), (2, false));
    assert_eq!(fens(&book), [AFTER_E4]);
}

#[test]
fn a_line_may_be_a_set_up_in_progress() {
    let reached = "b4b2/pppppppp/8/8/8/8/PPPPPPPP/B7[KQRRBNNkqrrnn] w - - 0 1";
    for text in [reached, "[Placement \"jockey B@a1 B@f8\"]\n*", "1. B@a1 B@f8 *"] {
        let book = read("book", text, "jockey+nimble", None).unwrap();
        assert!(book.has_setups());
        assert_eq!(fens(&book), [reached]);
    }
}

#[test]
fn a_finished_game_is_skipped_with_a_warning() {
    let text = format!("{AFTER_E4}\n{}", format!("{STALEMATE}\n").repeat(12));
    let book = read("a.epd", &text, "chess", None).unwrap();
    assert_eq!(fens(&book), [AFTER_E4]);
    let warnings = book.warnings();
    assert!(
        warnings[0].ends_with("a.epd, line 2: skipped, as the game is already over by stalemate")
    );
    assert_eq!(warnings[10..], ["2 more lines were skipped or shortened"]);

    let text = "1. f3 e5 2. g4 Qh4# 0-1\n1. e4 -- 2. d4 *";
    let book = read("a.pgn", text, "chess", None).unwrap();
    assert_eq!((fens(&book), book.warnings().len()), (vec![AFTER_E4.to_owned()], 2));
    let book = read("a.pgn", text, "chess", Some(1)).unwrap();
    assert_eq!((book.len(), book.warnings().len()), (2, 0));
}

#[test]
fn a_bad_or_empty_book_is_an_error() {
    for (name, text, expected) in [
        ("a.epd", "", "a.epd: the book is empty"),
        ("a", "# nothing\n\n", "a: the book is empty"),
        ("a.epd", STALEMATE, "a.epd: the game is already over in every line of the book"),
        (
            "a.epd",
            &format!("{AFTER_E4}\n8/8/8/8/8/8/8/8 w - -"),
            "a.epd, line 2: white has 0 kings",
        ),
        ("a.pgn", "1. e4 *\n\n1. e4 e4/s *", "a.pgn, line 3: black's move 1 in chess: e4/s is not"),
        (
            "a.epd",
            &format!("{AFTER_E4} moves e7e4"),
            "a.epd, line 1: black's move 1 in chess: e7e4",
        ),
        ("a.epd.zip", "PK\x03\x04", "a.epd.zip: it is compressed with zip: unpack it first"),
    ] {
        let error = read(name, text, "chess", Some(2)).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

/// The openings of a chess book, and its warnings without the file's name.
fn openings(name: &str, text: &str, plies: Option<usize>) -> (Vec<String>, Vec<String>) {
    let book = read(name, text, "chess", plies).unwrap();
    let unnamed = |warning: &String| warning.split_once(", ").unwrap().1.to_owned();
    (fens(&book), book.warnings().iter().map(unnamed).collect())
}

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

#[test]
fn what_lies_beyond_the_plies_is_not_read() {
    let epd = format!("{START} moves e2e4 e7e4");
    for (name, text) in [("a.pgn", "1. e4 e4 2. what *"), ("a.txt", "e2e4 e7e4"), ("a.epd", &epd)] {
        assert_eq!(openings(name, text, Some(1)), (vec![AFTER_E4.to_owned()], vec![]), "{text}");
    }
}

#[test]
fn a_game_that_was_not_played_is_skipped_with_a_warning() {
    for unplayed in [
        "[Result \"0-0\"]\n\n0-0",
        "[Result \"0–0\"]\n\n0 - 0",
        "[White \"a\"]\n{no show} 0-0",
        "[White \"a\"]\n0 - 0",
        "[Result \"+/-\"]\n\n+/-",
        "[Result \"1F-0F\"]\n\n1F-0F",
        "[Result \"1-0\"]\n\n1-0",
    ] {
        let warning = "line 1: skipped, as the game was not played".to_owned();
        let text = format!("{unplayed}\n\n[Event \"b\"]\n1. e4 *");
        assert_eq!(openings("a.pgn", &text, None), (vec![AFTER_E4.to_owned()], vec![warning]));
    }
}

#[test]
fn a_game_of_another_variant_that_does_not_fit_is_skipped_with_a_warning() {
    for tag in ["Duck", "File Sharing Chess"] {
        let other = format!("[Variant \"{tag}\"]\n1. e4 e5 2. e5/s *\n");
        let warning = "line 1: skipped, as it is of another variant".to_owned();
        let text = format!("{other}[Variant \"{tag}\"]\n1. e4 *");
        assert_eq!(openings("a.pgn", &text, None), (vec![AFTER_E4.to_owned()], vec![warning]));
        assert!(read("a.pgn", &other, "chess", None).unwrap_err().contains("e5/s is not legal"));
    }
    let faulty = "[Variant \"Dynamic Chess\"]\n1. e5 *\n1. e4 *";
    assert!(read("a.pgn", faulty, "chess4", None).unwrap_err().contains("e5 is not legal"));
}

#[test]
fn a_line_that_runs_through_a_draw_is_skipped_with_a_warning() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4";
    let late = START.replace(" 0 1", " 99 80");
    for (name, text, ending) in [
        ("a.pgn", format!("1. {shuffle} *\n1. e4 *"), "threefold repetition"),
        ("a.epd", format!("{START} moves {shuffle}\n{AFTER_E4}"), "threefold repetition"),
        ("a.epd", format!("{late} moves Nf3 e5\n{AFTER_E4}"), "the fifty-move rule"),
    ] {
        let warning = format!("line 1: skipped, as the game is already over by {ending}");
        assert_eq!(openings(name, &text, None), (vec![AFTER_E4.to_owned()], vec![warning]));
    }
}

#[test]
fn a_right_that_cannot_hold_is_dropped_with_a_note() {
    let given = "4k3/8/8/8/8/8/P7/4K3 w KQ e6 0 1";
    for (name, text) in [("a.epd", given.to_owned()), ("a.pgn", format!("[FEN \"{given}\"]\n*"))] {
        let (fens, notes) = openings(name, &text, None);
        assert_eq!(fens, [given.replace("KQ e6", "- -")]);
        assert_eq!(
            notes,
            [
                "line 1: dropped a castling right of white, which has no rook for it",
                "line 1: dropped the en passant square e6, which no double step explains"
            ]
        );
    }
    let book = read("a.epd", &format!("{START}\n").repeat(30), "jockey", None).unwrap();
    assert_eq!(book.warnings()[10..], ["20 more lines lost a right"]);
}

#[test]
fn packing_loses_nothing_in_any_game() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rules in Rules::all() {
        let start = if rules.has_setup() {
            Position::start(rules)
        } else {
            *rules.arrays().choose(&mut rng).unwrap()
        };
        let mut game = Game::new(start);
        while game.moves().len() < 60 && game.ending().is_none() {
            for line in [&game, &Game::new(*game.position())] {
                let mut bytes = Vec::new();
                pack(line, &mut bytes);
                assert_eq!(unpack(rules, &bytes).as_ref(), Some(line));
            }
            game.play(*game.position().legal_moves().choose(&mut rng).unwrap()).unwrap();
        }
    }
}

#[test]
fn a_long_book_takes_little_memory() {
    let book = read("a.epd", &format!("{AFTER_E4}\n").repeat(10_000), "chess", None).unwrap();
    assert_eq!(fen::write(book.line(9_999).position()), AFTER_E4);
    assert!(book.bytes.len() + size_of_val(&book.ends[..]) <= 64 * book.len());
}

#[test]
#[ignore = "needs the public files"]
fn public_books_are_read() {
    let root = std::env::var_os("STEEPLECHASE_PUBLIC").expect("set STEEPLECHASE_PUBLIC");
    for (name, game, lines) in [
        ("2moves_v2-first500.pgn", "chess", 500),
        ("4mvs_+90_+99.epd", "filesharing", 635),
        ("FRC_openings.epd", "chess960", 960),
        ("openings.pgn", "dynamic", 5),
    ] {
        let path = Path::new(&root).join("books").join(name);
        let book = Book::read(&path, None, game.parse().unwrap(), None).unwrap();
        assert_eq!((fens(&book).len(), book.warnings().len()), (lines, 0), "{name}");
    }
}
