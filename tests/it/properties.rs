//! What must hold in every position of every game, tried on seeded random play.

use std::collections::{BTreeMap, HashMap};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use shakmaty::{CastlingMode, Chess, Position as _, PositionError};
use steeplechase::board::{Ending, Move, MoveKind, Position, Rules};
use steeplechase::notation::coordinate::{self, Castling};
use steeplechase::notation::{fen, san};

use crate::plain::Plain;

/// For each game: the plies played from its start, the random positions, and the plies from each.
const PLIES_FROM_START: usize = 60;
const RANDOM_POSITIONS: usize = 40;
const PLIES_FROM_RANDOM: usize = 2;

/// Calls `check` along random lines of every game, with each position in both programs' forms.
/// Ours gets there by playing the moves, so it carries whatever they updated.
fn explore(seed: u64, mut check: impl FnMut(&Position, &Plain)) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    for rules in Rules::all() {
        let name = rules.to_string();
        walk(Position::start(rules), Plain::start(&name), PLIES_FROM_START, &mut rng, &mut check);
        for _ in 0..RANDOM_POSITIONS {
            let plain = Plain::random(&name, &mut rng);
            walk(read(rules, &plain), plain, PLIES_FROM_RANDOM, &mut rng, &mut check);
        }
    }
}

fn walk(
    mut position: Position,
    mut plain: Plain,
    plies: usize,
    rng: &mut impl Rng,
    check: &mut impl FnMut(&Position, &Plain),
) {
    for _ in 0..plies {
        check(&position, &plain);
        let Some((text, next)) = plain.successors().choose(rng).cloned() else { return };
        let mv = coordinate::read(&position, &text).unwrap_or_else(|e| panic!("{position:?}: {e}"));
        (position, plain) = (position.play(mv).unwrap(), next);
    }
}

fn read(rules: Rules, plain: &Plain) -> Position {
    fen::read(rules, &plain.fen()).unwrap_or_else(|e| panic!("{rules} | {}: {e}", plain.fen()))
}

/// The legal moves in coordinates, sorted, each with what `describe` says of it.
fn moves<T: Ord>(position: &Position, describe: impl Fn(Move) -> T) -> Vec<(String, T)> {
    let entry = |mv| (coordinate::write(position, mv, Castling::Usual), describe(mv));
    sorted(position.legal_moves().into_iter().map(entry))
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

#[test]
fn moves_and_their_results_equal_the_plain_generator_s() {
    let mut kinds: BTreeMap<String, usize> = BTreeMap::new();
    explore(1, |position, plain| {
        let expected = sorted(plain.successors().into_iter().map(|(mv, next)| (mv, next.fen())));
        let result = |mv| fen::write(&position.play(mv).unwrap());
        assert_eq!(fen::write(position), plain.fen());
        assert_eq!(moves(position, result), expected, "{position:?}");
        for mv in position.legal_moves() {
            *kinds.entry(format!("{:?}", mv.kind())).or_default() += 1;
        }
    });
    assert!(kinds.len() >= 6 && kinds.values().all(|&count| count > 200), "too tame: {kinds:?}");
}

#[test]
fn checks_and_endings_equal_the_plain_generator_s() {
    explore(2, |position, plain| {
        let expected = match (plain.successors().is_empty(), plain.mover_is_in_check()) {
            (true, true) => Some(Ending::Checkmate),
            (true, false) => Some(Ending::Stalemate),
            _ if plain.material_is_insufficient() => Some(Ending::InsufficientMaterial),
            _ => (position.halfmoves() >= 100).then_some(Ending::FiftyMoves),
        };
        assert_eq!(position.in_check(), plain.mover_is_in_check(), "{position:?}");
        assert_eq!(position.ending(), expected, "{position:?}");
    });
}

#[test]
fn counting_moves_agrees_with_listing_them() {
    explore(3, |position, _| {
        let replies = |mv| position.play(mv).unwrap().legal_moves().len() as u64;
        let listed: u64 = position.legal_moves().into_iter().map(replies).sum();
        assert_eq!(position.perft(2), listed, "{position:?}");
    });
}

#[test]
fn updated_keys_equal_fresh_ones_and_tell_positions_apart() {
    let mut seen = HashMap::new();
    explore(4, |position, plain| {
        assert_eq!(read(position.rules(), plain), *position);
        let special = |mv: &Move| mv.kind() != MoveKind::Normal || position.captured(*mv).is_some();
        for mv in position.legal_moves().into_iter().filter(special) {
            let next = position.play(mv).unwrap();
            assert_eq!(fen::read(next.rules(), &fen::write(&next)).unwrap().key(), next.key());
        }
        let text = plain.fen();
        let mut fields: Vec<_> = text.split(' ').collect();
        fields.drain(4..6);
        let first = seen.entry((position.rules(), position.key())).or_insert(fields.join(" "));
        assert_eq!(*first, fields.join(" "));
    });
}

#[test]
fn notation_round_trips() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    explore(5, |position, _| {
        let rare_or_drawn = |mv: &Move| mv.kind() != MoveKind::Normal || rng.random_bool(0.3);
        for mv in position.legal_moves().into_iter().filter(rare_or_drawn) {
            for castling in [Castling::Usual, Castling::KingTakesRook] {
                let text = coordinate::write(position, mv, castling);
                assert_eq!(coordinate::read(position, &text), Ok(mv), "{text} in {position:?}");
            }
            let text = san::write(position, mv);
            assert_eq!(san::read(position, &text), Ok(mv), "{text} in {position:?}");
        }
    });
}

#[test]
fn a_colour_flipped_position_has_the_same_moves() {
    let flip_rank = |letter: char| match letter {
        '1'..='8' => char::from(b'1' + b'8' - letter as u8),
        _ => letter,
    };
    explore(6, |position, plain| {
        let Some(flipped) = plain.flipped() else { return };
        let theirs = moves(&read(position.rules(), &flipped), |_| ()).into_iter();
        let theirs = theirs.map(|(text, ())| (text.chars().map(flip_rank).collect::<String>(), ()));
        assert_eq!(sorted(theirs), moves(position, |_| ()), "{position:?}");
    });
}

#[test]
fn orthodox_play_equals_shakmaty_s() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    for rules in Rules::all().into_iter().filter(|rules| rules.play_is_orthodox()) {
        let arrays = rules.arrays();
        for _ in 0..20 {
            let mut position = *arrays.choose(&mut rng).unwrap();
            let setup: shakmaty::fen::Fen = fen::write(&position).parse().unwrap();
            let peer: Result<Chess, PositionError<_>> = setup.into_position(CastlingMode::Chess960);
            let mut peer = peer.unwrap();
            while position.ending().is_none() {
                let ours = position.legal_moves().into_iter().map(|mv| san::write(&position, mv));
                let peer_moves = peer.legal_moves();
                let write = |&mv| shakmaty::san::SanPlus::from_move(peer.clone(), mv).to_string();
                assert_eq!(sorted(ours), sorted(peer_moves.iter().map(write)), "{position:?}");
                let mv = peer_moves.choose(&mut rng).unwrap();
                position = position.play(san::read(&position, &write(mv)).unwrap()).unwrap();
                peer.play_unchecked(*mv);
                let expected =
                    shakmaty::fen::Fen::from_position(&peer, shakmaty::EnPassantMode::Legal);
                assert_eq!(fen::write(&position), expected.to_string());
            }
        }
    }
}
