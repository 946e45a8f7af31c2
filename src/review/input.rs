//! The files of games that a review, or a hunt for puzzles, goes through.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::board::Rules;
use crate::jobs;
use crate::notation::pgn::{Entry, Reader};
use crate::notation::variants::Variants;

/// How many games of unknown variants get a warning of their own.
const MAX_WARNINGS: usize = 10;

pub(crate) struct Input {
    pub(crate) files: Vec<PathBuf>,
    /// The game to take them all for, if not the one that their tags name.
    pub(crate) variant: Option<Rules>,
    /// The games that tags may name, beside the built-in ones.
    pub(crate) variants: Variants,
}

pub(super) enum Item<T> {
    Game(T),
    /// The text of a game whose variant cannot be played.
    Unknown(String),
    /// The comments that follow a file's last game.
    Postscript(String),
}

impl Input {
    /// Reads what is wanted of every game, so that a fault shows before any search. `fate` tells
    /// the user what becomes of a game of an unknown variant.
    pub(super) fn read<T>(
        &self,
        fate: &str,
        read: impl Fn(Entry, Rules) -> Result<T>,
    ) -> Result<Vec<Item<T>>> {
        let (mut items, mut causes, mut games) = (Vec::new(), Vec::new(), 0);
        for path in &self.files {
            let (mut reader, before) = (Reader::open(path)?, games);
            loop {
                let (entry, text) = reader.next_with_text()?;
                let copy = || text.trim().to_owned() + "\n\n";
                let Some(entry) = entry else {
                    items.extend((!text.trim().is_empty()).then(|| Item::Postscript(copy())));
                    break;
                };
                games += 1;
                match self.variant.map_or_else(|| entry.rules_among(&self.variants), Ok) {
                    Ok(rules) => items.push(Item::Game(read(entry, rules)?)),
                    Err(cause) => {
                        causes.push(cause);
                        items.push(Item::Unknown(copy()));
                    }
                }
            }
            ensure!(games > before, "{}: there is no game in it", path.display());
        }
        if let Some(first) = causes.first().filter(|_| causes.len() == games) {
            bail!("{first}. A game of your own needs --variants FILE");
        }
        for cause in causes.iter().take(MAX_WARNINGS) {
            jobs::warn(format_args!("a game is {fate}: {cause}"));
        }
        if let Some(more @ 1..) = causes.len().checked_sub(MAX_WARNINGS) {
            jobs::warn(format_args!("more games of unknown variants are {fate}: {more}"));
        }
        Ok(items)
    }
}
