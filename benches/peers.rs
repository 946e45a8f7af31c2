//! Measures the release binary beside any UCI peers, in interleaved rounds:
//!
//!     cargo bench --bench peers -- [--perft PROGRAM]... [--search PROGRAM]... [--fairy PROGRAM]...
//!
//! The last are builds of Fairy-Stockfish. Each built-in game is timed beside the first that has it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

const OURS: &str = env!("CARGO_BIN_EXE_steeplechase");
const STARTS: usize = 40;
const PERFT_ROUNDS: usize = 21;
const SEARCH_ROUNDS: usize = 5;
const VARIANT_ROUNDS: usize = 3;
/// A game's perft is the shallowest with this many nodes.
const VARIANT_NODES: f64 = 500_000.0;
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
/// An opening, two middlegames and an ending.
const POSITIONS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    KIWIPETE,
    "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9",
    "8/pp3pk1/2n1r1p1/3p4/3P2P1/2P2N2/P4PK1/1R6 w - - 0 30",
];

struct Engine {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Engine {
    fn start(program: &str, options: &[(&str, &str)]) -> Engine {
        let child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = child.unwrap_or_else(|error| panic!("cannot start {program}: {error}"));
        let output = BufReader::new(child.stdout.take().expect("the output is piped"));
        let mut engine = Engine { child, output };
        engine.ask("uci", "uciok");
        for (name, value) in options {
            engine.send(&format!("setoption name {name} value {value}"));
        }
        engine
    }

    fn send(&mut self, line: &str) {
        let input = self.child.stdin.as_mut().expect("the input is piped");
        input.write_all(format!("{line}\n").as_bytes()).expect("the engine reads its input");
    }

    /// Sends `line`. Returns the lines up to one that starts with `last`, and the seconds taken.
    fn ask(&mut self, line: &str, last: &str) -> (Vec<String>, f64) {
        let (started, mut lines) = (Instant::now(), Vec::<String>::new());
        self.send(line);
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            lines.push((&mut self.output).lines().next().expect("the engine lives").expect("text"));
        }
        (lines, started.elapsed().as_secs_f64())
    }

    fn set_position(&mut self, fen: &str) {
        self.ask(&format!("ucinewgame\nposition fen {fen}\nisready"), "readyok");
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.send("quit");
        self.child.wait().expect("the engine exits");
    }
}

fn number_after(line: &str, word: &str) -> Option<f64> {
    line.split_whitespace().skip_while(|&other| other != word).nth(1)?.parse().ok()
}

/// The nodes, and the seconds taken.
fn count(engine: &mut Engine, depth: u32) -> (f64, f64) {
    let (lines, seconds) = engine.ask(&format!("go perft {depth}"), "Nodes searched");
    (lines.last().and_then(|line| number_after(line, "searched:")).expect("a count"), seconds)
}

/// Millions of perft nodes a second.
fn perft(engine: &mut Engine) -> f64 {
    engine.set_position(KIWIPETE);
    let (nodes, seconds) = count(engine, 5);
    nodes / seconds / 1e6
}

/// Search nodes a second, by the engine's own last report.
fn search_for(engine: &mut Engine, milliseconds: u32) -> f64 {
    let (lines, _) = engine.ask(&format!("go movetime {milliseconds}"), "bestmove");
    lines.iter().rev().find_map(|line| number_after(line, "nps")).expect("a rate")
}

