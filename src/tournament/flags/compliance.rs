//! `--compliance ENGINE [ARGS]`, and the flags around it.

use std::iter;

use anyhow::{Result, bail};

use super::words::flag_name;
use crate::players::{Launch, split_arguments};

/// The engine to check, as a match with the other flags would start it. The words after
/// `--compliance` are the engine's, unless they name the game or its options.
pub(crate) fn compliance_engine(arguments: &[String]) -> Result<Launch> {
    let (mut flags, mut program) = (Vec::new(), None::<Vec<String>>);
    let mut words = arguments.iter().cloned().peekable();
    while let Some(word) = words.next() {
        match (flag_name(&word), &mut program) {
            (Some("compliance"), None) => program = Some(Vec::new()),
            (Some("variant" | "variants"), _) => flags.extend(iter::once(word).chain(words.next())),
            (Some("each"), Some(_)) => {
                flags.push(word);
                flags.extend(iter::from_fn(|| words.next_if(|next| next.contains('='))));
            }
            (_, Some(program)) => program.push(word),
            (_, None) => flags.push(word),
        }
    }
    let (command, arguments) = match &program.unwrap_or_default()[..] {
        [] => bail!("--compliance needs an engine"),
        [command, all] => (format!("cmd={command}"), split_arguments(all)?),
        [command, each @ ..] => (format!("cmd={command}"), each.to_vec()),
    };
    let engine = ["-engine".into(), command, "depth=1".into()];
    let mut launch =
        super::read(&[&engine[..], &engine, &flags].concat())?.entrants.remove(0).launch;
    launch.arguments.extend(arguments);
    Ok(Launch { plays_setups: true, ..launch })
}
