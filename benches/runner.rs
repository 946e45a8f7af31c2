//! Games a second of `steeplechase match` beside fastchess, with engines that hardly think.
//!
//!     cargo bench --bench runner -- PATH/TO/fastchess [GAMES]
//!     cargo bench --bench runner -- --watch [GAMES]
//!
//! The second compares `match -watch`, with a reader that asks as its page does, to `match`.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::{self, Path};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};

const BINARY: &str = env!("CARGO_BIN_EXE_steeplechase");
/// The runners take turns, so that a change in the machine's load falls on both.
const TRIALS: usize = 5;

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    let first = arguments.next();
    let games: u32 = arguments.next().map_or(Ok(400), |games| games.parse()).context("GAMES")?;
    let rounds = games.div_ceil(2);

    let folder = tempfile::tempdir()?;
    let book = ["book", "--variant", "chess", "--count", "200", "--plies", "8", "--seed", "1"];
    fs::write(folder.path().join("book.epd"), Command::new(BINARY).args(book).output()?.stdout)?;

    if first.as_deref() == Some("--watch") {
        return cost_of_watching(folder.path(), rounds);
    }
    let fastchess = first.map(path::absolute).transpose()?;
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

fn cost_of_watching(folder: &Path, rounds: u32) -> Result<()> {
    // A test that never ends, so that the page has an LLR to follow.
    let flags = ["match", "-sprt", "elo0=0", "elo1=0.001"];
    let mut ratios = Vec::new();
    for _ in 0..2 * TRIALS - 1 {
        let plain = rate(Command::new(BINARY).args(flags), folder, rounds)?;
        let watched = rate(Command::new(BINARY).args(flags).arg("-watch"), folder, rounds)?;
        println!("{plain:8.1} games a second, and {watched:8.1} when watched");
        ratios.push(watched / plain);
    }
    println!("median ratio {:.3}", median(ratios).unwrap_or_default());
    Ok(())
}

/// Asks for the state again and again, until the match has gone. Gives the number of answers.
fn follow(host: &str) -> usize {
    let ask = || {
        let mut socket = TcpStream::connect(host)?;
        let request =
            format!("GET /watch/state HTTP/1.1\r\nHost: {host}\r\nAccept-Encoding: gzip\r\n\r\n");
        socket.write_all(request.as_bytes())?;
        io::copy(&mut socket, &mut io::sink())
    };
    (0..).take_while(|_| ask().is_ok()).count()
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
    runner.args(flags.split(' ')).current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = runner.spawn().with_context(|| format!("cannot run {runner:?}"))?;
    let (mut games, mut reader) = (0, None);
    for line in BufReader::new(child.stdout.take().context("no output")?).lines() {
        let line = line?;
        games += usize::from(line.contains("Finished game"));
        if let Some(url) = line.strip_prefix("Watch the match at http://") {
            let host = url.trim_end_matches("/watch/").to_owned();
            reader = Some(thread::spawn(move || follow(&host)));
        }
    }
    let (status, seconds) = (child.wait()?, started.elapsed().as_secs_f64());
    ensure!(
        status.success() && games == 2 * rounds as usize,
        "{runner:?} failed after {games} games"
    );
    ensure!(
        reader.is_none_or(|reader| reader.join().is_ok_and(|answers| answers > 0)),
        "nothing was served"
    );
    Ok(games as f64 / seconds)
}

fn median(mut rates: Vec<f64>) -> Option<f64> {
    rates.sort_by(f64::total_cmp);
    rates.get(rates.len() / 2).copied()
}
