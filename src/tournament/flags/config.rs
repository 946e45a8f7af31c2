//! `-config`, which is read first, since it decides what other flags there are.

use std::path::PathBuf;

use anyhow::Result;

use super::words::{Flag, split, unknown};

#[derive(Default)]
pub(in crate::tournament) struct Config {
    /// The saved match to go on with.
    pub(in crate::tournament) resume: Option<PathBuf>,
    /// Whether to take its flags alone, and start again.
    pub(in crate::tournament) forget_results: bool,
    /// Whether the user wants no saved results, not even from the same command.
    pub(in crate::tournament) starts_afresh: bool,
    pub(in crate::tournament) save_as: Option<PathBuf>,
    discard: bool,
}

impl Config {
    pub(super) fn apply(&mut self, flag: Flag) -> Result<()> {
        flag.settings(|key, value| {
            match key {
                "file" => self.resume = Some(value.0.into()),
                "outname" => self.save_as = Some(value.0.into()),
                "discard" => self.discard = value.boolean()?,
                "stats" => self.forget_results = !value.boolean()?,
                _ => unknown(key, "file outname discard stats")?,
            }
            Ok(())
        })
    }
}

/// Takes `-config` out of the arguments. A bad one stays, to be reported with any other faults.
pub(in crate::tournament) fn take_config(arguments: &[String]) -> (Config, Vec<String>) {
    let (mut config, mut others) = (Config::default(), Vec::new());
    for flag in split(arguments) {
        if flag.name != "config" || config.apply(flag).is_err() {
            others.extend(flag.spelt());
        }
    }
    config.save_as = config.save_as.or(config.resume.clone());
    config.starts_afresh = config.discard || config.forget_results;
    config.resume = config.resume.filter(|_| !config.discard);
    (config, others)
}

/// Whether the arguments are a whole command, and not just changes to a saved one.
pub(in crate::tournament) fn name_engines(arguments: &[String]) -> bool {
    split(arguments).iter().any(|flag| matches!(flag.name, "engine" | "quick"))
}
