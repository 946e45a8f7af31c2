use std::sync::{Arc, LazyLock};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::evaluator::TeacherEvaluator;
use super::file::{BUCKETS, ROWS};
use super::*;
use crate::board::{Color, Position, Role, Rules};
use crate::jobs::Halt;
use crate::players::{Internal, Terms};
use crate::search::Searcher;
use crate::train::GamePlan;
use crate::train::data::{LabelledGame, Place};
use crate::train::samples::samples_of;

const WIDTH: usize = 128;

/// A network as its file orders it.
struct Plain {
    /// The first layer's biases, its weights, and the piece-square values.
    blocks: [Vec<i32>; 3],
    /// The biases and the weights of each bucket's three layers.
    heads: Vec<[(Vec<i32>, Vec<i32>); 3]>,
}

static PLAIN: LazyLock<Plain> = LazyLock::new(|| {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut numbers = |count, size: i32| -> Vec<i32> {
        (0..count).map(|_| rng.random_range(-size..=size)).collect()
    };
    let blocks = [numbers(WIDTH, 100), numbers(ROWS * WIDTH, 20), numbers(ROWS * BUCKETS, 3000)];
    let mut layer = |(inputs, outputs)| (numbers(outputs, 2000), numbers(inputs * outputs, 40));
    Plain {
        blocks,
        heads: (0..BUCKETS).map(|_| [(WIDTH, 16), (32, 32), (32, 1)].map(&mut layer)).collect(),
    }
});

