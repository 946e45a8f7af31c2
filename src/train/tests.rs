use std::sync::Arc;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use tempfile::NamedTempFile;

use super::checkpoint::Checkpoint;
use super::data::{FORMAT, LabelledGame};
use super::examples::GROUP_SAMPLES;
use super::gradient::GradientWorker;
use super::model::Row;
use super::samples::{Mates, Sample, each_quiet_position, samples_of};
use super::sequence::{Sequence, Sequencer, Sequences};
use super::trainer::Progress;
use super::*;
use crate::board::{Color, Position, Rules};
use crate::eval::Evaluation;
use crate::jobs::journal::seal;
use crate::nnue::features::variant::Variant;
use crate::nnue::kernels::TILE;
use crate::nnue::scale::CENTIPAWNS_PER_LOGIT;
use crate::nnue::{Architecture, Evaluator, Network, UNITS_PER_CENTIPAWN, Weights};

const PLAIN: Architecture = Architecture { tiles: 2, ..Architecture::PLAIN };
const BUCKETED: Architecture = Architecture { king_buckets: 4, has_threats: true, ..PLAIN };
const DENSE: Architecture = Architecture { is_dense: true, ..BUCKETED };

const RECIPE: Recipe = Recipe {
    epochs: 4,
    batch: 1024,
    rate: 0.01,
    result_weight: 0.0,
    rules_only: false,
    inheritance: 0,
    seed: 7,
    threads: 2,
};

fn all_rules() -> Rules {
    "dynamic+filesharing+nimble".parse().unwrap()
}

fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Random play, labelled with the material balance.
fn random_game(number: u64) -> (LabelledGame, Vec<Position>) {
    random_game_of(all_rules(), number)
}

fn random_game_of(rules: Rules, number: u64) -> (LabelledGame, Vec<Position>) {
    let mut rng = rng(number);
    let (mut positions, mut plies) = (vec![Position::start(rules)], Vec::new());
    while let (position, ..100) = (positions[plies.len()], plies.len()) {
        let Some(&mv) = position.legal_moves().choose(&mut rng) else { break };
        let sign = |color: Color| if color == position.turn() { 1 } else { -1 };
        let material: i32 =
            position.men().map(|(_, man)| sign(man.color()) * rules.worth(man.role())).sum();
        plies.push((mv, material as i16 / 4));
        positions.push(position.after(mv));
    }
    (
        LabelledGame {
            number,
            white_half_points: 1,
            start: positions[0],
            plies,
            side_lines: Vec::new(),
        },
        positions,
    )
}

/// The file must outlast the dataset.
pub(super) fn dataset_of(bytes: &[u8]) -> anyhow::Result<(Dataset, NamedTempFile)> {
    let file = NamedTempFile::new()?;
    std::fs::write(&file, bytes)?;
    let reading =
        Reading { variant: None, hindsight: 0.0, threads: 2, scratch: &std::env::temp_dir() };
    Ok((Dataset::open(&[file.path().into()], reading)?, file))
}

fn random_games(count: u64) -> (Dataset, NamedTempFile) {
    let records = (0..count).flat_map(|number| seal(&random_game(number).0.to_body()));
    dataset_of(&FORMAT.header.iter().copied().chain(records).collect::<Vec<_>>()).unwrap()
}

/// A model in which the context, the buckets and the biases matter too.
fn noisy_model(architecture: Architecture) -> Model {
    let mut rng = rng(1);
    let mut model = Model::random(architecture, &mut rng);
    let weights = model.rows.iter_mut().flat_map(|row| &mut row.0);
    weights.for_each(|weight| *weight += rng.random_range(-0.05..0.05));
    model
}

fn finish(trainer: &mut Trainer) {
    while !trainer.is_done() {
        trainer.learn_window(|_| {}).unwrap();
    }
}

fn logits(model: &Model, positions: &[Position]) -> Vec<f32> {
    let samples: Vec<_> = positions.iter().map(|position| Sample::new(position, 0, 1)).collect();
    let mut worker = GradientWorker::new(model.architecture, 0.0);
    worker.loss(model, &[&Sequence::Chess(samples[..GROUP_SAMPLES].into())]);
    worker.logits()
}

