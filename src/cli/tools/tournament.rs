//! `steeplechase match`, which is also the whole program under a name that starts with `fastchess`.
//! Its flags are fastchess's, which clap cannot read.

use std::env;
use std::io::{self, Write};
use std::path::Path;

use crate::players::{AS_ENGINE, compliance};
use crate::{program, tournament};

/// The fastchess whose flags we take comes first, since that is the number that scripts look for.
const VERSION: &str =
    concat!("fastchess alpha 1.8.2 (Steeplechase ", env!("CARGO_PKG_VERSION"), ")");

#[derive(clap::Args)]
#[command(disable_help_flag = true, override_help = tournament::HELP)]
pub(in crate::cli) struct Args {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    flags: Vec<String>,
}

impl Args {
    /// The whole command line, if this program was run in the place of fastchess.
    pub(super) fn as_fastchess() -> Option<Args> {
        let mut words =
            program::arguments().into_iter().map(|word| word.to_string_lossy().into_owned());
        let name = Path::new(&words.next()?).file_name()?.to_str()?.to_ascii_lowercase();
        (name.starts_with("fastchess") && env::var_os(AS_ENGINE).is_none()).then(|| {
            let flags = tournament::with_dated_files(&words.collect::<Vec<_>>());
            Args { flags: if flags.is_empty() { vec!["-help".into()] } else { flags } }
        })
    }
}

pub(super) fn run(Args { flags }: Args) -> anyhow::Result<()> {
    let mut out = io::stdout();
    for flag in &flags {
        match flag.strip_prefix("--").or(flag.strip_prefix('-')) {
            Some("compliance") => {
                return compliance::check(&tournament::compliance_engine(&flags)?, &mut out);
            }
            Some("h" | "help") => return Ok(write!(out, "{}", tournament::HELP)?),
            Some("v" | "version") => return Ok(writeln!(out, "{VERSION}")?),
            Some("engines") => {
                let names = tournament::configured_engines()?;
                return Ok(names.iter().try_for_each(|name| writeln!(out, "{name}"))?);
            }
            _ => {}
        }
    }
    #[cfg(feature = "server")]
    let serve = crate::server::watch::serve;
    #[cfg(not(feature = "server"))]
    let serve = |_, _| anyhow::bail!("-watch needs a build with the cargo feature `server`");
    tournament::run(&flags, serve)
}
