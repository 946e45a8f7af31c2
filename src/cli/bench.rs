//! `steeplechase bench`.

use crate::engine::bench;
use crate::search::Control;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The depth of each search, in plies
    #[arg(default_value_t = bench::DEFAULT_DEPTH)]
    depth: u32,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    Ok(bench::run(args.depth, &Control::new())?)
}
