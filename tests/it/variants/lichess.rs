//! Random games of Lichess's variants, which shakmaty checks at every ply.

use shakmaty::fen::Fen;
use shakmaty::variant::{Variant, VariantPosition};
use shakmaty::{CastlingMode, EnPassantMode, Position as _, Setup};
use steeplechase::board::{Ending, Position, Rules};
use steeplechase::notation::coordinate::{self, Castling};
use steeplechase::notation::{fen, san};

use super::{oracle_games, random_game};

const GAMES: [(&str, Variant); 7] = [
    ("3check", Variant::ThreeCheck),
    ("antichess", Variant::Antichess),
    ("atomic", Variant::Atomic),
    ("crazyhouse", Variant::Crazyhouse),
    ("horde", Variant::Horde),
    ("kingofthehill", Variant::KingOfTheHill),
    ("racingkings", Variant::RacingKings),
];

fn setup(position: &Position) -> Setup {
    fen::write(position).parse::<Fen>().unwrap().into_setup()
}

fn check_ply(ours: &Position, theirs: &VariantPosition, mode: CastlingMode) {
    let mut moves: Vec<_> = ours
        .legal_moves()
        .into_iter()
        .map(|mv| coordinate::write(ours, mv, Castling::Usual))
        .collect();
    let mut expected: Vec<_> =
        theirs.legal_moves().iter().map(|mv| mv.to_uci(mode).to_string()).collect();
    if theirs.is_variant_end() {
        expected.clear();
    }
    moves.sort();
    expected.sort();
    assert_eq!(moves, expected, "{ours:?}");

    // Our FEN is Fairy-Stockfish's, in which a drop resets the clock, and a pinned pawn "can" take.
    let (written, mut expected) = (setup(ours), theirs.to_setup(EnPassantMode::Legal));
    assert_eq!(ours.en_passant(), expected.ep_square.map(Into::into), "{ours:?}");
    expected.ep_square = written.ep_square;
    if ours.rules().has_hands() {
        expected.halfmoves = written.halfmoves;
    } else {
        expected.promoted = written.promoted;
    }
    assert_eq!(written, expected, "{ours:?}");

    let ending = ours.ending().filter(|&ending| ending != Ending::FiftyMoves);
    assert_eq!(ending.is_some(), theirs.is_game_over(), "{ours:?}");
    assert_eq!(ours.in_check(), theirs.is_check(), "{ours:?}");
}

#[test]
fn lichess_games_agree_with_shakmaty() {
    for (name, variant) in GAMES {
        let usual: Rules = name.parse().unwrap();
        let shuffled = usual.join("chess960".parse().unwrap()).ok();
        assert_eq!(shuffled.is_some(), !["horde", "racingkings"].contains(&name));
        let arrays = shuffled.map_or(Vec::new(), Rules::arrays);
        for seed in 0..oracle_games(60) {
            let shuffled = arrays.get(seed as usize * 37 % 960).filter(|_| seed % 4 == 3);
            let (start, mode) = match shuffled {
                Some(&array) => (array, CastlingMode::Chess960),
                None => (Position::start(usual), CastlingMode::Standard),
            };
            let game = super::random_game_from(start, seed, 400);
            let mut theirs = VariantPosition::from_setup(variant, setup(&start), mode).unwrap();
            for (position, mv) in game.plies() {
                check_ply(&position, &theirs, mode);
                let text = san::write(&position, mv);
                let read = text.parse::<shakmaty::san::SanPlus>().unwrap().san.to_move(&theirs);
                theirs.play_unchecked(read.unwrap_or_else(|_| panic!("{text} in {position:?}")));
            }
            check_ply(game.position(), &theirs, mode);
            assert_eq!(game.winner(), theirs.outcome().winner(), "{:?}", game.position());
        }
    }
}

#[test]
fn lichess_fens_are_read() {
    let rules = "crazyhouse".parse().unwrap();
    let position = fen::read(rules, "r3k2Q~/8/8/8/8/8/8/4K3/PPn b q - 0 30").unwrap();
    assert_eq!(fen::write(&position), "r3k2Q~/8/8/8/8/8/8/4K3[PPn] b q - 0 30");
    for game in (0..3).map(|seed| random_game(rules, seed, 200)) {
        let theirs = Fen::try_from_setup(setup(game.position())).unwrap().to_string();
        assert_eq!(fen::read(rules, &theirs).as_ref(), Ok(game.position()));
    }
}

#[test]
fn only_lichess_own_games_end_in_its_dead_positions() {
    let ending = |game: &str, text| fen::read(game.parse().unwrap(), text).unwrap().ending();
    let (rook, bishops) = ("4k3/8/8/8/8/8/8/R3K3 w - -", "8/8/8/2b5/8/8/8/1B6 w - -");
    assert_eq!(ending("atomic", rook), Some(Ending::InsufficientMaterial));
    assert_eq!(ending("antichess", bishops), Some(Ending::InsufficientMaterial));
    let child = steeplechase::notation::variants::Variants::read("[mine:atomic]").unwrap();
    assert_eq!(ending(&child.rules("mine").unwrap().portable(), rook), None);
    assert_eq!(ending("giveaway", bishops), None);
}
