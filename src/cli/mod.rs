//! The command line. Each subcommand has a file that parses, calls and prints.
//!
//! Print with `writeln!(io::stdout(), ..)?`, since `println!` panics once the output is closed.

mod perft;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::board::CATALOGUE;

#[derive(Parser)]
#[command(version, about, after_help = games())]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Count the legal move sequences of a given length
    Perft(perft::Args),
}

impl Command {
    fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Perft(args) => perft::run(args),
        }
    }
}

/// Runs the program with the arguments of this process.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).init();
    let outcome = match Cli::try_parse() {
        Ok(cli) => cli.command.run(),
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

/// Only a bare error counts: one with a context is about some other pipe.
fn output_was_closed(error: &anyhow::Error) -> bool {
    let outermost = error.chain().next().and_then(|cause| cause.downcast_ref::<io::Error>());
    outermost.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn games() -> String {
    let lines = CATALOGUE.iter().map(|game| format!("\n  {:<16} {}", game.name, game.sentence));
    format!("Games (join them with +, as in jockey+nimble):{}", lines.collect::<String>())
}
