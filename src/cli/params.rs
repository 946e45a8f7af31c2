//! `steeplechase params`.

use std::io::{self, Write};

use crate::search::params::PARAMS;

pub(super) fn run() -> anyhow::Result<()> {
    Ok(PARAMS.iter().try_for_each(|param| writeln!(io::stdout(), "{param}"))?)
}
