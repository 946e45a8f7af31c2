//! Writing text that stays on its line.

use std::fmt::{self, Display, Write};

/// Passes text on, with a space for each character that some reader may take for a line's end.
pub(crate) struct OneLine<W>(pub(crate) W);

impl<W: Write> Write for OneLine<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (index, part) in text.split(breaks_line).enumerate() {
            if index > 0 {
                self.0.write_char(' ')?;
            }
            self.0.write_str(part)?;
        }
        Ok(())
    }
}

impl<W: Write> OneLine<W> {
    /// Appends `keyword value`, if there is a value.
    pub(crate) fn field(&mut self, keyword: &str, value: Option<impl Display>) -> fmt::Result {
        value.map_or(Ok(()), |value| write!(self, " {keyword} {value}"))
    }

    /// Appends `keyword`, if the flag is set.
    pub(crate) fn flag(&mut self, keyword: &str, set: bool) -> fmt::Result {
        if set { write!(self, " {keyword}") } else { Ok(()) }
    }

    /// Appends `keyword` and the words, if there are any.
    pub(crate) fn list(&mut self, keyword: &str, words: &[String]) -> fmt::Result {
        self.flag(keyword, !words.is_empty())?;
        self.words(words)
    }

    /// Appends the words.
    pub(crate) fn words(&mut self, words: &[String]) -> fmt::Result {
        words.iter().try_for_each(|word| write!(self, " {word}"))
    }
}

fn breaks_line(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// The start of some input, short and plain enough to quote in an error.
pub fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 60;
    let mut chars = text.chars().map(|c| if breaks_line(c) { ' ' } else { c });
    let mut start: String = chars.by_ref().take(MAX_CHARS).collect();
    if chars.next().is_some() {
        start.push_str("...");
    }
    start
}
