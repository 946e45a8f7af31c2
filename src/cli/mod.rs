//! The command line. Each subcommand has a file that parses, calls and prints.
//!
//! Print with `writeln!(io::stdout(), ..)?`, since `println!` panics once the output is closed.

mod bench;
#[cfg(feature = "tools")]
mod book;
#[cfg(feature = "tools")]
mod datagen;
#[cfg(feature = "tools")]
mod flags;
mod games;
#[cfg(feature = "tools")]
mod learn;
#[cfg(feature = "tune")]
mod params;
mod perft;
#[cfg(feature = "tools")]
mod play;
#[cfg(feature = "tools")]
mod puzzles;
#[cfg(feature = "tools")]
mod review;
#[cfg(feature = "tools")]
mod selfplay;
#[cfg(feature = "tools")]
mod serve;
#[cfg(feature = "tools")]
mod stats;
#[cfg(feature = "tools")]
mod study;
#[cfg(feature = "tools")]
mod suite;
#[cfg(feature = "tools")]
mod tournament;
#[cfg(feature = "tools")]
mod train;
#[cfg(feature = "tools")]
mod tune;
mod uci;
mod variants;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::board::{CATALOGUE, DEFINED};
#[cfg(feature = "tools")]
use crate::jobs::warn;
use crate::search::threads;
#[cfg(feature = "tools")]
use flags::{NetworkFile, Threads};
use games::{GAME, VariantFile};

#[derive(Parser)]
#[command(version, about, after_help = games())]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play and analyse every game on a board in the browser
    #[cfg(feature = "tools")]
    Play(play::Args),
    /// Run a site where people play each other online
    #[cfg(feature = "tools")]
    Serve(serve::Args),
    /// Watch it play one game against itself
    #[cfg(feature = "tools")]
    Selfplay(selfplay::Args),
    /// Mark the mistakes in the games of a file, and give better lines
    #[cfg(feature = "tools")]
    Review(review::Args),
    /// Find positions in games that have one clearly best line
    #[cfg(feature = "tools")]
    Puzzles(puzzles::Args),
    /// Play a match or a tournament between engines, with fastchess's flags
    #[cfg(feature = "tools")]
    Match(tournament::Args),
    /// Tune an engine's options by SPSA, with the flags of match
    #[cfg(feature = "tools")]
    Tune(tune::Args),
    /// Count the legal move sequences of a given length
    Perft(perft::Args),
    /// Give the Elo and SPRT result of a match, from its PGN files or its counts
    #[cfg(feature = "tools")]
    Stats(stats::Args),
    /// Write an opening book
    #[cfg(feature = "tools")]
    Book(book::Args),
    /// Run a test suite of positions
    #[cfg(feature = "tools")]
    Suite(suite::Args),
    /// Play games, and write their positions and scores as training data
    #[cfg(feature = "tools")]
    Datagen(datagen::Args),
    /// Train a network on files from datagen
    #[cfg(feature = "tools")]
    Train(train::Args),
    /// Learn a game by self-play, and keep the network that wins
    #[cfg(feature = "tools")]
    Learn(learn::Args),
    /// Measure what a rule does to the game, or map a set-up
    #[cfg(feature = "tools")]
    Study(study::Args),
    /// Check a variant file, and draw a game's start and each piece's moves
    Variants(variants::Args),
    /// Search fixed positions from every game, and print the nodes and the speed
    Bench(bench::Args),
    /// Print the numbers of the search in the form that OpenBench and `tune` take for SPSA
    #[cfg(feature = "tune")]
    Params,
    #[command(external_subcommand)]
    Uci(Vec<String>),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            #[cfg(feature = "tools")]
            Command::Play(args) => play::run(args),
            #[cfg(feature = "tools")]
            Command::Serve(args) => serve::run(args),
            #[cfg(feature = "tools")]
            Command::Selfplay(args) => selfplay::run(args),
            #[cfg(feature = "tools")]
            Command::Review(args) => review::run(args),
            #[cfg(feature = "tools")]
            Command::Puzzles(args) => puzzles::run(args),
            #[cfg(feature = "tools")]
            Command::Match(args) => tournament::run(args),
            #[cfg(feature = "tools")]
            Command::Tune(args) => tune::run(args),
            Command::Perft(args) => perft::run(args),
            #[cfg(feature = "tools")]
            Command::Stats(args) => stats::run(args),
            #[cfg(feature = "tools")]
            Command::Book(args) => book::run(args),
            #[cfg(feature = "tools")]
            Command::Suite(args) => suite::run(args),
            #[cfg(feature = "tools")]
            Command::Datagen(args) => datagen::run(args),
            #[cfg(feature = "tools")]
            Command::Train(args) => train::run(args),
            #[cfg(feature = "tools")]
            Command::Learn(args) => learn::run(args),
            #[cfg(feature = "tools")]
            Command::Study(args) => study::run(args),
            Command::Variants(args) => variants::run(args),
            Command::Bench(args) => bench::run(args),
            #[cfg(feature = "tune")]
            Command::Params => params::run(),
            Command::Uci(arguments) => uci::run(&arguments),
        }
    }
}

/// Runs the program with the arguments of this process.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).init();
    let outcome = match parse() {
        Ok(cli) => run_with_room_to_search(cli.command.unwrap_or(Command::Uci(Vec::new()))),
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { ExitCode::FAILURE } else { ExitCode::SUCCESS };
        }
    };
    match outcome {
        Err(error) if !output_was_closed(&error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn parse() -> Result<Cli, clap::Error> {
    #[cfg(feature = "tools")]
    if let Some(args) = tournament::Args::as_fastchess() {
        return Ok(Cli { command: Some(Command::Match(args)) });
    }
    Cli::try_parse_from(crate::program::arguments())
}

/// The main thread's stack is small on Windows.
fn run_with_room_to_search(command: Command) -> anyhow::Result<()> {
    let thread = threads::builder().spawn(|| command.run())?;
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Only a bare error counts: one with a context is about some other pipe.
fn output_was_closed(error: &anyhow::Error) -> bool {
    let outermost = error.chain().next().and_then(|cause| cause.downcast_ref::<io::Error>());
    outermost.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn games() -> String {
    let lines = CATALOGUE.iter().map(|game| format!("\n  {:<16} {}", game.name, game.sentence));
    format!(
        "With no command it speaks UCI. Arguments that are not a command run as UCI commands.\n\n\
         Games (join them with +, as in jockey+nimble):{}\n\n\
         Built in as a file of variants, which --variants FILE adds to:\n  {}\n  {}",
        lines.collect::<String>(),
        DEFINED[..6].join(", "),
        DEFINED[6..].join(", ")
    )
}
