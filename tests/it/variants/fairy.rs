//! Random games, which Fairy-Stockfish's library checks.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use steeplechase::board::{Ending, Game, Rules};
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

fn compare(file: &Path, names: &str) {
    let variants = Variants::open(file).unwrap();
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fairy.py");
    let mut oracle =
        Command::new("python3").arg(script).arg(file).stdin(Stdio::piped()).spawn().unwrap();
    let mut input = oracle.stdin.take().unwrap();
    for name in names.split(' ') {
        let rules: Rules = variants.rules(name).unwrap();
        for seed in 0..oracle_games(1) {
            let game = random_game(rules, seed, 1000);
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
    compare(&file, &format!("{BUILT_IN} {}", names.join(" ")));
}

#[test]
#[ignore = "needs pyffish"]
fn every_key_agrees_with_fairy_stockfish() {
    let file = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/data/sampler.ini");
    let variants = Variants::open(&file).unwrap();
    let names: Vec<_> = variants.games().map(|(name, _)| name).collect();
    compare(&file, &names.join(" "));
}
