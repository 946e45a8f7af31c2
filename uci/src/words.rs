//! Reading a line word by word.

use std::num::IntErrorKind;
use std::time::Duration;

use crate::ParseError;

/// The words of a line that are still unread. A clone can look ahead.
#[derive(Clone)]
pub(crate) struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    pub(crate) fn new(line: &'a str) -> Self {
        Self(line)
    }

    pub(crate) fn peek(&self) -> Option<&'a str> {
        self.clone().next()
    }

    /// Reads the next word only if `read` makes something of it.
    pub(crate) fn next_as<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let mut ahead = self.clone();
        let value = read(ahead.next()?)?;
        *self = ahead;
        Some(value)
    }

    /// Reads the next word in lower case.
    pub(crate) fn keyword(&mut self) -> Option<String> {
        self.next().map(str::to_ascii_lowercase)
    }

    /// Reads the next word only if it is `keyword`.
    pub(crate) fn accept(&mut self, keyword: &str) -> bool {
        self.next_as(|word| word.eq_ignore_ascii_case(keyword).then_some(())).is_some()
    }

    /// Reads up to, but not including, the first word that `ends` the list.
    pub(crate) fn until(&mut self, ends: impl Fn(&str) -> bool) -> Vec<String> {
        std::iter::from_fn(|| self.next_as(|word| (!ends(word)).then(|| word.to_owned()))).collect()
    }

    /// Reads the number that `command` needs next, which an error describes as `expected`.
    pub(crate) fn number<T: Number>(
        &mut self,
        command: &'static str,
        expected: &str,
    ) -> Result<T, ParseError> {
        self.next_as(number).ok_or_else(|| ParseError::expected(command, expected, self.peek()))
    }

    /// All that is unread, with its inner spacing kept.
    pub(crate) fn rest(&self) -> &'a str {
        self.0.trim_matches(is_separator)
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start_matches(is_separator);
        let (word, rest) = text.split_at(text.find(is_separator).unwrap_or(text.len()));
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }
}

/// Byte-order marks and bytes that were not UTF-8 separate words too, so they hide no keyword.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | char::REPLACEMENT_CHARACTER)
}

pub(crate) fn is_one_of(word: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

/// A type that has a nearest value to any whole number.
pub(crate) trait Number {
    fn saturate(value: i128) -> Self;
}

macro_rules! impl_number {
    ($($int:ty),*) => {$(
        impl Number for $int {
            fn saturate(value: i128) -> Self {
                Self::try_from(value).unwrap_or(if value < 0 { Self::MIN } else { Self::MAX })
            }
        }
    )*};
}
impl_number!(u32, u64, i32, i64);

/// The protocol counts time in milliseconds.
impl Number for Duration {
    fn saturate(value: i128) -> Self {
        Self::from_millis(u64::saturate(value))
    }
}

/// Reads a whole number of any length.
pub(crate) fn number<T: Number>(word: &str) -> Option<T> {
    // Parsing stops at an overflow, before it has seen whether the rest is digits.
    if !word.bytes().skip(1).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let value = match word.parse::<i128>() {
        Ok(value) => value,
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => i128::MAX,
        Err(error) if *error.kind() == IntErrorKind::NegOverflow => i128::MIN,
        Err(_) => return None,
    };
    Some(T::saturate(value))
}

/// Reads `true` or `false` in any letter case.
pub(crate) fn boolean(word: &str) -> Option<bool> {
    word.to_ascii_lowercase().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_saturate() {
        let huge = "9".repeat(50);
        assert_eq!(number(&huge), Some(u64::MAX));
        assert_eq!(number(&format!("-{huge}")), Some(i32::MIN));
        assert_eq!(number("-7"), Some(Duration::ZERO));
        assert_eq!(number("+7"), Some(7_u32));
        for word in ["", "-", "x", "1.5", &format!("{huge}x")] {
            assert_eq!(number::<i64>(word), None, "{word}");
        }
    }
}
