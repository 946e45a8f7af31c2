use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::notation::fen;
use crate::notation::variants::{Variants, built_in_names};

fn untrained(name: &str) -> &'static str {
    match Evaluation::untrained(name.parse().unwrap()) {
        Evaluation::Chess(_) | Evaluation::StandIn(..) => "chess",
        Evaluation::Variant(_) => "general",
        Evaluation::Handcrafted(_) => "rules",
    }
}

#[test]
fn a_game_that_no_network_has_learnt_gets_the_nearest_evaluation() {
    for (expected, games) in [
        ("chess", "armageddon misere extinction threekings coregal pocketknight racingkings"),
        ("general", "berolina legan knightmate perfect shatranj seirawan losalamos grand"),
        ("general", "crazyhouse placement shogi checkshogi xiangqi"),
        ("rules", "atomic losers horde clobber kinglet"),
    ] {
        for name in games.split(' ') {
            assert_eq!(untrained(name), expected, "{name}");
        }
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
