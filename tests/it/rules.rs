//! The rules' own examples: names, set-ups, endings, and what a FEN may hold.

use std::collections::{BTreeSet, HashSet};

use steeplechase::board::{Color, Ending, Game, Position, Rules};
use steeplechase::notation::{fen, san};

fn position(rules: &str, text: &str) -> Position {
    let rules = rules.parse().unwrap();
    if text == "start" { Position::start(rules) } else { fen::read(rules, text).unwrap() }
}

fn play(game: &mut Game, moves: &str) {
    for text in moves.split_whitespace() {
        game.play(san::read(game.position(), text).unwrap()).unwrap();
    }
}

fn game(rules: &str, start: &str, moves: &str) -> Game {
    let mut game = Game::new(position(rules, start));
    play(&mut game, moves);
    game
}

#[test]
fn there_are_160_games_and_each_name_reads_back() {
    let all = Rules::all();
    assert_eq!(all.iter().map(Rules::to_string).collect::<HashSet<_>>().len(), 160);
    assert!(all.iter().all(|rules| rules.to_string().parse() == Ok(*rules)));
}

#[test]
fn names_have_one_full_form() {
    for (name, full) in [
        ("standard", "chess"),
        ("Normal+chess", "chess"),
        ("fischerandom", "chess960"),
        ("chess4+dynamic", "queenswap+dynamic"),
        (" NIMBLE + filesharing+jockey ", "jockey+filesharing+nimble"),
        ("nimble-duck+nimble+nimble-practice", "nimble-practice+nimble-duck"),
    ] {
        assert_eq!(name.parse::<Rules>().unwrap().to_string(), full);
    }
}

