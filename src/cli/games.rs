//! The flags that name a command's game, which may come from a file.

use std::path::PathBuf;

use anyhow::{Result, bail};

use crate::board::{Rules, RulesError};
use crate::notation::variants::Variants;

/// The group of a command's arguments that name its game.
pub(super) const GAME: &str = "named_game";

#[derive(clap::Args)]
pub(super) struct VariantFile {
    /// A file that defines the game, in the format of Fairy-Stockfish's variants.ini
    #[arg(long, value_name = "FILE", requires = GAME)]
    pub(super) variants: Option<PathBuf>,
}

impl VariantFile {
    /// The game with this name, which is built in or in the file.
    pub(super) fn rules(&self, name: &str) -> Result<Rules> {
        rules_in(self.variants.as_deref().map(Variants::open).transpose()?.as_ref(), name)
    }
}

#[derive(clap::Args)]
pub(super) struct GameFlags {
    /// The game
    #[arg(long, value_name = "GAME", group = GAME, default_value = "chess")]
    variant: String,
    #[command(flatten)]
    pub(super) file: VariantFile,
}

impl GameFlags {
    pub(super) fn rules(&self) -> Result<Rules> {
        self.file.rules(&self.variant)
    }
}

pub(super) fn rules_in(file: Option<&Variants>, name: &str) -> Result<Rules> {
    const MOST_LISTED: usize = 12;
    match (file.map_or_else(|| name.parse(), |file| file.rules(name)), file) {
        (Err(unknown @ RulesError::Unknown(_)), Some(file)) => {
            let names: Vec<_> = file.games().map(|(name, _)| name).take(MOST_LISTED).collect();
            bail!("{unknown}. The file's games include {}", names.join(", "))
        }
        (Err(unknown @ RulesError::Unknown(_)), None) => {
            bail!("{unknown}. A game of your own needs its file: see --help")
        }
        (rules, _) => Ok(rules?),
    }
}
