//! Reading lines in bounded memory.

use std::io::{self, BufRead};
use std::mem::take;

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

/// An iterator over lines that end in LF, CR LF or CR, or at the end of the input.
///
/// A line that is too long is reported as soon as it passes the limit, even if it never ends. The
/// rest of it is skipped when the next line is asked for.
#[derive(Debug)]
pub struct LineReader<R> {
    input: R,
    inside_long_line: bool,
    /// An LF that comes next ends no line. Waiting for it would hold up a line that ends in CR.
    after_cr: bool,
}

impl<R: BufRead> LineReader<R> {
    /// Reads lines from `input`.
    pub fn new(input: R) -> Self {
        Self { input, inside_long_line: false, after_cr: false }
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Ok([]) => return Ok((!line.is_empty()).then(|| Line::Text(decode(&line)))),
                Ok(buffer) => buffer,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            if take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let buffer = &buffer[..buffer.len().min(MAX_LINE_BYTES + 1 - line.len())];
            let end = buffer.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            if !self.inside_long_line {
                line.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            }
            self.after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.input.consume(used);

            if line.len() > MAX_LINE_BYTES {
                self.inside_long_line = true;
                return Ok(Some(Line::TooLong { start: excerpt(&decode(&line)) }));
            }
            if end.is_some() && !take(&mut self.inside_long_line) {
                return Ok(Some(Line::Text(decode(&line))));
            }
        }
    }
}

fn decode(line: &[u8]) -> String {
    String::from_utf8_lossy(line).trim_start_matches('\u{feff}').to_owned()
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
        assert_eq!(lines(b"\xef\xbb\xbfuci\r\n\ncaf\xe9\rquit"), expected);
        assert_eq!(lines(b""), []);
    }

    #[test]
    fn the_limit_is_exact_and_the_next_line_survives() {
        for ending in ["\n", "\r\n", "\r"] {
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