#[test]
fn unknown_names_and_clashes_are_named() {
    for (name, cause) in [
        ("jockey+nosuch", "unknown game \"nosuch\""),
        ("jockey+", "unknown game \"\""),
        ("jockey+chess4", "jockey and queenswap"),
        ("chess960+nimble+jockey", "chess960 and jockey"),
        ("chess4+dynamic-rank5", "dynamic and dynamic-rank5"),
    ] {
        let error = name.parse::<Rules>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_jockey_set_up_has_17280_sequences_and_2700_arrays() {
    let mut layer = vec![position("jockey", "start")];
    for (ply, choices) in (1..).zip([6, 4, 1, 6, 5, 4, 3, 2]) {
        assert!(layer.iter().all(|position| position.legal_moves().len() == choices));
        assert!(layer.iter().all(|position| position.coin_is_due() == (ply == 8)));
        let children = |p: Position| p.legal_moves().into_iter().map(move |mv| p.play(mv).unwrap());
        layer = layer.into_iter().flat_map(children).collect();
    }
    let arrays: BTreeSet<String> = layer.iter().map(fen::write).collect();
    assert_eq!((layer.len(), arrays.len()), (17_280, 2_700));
    assert!(arrays.iter().all(|text| text.ends_with(" w - - 0 1") && !text.contains("RNBQKBNR")));
    assert_eq!(layer[0].rules().arrays().iter().map(fen::write).collect::<BTreeSet<_>>(), arrays);
}

#[test]
fn the_worked_examples_give_their_fens() {
    for (rules, moves, expected) in [
        ("jockey", "B@a1 B@f8", "b4b2/pppppppp/8/8/8/8/PPPPPPPP/B7[KQRRBNNkqrrnn] w - - 0 1"),
        ("queenswap", "Q@g8", "rnbnkbqr/pppppppp/8/8/8/8/PPPPPPPP/RNBNKBQR w KQkq - 0 1"),
        (
            "filesharing",
            "e4 e5 Nf3 e4/s",
            "rnbqkbnr/pppp1ppp/8/4P3/4p3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3",
        ),
        (
            "nimble",
            "Nf3 Nc6 Ng1",
            "r1bqkbnr/pppppppp/2n5/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 3 2 g1:2,c6:1",
        ),
    ] {
        assert_eq!(fen::write(game(rules, "start", moves).position()), expected);
    }
}

#[test]
fn jump_counts_put_off_a_repetition() {
    for (rules, plies) in [("chess", 8), ("nimble", 22)] {
        let mut game = game(rules, "start", "");
        for mv in ["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().cycle().take(plies) {
            assert_eq!(game.ending(), None);
            play(&mut game, mv);
        }
        assert_eq!(game.ending(), Some(Ending::Repetition));
    }
}

#[test]
fn games_end_as_the_rules_say() {
    use Ending::*;
    let shuffle = "Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8";
    for (rules, start, moves, ending) in [
        ("chess", "start", "f3 e5 g4 Qh4", Some(Checkmate)),
        ("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", Some(Checkmate)),
        ("chess", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra7", Some(FiftyMoves)),
        ("chess", "7k/5K2/6B1/p7/P7/8/8/8 b - -", "", Some(Stalemate)),
        ("dynamic", "7k/5K2/6B1/p7/P7/8/8/8 b - - 99 80", "ac4", None),
        ("filesharing", "7k/5K2/6B1/p7/P7/8/8/8 b - - 99 80", "a4/s", None),
        ("nimble", "4k3/8/8/8/8/8/6P1/4K1N1 w - - 99 80", "Nf3", Some(FiftyMoves)),
        ("chess", "4k3/8/8/8/8/8/8/4K2R w - -", shuffle, Some(Repetition)),
        ("chess", "4k3/8/8/8/8/8/8/4K2R w K -", shuffle, None),
        ("chess", "4k3/8/8/8/8/8/8/4K1N1 w - -", "", Some(InsufficientMaterial)),
        ("chess", "4kb2/8/8/8/8/8/8/2B1K3 w - -", "", Some(InsufficientMaterial)),
        ("chess", "2b1k3/8/8/8/8/8/8/2B1K3 w - -", "", None),
        ("chess", "4k1n1/8/8/8/8/8/8/4K1N1 w - -", "", None),
        ("nimble", "4k3/8/8/8/8/8/8/4K1A1 w - -", "", None),
    ] {
        assert_eq!(game(rules, start, moves).ending(), ending, "{rules} | {start} | {moves}");
    }
    assert_eq!(game("chess", "start", "f3 e5 g4 Qh4").winner(), Some(Color::Black));
}

#[test]
fn a_refused_fen_names_its_fault() {
    for (rules, text, cause) in [
        ("chess", "", "4 to 7 fields"),
        ("chess", "4k3/8/8/8/8/8/4K3 w - -", "board"),
        ("chess", "4k3/8/8/8/8/8/8/4K4 w - -", "board"),
        ("chess", "4k3/8/8/8/8/8/8/4K2é w - -", "board"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w Z -", "castling"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - e9", "en passant"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - x 1", "halfmove clock"),
        ("chess", "4k3/8/8/8/8/8/8/4K1N1 w - - 0 1 g1:1", "only in the nimble games"),
        ("chess", "4k3/8/8/8/8/8/8/4K1C1 w - -", "cannon on g1"),
        ("nimble", "4k3/8/8/8/8/8/8/4K1N1 w - - 0 1 g1:8", "above 7"),
        ("nimble", "4k3/8/8/8/8/8/8/4K1N1 w - - 0 1 g1:1,g1:2", "two jump counts"),
        ("nimble", "4k3/8/8/8/8/8/8/4K1N1 w - - 0 1 g2:1", "no piece that can jump"),
        ("nimble", "4k3/8/8/8/8/8/8/4K1N1 w - - 0 1 g1", "jump counts"),
        ("chess", "8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w - -", "brackets"),
        ("jockey", "8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] b - -", "no set-up plies"),
        ("queenswap", "8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn] w - -", "no set-up plies"),
    ] {
        let error = fen::read(rules.parse().unwrap(), text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn rights_that_cannot_hold_are_dropped() {
    let board = "r3k3/8/8/3pP3/8/8/8/1R2K1RR";
    for (rules, given, kept, repairs) in [
        ("chess", "HBa d6", "KQq d6", 0),
        ("chess", "G -", "G -", 0),
        ("chess", "KQkq -", "KQq -", 1),
        ("chess", "A c6", "- -", 2),
        ("jockey", "KQq d3", "- -", 2),
    ] {
        let text = format!("{board} w {given}");
        let (position, noted) = fen::read_with_repairs(rules.parse().unwrap(), &text).unwrap();
        assert_eq!(
            (fen::write(&position), noted.len()),
            (format!("{board} w {kept} 0 1"), repairs)
        );
    }
}
