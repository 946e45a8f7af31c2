//! The `option` message, by which an engine declares a setting.

use std::fmt::{self, Write};

use crate::ParseError;
use crate::words::{Words, boolean, is_one_of, number};
use crate::writer::OneLine;

const TYPES: &[&str] = &["check", "spin", "combo", "button", "string"];

/// How the protocol writes a string with nothing in it.
const EMPTY: &str = "<empty>";

/// A setting that an engine offers.
///
/// ```
/// use steeplechase_uci::{OptionDecl, OptionKind, OptionValue};
///
/// let hash = OptionDecl::new("Hash", OptionKind::Spin { default: 16, min: 1, max: 1024 });
/// assert_eq!(hash.to_string(), "option name Hash type spin default 16 min 1 max 1024");
/// assert!(hash.is_named("hash"));
/// assert_eq!(hash.check(Some("64")), Ok(OptionValue::Spin(64)));
/// assert!(hash.check(Some("0")).is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionDecl {
    /// The name, in the engine's own spelling.
    pub name: String,
    /// The values that it takes.
    pub kind: OptionKind,
}

/// The type of an option, with its default and limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// True or false.
    Check {
        /// The value until one is set.
        default: bool,
    },
    /// A whole number in a range. A limit that is not declared is read as the widest.
    Spin {
        /// The value until one is set.
        default: i64,
        /// The least value.
        min: i64,
        /// The greatest value.
        max: i64,
    },
    /// One of a list.
    Combo {
        /// The value until one is set.
        default: String,
        /// The list.
        choices: Vec<String>,
    },
    /// An action, with no value.
    Button,
    /// Any text.
    String {
        /// The value until one is set. An empty one is `<empty>` in the protocol.
        default: String,
    },
}

impl OptionDecl {
    /// Declares an option.
    pub fn new(name: impl Into<String>, kind: OptionKind) -> Self {
        Self { name: name.into(), kind }
    }

    /// Whether `name` means this option, whatever its letter case and spacing.
    pub fn is_named(&self, name: &str) -> bool {
        same_words(&self.name, name)
    }

    pub(crate) fn parse(words: &mut Words) -> Result<Self, ParseError> {
        if !words.accept("name") {
            return Err(ParseError::expected("option", "'name'", words.peek()));
        }
        let missing_type = || {
            ParseError::expected("option", "'type' and check, spin, combo, button or string", None)
        };
        let mut name = Vec::new();
        while name.is_empty() || !at_type(words) {
            name.push(words.next().ok_or_else(missing_type)?);
        }
        let lower_case = words.next() == Some("type");
        let kind = match words.keyword().as_deref() {
            Some("check") => parse_check(words)?,
            Some("spin") => parse_spin(words)?,
            Some("combo") => parse_combo(words, lower_case),
            Some("string") => {
                words.accept("default");
                OptionKind::String { default: decode_string(words.rest()) }
            }
            _ => OptionKind::Button,
        };
        Ok(Self::new(name.join(" "), kind))
    }
}

/// A name may hold the word, as in `Book Type`, so it counts only before a type.
fn at_type(words: &Words) -> bool {
    let mut ahead = words.clone();
    ahead.accept("type") && ahead.next().is_some_and(|word| is_one_of(word, TYPES))
}

fn parse_check(words: &mut Words) -> Result<OptionKind, ParseError> {
    words.accept("default");
    let default = match words.next() {
        None | Some("0") => false,
        Some("1") => true,
        Some(word) => boolean(word)
            .ok_or_else(|| ParseError::expected("option", "'true' or 'false'", Some(word)))?,
    };
    Ok(OptionKind::Check { default })
}

fn parse_spin(words: &mut Words) -> Result<OptionKind, ParseError> {
    let (mut default, mut min, mut max) = (0, i64::MIN, i64::MAX);
    while let Some(keyword) = words.keyword() {
        let field = match keyword.as_str() {
            "default" => &mut default,
            "min" => &mut min,
            "max" => &mut max,
            _ => continue,
        };
        // Some engines keep spins as floats, and print `20.000000`.
        let whole_part = |word: &str| number(word.split('.').next()?);
        *field = words.next_as(whole_part).ok_or_else(|| {
            ParseError::expected("option", &format!("a number after '{keyword}'"), words.peek())
        })?;
    }
    Ok(OptionKind::Spin { default, min, max })
}

/// Where the keywords are in `lower_case`, the `Default` of `var My Default` is not one of them.
fn parse_combo(words: &mut Words, lower_case: bool) -> OptionKind {
    let is = |word: &str, keyword: &str| {
        if lower_case { word == keyword } else { word.eq_ignore_ascii_case(keyword) }
    };
    let (mut default, mut choices) = (None, Vec::new());
    while let Some(keyword) = words.next() {
        let is_default = default.is_none() && is(keyword, "default");
        let default_due = default.is_none() && !is_default;
        let value = words.until(|word| is(word, "var") || default_due && is(word, "default"));
        if is_default {
            default = Some(value.join(" "));
        } else if is(keyword, "var") {
            choices.push(value.join(" "));
        }
    }
    OptionKind::Combo { default: default.unwrap_or_default(), choices }
}

pub(crate) fn decode_string(text: &str) -> String {
    if text == EMPTY { String::new() } else { text.to_owned() }
}

/// Whether two texts differ only in letter case and spacing.
pub(crate) fn same_words(a: &str, b: &str) -> bool {
    Words::new(a).map(str::to_lowercase).eq(Words::new(b).map(str::to_lowercase))
}

/// Writes the whole message.
impl fmt::Display for OptionDecl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut line = OneLine(f);
        write!(line, "option name {} type ", self.name)?;
        match &self.kind {
            OptionKind::Check { default } => write!(line, "check default {default}"),
            OptionKind::Spin { default, min, max } => {
                write!(line, "spin default {default} min {min} max {max}")
            }
            OptionKind::Combo { default, choices } => {
                write!(line, "combo default {default}")?;
                choices.iter().try_for_each(|choice| write!(line, " var {choice}"))
            }
            OptionKind::Button => line.write_str("button"),
            OptionKind::String { default } => {
                write!(line, "string default {}", if default.is_empty() { EMPTY } else { default })
            }
        }
    }
}