/// Millions of search nodes a second.
fn search(engine: &mut Engine) -> f64 {
    let rate = |fen: &&str| {
        engine.set_position(fen);
        search_for(engine, 500) / 1e6
    };
    POSITIONS.iter().map(rate).sum::<f64>() / POSITIONS.len() as f64
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints each row's rates, and the first row's as a multiple of them. On a shared host the best
/// round is the least disturbed.
fn compare(
    title: &str,
    mut rows: Vec<(String, Engine)>,
    rounds: usize,
    measure: impl Fn(&mut Engine) -> f64,
) {
    let mut rates = vec![Vec::new(); rows.len()];
    for _ in 0..rounds {
        for ((_, engine), rates) in rows.iter_mut().zip(&mut rates) {
            rates.push(measure(engine));
        }
    }
    let best = |rates: &[f64]| rates.iter().copied().fold(0.0, f64::max);
    let rates: Vec<_> = rates.into_iter().map(|rates| (best(&rates), median(rates))).collect();
    println!("\n{title:<36} Mnodes/s: median  ours is     best  ours is");
    for ((name, _), (best, median)) in rows.iter().zip(&rates) {
        let ratios = (rates[0].1 / median, rates[0].0 / best);
        println!("{name:<44} {median:>8.2} {:>7.2}x {best:>8.2} {:>7.2}x", ratios.0, ratios.1);
    }
}

fn latencies() {
    let (mut starts, mut stops) = (Vec::new(), Vec::new());
    for _ in 0..STARTS {
        let started = Instant::now();
        let mut engine = Engine::start(OURS, &[]);
        starts.push(started.elapsed().as_secs_f64());
        engine.set_position(KIWIPETE);
        engine.send("go infinite");
        std::thread::sleep(Duration::from_millis(50));
        stops.push(engine.ask("stop", "bestmove").1);
    }
    for (name, times) in [("start to uciok", starts), ("stop to bestmove", stops)] {
        let worst = times.iter().copied().fold(0.0, f64::max);
        println!("{name}: median {:.1} ms, worst {:.1} ms", 1e3 * median(times), 1e3 * worst);
    }
}

/// Our best rate from the start of `game` as a multiple of the peer's: in perft, and in search.
fn ratios_in(game: &str, mut engines: [&mut Engine; 2]) -> [f64; 2] {
    let reset = format!("setoption name UCI_Variant value {game}\nucinewgame\nposition startpos");
    let reset = |engine: &mut Engine| engine.ask(&format!("{reset}\nisready"), "readyok");
    reset(engines[0]);
    let depth = (1..).find(|&depth| count(engines[0], depth).0 >= VARIANT_NODES).expect("a depth");
    let mut best = [[0.0_f64; 2]; 2];
    for _ in 0..VARIANT_ROUNDS {
        for (engine, [perft, search]) in engines.iter_mut().zip(&mut best) {
            reset(engine);
            let (nodes, seconds) = count(engine, depth);
            (*perft, *search) = (perft.max(nodes / seconds), search.max(search_for(engine, 100)));
        }
    }
    [0, 1].map(|kind| best[0][kind] / best[1][kind])
}

fn games_from_a_file(mut fairies: Vec<Engine>) {
    let list = Command::new(OURS).arg("variants").output().expect("the program runs").stdout;
    let offers: Vec<_> = fairies.iter_mut().map(|it| it.ask("uci", "uciok").0.join(" ")).collect();
    let (mut ours, mut all) = (Engine::start(OURS, &[]), Vec::new());
    println!("\n{:<20} ours is:   perft   search", "game");
    for game in String::from_utf8_lossy(&list).lines().filter_map(|line| line.split(' ').next()) {
        let peer = offers.iter().position(|offer| offer.contains(&format!(" var {game} ")));
        let peer = peer.unwrap_or_else(|| panic!("no --fairy program has {game}"));
        let [perft, search] = ratios_in(game, [&mut ours, &mut fairies[peer]]);
        println!("{game:<28} {perft:>7.2}x {search:>7.2}x");
        all.push([perft, search]);
    }
    let [perft, search] = [0, 1].map(|kind| median(all.iter().map(|it| it[kind]).collect()));
    println!("{:<28} {perft:>7.2}x {search:>7.2}x", "median");
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let rows = |games: &[&str], flag: &str| -> Vec<(String, Engine)> {
        let ours =
            |&game: &&str| (format!("ours, {game}"), Engine::start(OURS, &[("UCI_Variant", game)]));
        let peers = arguments.windows(2).filter(|pair| pair[0] == flag);
        let peers = peers.map(|pair| (pair[1].clone(), Engine::start(&pair[1], &[])));
        games.iter().map(ours).chain(peers).collect()
    };
    latencies();
    let games = ["chess", "dynamic", "filesharing", "nimble"];
    compare("perft 5 of Kiwipete", rows(&games, "--perft"), PERFT_ROUNDS, perft);
    let mut searchers = rows(&["chess", "nimble"], "--search");
    searchers.push(("ours, chess, two threads".into(), Engine::start(OURS, &[("Threads", "2")])));
    compare("search", searchers, SEARCH_ROUNDS, search);
    let fairies = rows(&[], "--fairy");
    if !fairies.is_empty() {
        games_from_a_file(fairies.into_iter().map(|(_, engine)| engine).collect());
    }
}
