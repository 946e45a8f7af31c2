use std::sync::Arc;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::dense::{LOGIT_ONE, Tail, WholeTail};
use super::features::chess::{context, corrections_of, extra_material, threats as list_threats};
use super::features::threats::Threats;
use super::features::*;
use super::head::{dense_units, linear_units};
use super::kernels::{DENSE, Packed, TILE, Tile, factors, weight_slot};
use super::network::Head;
use super::simd::{self, Simd, Vectorised};
use super::*;
use crate::board::chess::Position;
use crate::board::{Color, Rule, Rules, Searchable};
use crate::cpu::Level;
use crate::notation::fen;

fn filled<T: Pod, N: Pod>(count: usize, number: impl FnMut() -> N) -> Vec<T> {
    let mut items = vec![T::zeroed(); count];
    cast_slice_mut::<T, N>(&mut items).fill_with(number);
    items
}

/// No row is zero, so a wrong or missing one shows.
pub(super) fn random_network(architecture: Architecture, rng: &mut ChaCha8Rng) -> Network {
    let mut rows = |count, size: i16| -> Vec<Tile> {
        filled(count * architecture.tiles, || rng.random_range(-size..=size))
    };
    let pieces = Arc::new(rows(architecture.piece_rows(), 50));
    let (context, biases) = (rows(architecture.context_rows(), 50), rows(1, 50));
    let head = if architecture.is_dense {
        let weights = filled(OUTPUT_BUCKETS * architecture.width() / 4, || rng.random::<i8>());
        Head::Dense { weights, tails: filled(OUTPUT_BUCKETS, || rng.random_range(-0.3..0.3f32)) }
    } else {
        let weights = rows(2 * OUTPUT_BUCKETS, 127);
        Head::Linear { weights, biases: filled(OUTPUT_BUCKETS, || rng.random::<i16>()) }
    };
    let threats =
        filled(architecture.threat_rows() * architecture.tiles, || rng.random_range(-50..=50_i8));
    Network { architecture, pieces, context, threats, biases, head }
}

/// Between them they have each part, and lack it.
fn networks(rng: &mut ChaCha8Rng) -> [Network; 3] {
    [(256, 1, false, false), (128, 4, true, false), (384, 8, true, true)].map(
        |(width, buckets, threats, dense)| {
            random_network(Architecture::new(width, buckets, threats, dense).unwrap(), rng)
        },
    )
}

/// One side's clipped neurons, as the definition reads.
fn plain_neurons(network: &Network, position: &Position, color: Color) -> Vec<i32> {
    let (men, architecture) = (position.board(), network.architecture);
    let view = View::new(color, men.king(color), architecture.king_buckets);
    let (mut sums, mut threats) = (vec![0; architecture.width()], Threats::new());
    list_threats(men, position.rules(), &mut threats);
    for threat in threats.iter().filter(|_| architecture.has_threats) {
        let row = &network.threats[usize::from(threat.row(view)) * architecture.tiles..];
        for (sum, half) in sums.iter_mut().zip(row.iter().flat_map(Packed::halves)) {
            *sum = (*sum + 2 * i32::from(half)).clamp(-256, 254);
        }
    }
    let mut add = |table: &[Tile], row: u16| {
        let row = &cast_slice::<_, i16>(table)[usize::from(row) * architecture.width()..];
        sums.iter_mut().zip(row).for_each(|(sum, &weight)| *sum += i32::from(weight));
    };
    add(&network.biases, 0);
    let mut inputs = Context::new();
    context(men, position.rules(), &mut inputs);
    inputs.iter().for_each(|input| add(&network.context, input.context_row(view)));
    for (square, man) in men.on(men.occupied()) {
        Input::of(man, square).iter().for_each(|input| add(&network.pieces, input.piece_row(view)));
        let corrections = corrections_of(man, square, position.rules());
        corrections.for_each(|input| add(&network.context, input.context_row(view)));
    }
    sums.into_iter().map(|sum| sum.clamp(0, 255)).collect()
}

impl Vectorised for (WholeTail, [i32; DENSE]) {
    type Output = i32;

    fn run(self, simd: impl Simd) -> i32 {
        self.0.logit(simd, self.1)
    }
}

fn plain_logit(tail: &Tail, sums: [i32; DENSE]) -> i32 {
    simd::dispatch(Level::all().next().unwrap(), (WholeTail::new(tail), sums))
}

