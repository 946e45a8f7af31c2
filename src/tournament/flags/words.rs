//! A command line in fastchess's manner: `-flag`, `-flag VALUE` and `-flag key=value key=value`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};

/// One flag, with the words up to the next.
#[derive(Clone, Copy)]
pub(in crate::tournament) struct Flag<'a> {
    /// Without its dashes.
    pub(in crate::tournament) name: &'a str,
    pub(in crate::tournament) words: &'a [String],
}

pub(in crate::tournament) fn split(arguments: &[String]) -> Result<Vec<Flag<'_>>> {
    let groups = arguments.chunk_by(|_, next| flag_name(next).is_none());
    let flag = |group| -> Result<Flag> {
        let [first, words @ ..]: &[String] = group else { bail!("a flag is missing") };
        let name =
            flag_name(first).with_context(|| format!("{first:?} is not a flag: see -help"))?;
        Ok(Flag { name, words })
    };
    groups.map(flag).collect()
}

fn flag_name(word: &str) -> Option<&str> {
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

    /// Hands `set` each key with its value.
    pub(super) fn settings(self, mut set: impl FnMut(&str, Value<'a>) -> Result<()>) -> Result<()> {
        self.words.iter().try_for_each(|word| {
            let (key, value) =
                word.split_once('=').with_context(|| format!("write {word:?} as KEY=VALUE"))?;
            set(key, Value(value)).with_context(|| word.clone())
        })
    }
}

/// The error for a key that a flag does not have.
pub(super) fn unknown(known: &str) -> Result<()> {
    bail!("this key is not supported: use {known}")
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

    /// Whether the value is `yes`. It must be that or `no`.
    pub(super) fn either(self, yes: &str, no: &str) -> Result<bool> {
        let is = |word: &str| self.0.eq_ignore_ascii_case(word);
        if is(yes) || is(no) { Ok(is(yes)) } else { bail!("use {no} or {yes}") }
    }

    pub(super) fn boolean(self) -> Result<bool> {
        self.either("true", "false")
    }

    /// Checks that the value is the only one that is supported.
    pub(super) fn only(self, supported: &str) -> Result<()> {
        if self.0.eq_ignore_ascii_case(supported) {
            Ok(())
        } else {
            bail!("only {supported} is supported")
        }
    }
}