#[test]
fn gradients_agree_with_finite_differences() {
    const STEP: f32 = 2e-4;
    let games = [0, 1].map(|number| samples_of(&random_game(number).0, 0.0).collect::<Vec<_>>());
    let runs =
        [&games[0][..8], &games[1][40..48], &games[1][60..68]].map(|it| Sequence::Chess(it.into()));
    let runs = runs.each_ref();
    for architecture in [PLAIN, DENSE] {
        let (mut model, mut worker) =
            (noisy_model(architecture), GradientWorker::new(architecture, 0.3));
        worker.learn(&model, &runs);
        let (gradient, layout) = (worker.gradient.clone(), model.layout);
        let mut checked = [0; 3];
        for (index, row) in gradient.rows.iter().enumerate().filter(|(_, row)| **row != Row::ZERO) {
            let at = (0..TILE).max_by(|&a, &b| row.0[a].abs().total_cmp(&row.0[b].abs())).unwrap();
            let weight = model.rows[index].0[at];
            let [below, above, level] = [-STEP, STEP, 0.0].map(|step| {
                model.rows[index].0[at] = weight + step;
                worker.loss(&model, &runs)
            });
            // Where a step crosses a clip, the slope is that of one side.
            let sides = [level - below, above - level].map(|change| change as f32 / STEP);
            let (claimed, tolerance) = (row.0[at], 0.02 * row.0[at].abs() + 1e-3);
            let is_close = sides.iter().any(|measured| (measured - claimed).abs() < tolerance);
            assert!(is_close, "{architecture}, row {index}: {sides:?} but {claimed}");
            let place = index % layout.rows;
            assert!(worker.uses.get(place).is_none_or(|&uses| uses > 0));
            let part = usize::from(place >= layout.context) + usize::from(place >= layout.head);
            checked[part] += usize::from(claimed.abs() > 2.0 * tolerance);
        }
        assert!(checked[0] > 200 && checked[1] > 100 && checked[2] > 4, "{checked:?}");
    }
}

#[test]
fn the_engine_evaluates_as_the_trainer_does() {
    // The engine's pairwise products have only seven bits.
    for (architecture, tolerance) in [(PLAIN, 2.0), (BUCKETED, 2.0), (DENSE, 4.0)] {
        let network = noisy_model(architecture).to_network();
        let (model, positions) = (Model::from_network(&network), random_game(3).1);
        assert!(model.to_network() == network);
        let mut evaluator =
            Evaluator::new(Arc::new(Weights::new(Arc::new(network), all_rules())), 0);
        for (position, logit) in positions.iter().zip(logits(&model, &positions)) {
            let expected = logit * (CENTIPAWNS_PER_LOGIT * UNITS_PER_CENTIPAWN) as f32;
            let found = evaluator.reset(position.as_chess().unwrap()) as f32;
            assert!((found - expected).abs() <= tolerance, "{architecture}: {found}, {expected}");
        }
    }
}

/// For a variant network.
fn assert_trained_as_played(network: &Arc<Network>, rules: Rules) {
    let mut game = random_game_of(rules, 3).0;
    game.plies.truncate(80);
    let (model, mut sequences) = (Model::from_network(network), Sequences::default());
    Sequencer::new(network.architecture.variant, 0.0).add(&game, &mut sequences).unwrap();
    let (sequences, mut worker) =
        (sequences.finish(), GradientWorker::new(model.architecture, 0.0));
    worker.loss(&model, &Vec::from_iter(&sequences));
    let mut evaluator = Evaluation::by(network, rules).unwrap().evaluator(0);
    let mut logits = worker.logits().into_iter();
    assert!(logits.len() > 25, "{rules}");
    each_quiet_position(&game, 0.0, Mates::Kept, |position, _| {
        let expected = logits.next().unwrap() * (CENTIPAWNS_PER_LOGIT * UNITS_PER_CENTIPAWN) as f32;
        let found = evaluator.reset(position) as f32;
        assert!((found - expected).abs() <= 4.0, "{rules}: {found}, {expected}");
    });
}

#[test]
fn the_engine_evaluates_a_variant_as_the_trainer_does() {
    for name in ["crazyhouse", "horde", "kingofthehill", "capablanca"] {
        let rules: Rules = name.parse().unwrap();
        let shape = Architecture::of_variant(Variant::of(&rules.definition().unwrap()), 256);
        assert_trained_as_played(&Arc::new(noisy_model(shape.unwrap()).to_network()), rules);
    }
}