/// The network one number at a time.
fn plain_evaluation(network: &Network, position: &Position) -> i32 {
    let (men, turn, width) = (position.board(), position.turn(), network.architecture.width());
    let neurons = [turn, !turn].map(|color| plain_neurons(network, position, color)).concat();
    let bucket = output_bucket(position.piece_count());
    let learnt = match &network.head {
        Head::Linear { weights, biases } => {
            let weights = &cast_slice::<_, i16>(weights)[2 * bucket * width..];
            let terms = neurons.iter().zip(weights).map(|(n, &weight)| n * n * i32::from(weight));
            linear_units(terms.sum(), biases[bucket])
        }
        Head::Dense { weights, tails } => {
            let term = |input: usize, output| {
                let tile = &neurons[input / (TILE / 2) * TILE..];
                let [a, b] = factors(input % (TILE / 2)).map(|neuron| tile[neuron]);
                let (group, byte) = weight_slot(input, output);
                a * b / 512 * i32::from(weights[bucket * width / 4 + group].0[byte])
            };
            let four = |first: usize, output| -> i32 {
                [0, 1, 4, 5]
                    .map(|at| term(first + at, output))
                    .iter()
                    .sum::<i32>()
                    .clamp(-32768, 32767)
            };
            let firsts = || (0..width).filter(|input| input % 8 == 0 || input % 8 == 2);
            let sums = std::array::from_fn(|output| firsts().map(|at| four(at, output)).sum());
            dense_units(plain_logit(&tails[bucket], sums))
        }
    };
    learnt + UNITS_PER_CENTIPAWN * (extra_material(men, turn) + mating::guide(men, turn))
}

#[test]
fn incremental_updates_equal_the_plain_network_in_every_game_and_at_every_level() {
    const PLIES: usize = 60;
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let networks = networks(&mut rng).map(Arc::new);
    for (index, rules) in Rules::all().into_iter().enumerate() {
        let network = &networks[index % networks.len()];
        let back = if rules.has(Rule::Nimble) { "rhc1kgar/1d2n3" } else { "r3k2r/1bq1n3" };
        let start = format!("{back}/p1p4p/Pp1p2pP/1P1P2P1/2N2B2/2P1N1p1/R3K2R w KQ - 0 1");
        let weights = Arc::new(Weights::new(Arc::clone(network), rules));
        for level in Level::all() {
            let mut path = vec![*fen::read(rules, &start).unwrap().as_chess().unwrap()];
            let mut evaluator = Evaluator::new(Arc::clone(&weights), PLIES).at_level(level);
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
                    let expected = plain_evaluation(network, position);
                    assert_eq!(evaluator.evaluate(position), expected, "{rules} at {level:?}");
                }
            }
        }
    }
}

#[test]
fn a_dense_tail_computes_what_its_definition_says() {
    let mut tail = Tail::zeroed();
    (tail.first_biases[0], tail.direct[0], tail.output_bias) = (-1.0, 2.0, 0.125);
    (tail.second[0][3], tail.second[DENSE][3], tail.second_biases[3]) = (1.75, 1.5, 0.25);
    tail.output[3] = 4.0;
    // The first sum is -0.5, which clips to 0 and squares to 0.25.
    let logit = f64::from(plain_logit(&tail, [127 * 64; DENSE])) / f64::from(LOGIT_ONE);
    assert!((logit - (0.125 - 1.0 + 4.0 * (0.25 + 1.5 * 0.25))).abs() < 0.001, "{logit}");
}

#[test]
fn a_file_comes_back_whole_and_a_damaged_one_is_refused_with_the_reason() {
    for network in networks(&mut ChaCha8Rng::seed_from_u64(5)) {
        let bytes = network.to_bytes();
        assert!(Network::from_bytes(&bytes).unwrap() == network);
        let refusal = |bytes: &[u8]| Network::from_bytes(bytes).err().unwrap().to_string();
        let with = |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
        assert!(refusal(b"").contains("not a Steeplechase network"));
        assert!(refusal(&with(0, b'X')).contains("not a Steeplechase network"));
        assert!(refusal(&with(8, 5)).contains("format version 5"));
        assert!(refusal(&with(12, 1)).contains("its width"));
        assert!(refusal(&with(16, 3)).contains("king buckets, 3,"));
        assert!(refusal(&bytes[..5000]).contains("damaged: a network of its shape has"));
        assert!(refusal(&with(5000, !bytes[5000])).contains("checksum"));
    }
}
