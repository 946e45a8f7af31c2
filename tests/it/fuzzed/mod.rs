//! The fuzz targets' checks, on their samples and on seeded damage to those. An input with which a
//! fuzzer has found a fault is kept among the samples.

mod checks;

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::lines;

fn try_samples(target: &str, check: fn(&[u8]), damaged: usize) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/fuzz").join(target);
    let read = |entry: std::io::Result<fs::DirEntry>| fs::read(entry.unwrap().path()).unwrap();
    let mut samples: Vec<_> = fs::read_dir(folder).unwrap().map(read).collect();
    samples.sort();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for input in samples.iter().cloned().chain((0..damaged).map(|_| damage(&samples, &mut rng))) {
        assert!(catch_unwind(|| check(&input)).is_ok(), "on b\"{}\"", input.escape_ascii());
    }
}

/// A sample in which a few bytes give way to random ones, or to a piece of another sample.
fn damage(samples: &[Vec<u8>], rng: &mut impl Rng) -> Vec<u8> {
    let [mut input, donor] = [(); 2].map(|()| samples.choose(rng).unwrap().clone());
    let mut span = |length: usize| {
        let start = rng.random_range(0..=length);
        start..length.min(start + rng.random_range(0..4))
    };
    let (hole, piece) = (span(input.len()), span(donor.len()));
    let patch = if rng.random_bool(0.2) { vec![rng.random()] } else { donor[piece].to_vec() };
    input.splice(hole, patch);
    input
}

macro_rules! targets {
    ($($target:ident: $damaged:literal),*) => {$(
        #[test]
        fn $target() {
            try_samples(stringify!($target), checks::$target, $damaged);
        }
    )*};
}

targets!(uci: 3000, fen: 5000, san: 2000, epd: 3000, pgn: 2000, network: 20, games: 1000, parameters: 2000, http: 500, socket: 200, play: 500, engines: 1000, polyglot: 1000, variants: 400, betza: 300);
