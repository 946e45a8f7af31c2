//! `steeplechase tune`. It takes the flags of `match`, which clap cannot read.

use std::io::{self, Write};

use crate::tournament::tune;

#[derive(clap::Args)]
#[command(disable_help_flag = true, override_help = tune::HELP)]
pub(in crate::cli) struct Args {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    words: Vec<String>,
}

pub(super) fn run(Args { words }: Args) -> anyhow::Result<()> {
    if words.iter().any(|word| matches!(word.as_str(), "-h" | "-help" | "--help")) {
        return Ok(write!(io::stdout(), "{}", tune::HELP)?);
    }
    tune::run(&words)
}