#[test]
fn a_stretched_network_evaluates_as_the_trainer_does_and_so_does_its_copy_for_one_game() {
    let antichess = Variant::of(&"antichess".parse::<Rules>().unwrap().definition().unwrap());
    let unseen = ["minishogi", "xiangqi", "manchu", "grand"].map(|it| (Variant::GENERAL, it));
    for (variant, name) in unseen.into_iter().chain([(antichess, "losers")]) {
        let model = noisy_model(Architecture::of_variant(variant, 256).unwrap());
        let (network, rules) = (Arc::new(model.to_network()), name.parse::<Rules>().unwrap());
        assert_trained_as_played(&network, rules);
        let own = Arc::new(model.specialised(&rules.definition().unwrap()).unwrap().to_network());
        assert_ne!(own.architecture.variant, Some(variant));
        let [mut stretched, mut own] =
            [&network, &own].map(|it| Evaluation::by(it, rules).unwrap().evaluator(0));
        for position in &random_game_of(rules, 3).1[..20] {
            assert_eq!(own.reset(position), stretched.reset(position), "{name}");
        }
    }
}

#[test]
fn a_grown_model_evaluates_as_before_and_none_shrinks() {
    let positions = random_game(3).1;
    let larger = |small| Architecture { tiles: 3, king_buckets: 4, has_threats: true, ..small };
    let finer = Architecture { king_buckets: 8, ..larger(DENSE) };
    for (architecture, larger) in
        [(PLAIN, larger(PLAIN)), (DENSE, larger(DENSE)), (larger(DENSE), finer)]
    {
        let small = noisy_model(architecture);
        let grown = small.grown(larger, &mut rng(2)).unwrap();
        // With buckets the same rows are summed in another order.
        let pairs = logits(&grown, &positions).into_iter().zip(logits(&small, &positions));
        pairs.for_each(|(new, old)| assert!((new - old).abs() < 1e-5, "{new} for {old}"));
        assert!(grown.grown(architecture, &mut rng(2)).is_none());
    }
}

#[test]
fn training_learns_what_holds_in_games_that_it_never_saw() {
    let (data, _file) = random_games(700);
    for architecture in [PLAIN, DENSE] {
        let model = Model::random(Architecture { tiles: 1, ..architecture }, &mut rng(2));
        let mut trainer = Trainer::new(model, &data, Recipe { epochs: 2, ..RECIPE });
        let before = trainer.held_out_loss().unwrap();
        finish(&mut trainer);
        let after = trainer.held_out_loss().unwrap();
        assert!(after < before / 3.0, "{architecture}: {before} fell only to {after}");
    }
}

#[test]
fn an_epoch_brings_each_position_once_and_the_next_has_another_order() {
    let (data, _file) = random_games(700);
    let labels = |samples: &mut dyn Iterator<Item = Sample>| -> Vec<_> {
        samples.map(|sample| (sample.board().occupied().0, sample.centipawns)).collect()
    };
    let [mut first, mut second] = [1, 2].map(|seed| {
        let windows = data.windows(&mut rng(seed));
        assert!(windows.len() > 2);
        let sequences = windows.iter().flat_map(|window| window.load(2).unwrap()).flatten();
        labels(&mut sequences.flat_map(|sequence| match sequence {
            Sequence::Chess(samples) => samples,
            Sequence::Variant(_) => unreachable!(),
        }))
    });
    let games = (0..700).filter(|number| number % 64 != 1).map(|number| random_game(number).0);
    let mut all = labels(&mut games.flat_map(|game| samples_of(&game, 0.0).collect::<Vec<_>>()));
    assert!(first != second);
    [&mut first, &mut second, &mut all].into_iter().for_each(|labels| labels.sort_unstable());
    assert!(first == all && second == all);
}

#[test]
fn training_the_rules_only_leaves_chess_as_it_was() {
    let (data, _file) = random_games(20);
    for mut first in [PLAIN, DENSE].map(noisy_model) {
        let mut trainer = Trainer::new(first.clone(), &data, Recipe { rules_only: true, ..RECIPE });
        trainer.learn_window(|_| {}).unwrap();
        let mut last = trainer.model().clone();
        assert!(last != first);
        first.forget_rules();
        last.forget_rules();
        assert!(last == first);
    }
}

