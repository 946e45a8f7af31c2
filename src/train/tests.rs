use std::sync::Arc;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::checkpoint::Checkpoint;
use super::data::{LabelledGame, read_games};
use super::gradient::{GROUP, Learner};
use super::model::{Row, SLAB_ROWS, is_rule_row};
use super::samples::Sample;
use super::*;
use crate::board::{Color, Position, Rules};
use crate::nnue::network::CENTIPAWNS_PER_LOGIT;
use crate::nnue::{Evaluator, Network, UNITS_PER_CENTIPAWN, Weights};

fn all_rules() -> Rules {
    "dynamic+filesharing+nimble".parse().unwrap()
}

/// Random play, labelled with the material balance.
fn random_game(number: u64) -> (LabelledGame, Vec<Position>) {
    let mut rng = ChaCha8Rng::seed_from_u64(number);
    let (mut positions, mut plies) = (vec![Position::start(all_rules())], Vec::new());
    while let (position, ..100) = (positions[plies.len()], plies.len()) {
        let Some(&mv) = position.legal_moves().choose(&mut rng) else { break };
        let sign = |color: Color| if color == position.turn() { 1 } else { -1 };
        let material: i32 =
            position.men().map(|(_, man)| sign(man.color()) * man.role().worth()).sum();
        plies.push((mv, material as i16 / 4));
        positions.push(position.after(mv));
    }
    (LabelledGame { number, white_half_points: 1, start: positions[0], plies }, positions)
}

fn samples(games: u64) -> Samples {
    let mut samples = Samples::default();
    (0..games).for_each(|number| samples.add_game(&random_game(number).0).unwrap());
    samples
}

/// A model in which the rules' rows and the biases matter too.
fn noisy_model() -> Model {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut model = Model::random(256, &mut rng);
    model
        .rows
        .iter_mut()
        .flat_map(|row| &mut row.0)
        .for_each(|w| *w += rng.random_range(-0.05..0.05));
    model
}

const RECIPE: Recipe =
    Recipe { epochs: 4, rate: 0.01, result_weight: 0.0, rules_only: false, seed: 7, threads: 2 };

#[test]
fn gradients_agree_with_finite_differences() {
    const STEP: f32 = 2e-3;
    let (mut model, samples) = (noisy_model(), samples(1).training);
    let samples = &samples[..samples.len().min(GROUP)];
    let mut learner = Learner::new(model.tiles(), 0.3);
    learner.learn(&model, samples);
    let gradient = learner.gradient.clone();
    let mut checked = [0, 0];
    for (index, row) in gradient.rows.iter().enumerate().filter(|(_, row)| **row != Row::ZERO) {
        let at =
            (0..row.0.len()).max_by(|&a, &b| row.0[a].abs().total_cmp(&row.0[b].abs())).unwrap();
        let weight = model.rows[index].0[at];
        let [below, above, _] = [-STEP, STEP, 0.0].map(|step| {
            model.rows[index].0[at] = weight + step;
            learner.loss(&model, samples)
        });
        let (measured, claimed) = ((above - below) as f32 / (2.0 * STEP), row.0[at]);
        let tolerance = 0.02 * claimed.abs() + 1e-4;
        assert!((measured - claimed).abs() < tolerance, "row {index}: {measured} but {claimed}");
        checked[usize::from(is_rule_row(index % SLAB_ROWS))] += 1;
    }
    assert!(checked[0] > 200 && checked[1] > 100, "{checked:?}");
}

#[test]
fn the_engine_evaluates_as_the_trainer_does() {
    let network = noisy_model().to_network();
    let model = Model::from_network(&network);
    assert!(model.to_network() == network);
    let mut evaluator = Evaluator::new(Arc::new(Weights::new(Arc::new(network), all_rules())), 0);
    let mut learner = Learner::new(model.tiles(), 0.0);
    for position in random_game(3).1 {
        learner.loss(&model, &[Sample::new(&position, 0, 1)]);
        let expected = learner.logits()[0] * (CENTIPAWNS_PER_LOGIT * UNITS_PER_CENTIPAWN) as f32;
        assert!(
            (evaluator.evaluate_afresh(&position) as f32 - expected).abs() <= 2.0,
            "{position:?}"
        );
    }
}

