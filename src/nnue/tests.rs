use std::sync::Arc;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::evaluator::to_units;
use super::inputs::{BUCKETS, ROWS, View, bucket, each_input, extra_material};
use super::kernels::{TILE, Tile};
use super::*;
use crate::board::{Position, Rule, Rules};
use crate::cpu::Level;
use crate::notation::fen;

/// No row is zero, so a wrong or missing one shows.
fn random_network(rng: &mut ChaCha8Rng) -> Network {
    let mut tiles = |count, size: i16| -> Vec<Tile> {
        (0..count).map(|_| Tile(std::array::from_fn(|_| rng.random_range(-size..=size)))).collect()
    };
    let (hidden, output) = (tiles(2 * (ROWS + 1), 50), tiles(4 * BUCKETS, 127));
    Network { tiles: 2, hidden, output, output_biases: rng.random() }
}

/// The network as its definition reads, one number at a time.
fn plain_evaluation(network: &Network, position: &Position) -> i32 {
    let (men, mut total) = (position.board(), 0);
    let at = |table: &[Tile], row: usize, neuron: usize| {
        i32::from(table[row * network.tiles + neuron / TILE].0[neuron % TILE])
    };
    for (half, color) in [position.turn(), !position.turn()].into_iter().enumerate() {
        let (view, mut rows) = (View::new(color, men.king(color)), vec![ROWS]);
        each_input(men, position.rules(), |input| rows.push(input.row(view).into()));
        for neuron in 0..network.tiles * TILE {
            let sum: i32 = rows.iter().map(|&row| at(&network.hidden, row, neuron)).sum();
            total += sum.clamp(0, 255).pow(2) * at(&network.output, 2 * bucket(men) + half, neuron);
        }
    }
    to_units(total, network.output_biases[bucket(men)], extra_material(men, position.turn()))
}

#[test]
fn incremental_sums_equal_the_plain_network_in_every_game_and_at_every_level() {
    const PLIES: usize = 60;
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let network = Arc::new(random_network(&mut rng));
    for (rules, level) in
        Rules::all().into_iter().flat_map(|rules| Level::all().map(move |l| (rules, l)))
    {
        let back = if rules.has(Rule::Nimble) { "rhc1kgar/1d2n3" } else { "r3k2r/1bq1n3" };
        let start = format!("{back}/p1p4p/Pp1p2pP/1P1P2P1/2N2B2/2P1N1p1/R3K2R w KQ - 0 1");
        let mut path = vec![fen::read(rules, &start).unwrap()];
        let weights = Arc::new(Weights::new(Arc::clone(&network), rules));
        let mut evaluator = Evaluator::new(weights, PLIES).at_level(level);
        evaluator.reset(&path[0]);
        for _ in 0..PLIES {
            let mut position = path[path.len() - 1];
            match position.legal_moves().choose(&mut rng) {
                Some(&mv) if path.len() == 1 || rng.random_bool(0.85) => {
                    path[path.len() - 1].play_into(mv, &mut position, evaluator.push());
                    path.push(position);
                }
                _ => {
                    evaluator.pop();
                    path.pop();
                }
            }
            if rng.random_bool(0.3) {
                let position = &path[path.len() - 1];
                let expected = plain_evaluation(&network, position);
                assert_eq!(evaluator.evaluate(position), expected, "{position:?} at {level:?}");
            }
        }
    }
}

#[test]
fn a_file_comes_back_whole_and_a_damaged_one_is_refused_with_the_reason() {
    let network = random_network(&mut ChaCha8Rng::seed_from_u64(5));
    let bytes = network.to_bytes();
    assert!(Network::from_bytes(&bytes).unwrap() == network);
    let refusal = |bytes: &[u8]| Network::from_bytes(bytes).err().unwrap().to_string();
    let with = |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    assert!(refusal(b"").contains("not a Steeplechase network"));
    assert!(refusal(&with(0, b'X')).contains("not a Steeplechase network"));
    assert!(refusal(&with(8, 2)).contains("format version 2"));
    assert!(refusal(&with(12, 1)).contains("width 257"));
    assert!(refusal(&bytes[..5000]).contains("damaged: a network of its width has"));
    assert!(refusal(&with(5000, !bytes[5000])).contains("checksum"));
}