#[test]
fn a_run_that_resumes_within_an_epoch_ends_as_an_unbroken_one() {
    let ((data, _file), state) = (random_games(200), NamedTempFile::new().unwrap());
    let (model, recipe) =
        (noisy_model(Architecture { tiles: 1, ..BUCKETED }), Recipe { epochs: 2, ..RECIPE });
    let [mut unbroken, mut resumed] = [(); 2].map(|()| Trainer::new(model.clone(), &data, recipe));
    let checkpoint = Checkpoint::for_run(&unbroken);
    unbroken.learn_window(|_| {}).unwrap();
    std::fs::write(&state, checkpoint.to_bytes(&unbroken)).unwrap();
    Checkpoint::for_run(&resumed).restore(&mut resumed, state.path()).unwrap();
    assert_eq!((resumed.done.epochs, resumed.done.windows), (0, 1));
    [&mut unbroken, &mut resumed].into_iter().for_each(finish);
    assert!(unbroken.descent.optimiser == resumed.descent.optimiser);

    let mut other = Trainer::new(model, &data, Recipe { seed: 8, ..recipe });
    let error = Checkpoint::for_run(&other).restore(&mut other, state.path()).unwrap_err();
    assert!(error.to_string().contains("not from a run with these files"));
}

#[test]
fn a_checkpoint_of_each_format_is_restored() {
    let (data, file) = dataset_of(include_bytes!("../../tests/data/games-1.dat")).unwrap();
    let state = NamedTempFile::new_in(file.path().parent().unwrap()).unwrap();
    // A stored sample would take megabytes, so only its head is kept, and the numbers count up.
    for (head, windows, steps) in [
        (&b"STEEPOPT\x01\0\0\0\xc1\x8c\x2b\x03\x01\0\0\0"[..], 0, 1),
        (b"STEEPOPT\x02\0\0\0\xd8\x48\xcc\x91\x01\0\0\0\x02\0\0\0\x03\0\0\0", 2, 3),
    ] {
        let (mut trainer, mut bytes) =
            (Trainer::new(Model::zeros(PLAIN), &data, RECIPE), head.to_vec());
        bytes.extend((0..3 * 496_128).flat_map(|number| (number as f32).to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        std::fs::write(&state, bytes).unwrap();
        let path = state.path();
        Checkpoint::for_run(&trainer).restore(&mut trainer, path).unwrap();
        let state = &trainer.descent.optimiser;
        let second = [&state.model, &state.momentum, &state.variance].map(|part| part.rows[0].0[1]);
        assert_eq!(second, [1.0, 496_129.0, 992_257.0]);
        assert_eq!(trainer.done, Progress { epochs: 1, windows, steps });
        let mut shorter = Trainer::new(Model::zeros(PLAIN), &data, Recipe { epochs: 0, ..RECIPE });
        assert!(Checkpoint::for_run(&shorter).restore(&mut shorter, path).is_err());
    }
}

#[test]
fn no_rate_makes_decay_turn_a_weight_round() {
    let ((data, _file), mut model) = (random_games(20), Model::zeros(PLAIN));
    model.rows.fill(Row([1.0; TILE]));
    let mut trainer = Trainer::new(model, &data, Recipe { rate: 0.2, batch: 8192, ..RECIPE });
    trainer.learn_window(|_| {}).unwrap();
    let least = trainer.model().rows.iter().flat_map(|row| row.0).fold(0.0, f32::min);
    assert!(least > -0.21, "{least}");
}

#[test]
fn data_that_is_cut_off_keeps_its_whole_games_and_damage_is_named() {
    let games = [random_game(0).0, random_game(1).0];
    let [first, second] = games.each_ref().map(|game| seal(&game.to_body()));
    assert_eq!(LabelledGame::from_body(&first[8..]).as_ref(), Some(&games[0]));
    let [trained, held_out] = games.each_ref().map(|game| samples_of(game, 0.0).count());
    let mut bytes = [&FORMAT.header[..], &first, &second].concat();
    let second_starts = FORMAT.header.len() + first.len();
    for length in 0..=bytes.len() {
        let trained = if length >= second_starts { trained as u64 } else { 0 };
        let held_out = if length == bytes.len() { held_out } else { 0 };
        assert_eq!(dataset_of(&bytes[..length]).unwrap().0.counts(), (trained, held_out));
    }
    bytes[second_starts + 9] ^= 1;
    let refusal = |bytes: &[u8]| format!("{:#}", dataset_of(bytes).err().unwrap());
    assert!(refusal(&bytes).contains(&format!("at byte {second_starts} is damaged")));
    assert!(refusal(b"STEEPDAT\x03\0\0\0").contains("format version"));
    assert!(refusal(b"STEEPNET\x01\0\0\0").contains("not Steeplechase training data"));
}

#[test]
fn the_embedded_network_leaves_the_crate_under_ten_megabytes() {
    assert!(Network::embedded().to_bytes().len() < 7_500_000);
}