impl Plain {
    fn to_bytes(&self) -> Vec<u8> {
        let words =
            |words: &[i32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
        let mut bytes =
            [words(&[0x7af3_2f20, 0, 2]), b"hi".into(), words(&[0x7f23_4cb8 ^ 256])].concat();
        for numbers in &self.blocks {
            let mut block = Vec::new();
            numbers.iter().for_each(|&number| _ = leb128::write::signed(&mut block, number.into()));
            bytes.extend(
                [b"COMPRESSED_LEB128".into(), words(&[block.len() as i32]), block].concat(),
            );
        }
        for layers in &self.heads {
            bytes.extend(words(&[0]));
            for (biases, weights) in layers {
                bytes.extend(
                    words(biases).into_iter().chain(weights.iter().map(|&weight| weight as u8)),
                );
            }
        }
        bytes
    }

    /// One number at a time, with nothing kept and nothing reordered.
    fn evaluate(&self, position: &Position) -> i32 {
        let bucket = (position.men().count() - 1) / 4;
        let (mut products, mut material) = (Vec::new(), Vec::new());
        for color in [position.turn(), !position.turn()] {
            let king = position.king(color).unwrap().to_usize();
            let seen = |square: usize| {
                let rank = if color == Color::White { square / 8 } else { 7 - square / 8 };
                (rank, if king % 8 < 4 { 7 - square % 8 } else { square % 8 })
            };
            let (mut sums, mut value) = (self.blocks[0].clone(), 0);
            for (square, man) in position.men() {
                let kind = match man.role() {
                    Role::King => 10,
                    role => 2 * role.index() + usize::from(man.color() != color),
                };
                let ((king_rank, king_file), (rank, file)) = (seen(king), seen(square.to_usize()));
                let row = (4 * (7 - king_rank) + 7 - king_file) * 704 + 64 * kind + 8 * rank + file;
                sums.iter_mut().zip(&self.blocks[1][row * WIDTH..]).for_each(|(sum, w)| *sum += w);
                value += self.blocks[2][row * BUCKETS + bucket];
            }
            let neuron = |at: usize| (2 * sums[at]).clamp(0, 254);
            products.extend((0..WIDTH / 2).map(|at| neuron(at) * neuron(at + WIDTH / 2) / 512));
            material.push(value);
        }
        let apply = |layer: usize, inputs: &[i32]| -> Vec<i32> {
            let (biases, weights) = &self.heads[bucket][layer];
            let dot = |row: &[i32]| row.iter().zip(inputs).map(|(a, b)| a * b).sum::<i32>();
            weights
                .chunks(weights.len() / biases.len())
                .zip(biases)
                .map(|(row, bias)| bias + dot(row))
                .collect()
        };
        let (first, clip) = (apply(0, &products), |sum: &i32| (sum >> 6).clamp(0, 127));
        let squares = first[..15].iter().map(|&sum| (i64::from(sum).pow(2) >> 19).min(127) as i32);
        let second = apply(1, &squares.chain(first[..15].iter().map(clip)).collect::<Vec<_>>());
        let output = apply(2, &second.iter().map(clip).collect::<Vec<_>>())[0];
        (material[0] - material[1]) / 2 / 16 + (output + first[15] * 9600 / 8128) / 16
    }
}

fn teacher(network: &Arc<TeacherNetwork>, share: f32) -> Teacher {
    Teacher::new(network.clone(), Internal::new(Searcher::new(), Halt::default()), share)
}

fn play(teacher: &mut Teacher, number: u64) -> LabelledGame {
    let plan = GamePlan::new(Rules::CHESS, 1, Terms { depth: Some(3), ..Terms::default() });
    plan.play(number, teacher, &Halt::default()).unwrap().unwrap()
}

#[test]
fn every_quiet_position_of_a_game_and_its_side_lines_gets_the_files_evaluation() {
    let network = Arc::new(TeacherNetwork::from_bytes(&PLAIN.to_bytes()).unwrap());
    let [mut first, mut other] = [(); 2].map(|()| teacher(&network, 0.2));
    let (mut evaluator, mut checked) = (TeacherEvaluator::new(network), [0, 0]);
    for number in 0..12 {
        let game = play(&mut first, number);
        let mut samples = samples_of(&game, 0.0);
        game.replay(|position, place| {
            let units = PLAIN.evaluate(position);
            assert_eq!(evaluator.units(position.as_chess().unwrap()), units, "{position:?}");
            let is_quiet = match place {
                Place::Ply(ply) => !position.in_check() && !position.is_noisy(game.plies[ply].0),
                Place::EndOf(_) => true,
            };
            if is_quiet {
                assert!(!position.in_check());
                let label = (f64::from(units) / 3.78).round() as i16;
                assert_eq!(samples.next().unwrap().centipawns, label);
                checked[usize::from(matches!(place, Place::EndOf(_)))] += 1;
            }
        });
        assert_eq!(LabelledGame::from_body(&game.to_body()).as_ref(), Some(&game));
        if number % 4 == 3 {
            assert_eq!(play(&mut other, number), game);
        }
    }
    assert!(checked[0] > 300 && checked[1] > checked[0], "{checked:?}");
}

#[test]
fn sampling_changes_no_move_and_keeps_no_position_twice() {
    let network = Arc::new(TeacherNetwork::from_bytes(&PLAIN.to_bytes()).unwrap());
    let [none, all] = [0.0, 1.0].map(|share| play(&mut teacher(&network, share), 1));
    assert!(none.side_lines.is_empty() && none.plies == all.plies);
    let mut keys = std::collections::HashSet::new();
    all.replay(|position, place| {
        assert!(matches!(place, Place::Ply(_)) || keys.insert(position.key()));
    });
    assert!(keys.len() > 100, "{}", keys.len());
}

#[test]
fn another_kind_of_file_and_a_damaged_one_are_refused() {
    let bytes = PLAIN.to_bytes();
    let refusal = |bytes: &[u8]| TeacherNetwork::from_bytes(bytes).err().unwrap().to_string();
    for foreign in [&b""[..], b"STEEPNET\x01\0\0\0", &bytes[..15], &bytes[1..]] {
        assert!(refusal(foreign).contains("not a network of Stockfish 17.1"));
    }
    for damaged in [&bytes[..100], &bytes[..bytes.len() - 1], &[&bytes[..], b"x"].concat()] {
        assert!(refusal(damaged).contains("cut short or damaged"));
    }
}
