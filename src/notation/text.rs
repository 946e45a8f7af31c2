//! The lines of a text file, whatever its encoding and line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};
use std::mem;
use std::path::Path;

use super::{Place, ReadError};

/// The longest line, in bytes. A whole game may stand on one.
const MAX_LINE: usize = 16 << 20;

/// How the files start that users are likely to offer without unpacking them.
const PACKED: [(&[u8], &str); 6] = [
    (b"\x1f\x8b", "gzip"),
    (b"PK\x03\x04", "zip"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"\xfd7zXZ", "xz"),
    (b"BZh", "bzip2"),
    (b"7z\xbc\xaf", "7-Zip"),
];

/// Reads one line at a time: as UTF-16 if the file is, else as UTF-8 if the line is, else as Latin-1.
pub(crate) struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    line: String,
    place: Place,
    after_cr: bool,
    is_held: bool,
}

impl<'a> Lines<'a> {
    pub(crate) fn open(path: &Path) -> Result<Lines<'a>, ReadError> {
        let place = Place { file: Some(path.display().to_string().into()), line: 0 };
        match File::open(path).and_then(decode) {
            Ok(input) => Ok(Lines::over(input, place)),
            Err(error) => Err(place.error(error)),
        }
    }

    pub(crate) fn new(input: impl Read + 'a) -> Result<Lines<'a>, ReadError> {
        let input = decode(input).map_err(|error| Place::default().error(error))?;
        Ok(Lines::over(input, Place::default()))
    }

    pub(super) fn from_text(text: &'a str) -> Lines<'a> {
        Lines::over(Box::new(text.as_bytes()), Place::default())
    }

    fn over(input: Box<dyn BufRead + 'a>, place: Place) -> Lines<'a> {
        Lines { input, line: String::new(), place, after_cr: false, is_held: false }
    }

    /// The present line, without its end.
    pub(crate) fn line(&self) -> &str {
        &self.line
    }

    pub(crate) fn place(&self) -> &Place {
        &self.place
    }

    /// Makes the next [`Lines::advance`] stay on the present line.
    pub(crate) fn hold(&mut self) {
        self.is_held = true;
    }

    /// Moves to the next line, and tells whether there is one. After an error there is none.
    pub(crate) fn advance(&mut self) -> Result<bool, ReadError> {
        if mem::take(&mut self.is_held) {
            return Ok(true);
        }
        let mut bytes = mem::take(&mut self.line).into_bytes();
        bytes.clear();
        self.place.line += 1;
        let found = self.read_line(&mut bytes).map_err(|error| {
            self.input = Box::new(io::empty());
            self.place.error(error)
        })?;
        self.line = String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect());
        // Files that were joined keep their byte-order marks, and DOS's end-of-file marks.
        let marks = self.line.len() - self.line.trim_start_matches(['\u{feff}', '\u{1a}']).len();
        self.line.drain(..marks);
        Ok(found)
    }

    /// As [`Lines::advance`], but passes over blank lines and `#` comments.
    pub(crate) fn advance_to_content(&mut self) -> Result<bool, ReadError> {
        while self.advance()? {
            if self.line.trim_start().starts_with(|first| first != '#') {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read_line(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        loop {
            let chunk = match self.input.fill_buf() {
                Ok([]) => return Ok(!line.is_empty()),
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                chunk => chunk?,
            };
            let start = usize::from(mem::take(&mut self.after_cr) && chunk[0] == b'\n');
            let rest = &chunk[start..];
            let length = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let end = length.map(|length| rest[length]);
            let text = &rest[..length.unwrap_or(rest.len())];
            if end == Some(0) {
                return Err(io::Error::other(
                    "this is binary data: give a file of EPD or PGN text",
                ));
            } else if line.len() + text.len() > MAX_LINE {
                return Err(io::Error::other(format!("the line is over {} MiB", MAX_LINE >> 20)));
            }
            line.extend_from_slice(text);
            let used = start + text.len() + usize::from(end.is_some());
            self.input.consume(used);
            if end.is_some() {
                self.after_cr = end == Some(b'\r');
                return Ok(true);
            }
        }
    }
}

/// Tells from the first bytes what `input` holds, and undoes UTF-16.
fn decode<'a>(mut input: impl Read + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    let mut head = Vec::new();
    input.by_ref().take(6).read_to_end(&mut head)?;
    if let Some((_, packer)) = PACKED.iter().find(|(magic, _)| head.starts_with(magic)) {
        return Err(io::Error::other(format!("it is compressed with {packer}: unpack it first")));
    }
    let unit: Option<fn([u8; 2]) -> u16> = match head[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(io::Error::other("it is in UTF-32: save it as UTF-8"));
        }
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    let input = BufReader::with_capacity(1 << 16, Cursor::new(head).chain(input));
    Ok(match unit {
        Some(unit) => Box::new(BufReader::new(Utf16 { input, unit })),
        None => Box::new(input),
    })
}

/// Turns UTF-16 into UTF-8. It needs a reader with room for a whole character, as `BufReader` is.
struct Utf16<R> {
    input: R,
    unit: fn([u8; 2]) -> u16,
}

impl<R: BufRead> Utf16<R> {
    fn next_unit(&mut self) -> io::Result<Option<u16>> {
        let mut bytes = [0; 2];
        match self.input.read_exact(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
            result => result.map(|()| Some((self.unit)(bytes))),
        }
    }
}

impl<R: BufRead> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const LEADING_SURROGATES: std::ops::Range<u16> = 0xd800..0xdc00;
        let mut filled = 0;
        while buffer.len() - filled >= 8
            && let Some(first) = self.next_unit()?
        {
            let second = if LEADING_SURROGATES.contains(&first) { self.next_unit()? } else { None };
            for letter in char::decode_utf16([first].into_iter().chain(second)) {
                let letter = letter.unwrap_or(char::REPLACEMENT_CHARACTER);
                filled += letter.encode_utf8(&mut buffer[filled..]).len();
            }
        }
        Ok(filled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(input: impl Read) -> Result<Vec<String>, String> {
        let mut lines = Lines::new(input).map_err(|error| error.to_string())?;
        let mut all = Vec::new();
        while lines.advance().map_err(|error| error.to_string())? {
            all.push(lines.line().to_owned());
        }
        Ok(all)
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let expected = ["Hübner", "", "Réti"];
        for end in ["\n", "\r\n", "\r"] {
            for text in [expected.join(end), expected.join(end) + end] {
                let mut files = vec![text.chars().map(|letter| letter as u8).collect::<Vec<u8>>()];
                for text in [format!("\u{feff}{text}"), text] {
                    files.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                    files.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
                    files.push(text.into_bytes());
                }
                for file in files {
                    assert_eq!(read(&file[..]).unwrap(), expected, "{file:?}");
                }
            }
        }
    }

    #[test]
    fn a_line_end_or_a_character_may_straddle_two_reads() {
        assert_eq!(read(b"first line\r".chain(&b"\nnext"[..])).unwrap(), ["first line", "next"]);
        let text = "a\u{1fa00}".repeat(9_000);
        let bytes: Vec<u8> = "\u{feff}"
            .encode_utf16()
            .chain(text.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect();
        assert_eq!(read(&bytes[..]).unwrap(), [text]);
    }

    #[test]
    fn what_is_not_text_is_refused_with_the_reason() {
        for (magic, packer) in PACKED {
            let reason = format!("it is compressed with {packer}: unpack it first");
            assert_eq!(read(magic.chain(&b"\0\0rest"[..])), Err(reason));
        }
        assert!(read(&b"\xff\xfe\0\0a\0\0\0"[..]).unwrap_err().contains("UTF-32"));
        assert!(read(&b"text\nF;\0\0"[..]).unwrap_err().starts_with("line 2: this is binary"));
        assert_eq!(read(io::repeat(b'x')).unwrap_err(), "line 1: the line is over 16 MiB");
    }
}
