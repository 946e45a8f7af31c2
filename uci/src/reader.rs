//! Reading lines in bounded memory.

use std::io::{self, BufRead, Read};

use crate::writer::excerpt;

/// The longest line that a [`LineReader`] accepts, not counting its ending: 1 MiB.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// A line of input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// The text, with no line ending or byte-order mark. Bytes that are not UTF-8 become U+FFFD.
    Text(String),
    /// A line of more than [`MAX_LINE_BYTES`], which was discarded.
    TooLong {
        /// Its first few words, enough to tell which command was lost.
        start: String,
    },
}

/// An iterator over lines that end in LF or CR LF, or at the end of the input.
///
/// A line that is too long is reported as soon as it passes the limit, even if it never ends. The
/// rest of it is skipped when the next line is asked for.
#[derive(Debug)]
pub struct LineReader<R> {
    input: R,
    inside_long_line: bool,
}

impl<R: BufRead> LineReader<R> {
    /// Reads lines from `input`.
    pub fn new(input: R) -> Self {
        Self { input, inside_long_line: false }
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        if self.inside_long_line {
            self.input.skip_until(b'\n')?;
            self.inside_long_line = false;
        }
        let mut bytes = Vec::new();
        let limit = MAX_LINE_BYTES + "\r\n".len();
        if self.input.by_ref().take(limit as u64).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        self.inside_long_line = bytes.len() == limit && !bytes.ends_with(b"\n");

        let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let text = String::from_utf8_lossy(line);
        let text = text.trim_start_matches('\u{feff}');
        Ok(Some(if line.len() > MAX_LINE_BYTES {
            Line::TooLong { start: excerpt(text) }
        } else {
            Line::Text(text.to_owned())
        }))
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(input: &[u8]) -> Vec<Line> {
        LineReader::new(io::BufReader::with_capacity(7, input)).map(Result::unwrap).collect()
    }

    #[test]
    fn endings_marks_and_stray_bytes() {
        let expected = ["uci", "", "caf\u{fffd}", "quit"].map(|text| Line::Text(text.into()));
        assert_eq!(lines(b"\xef\xbb\xbfuci\r\n\ncaf\xe9\nquit"), expected);
        assert_eq!(lines(b""), []);
    }

    #[test]
    fn the_limit_is_exact_and_the_next_line_survives() {
        for ending in ["\n", "\r\n"] {
            for excess in [0, 1, 2, 3, MAX_LINE_BYTES] {
                let long = "x".repeat(MAX_LINE_BYTES + excess);
                let read = lines(format!("{long}{ending}stop{ending}").as_bytes());
                let first = match excess {
                    0 => Line::Text(long),
                    _ => Line::TooLong { start: "x".repeat(60) + "..." },
                };
                assert!(read == [first, Line::Text("stop".into())], "{excess} {ending:?}");
            }
        }
    }

    #[test]
    fn an_endless_line_is_reported() {
        let mut reader = LineReader::new(io::BufReader::new(io::repeat(b'x')));
        assert!(matches!(reader.next(), Some(Ok(Line::TooLong { .. }))));
    }
}
