//! No other game is played than the one that was asked for, and no result is wrong.

use std::fs;

use steeplechase::board::{Color, Ending, Game, Rules};
use steeplechase::notation::variants::Variants;
use steeplechase::notation::{coordinate, fen, san};

use super::chess_with;
use crate::gui::pipe;

#[test]
fn a_fen_without_counts_has_the_checks_of_its_game() {
    let uneven = "checkCounting = true\nstartFen = 4k3/8/8/8/8/8/8/R3K3 w - - 2+5 0 1";
    for (rules, left) in [("3check".parse().unwrap(), [3, 3]), (chess_with(uneven), [2, 5])] {
        let position = fen::read(rules, "4k3/7p/8/8/8/8/8/R3K3 w - - 0 1").unwrap();
        assert_eq!([Color::White, Color::Black].map(|it| position.checks_left(it)), left.map(Some));
    }
}

#[test]
fn a_count_of_checks_may_have_two_digits() {
    let position = fen::read("3check".parse().unwrap(), "4k3/8/8/8/8/8/8/R3K3 w - - 10+12 0 1");
    assert_eq!(position.unwrap().checks_left(Color::Black), Some(12));
}

#[test]
fn after_a_refused_game_there_is_no_move_until_a_good_one_is_set() {
    let said = pipe(
        "setoption name UCI_Variant value nosuch\ngo depth 1\nposition startpos\ngo depth 1\n\
         setoption name UCI_Variant value chess\ngo depth 1 searchmoves e2e4\n",
    );
    assert_eq!(said.best_moves(), ["(none)", "(none)", "e2e4"]);
    assert!(said.errors()[0].contains("unknown game \"nosuch\""));
    let said = pipe("setoption name UCI_Variant value jockey+chess960\ngo depth 1\n");
    assert!(said.errors()[0].contains("do not combine") && said.best_moves() == ["(none)"]);
}

#[test]
fn the_files_may_be_several_and_may_follow_the_name() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a.ini", "b.ini"].map(|name| folder.path().join(name));
    fs::write(&first, "[camels:chess]\ncustomPiece1 = n:C\n").unwrap();
    fs::write(&second, "[calves:camels]\n[torpedo:chess]\ndoubleStep = false\n").unwrap();
    let paths = std::env::join_paths([first, second]).unwrap();
    let best_move = |game: &str, mv: &str| {
        let said = pipe(&format!(
            "setoption name UCI_Variant value {game}\nsetoption name VariantPath value {}\n\
             position startpos\ngo depth 1 searchmoves {mv}\n",
            paths.display()
        ));
        said.best_moves().concat()
    };
    assert_eq!(best_move("calves", "b1c4"), "b1c4");
    assert_eq!(best_move("torpedo", "e2e3"), "(none)");
}

#[test]
fn a_section_that_cannot_have_its_name_is_an_error_wherever_it_is_asked_for() {
    let file =
        "[torpedo:chess]\ndoubleStep = false\n[twice:chess]\n[twice:3check]\n[nimble:chess]\n";
    let variants = Variants::read(file).unwrap();
    for name in ["torpedo", "twice", "twice+jockey", "nimble", "jockey+torpedo"] {
        assert!(variants.rules(name).unwrap_err().to_string().contains("is refused"), "{name}");
    }
}

#[test]
fn less_material_mates_an_unusual_king() {
    let rules = chess_with("king = k:F");
    let mut game = Game::new(fen::read(rules, "7k/8/8/8/8/8/8/1K2B3 w").unwrap());
    assert_eq!(game.ending(), None);
    let said = pipe(&format!(
        "setoption name UCI_Variant value {}\nposition fen {}\ngo depth 3\n",
        rules.portable(),
        fen::write(game.position())
    ));
    assert_eq!(said.best_moves(), ["e1c3"]);
    game.play(san::read(game.position(), "Bc3").unwrap()).unwrap();
    assert_eq!(game.ending(), Some(Ending::Checkmate));
}

#[test]
fn a_bare_king_wins_on_time_where_it_could_win() {
    let winner = |rules| fen::read(rules, "8/K1k5/P7/8/8/8/8/8 w - -").unwrap().winner_on_time();
    assert_eq!(winner(chess_with("stalemateValue = loss")), Some(Color::Black));
    assert_eq!(winner("kingofthehill".parse().unwrap()), Some(Color::Black));
    assert_eq!([Rules::CHESS, chess_with(""), "3check".parse().unwrap()].map(winner), [None; 3]);
}

#[test]
fn one_en_passant_square_is_enough_where_only_one_pawn_can_have_passed() {
    let text = "rnbqkb1r/ppp1pppp/7n/4Pp2/8/8/PPP1PPPP/RNBQKBNR w KQkq e6";
    let position = fen::read("berolina".parse().unwrap(), text).unwrap();
    assert!(position.captured(coordinate::read(&position, "e5e6").unwrap()).is_some());
}
