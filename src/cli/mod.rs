//! The command line. Each subcommand has a file that parses, calls and prints.
//!
//! Print with `writeln!(io::stdout(), ..)?`, since `println!` panics once the output is closed.

mod bench;
mod games;
#[cfg(feature = "tune")]
mod params;
mod perft;
#[cfg(feature = "tools")]
mod tools;
mod uci;
mod variants;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::board::CATALOGUE;
use crate::notation::variants::built_in_names;
use crate::search::threads;
use games::GameFlags;

#[derive(Parser)]
#[command(version, about, after_help = games())]
struct Cli {
    #[command(flatten)]
    engine: uci::Args,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "tools")]
    #[command(flatten)]
    Tool(tools::Tool),
    /// Count the legal move sequences of a given length
    Perft(perft::Args),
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
    fn run(self, engine: uci::Args) -> anyhow::Result<()> {
        anyhow::ensure!(
            matches!(self, Command::Uci(_)) || engine == uci::Args::default(),
            "a subcommand takes --variant and --variants after its name"
        );
        match self {
            #[cfg(feature = "tools")]
            Command::Tool(tool) => tool.run(),
            Command::Perft(args) => perft::run(args),
            Command::Variants(args) => variants::run(args),
            Command::Bench(args) => bench::run(args),
            #[cfg(feature = "tune")]
            Command::Params => params::run(),
            Command::Uci(arguments) => uci::run(engine, &arguments),
        }
    }
}

/// Runs the program with the arguments of this process.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).init();
    let outcome = match parse() {
        Ok(cli) => run_with_room_to_search(cli),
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
    if let Some(tool) = tools::Tool::as_fastchess() {
        return Ok(Cli { engine: uci::Args::default(), command: Some(Command::Tool(tool)) });
    }
    Cli::try_parse_from(crate::program::arguments())
}

/// The main thread's stack is small on Windows.
fn run_with_room_to_search(cli: Cli) -> anyhow::Result<()> {
    let command = cli.command.unwrap_or(Command::Uci(Vec::new()));
    let thread = threads::builder().spawn(|| command.run(cli.engine))?;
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
        "With no command it speaks UCI, or CECP after `xboard`. Arguments that are not a command run as UCI commands.\n\n\
         Games (join them with +, as in jockey+nimble):{}\n\n\
         Built in as a file of variants, which --variants FILE adds to:\n  {}",
        lines.collect::<String>(),
        Vec::from_iter(built_in_names())
            .chunks(8)
            .map(|names| names.join(", "))
            .collect::<Vec<_>>()
            .join("\n  ")
    )
}
