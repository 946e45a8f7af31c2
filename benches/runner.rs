//! Games a second of `steeplechase match` beside fastchess, with engines that hardly think.
//!
//!     cargo bench --bench runner -- PATH/TO/fastchess [GAMES]

use std::path::{self, Path};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const BINARY: &str = env!("CARGO_BIN_EXE_steeplechase");
/// The runners take turns, so that a change in the machine's load falls on both.
const TRIALS: usize = 5;

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    let fastchess = arguments.next().map(path::absolute).transpose()?;
    let games: u32 = arguments.next().map_or(Ok(400), |games| games.parse()).context("GAMES")?;
    let rounds = games.div_ceil(2);

    let folder = tempfile::tempdir()?;
    let book = ["book", "--variant", "chess", "--count", "200", "--plies", "8", "--seed", "1"];
    fs::write(folder.path().join("book.epd"), Command::new(BINARY).args(book).output()?.stdout)?;

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..TRIALS {
        ours.push(rate(Command::new(BINARY).arg("match"), folder.path(), rounds)?);
        if let Some(fastchess) = &fastchess {
            theirs.push(rate(&mut Command::new(fastchess), folder.path(), rounds)?);
        }
    }
    let ours = median(ours).unwrap_or_default();
    println!("steeplechase match {ours:8.1} games a second");
    match median(theirs) {
        Some(theirs) => println!(
            "fastchess          {theirs:8.1} games a second\nratio              {:8.2}",
            ours / theirs
        ),
        None => println!("For a ratio, give the path of fastchess after `--`."),
    }
    Ok(())
}

/// The games a second of one match.
fn rate(runner: &mut Command, folder: &Path, rounds: u32) -> Result<f64> {
    for name in ["name=a", "name=b"] {
        runner.args(["-engine", &format!("cmd={BINARY}"), name]);
    }
    let flags = format!(
        "-each nodes=1 option.Hash=1 -openings file=book.epd format=epd -rounds {rounds} -repeat \
         -pgnout file=games.pgn append=false"
    );
    let started = Instant::now();
    let output = runner
        .args(flags.split(' '))
        .current_dir(folder)
        .output()
        .with_context(|| format!("cannot run {runner:?}"))?;
    let seconds = started.elapsed().as_secs_f64();
    let games = String::from_utf8_lossy(&output.stdout).matches("Finished game").count();
    ensure!(
        output.status.success() && games == 2 * rounds as usize,
        "{runner:?} failed after {games} games"
    );
    Ok(games as f64 / seconds)
}

fn median(mut rates: Vec<f64>) -> Option<f64> {
    rates.sort_by(f64::total_cmp);
    rates.get(rates.len() / 2).copied()
}
