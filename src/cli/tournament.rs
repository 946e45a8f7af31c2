//! `steeplechase match`. Its flags are fastchess's, which clap cannot read.

use std::io::{self, Write};

use crate::tournament;

#[derive(clap::Args)]
#[command(disable_help_flag = true, override_help = tournament::HELP)]
pub(super) struct Args {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    flags: Vec<String>,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    if args.flags.iter().any(|flag| matches!(flag.as_str(), "-h" | "-help" | "--help")) {
        return Ok(write!(io::stdout(), "{}", tournament::HELP)?);
    }
    tournament::run(&args.flags)
}
