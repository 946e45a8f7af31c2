//! The arguments of `tune`: a file, two flags of its own, and those of a match of one engine.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::engines;
use super::words::{Errors, Flag, Value, split, unknown};
use crate::tournament::plan::{Gains, Plan};

const ITERATIONS: u64 = 1000;
/// The flags of `match` that have no meaning here.
const UNFIT: &str = "config quick sprt tournament seeds shard noswap report output scoreinterval \
                     outcomeinterval crc32 anchor watch";

pub(in crate::tournament) struct Tuning {
    pub(in crate::tournament) file: PathBuf,
    pub(in crate::tournament) folder: PathBuf,
    pub(in crate::tournament) gains: Gains,
    iterations: Option<u64>,
}

/// The plan is that of a match between the engine's two sides, with a round for each pair.
pub(in crate::tournament) fn read(arguments: &[String]) -> Result<(Tuning, Plan)> {
    let flags = split(arguments);
    let Some((Flag { name: "", words: [file] }, flags)) = flags.split_first() else {
        bail!("name one file of options to tune, before the flags: see -help")
    };
    ensure!(engines::count(flags) == 1, "give one -engine, which plays against itself");
    let (gains, folder) = (Gains::default(), "tuning".into());
    let mut tuning = Tuning { file: file.into(), folder, gains, iterations: None };
    let (mut for_match, mut errors) = (Vec::new(), Errors::default());
    for &flag in flags {
        errors.note(&format!("-{}", flag.name), tuning.apply(flag, &mut for_match));
    }
    let sets_length =
        |flag: &Flag| flag.name == "rounds" || flag.name == "games" && flag.words != ["2"];
    if !flags.iter().any(sets_length) {
        let pairs = tuning.iterations.unwrap_or(ITERATIONS) * tuning.gains.pairs;
        for_match.extend(["-rounds".into(), pairs.to_string()]);
    } else if tuning.iterations.is_some() {
        bail!("give the length once: as -spsa iterations=N, or as -rounds N pairs");
    }
    let plan = match (errors.into_result("error: "), super::read(&for_match)) {
        (Err(ours), Err(theirs)) => bail!("{ours}\nerror: {theirs}"),
        (ours, plan) => ours.and(plan)?,
    };
    ensure!(plan.tournament.games == 2, "tuning plays pairs of games: give -games 2, or -rounds");
    Ok((tuning, plan))
}

impl Tuning {
    fn apply(&mut self, flag: Flag, for_match: &mut Vec<String>) -> Result<()> {
        match flag.name {
            "out" => self.folder = flag.value()?.0.into(),
            "spsa" => flag.settings(|key, value| self.set(key, value))?,
            "engine" => {
                let name = flag.words.iter().rev().find_map(|word| word.strip_prefix("name="));
                for side in ['+', '-'] {
                    for_match.extend(flag.spelt());
                    for_match.push(format!("name={}{side}", name.unwrap_or("engine")));
                }
            }
            name if UNFIT.split(' ').any(|unfit| unfit == name) => {
                bail!("it has no meaning in tuning")
            }
            _ => for_match.extend(flag.spelt()),
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: Value) -> Result<()> {
        let fraction = || {
            let number = value.0.parse().ok().filter(|number| (0.0..=1.0).contains(number));
            number.context("use a number from 0 to 1")
        };
        match key {
            "iterations" => self.iterations = Some(value.count(1)?),
            "pairs" => self.gains.pairs = value.count(1)?,
            "alpha" => self.gains.alpha = fraction()?,
            "gamma" => self.gains.gamma = fraction()?,
            "a_ratio" => self.gains.a_ratio = fraction()?,
            _ => unknown(key, "iterations pairs alpha gamma a_ratio")?,
        }
        Ok(())
    }
}
