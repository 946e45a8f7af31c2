//! The lines of a text file, whatever its encoding and line ends.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::mem;
use std::path::Path;

use super::{Place, ReadError, decode};

/// The longest line, in bytes. A whole game may stand on one.
const MAX_LINE: usize = 16 << 20;

/// Reads one line at a time.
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
        match File::open(path).and_then(buffered) {
            Ok(input) => Ok(Lines::over(input, place)),
            Err(error) => Err(place.error(error)),
        }
    }

    pub(crate) fn new(input: impl Read + 'a) -> Result<Lines<'a>, ReadError> {
        let input = buffered(input).map_err(|error| Place::default().error(error))?;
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
        self.line = decode::line(bytes);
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
                Ok([]) => {
                    // A stray last byte in UTF-16, such as DOS's end-of-file mark, becomes this.
                    line.truncate(line.strip_suffix("\u{fffd}".as_bytes()).unwrap_or(line).len());
                    return Ok(!line.is_empty());
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                chunk => chunk?,
            };
            let start = usize::from(mem::take(&mut self.after_cr) && chunk[0] == b'\n');
            let rest = &chunk[start..];
            let length = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0));
            let end = length.map(|length| rest[length]);
            let text = &rest[..length.unwrap_or(rest.len())];
            if end == Some(0) {
                return Err(io::Error::other("this is binary data, where text is needed"));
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

fn buffered<'a>(input: impl Read + 'a) -> io::Result<Box<dyn BufRead + 'a>> {
    Ok(Box::new(BufReader::with_capacity(1 << 16, decode::stream(input)?)))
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

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        let mut packer = flate2::read::GzEncoder::new(bytes, flate2::Compression::fast());
        packer.read_to_end(&mut packed).unwrap();
        packed
    }

    #[test]
    fn files_that_were_joined_keep_their_own_encodings() {
        let parts: [&[u8]; 3] =
            [b"\xef\xbb\xbfR\xc3\xa9ti\n", b"\x8aulskis O\x92Kelly\r\n\x1a", b"H\xe9l\n"];
        let expected = ["Réti", "Šulskis O’Kelly", "Hél"];
        assert_eq!(read(&parts.concat()[..]).unwrap(), expected);
        assert_eq!(read(&parts.map(gzip).concat()[..]).unwrap(), expected);
        let wide = "\u{feff}a\n\u{feff}b".encode_utf16().flat_map(u16::to_le_bytes);
        assert_eq!(read(&wide.chain([0x1a]).collect::<Vec<_>>()[..]).unwrap(), ["a", "b"]);
    }

    #[test]
    fn limits_hold_for_what_gzip_unpacks_to() {
        let bomb = gzip(&[b'x'; 1 << 20]).repeat(17);
        assert_eq!(read(&bomb[..]).unwrap_err(), "line 1: the line is over 16 MiB");
        let error = decode::inflate(&bomb, 2).unwrap_err();
        assert_eq!(error.to_string(), "unpacked, the file is over 2 MiB");
        let whole = gzip(b"a line that is long enough\n");
        assert!(read(&whole[..whole.len() - 4]).unwrap_err().contains("gzip data is cut"));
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
                    assert_eq!(read(&gzip(&file)[..]).unwrap(), expected, "{file:?}");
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
    fn text_that_starts_like_bzip2_is_read() {
        for text in ["BZh", "BZh9", "BZhang, int, 1, 0, 2, 1, 1"] {
            assert_eq!(read(text.as_bytes()).unwrap(), [text]);
        }
        for packed in [b"BZh11AY&SY\xc1\xc0", b"BZh91AY&SY\xc1\xc0"] {
            assert!(read(&packed[..]).unwrap_err().contains("bzip2"));
        }
    }

    #[test]
    fn what_is_not_text_is_refused_with_the_reason() {
        for (magic, reason) in decode::REFUSED {
            assert_eq!(read(magic.chain(&b"\0\0rest"[..])), Err(format!("it is {reason}")));
        }
        assert!(read(&b"\xff\xfe\0\0a\0\0\0"[..]).unwrap_err().contains("UTF-32"));
        assert!(read(&b"text\nF;\0\0"[..]).unwrap_err().starts_with("line 2: this is binary"));
        assert_eq!(read(io::repeat(b'x')).unwrap_err(), "line 1: the line is over 16 MiB");
    }
}
