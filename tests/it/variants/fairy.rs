//! Random games, which Fairy-Stockfish's library checks.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use steeplechase::board::{Ending, Game, Move, Rules};
use steeplechase::notation::coordinate::{self, Castling};
use steeplechase::notation::pgn::Outcome;
use steeplechase::notation::variants::Variants;
use steeplechase::notation::{fen, san};

use super::{BUILT_IN, oracle_games, random_game};
use crate::common::public;

/// A game in the form that `fairy.py` reads.
fn describe(name: &str, game: &Game) -> String {
    let mut text = format!("{name}\n");
    let played = game.plies().map(|(position, mv)| (position, Some(mv)));
    for (position, mv) in played.chain([(*game.position(), None)]) {
        let uci = |mv| coordinate::write(&position, mv, Castling::Usual);
        let legal: Vec<_> = position.legal_moves().into_iter().map(uci).collect();
        let mv = mv.map_or("\t".into(), |mv| format!("{}\t{}", uci(mv), san::write(&position, mv)));
        text += &format!("{}\t{}\t{mv}\n", fen::write(&position), legal.join(" "));
    }
    let is_dead = game.ending() == Some(Ending::InsufficientMaterial);
    text + &format!("{}{}\n\n", Outcome::of(game), if is_dead { " dead" } else { "" })
}

fn long_game(rules: Rules, seed: u64) -> Game {
    random_game(rules, seed, 1000)
}

/// A random game that ends with both sides moving to and fro, where they can.
fn repeating_game(rules: Rules, seed: u64) -> Game {
    let mut game = random_game(rules, seed, 20 + seed as usize % 60);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    while game.ending().is_none() && game.moves().len() < 200 {
        let moves = game.position().legal_moves();
        let before = game.moves().iter().nth_back(1);
        let undoes =
            |mv: &&Move| before.is_some_and(|it| (it.to(), it.from()) == (mv.from(), mv.to()));
        game.play(*moves.iter().find(undoes).or(moves.choose(&mut rng)).unwrap()).unwrap();
    }
    game
}

fn compare(file: &Path, names: &str, games: u64, play: fn(Rules, u64) -> Game) {
    let variants = Variants::open(file).unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fairy.py");
    let mut oracle =
        Command::new("python3").arg(script).arg(file).stdin(Stdio::piped()).spawn().unwrap();
    let mut input = oracle.stdin.take().unwrap();
    for name in names.split(' ') {
        let rules: Rules = variants.rules(name).unwrap();
        for seed in 0..oracle_games(games) {
            let game = play(rules, seed);
            input.write_all(describe(name, &game).as_bytes()).expect("they differ, as shown above");
        }
    }
    drop(input);
    assert!(oracle.wait().unwrap().success(), "they differ, as shown above");
}

#[test]
#[ignore = "needs pyffish and the public files"]
fn the_built_in_and_the_public_games_agree_with_fairy_stockfish() {
    let file = public("variants/variants.ini");
    let variants = Variants::open(&file).unwrap();
    let loaded = variants.games().filter(|(_, refusal)| refusal.is_none());
    let names: Vec<_> = loaded.map(|(name, _)| name).collect();
    assert!(names.len() >= 112, "only {} load", names.len());
    compare(&file, &format!("{BUILT_IN} {}", names.join(" ")), 1, long_game);
}

#[test]
#[ignore = "needs pyffish"]
fn every_key_agrees_with_fairy_stockfish() {
    let file = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/data/sampler.ini");
    let variants = Variants::open(&file).unwrap();
    let names: Vec<_> = variants.games().map(|(name, _)| name).collect();
    compare(&file, &names.join(" "), 1, long_game);
}

#[test]
#[ignore = "needs pyffish"]
fn repetitions_end_as_in_fairy_stockfish() {
    let file = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/data/sampler.ini");
    compare(
        &file,
        "xiangqi manchu minixiangqi minishogi torishogi armageddon loop",
        6,
        repeating_game,
    );
}
