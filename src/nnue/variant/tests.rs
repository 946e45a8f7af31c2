use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::board::{self, Rules, on_board};
use crate::nnue::Architecture;
use crate::nnue::features::variant::Variant;
use crate::nnue::tests::random_network;
use crate::notation::fen;

/// Between them they have each kind of plane, of symmetry and of board.
const GAMES: [&str; 10] = [
    "crazyhouse",
    "atomic",
    "antichess",
    "horde",
    "racingkings",
    "3check+nimble",
    "seirawan",
    "minishogi",
    "xiangqi",
    "hooks(1;chess;customPiece1=n:lfrbN;promotionPieceTypes=q)",
];

fn rules(name: &str) -> Rules {
    name.parse().unwrap()
}

fn network(name: &str, width: usize) -> Arc<Network> {
    let game = rules(name).definition().unwrap();
    let mut variant = Variant::of(&game);
    // A stored network may do so even where a new one would not.
    variant.builds_on_chess = game.is_like_chess() && game.may_check;
    let architecture = Architecture::of_variant(variant, width).unwrap();
    Arc::new(random_network(architecture, &mut ChaCha8Rng::seed_from_u64(1)))
}

fn evaluator(network: &Arc<Network>, name: &str) -> Option<VariantEvaluator> {
    let weights = VariantWeights::new(network, &*rules(name).definition()?)?;
    Some(VariantEvaluator::new(Arc::new(weights)))
}

fn value(evaluator: &mut VariantEvaluator, position: &board::Position) -> i32 {
    on_board!(position, _ => unreachable!(), it => evaluator.evaluate(it))
}

fn random_game(name: &str) -> Vec<board::Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let next = |position: &board::Position| {
        let mut moves = position.legal_moves();
        moves.sort_unstable_by_key(|mv| mv.bits());
        Some(position.after(*moves.choose(&mut rng)?))
    };
    std::iter::successors(Some(board::Position::start(rules(name))), next).take(60).collect()
}

#[test]
fn a_value_owes_nothing_to_earlier_positions_or_to_the_cpu() {
    for name in GAMES {
        let (network, mut positions) = (network(name, 256), random_game(name));
        positions.shuffle(&mut ChaCha8Rng::seed_from_u64(3));
        let mut used: Vec<_> =
            Level::all().map(|level| evaluator(&network, name).unwrap().at_level(level)).collect();
        for position in &positions[..12] {
            let expected = value(&mut evaluator(&network, name).unwrap(), position);
            used.iter_mut().for_each(|it| assert_eq!(value(it, position), expected, "{name}"));
        }
    }
}

#[test]
fn a_position_and_its_mirror_image_are_worth_the_same_where_the_rules_allow() {
    let chess =
        ["2k4r/pp3pp1/2n5/3q4/8/2N2B2/PPP2PP1/R5K1", "r4k2/1pp3pp/5n2/4q3/8/2B2N2/1PP2PPP/1K5R"];
    let large = ["1k7r/pp8/2a7/10/5C4/10/P7PP/8K1", "r7k1/8pp/7a2/10/4C5/10/PP7P/1K8"];
    for (name, boards, are_alike) in
        [("atomic", chess, true), ("capablanca", large, true), (GAMES[9], chess, false)]
    {
        let evaluator = &mut evaluator(&network(name, 128), name).unwrap();
        let [one, other] = boards.map(|board| {
            value(evaluator, &fen::read(rules(name), &format!("{board} w - -")).unwrap())
        });
        assert_eq!(one == other, are_alike, "{name}: {one} and {other}");
    }
}

/// Stored networks hold the meaning of each row, so these values must never change.
#[test]
fn the_inputs_and_the_checksums_are_those_of_version_4() {
    let found = GAMES.map(|name| {
        let network = network(name, 128);
        let evaluator = &mut evaluator(&network, name).unwrap();
        let values: Vec<_> = random_game(name).iter().map(|it| value(evaluator, it)).collect();
        let header = network.architecture.variant.unwrap().to_words();
        crc32fast::hash(&[bytemuck::cast_slice(&header), bytemuck::cast_slice(&values)].concat())
    });
    let expected = [
        1489819288, 3438303297, 2419178775, 908503216, 1111420066, 3960559003, 1321864131,
        1231092756, 328017820, 2180665951,
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_file_comes_back_whole_and_a_damaged_one_is_refused() {
    let network = network("minishogi", 128);
    let bytes = network.to_bytes();
    assert!(Network::from_bytes(&bytes).unwrap() == *network);
    let refusal = |bytes: &[u8]| Network::from_bytes(bytes).err().unwrap().to_string();
    let with = |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    assert!(refusal(&bytes[..100]).contains("not a Steeplechase network"));
    assert!(refusal(&with(16, 13)).contains("not a Steeplechase network"));
    assert!(refusal(&with(12, 1)).contains("its width"));
    assert!(refusal(&bytes[..5000]).contains("damaged"));
    assert!(refusal(&with(5000, !bytes[5000])).contains("damaged"));
}

#[test]
fn a_built_in_network_is_picked_by_the_rules_and_serves_close_relatives() {
    let picked = |name: &str| {
        let network = Network::embedded_for(&rules(name).definition().unwrap())?;
        let is_it = |(_, file): &&(&str, &[u8])| Network::from_bytes(file).unwrap() == *network;
        networks::ALL.iter().find(is_it).map(|&(game, _)| game)
    };
    for (game, _) in networks::ALL.iter().filter(|(name, _)| *name != "general") {
        assert_eq!(picked(game), Some(*game));
    }
    for (name, expected) in [
        ("5check", Some("3check")),
        ("giveaway", Some("antichess")),
        ("loop", Some("crazyhouse")),
        ("gothic", Some("capablanca")),
        ("janus", Some("capablanca")),
        ("nocheckatomic", Some("atomic")),
        ("crazyhouse+filesharing", Some("crazyhouse")),
        ("mine(1;chess;capturesToHand=true;pieceDrops=true)", Some("crazyhouse")),
        ("atomic(1;chess;nMoveRule=40)", None),
        ("pocketknight", None),
        ("codrus", None),
        ("capahouse", None),
        ("berolina", None),
    ] {
        assert_eq!(picked(name), expected, "{name}");
    }
}

#[test]
fn the_general_network_knows_what_a_piece_is_worth_in_games_that_it_never_saw() {
    for (name, level, ahead) in [
        ("losalamos", "rnqknr/pppppp/6/6/PPPPPP/RNQKNR", "1nqknr/pppppp/6/6/PPPPPP/RNQKNR"),
        ("minishogi", "rbsgk/4p/5/P4/KGSBR[]", "1bsgk/4p/5/P4/KGSBR[R]"),
    ] {
        let evaluator = &mut evaluator(&Network::general().unwrap(), name).unwrap();
        let [level, ahead] = [level, ahead].map(|board| {
            let position = fen::read(rules(name), &format!("{board} w - -")).unwrap();
            value(evaluator, &position) / UNITS_PER_CENTIPAWN
        });
        assert!(level.abs() < 120 && ahead > level + 250, "{name}: {level} and {ahead}");
    }
}

#[test]
fn the_built_in_networks_fit_in_one_crate() {
    assert!(networks::ALL.iter().map(|(_, file)| file.len()).sum::<usize>() < 9_900_000);
}
