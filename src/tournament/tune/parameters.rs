//! The options to tune, from lines in OpenBench's form: `name, int, value, min, max, c_end, r_end`.

use std::collections::HashSet;
use std::fmt;

use anyhow::{Context, Result, bail, ensure};

use crate::notation::text::Lines;
use crate::notation::{ReadError, excerpt};

const MAX_PARAMETERS: usize = 10_000;
/// Whole numbers are exact well beyond this, and no step overflows.
const MAX_SIZE: f64 = 1e12;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Parameter {
    pub(super) name: String,
    pub(super) is_whole: bool,
    pub(super) value: f64,
    pub(super) min: f64,
    pub(super) max: f64,
    /// How far each side plays from the value at the end of the run.
    pub(super) c_end: f64,
    /// The share of that by which one win then moves the value.
    pub(super) r_end: f64,
}

impl Parameter {
    fn read(line: &str) -> Result<Parameter> {
        let fields = line.trim_end().trim_end_matches(',').split(',');
        let fields: Vec<_> = fields.map(|field| field.trim_matches(is_padding)).take(8).collect();
        let [name, kind, value, min, max, c_end, r_end] = fields[..] else {
            bail!(
                "expected `name, int or float, value, min, max, c_end, r_end`, with commas between"
            )
        };
        ensure!(!name.is_empty() && !name.contains(char::is_control), "expected an option's name");
        let is_whole = kind.eq_ignore_ascii_case("int");
        ensure!(
            is_whole || kind.eq_ignore_ascii_case("float"),
            "{:?} is not int or float",
            excerpt(kind)
        );
        let number = |what: &str, text: &str| {
            let number = text.parse().ok().filter(|number: &f64| number.abs() <= MAX_SIZE);
            number.with_context(|| {
                format!("{what} is {:?}: expected a number within ±{MAX_SIZE:e}", excerpt(text))
            })
        };
        let (value, min, max) = (number("value", value)?, number("min", min)?, number("max", max)?);
        let (c_end, r_end) = (number("c_end", c_end)?, number("r_end", r_end)?);
        ensure!((min..=max).contains(&value), "the value {value} is not from {min} to {max}");
        ensure!(!is_whole || min.ceil() <= max, "there is no whole number from {min} to {max}");
        ensure!(c_end > 0.0 && r_end > 0.0, "c_end and r_end must be above 0");
        Ok(Parameter { name: name.into(), is_whole, value, min, max, c_end, r_end })
    }

    /// The option's value that is nearest to `value`.
    pub(super) fn text(&self, value: f64) -> String {
        match self.is_whole {
            true => (value.round().clamp(self.min.ceil(), self.max.floor()) as i64).to_string(),
            false => value.clamp(self.min, self.max).to_string(),
        }
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Parameter { name, value, min, max, c_end, r_end, .. } = self;
        let kind = if self.is_whole { "int" } else { "float" };
        write!(f, "{name}, {kind}, {value}, {min}, {max}, {c_end}, {r_end}")
    }
}

/// A spreadsheet may put quotes round any field, and take in a byte-order mark or a comment's `#`.
fn is_padding(letter: char) -> bool {
    matches!(letter, '"' | '\u{feff}') || letter.is_whitespace()
}

pub(crate) fn read(mut lines: Lines) -> Result<Vec<Parameter>, ReadError> {
    let (mut parameters, mut names) = (Vec::new(), HashSet::new());
    while lines.advance_to_content()? {
        if lines.line().trim_start_matches(is_padding).starts_with('#') {
            continue;
        }
        let parameter =
            Parameter::read(lines.line()).map_err(|cause| lines.place().error(cause))?;
        if !names.insert(parameter.name.to_ascii_lowercase()) {
            return Err(lines
                .place()
                .error(format!("{} has come before", excerpt(&parameter.name))));
        } else if parameters.len() == MAX_PARAMETERS {
            return Err(lines.place().error(format!("there are over {MAX_PARAMETERS} options")));
        }
        parameters.push(parameter);
    }
    match parameters.is_empty() {
        true => Err(lines.place().at(0).error("it names no option to tune")),
        false => Ok(parameters),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_hide_neither_a_comment_nor_a_byte_order_mark() {
        let read = |text: &str| read(Lines::new(text.as_bytes()).unwrap()).unwrap();
        let saved = "\"\u{feff}a\",int,1,0,2,1,1\n\"# b\",int,1,0,2,1,1\n\"# so, not b\"\n";
        assert_eq!(read(saved), read("a, int, 1, 0, 2, 1, 1"));
    }
}
