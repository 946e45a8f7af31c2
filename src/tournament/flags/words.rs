//! A command line in fastchess's manner: `-flag`, `-flag VALUE` and `-flag key=value key=value`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::tournament::logbook::printable;

const MAX_ERRORS: usize = 100;

/// One flag, with the words up to the next.
#[derive(Clone, Copy)]
pub(in crate::tournament) struct Flag<'a> {
    /// Without its dashes.
    pub(in crate::tournament) name: &'a str,
    pub(in crate::tournament) words: &'a [String],
}

/// Words before the first flag make one with no name.
pub(in crate::tournament) fn split(arguments: &[String]) -> Vec<Flag<'_>> {
    let groups = arguments.chunk_by(|_, next| flag_name(next).is_none());
    let flags = groups.map(|group| match flag_name(&group[0]) {
        Some(name) => Flag { name, words: &group[1..] },
        None => Flag { name: "", words: group },
    });
    flags.collect()
}

pub(in crate::tournament) fn flag_name(word: &str) -> Option<&str> {
    let name = word.strip_prefix("--").or(word.strip_prefix('-'))?;
    name.starts_with(|letter: char| letter.is_ascii_alphabetic()).then_some(name)
}

impl<'a> Flag<'a> {
    /// Checks that nothing follows the flag.
    pub(super) fn alone(self) -> Result<bool> {
        self.words.first().map_or(Ok(true), |word| bail!("it takes no value, but has {word:?}"))
    }

    pub(super) fn value(self) -> Result<Value<'a>> {
        match self.words {
            [word] => Ok(Value(word)),
            _ => bail!("it takes one value, but has {}", self.words.len()),
        }
    }

    /// All its words as one.
    pub(super) fn phrase(self) -> Result<String> {
        ensure!(!self.words.is_empty(), "it needs a name");
        Ok(self.words.join(" "))
    }

    /// Hands `set` each key with its value. The error has a line for each bad one.
    pub(super) fn settings(self, set: impl FnMut(&str, Value<'a>) -> Result<()>) -> Result<()> {
        self.settings_with(&[], set)
    }

    /// As [`Flag::settings`], where each of the `switches` alone is short for `SWITCH=true`.
    pub(super) fn settings_with(
        self,
        switches: &[&str],
        mut set: impl FnMut(&str, Value<'a>) -> Result<()>,
    ) -> Result<()> {
        let mut errors = Errors::default();
        for word in self.words {
            let switch = switches.contains(&word.as_str()).then_some((word.as_str(), "true"));
            let setting = word.split_once('=').or(switch).with_context(|| {
                format!("{}write it as KEY=VALUE", suggestion(word, switches.iter().copied()))
            });
            errors.note(word, setting.and_then(|(key, value)| set(key, Value(value))));
        }
        errors.into_result("")
    }

    /// Its words again, as they would be typed.
    pub(super) fn spelt(self) -> impl Iterator<Item = String> {
        let name = (!self.name.is_empty()).then(|| format!("-{}", self.name));
        name.into_iter().chain(self.words.iter().cloned())
    }
}

/// All that is wrong with a command line, so that one run can report it.
#[derive(Default)]
pub(super) struct Errors(Vec<String>);

impl Errors {
    /// Keeps each line of an error once, under the `place` at which it arose.
    pub(super) fn note<T>(&mut self, place: &str, result: Result<T>) -> Option<T> {
        let text = result.as_ref().err().map(|error| format!("{error:#}")).unwrap_or_default();
        for line in text.lines().map(|line| format!("{}: {line}", printable(place))) {
            if self.0.len() < MAX_ERRORS && !self.0.contains(&line) {
                self.0.push(line);
            }
        }
        result.ok()
    }

    /// One error of many lines, with `prefix` before all but the first.
    pub(super) fn into_result(self, prefix: &str) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { bail!("{}", self.0.join(&format!("\n{prefix}"))) }
    }
}

/// The start of a message that names the nearest of the `known` words, if one is near.
pub(super) fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let word = uci::excerpt(word).to_lowercase();
    let scored = known.map(|good| (strsim::jaro_winkler(&word, &good.to_lowercase()), good));
    let nearest = scored.filter(|(score, _)| *score > 0.8).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, good)| format!("did you mean {good}? If not, ")).unwrap_or_default()
}

/// The error for a key that is not among the `known` ones, which have spaces between them.
pub(super) fn unknown(key: &str, known: &str) -> Result<()> {
    let nearest = suggestion(key, known.split(' '));
    bail!("this key is not supported: {nearest}use one of {}", known.replace(' ', ", "))
}

#[derive(Clone, Copy)]
pub(super) struct Value<'a>(pub(super) &'a str);

impl Value<'_> {
    pub(super) fn parse<T: FromStr<Err: Display>>(self) -> Result<T> {
        self.0.parse().map_err(|error| anyhow!("{error}"))
    }

    pub(super) fn within<T>(self, range: RangeInclusive<T>) -> Result<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let (least, most) = (range.start(), range.end());
        let number = self.0.parse().ok().filter(|number| range.contains(number));
        number.with_context(|| format!("{:?} is not a whole number from {least} to {most}", self.0))
    }

    /// A whole number from `least` up to a billion.
    pub(super) fn count<T: TryFrom<u32>>(self, least: u32) -> Result<T> {
        T::try_from(self.within(least..=1_000_000_000)?).map_err(|_| anyhow!("it is too large"))
    }

    /// A count in which 0 and -1 mean no limit.
    pub(super) fn limit<T: TryFrom<u32>>(self) -> Result<Option<T>> {
        if matches!(self.0, "0" | "-1") { Ok(None) } else { self.count(1).map(Some) }
    }

    /// What the value means, among `choices` in any letter case.
    pub(super) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Result<T> {
        let found = choices.iter().find(|(name, _)| self.0.eq_ignore_ascii_case(name));
        found.map(|&(_, meaning)| meaning).with_context(|| {
            let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
            format!("{}use {}", suggestion(self.0, names.iter().copied()), names.join(" or "))
        })
    }

    pub(super) fn boolean(self) -> Result<bool> {
        self.choice(&[("false", false), ("true", true)])
    }
}
