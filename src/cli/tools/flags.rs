//! The flags that several of the tools share.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::board::Rules;
use crate::cli::games::VariantFile;
use crate::jobs::storage;
use crate::nnue::Network;
use crate::players::Launch;
use crate::search::check_room;

#[derive(clap::Args)]
pub(super) struct Threads {
    /// The threads to work on [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// How many, if the machine has `mebibytes` for each.
    pub(super) fn count(&self, mebibytes: usize) -> Result<usize> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let count = self.threads.map_or_else(cores, usize::from);
        let room = check_room(count * mebibytes);
        room.map(|()| count)
            .with_context(|| format!("cannot run {count} threads (lower --threads)"))
    }
}

#[derive(clap::Args)]
pub(super) struct NetworkFile {
    /// The network to search with, such as one from learn [default: the built-in one]
    #[arg(long = "network", id = "network", value_name = "NET")]
    pub(super) path: Option<PathBuf>,
}

impl NetworkFile {
    pub(super) fn load(&self) -> Result<Arc<Network>> {
        match &self.path {
            Some(path) => storage::load(path, Network::load).map(Arc::new),
            None => Ok(Network::embedded()),
        }
    }
}

impl VariantFile {
    /// How to start another engine for a game that may be from this file.
    pub(super) fn launch(self, command: String, rules: Rules) -> Launch {
        Launch { command, rules, variants: self.variants, ..Launch::default() }
    }
}
