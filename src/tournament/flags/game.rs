//! The game of a match: what `-variant` and the engines' options name, in the files that define it.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::words::Errors;
use crate::board::{Rule, Rules, RulesError};
use crate::notation::variants::{Variants, files_in};
use crate::players::Launch;

/// What the flags say of the game.
#[derive(Default)]
pub(super) struct GameFlags {
    pub(super) variant: Option<String>,
    pub(super) variants: Option<Variants>,
    /// Each engine's `UCI_Variant`, and their `VariantPath`s.
    options: Vec<Option<String>>,
    paths: BTreeSet<PathBuf>,
}

impl GameFlags {
    pub(super) fn add_engine(&mut self, launch: &Launch, option: Option<String>) {
        let folder = launch.directory.as_deref().unwrap_or(Path::new(""));
        let in_folder = |list: &str| {
            env::join_paths(files_in(list.as_ref()).iter().map(|file| folder.join(file))).ok()
        };
        self.paths.extend(launch.option("VariantPath").and_then(in_folder).map(PathBuf::from));
        self.options.push(option);
    }

    pub(super) fn settle(&self, errors: &mut Errors) -> Rules {
        let read = |name: &Option<String>| name.as_ref().map(|name| self.rules(name)).transpose();
        let variant = errors.note("-variant", read(&self.variant)).flatten().unwrap_or_default();
        let options: Result<Vec<_>> = self.options.iter().map(read).collect();
        let game = options.and_then(|options| agreed(variant, &options));
        errors.note("option.UCI_Variant", game).unwrap_or(variant)
    }

    /// Without `-variants`, the referee reads the engines' own files.
    fn rules(&self, name: &str) -> Result<Rules> {
        if let Some(variants) = &self.variants {
            return Ok(variants.rules(name)?);
        }
        let (mut found, mut unread) = (None, None);
        for path in &self.paths {
            match Variants::open(path).map(|file| file.rules(name)) {
                Ok(Ok(rules)) if rules.needs_a_file() => ensure!(
                    *found.get_or_insert(rules) == rules,
                    "the engines' files define {rules} in different ways: name one with -variants"
                ),
                Ok(Ok(_) | Err(RulesError::Unknown(_))) => {}
                Ok(Err(refusal)) => bail!(refusal),
                // It may be on the engine's machine, and a built-in game does not need it.
                Err(error) => unread = Some(error),
            }
        }
        match (found.map_or_else(|| name.parse(), Ok), unread) {
            (Err(RulesError::Unknown(_)), Some(error)) => bail!(error),
            (rules, _) => Ok(rules?),
        }
    }
}

/// The game to referee. OpenBench can name one only through the engines' options, and gives
/// `-variant` as chess or Chess960 by the name of the book.
fn agreed(variant: Rules, options: &[Option<Rules>]) -> Result<Rules> {
    let Some(&named) = options.iter().flatten().find(|&&named| named != variant) else {
        return Ok(variant);
    };
    ensure!(
        options.iter().all(|&option| option == Some(named)),
        "give every engine the same game, or name it with -variant alone"
    );
    if ![Rules::CHESS, Rules::of(&[Rule::Chess960])].contains(&variant) {
        bail!("it is {named}, but -variant is {variant}");
    }
    Ok(variant.join(named)?)
}