#[test]
fn training_learns_what_holds_in_games_that_it_never_saw() {
    let (samples, recipe) = (samples(700), Recipe { epochs: 10, ..RECIPE });
    let mut trainer =
        Trainer::new(Model::random(128, &mut ChaCha8Rng::seed_from_u64(2)), &samples, recipe);
    let before = trainer.held_out_loss().unwrap();
    (0..recipe.epochs).for_each(|_| _ = trainer.epoch(|_| {}));
    let after = trainer.held_out_loss().unwrap();
    assert!(after < before / 3.0, "{before} fell only to {after}");
}

#[test]
fn training_the_rules_only_leaves_chess_as_it_was() {
    let (samples, mut first) = (samples(20), noisy_model());
    let mut trainer = Trainer::new(first.clone(), &samples, Recipe { rules_only: true, ..RECIPE });
    trainer.epoch(|_| {});
    let mut last = trainer.model().clone();
    assert!(last != first);
    first.forget_rules();
    last.forget_rules();
    assert!(last == first);
}

#[test]
fn a_resumed_run_ends_as_an_unbroken_one_and_a_foreign_checkpoint_is_refused() {
    let (samples, folder) = (samples(20), tempfile::tempdir().unwrap());
    let path = folder.path().join("state");
    let [mut unbroken, mut resumed] =
        [(); 2].map(|()| Trainer::new(noisy_model(), &samples, RECIPE));
    let checkpoint = Checkpoint::for_run(&unbroken);
    unbroken.epoch(|_| {});
    std::fs::write(&path, checkpoint.to_bytes(&unbroken)).unwrap();
    Checkpoint::for_run(&resumed).restore(&mut resumed, &path).unwrap();
    assert_eq!(unbroken.epoch(|_| {}), resumed.epoch(|_| {}));
    assert!(unbroken.optimiser == resumed.optimiser);

    let mut other = Trainer::new(noisy_model(), &samples, Recipe { seed: 8, ..RECIPE });
    let error = Checkpoint::for_run(&other).restore(&mut other, &path).unwrap_err();
    assert!(error.to_string().contains("not from a run with these files"));
}

#[test]
fn a_checkpoint_of_the_first_format_is_restored() {
    let mut samples = Samples::default();
    for game in read_all(include_bytes!("../../tests/data/games-1.dat")).unwrap() {
        samples.add_game(&game).unwrap();
    }
    let mut trainer = Trainer::new(Model::zeros(2), &samples, RECIPE);
    // A stored sample would take megabytes, so only its head is kept, and the numbers count up.
    let mut bytes = b"STEEPOPT\x01\0\0\0\xc1\x8c\x2b\x03\x01\0\0\0".to_vec();
    bytes.extend((0..3 * 496_128).flat_map(|number| (number as f32).to_le_bytes()));
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Checkpoint::for_run(&trainer).restore(&mut trainer, file.path()).unwrap();
    let state = &trainer.optimiser;
    let second = [&state.model, &state.momentum, &state.variance].map(|part| part.rows[0].0[1]);
    assert_eq!((trainer.epochs_done, second), (1, [1.0, 496_129.0, 992_257.0]));
}

#[test]
fn no_rate_makes_decay_turn_a_weight_round() {
    let (samples, mut model) = (samples(20), noisy_model());
    model.rows.fill(Row([1.0; crate::nnue::kernels::TILE]));
    let mut trainer = Trainer::new(model, &samples, Recipe { rate: 0.2, ..RECIPE });
    trainer.epoch(|_| {});
    let least = trainer.model().rows.iter().flat_map(|row| row.0).fold(0.0, f32::min);
    assert!(least > -0.21, "{least}");
}

fn read_all(bytes: &[u8]) -> anyhow::Result<Vec<LabelledGame>> {
    let mut games = Vec::new();
    let keep = |game| {
        games.push(game);
        Ok(())
    };
    read_games(bytes, keep).map(|_| games)
}

#[test]
fn the_embedded_network_is_sound() {
    assert!(Network::embedded().to_bytes().len() < 4_000_000);
}
