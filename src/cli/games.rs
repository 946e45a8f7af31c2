//! The flag by which a command's game may come from a file.

use std::path::PathBuf;

use anyhow::Result;

use crate::board::Rules;
use crate::notation::variants::Variants;

#[derive(clap::Args)]
pub(super) struct GameFile {
    /// A file of games, in the format of Fairy-Stockfish's variants.ini
    #[arg(long, value_name = "FILE")]
    variants: Option<PathBuf>,
}

impl GameFile {
    /// The game with this name, which is built in or in the file.
    pub(super) fn rules(&self, name: &str) -> Result<Rules> {
        let variants = self.variants.as_deref().map(Variants::open).transpose()?;
        Ok(variants.unwrap_or_default().rules(name)?)
    }
}
