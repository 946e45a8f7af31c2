//! An engine with a known best setting. The tests compile it with `rustc`.
//!
//! It knows one move for each side, and plays an illegal one the more often, the further `Aim` is
//! from 70 and `Lean <x>` from -1.5.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, stdin};

fn main() {
    let (mut aim, mut lean, mut is_white) = (0.0, 0.0, true);
    for line in stdin().lock().lines().map(Result::unwrap) {
        let value = || line.rsplit(' ').next().unwrap().parse::<f64>().unwrap();
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["uci"] => println!(
                "option name Aim type spin default 0 min 0 max 100\n\
                 option name Lean <x> type string default 0\nuciok"
            ),
            ["isready"] => println!("readyok"),
            ["setoption", _, "Aim", ..] => aim = value(),
            ["setoption", _, "Lean", ..] => lean = value(),
            ["position", ..] => is_white = !line.contains("e2e4"),
            ["go", ..] if aim == 100.0 => return,
            ["go", ..] => {
                // The same options play the same game, in whichever process.
                let mut hasher = DefaultHasher::new();
                (aim.to_bits(), lean.to_bits(), is_white).hash(&mut hasher);
                let risk = ((aim - 70.0) / 50.0).powi(2) + ((lean + 1.5) / 4.0).powi(2);
                let errs = (hasher.finish() as f64) < risk * u64::MAX as f64;
                let sound = if is_white { "e2e4" } else { "e7e5" };
                let best = if errs { "a1a8" } else { sound };
                println!("info depth 1 score cp 0 pv {sound}\nbestmove {best}");
            }
            ["quit"] => return,
            _ => {}
        }
    }
}
