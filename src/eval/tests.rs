use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::notation::fen;
use crate::notation::variants::{Variants, built_in_names};

const RELATIVES: &str = "[forced:crazyhouse]\nmustCapture = true\n\
                         [giving:giveaway]\ncapturesToHand = true\npieceDrops = true\n\
                         [bombs:atomic]\ncapturesToHand = true\npieceDrops = true";

fn untrained(name: &str) -> &'static str {
    match Evaluation::untrained(Variants::read(RELATIVES).unwrap().rules(name).unwrap()) {
        Evaluation::Chess(_) | Evaluation::StandIn(..) => "chess",
        Evaluation::Variant(own) => {
            let is_it = |file| Network::from_bytes(file).unwrap() == *own.network;
            networks::ALL.iter().find(|(_, file)| is_it(file)).unwrap().0
        }
        Evaluation::Handcrafted(_) => "rules",
    }
}

#[test]
fn a_game_that_no_network_has_learnt_gets_the_nearest_evaluation() {
    for (expected, games) in [
        (
            "chess",
            "armageddon paradigm misere extinction threekings coregal pocketknight racingkings",
        ),
        ("general", "berolina dragon legan knightmate perfect shatranj seirawan losalamos grand"),
        ("general", "crazyhouse placement shogi checkshogi xiangqi forced"),
        ("antichess", "losers codrus giving"),
        ("atomic", "bombs"),
        ("rules", "atomic antichess horde clobber kinglet breakthrough"),
    ] {
        for name in games.split(' ') {
            assert_eq!(untrained(name), expected, "{name}");
        }
    }
}

fn value(name: &str, board: &str) -> i32 {
    let rules = name.parse().unwrap();
    let position = fen::read(rules, &format!("{board} w - -")).unwrap();
    Evaluation::new(&Network::embedded(), rules).evaluator(0).reset(&position)
}

#[test]
fn a_relatives_network_knows_each_piece_for_what_it_is() {
    for board in ["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", "1k4r1/p1n5/8/8/8/1B6/6PP/3QK3"] {
        assert_eq!(value("codrus", board), value("antichess", board), "{board}");
    }
}

#[test]
fn where_every_move_is_a_capture_only_the_pieces_that_can_take_count() {
    let level = value("clobber", "5/5/5/5/5/Pp3");
    assert_eq!(value("clobber", "P1P1P/5/5/5/5/Pp3"), level);
    assert!(value("clobber", "5/5/5/5/P4/Pp3") > level);
}

#[test]
fn a_side_guards_the_way_to_the_goal_of_an_army() {
    let [wide, narrow] =
        ["1P3P2", "PP6"].map(|rank| value("breakthrough", &format!("p7/8/8/8/8/8/8/{rank}")));
    assert!(wide > narrow, "{wide} and {narrow}");
}

#[test]
fn an_attack_on_a_last_piece_is_not_the_last_check() {
    let game = "[both:3check]\nextinctionValue = loss\nextinctionPieceTypes = q";
    let rules = Variants::read(game).unwrap().rules("both").unwrap();
    for (rank, is_won) in [("6pp", false), ("6p1", true)] {
        let fen = format!("q5rk/{rank}/8/8/8/8/PP6/KR1Q4 w - - 1+3 0 1");
        let position = fen::read(rules, &fen).unwrap();
        let value = Evaluation::untrained(rules).evaluator(0).reset(&position);
        assert_eq!(value > 2000, is_won, "{fen}: {value}");
    }
}

/// Follows `moves` with one evaluator, and compares each value with that of a fresh start.
fn follow(start: Position, mut moves: impl FnMut(&Position) -> Option<Move>) {
    let Some(evaluation) = Evaluation::by(&Network::embedded(), start.rules()) else { return };
    let (mut path, mut fresh) = (evaluation.evaluator(80), evaluation.evaluator(0));
    let mut position = start;
    path.reset(&position);
    for _ in 0..80 {
        let Some(mv) = moves(&position) else { return };
        let value = on_board!(&position, _ => return, it => {
            let mut next = *it;
            it.make(mv, &mut next, &mut path);
            next.evaluate(&mut path)
        });
        position = position.after(mv);
        assert_eq!(value, fresh.reset(&position), "{} {}", start.rules(), fen::write(&position));
    }
}

#[test]
fn the_chess_network_follows_the_moves_of_every_game_that_it_can_play() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for name in built_in_names() {
        for _ in 0..4 {
            let start = Position::start(name.parse().unwrap());
            follow(start, |position| position.legal_moves().choose(&mut rng).copied());
        }
    }
}

#[test]
fn it_follows_a_castling_that_opens_a_gate() {
    let file = "[gates:chess]\ngating = true\nseirawanGating = true\n\
                startFen = 4k3/p7/8/8/8/8/P7/4K2R[Nn] w KE - 0 1";
    let start = Position::start(Variants::read(file).unwrap().rules("gates").unwrap());
    assert!(Evaluation::by(&Network::embedded(), start.rules()).is_some());
    for mv in start.legal_moves() {
        let mut only = Some(mv);
        follow(start, |_| only.take());
    }
}
