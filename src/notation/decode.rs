//! Bytes to text. The libraries do it, with the least help that files as people save them need:
//! none reads UTF-16 with no byte-order mark, or lines of UTF-8 among lines of Windows-1252.

use std::io::{self, Cursor, Read};
use std::iter::zip;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

pub(crate) const GZIP: &[u8] = b"\x1f\x8b";

/// How the files start that are refused by name, with `?` for any byte. Text may start with `BZh`,
/// so bzip2 is known by its first block as well.
pub(super) const REFUSED: [(&[u8], &str); 7] = [
    (b"PK\x03\x04", "compressed with zip: unpack it first"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd: unpack it first"),
    (b"\xfd7zXZ", "compressed with xz: unpack it first"),
    (b"BZh?1AY&SY", "compressed with bzip2: unpack it first"),
    (b"7z\xbc\xaf", "compressed with 7-Zip: unpack it first"),
    (b"\xff\xfe\0\0", "in UTF-32: save it as UTF-8"),
    (b"\0\0\xfe\xff", "in UTF-32: save it as UTF-8"),
];

/// Undoes gzip and UTF-16. What comes out is for [`line`].
pub(super) fn stream<'a>(input: impl Read + 'a) -> io::Result<impl Read + 'a> {
    let (head, input) = peek(input)?;
    let (head, input) = peek::<Box<dyn Read>>(match head.starts_with(GZIP) {
        true => Box::new(Gunzip(MultiGzDecoder::new(input))),
        false => Box::new(input),
    })?;
    let starts_with = |magic: &[u8]| {
        head.len() >= magic.len() && zip(magic, &head).all(|(&a, &b)| a == b || a == b'?')
    };
    if let Some((_, fault)) = REFUSED.iter().find(|(magic, _)| starts_with(magic)) {
        return Err(io::Error::other(format!("it is {fault}")));
    }
    // The library knows UTF-16 by its byte-order mark alone.
    let unmarked = match head[..] {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    };
    Ok(DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).build(input))
}

/// Collections are joined from files in both encodings, so each line has its own. A line is too
/// short for a detector, which takes "Hélène" for Czech.
pub(super) fn line(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes)
        .unwrap_or_else(|error| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into())
}

/// A whole file without its gzip, if it then has at most `mebibytes`.
#[cfg(any(test, feature = "api"))]
pub(crate) fn inflate(file: &[u8], mebibytes: u64) -> io::Result<std::borrow::Cow<'_, [u8]>> {
    if !file.starts_with(GZIP) {
        return Ok(file.into());
    }
    let (mut bytes, limit) = (Vec::new(), mebibytes << 20);
    Gunzip(MultiGzDecoder::new(file)).take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("unpacked, the file is over {mebibytes} MiB")));
    } else if bytes.starts_with(GZIP) {
        return Err(io::Error::other("it is compressed twice: unpack it first"));
    }
    Ok(bytes.into())
}

/// The first bytes of `input`, and all of it.
fn peek<R: Read>(mut input: R) -> io::Result<(Vec<u8>, impl Read)> {
    let mut head = Vec::new();
    input.by_ref().take(10).read_to_end(&mut head)?;
    Ok((head.clone(), Cursor::new(head).chain(input)))
}

/// Says of an error that it is gzip's.
struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let explain = |error: io::Error| {
            io::Error::new(error.kind(), format!("its gzip data is cut or damaged ({error})"))
        };
        self.0.read(buffer).map_err(explain)
    }
}
