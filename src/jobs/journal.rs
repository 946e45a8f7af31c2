//! The one way in which a job keeps its finished work: records that are only ever appended.
//!
//! A journal is little-endian: eight letters that name its [`Format`] and a 32-bit version, then
//! the records. Each is its length and the CRC-32 of its body, as 32 bits each, and the body, which
//! is never empty. A kill or a full disk can tear only the last. Each version of a format also
//! takes the records of the versions before it.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::storage;

const HEADER_BYTES: usize = 12;
const MAGIC_BYTES: usize = 8;
const HEAD_BYTES: usize = 8;
const SECTOR_BYTES: u64 = 512;
const USUAL_ZEROS: u64 = 3;

/// One kind of journal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Format {
    /// `STEEP`, three more letters, and the version.
    pub(crate) header: &'static [u8; HEADER_BYTES],
    /// Ends the sentence "It is not".
    pub(crate) name: &'static str,
    pub(crate) max_body_bytes: usize,
}

impl Format {
    /// Whether `header` is that of this version or an earlier one.
    fn takes(self, header: &[u8]) -> bool {
        let mut own = *self.header;
        (1..=own[MAGIC_BYTES]).any(|version| {
            own[MAGIC_BYTES] = version;
            own == header
        })
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum JournalError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not {0}")]
    Foreign(&'static str),
    #[error("it has a format version that this release does not read")]
    Version,
    #[error("the record at byte {0} is damaged")]
    Damaged(u64),
}

/// A whole record that holds `body`.
pub(crate) fn seal(body: &[u8]) -> Vec<u8> {
    let head = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    [head.as_flattened(), body].concat()
}

/// Reads a journal. It takes no lock, so the journal may still be growing.
pub(crate) struct Records<R> {
    source: R,
    format: Format,
    offset: u64,
    is_torn: bool,
    buffer: Vec<u8>,
}

impl<R: Read> Records<R> {
    pub(crate) fn new(source: R, format: Format) -> Result<Records<R>, JournalError> {
        let mut records = Records::at(source, format, 0);
        records.fill(HEADER_BYTES)?;
        let header = &records.buffer[..];
        match header.get(..MAGIC_BYTES) {
            _ if format.takes(header) => records.offset = HEADER_BYTES as u64,
            _ if format.header.starts_with(header) => records.is_torn = !header.is_empty(),
            _ if format.header.starts_with(storage::without_zeros(header))
                && count_zeros(&mut records.source)?.is_some() =>
            {
                records.is_torn = true;
            }
            Some(magic) if format.header.starts_with(magic) => return Err(JournalError::Version),
            _ => return Err(JournalError::Foreign(format.name)),
        }
        Ok(records)
    }

    /// Reads on from a `source` that stands at the record which starts at byte `offset`.
    pub(crate) fn at(source: R, format: Format, offset: u64) -> Records<R> {
        Records { source, format, offset, is_torn: false, buffer: Vec::new() }
    }

    /// Where the next record starts.
    pub(crate) fn offset(&self) -> u64 {
        self.offset
    }

    /// Whether reading has ended within the record at [`Records::offset`], or in the zeros that a
    /// power cut leaves in the place of the last bytes.
    pub(crate) fn is_torn(&self) -> bool {
        self.is_torn
    }

    /// The next whole record, if there is one. A body that `parse` refuses counts as damaged.
    pub(crate) fn read<T>(
        &mut self,
        parse: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Result<Option<T>, JournalError> {
        let damaged = JournalError::Damaged(self.offset);
        self.fill(HEAD_BYTES)?;
        let mut head = [0; HEAD_BYTES];
        head[..self.buffer.len()].copy_from_slice(&self.buffer);
        let head = u64::from_le_bytes(head);
        let (length, checksum) = (head as u32 as usize, (head >> 32) as u32);
        if length > self.format.max_body_bytes {
            return Err(damaged);
        } else if self.buffer.len() < HEAD_BYTES {
            self.is_torn |= !self.buffer.is_empty();
            return Ok(None);
        }
        self.fill(length)?;
        let is_short = self.buffer.len() < length;
        if is_short || length == 0 || crc32fast::hash(&self.buffer) != checksum {
            let is_last = is_short || self.ends_in_zeros()?;
            // A body that is whole, only shorter than it should be, has a damaged length.
            self.is_torn = is_last && !starts_with_body(&self.buffer, checksum);
            return if self.is_torn { Ok(None) } else { Err(damaged) };
        }
        let record = parse(&self.buffer).ok_or(damaged)?;
        self.offset += (HEAD_BYTES + length) as u64;
        Ok(Some(record))
    }

    /// Whether zeros run from within the body just read to the end, as after a power cut.
    fn ends_in_zeros(&mut self) -> io::Result<bool> {
        let own = (self.buffer.len() - storage::without_zeros(&self.buffer).len()) as u64;
        let end = self.offset + (HEAD_BYTES + self.buffer.len()) as u64;
        let Some(later) = count_zeros(&mut self.source)? else { return Ok(false) };
        // A sound body may end in a few zeros too. So few are lost only as a sector of their own.
        let is_lost = own + later > USUAL_ZEROS || (1..=own).contains(&(end % SECTOR_BYTES));
        Ok(self.buffer.is_empty() || own > 0 && is_lost)
    }

    fn fill(&mut self, count: usize) -> io::Result<()> {
        self.buffer.clear();
        self.source.by_ref().take(count as u64).read_to_end(&mut self.buffer).map(drop)
    }
}

/// The length of `source`, if it holds nothing but zeros.
pub(crate) fn count_zeros(source: impl Read) -> io::Result<Option<u64>> {
    let mut count = 0;
    for byte in BufReader::new(source).bytes() {
        if byte? != 0 {
            return Ok(None);
        }
        count += 1;
    }
    Ok(Some(count))
}

fn starts_with_body(bytes: &[u8], checksum: u32) -> bool {
    let mut hasher = crc32fast::Hasher::new();
    bytes.iter().any(|&byte| {
        hasher.update(&[byte]);
        hasher.clone().finalize() == checksum
    })
}

/// A journal that this run alone may add to.
pub(crate) struct Journal {
    file: File,
    format: Format,
}

impl Journal {
    /// Opens or makes the journal, and hands `replay` each record as `parse` reads it. Only if all
    /// is well does it change the file, by dropping a torn last record.
    pub(crate) fn open<T>(
        path: &Path,
        format: Format,
        parse: impl Fn(&[u8]) -> Option<T>,
        mut replay: impl FnMut(T) -> anyhow::Result<()>,
    ) -> anyhow::Result<Journal> {
        let file = storage::open_alone(path)?;
        let mut records = Records::new(BufReader::new(&file), format)?;
        while let Some(record) = records.read(&parse)? {
            replay(record)?;
        }
        let whole_bytes = records.offset();
        if records.is_torn() {
            let path = path.display();
            super::warn(format_args!(
                "{path} is cut off at byte {whole_bytes}: going on from there"
            ));
        }
        let mut journal = Journal { file, format };
        // What is added may need this version.
        journal.file.rewind()?;
        journal.file.write_all(format.header)?;
        journal.shorten(whole_bytes.max(HEADER_BYTES as u64))?;
        Ok(journal)
    }

    /// One call of the system, which outlasts a kill. Only [`Journal::sync`] outlasts a power cut.
    pub(crate) fn append(&mut self, body: &[u8]) -> io::Result<()> {
        if !(1..=self.format.max_body_bytes).contains(&body.len()) {
            return Err(io::Error::other(format!("a record cannot have {} bytes", body.len())));
        }
        self.file.write_all(&seal(body))
    }

    pub(crate) fn sync(&self) -> io::Result<()> {
        self.file.sync_data()
    }

    /// Drops every record, once what they say is saved elsewhere.
    pub(crate) fn clear(&mut self) -> io::Result<()> {
        self.shorten(HEADER_BYTES as u64)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.file.metadata().is_ok_and(|metadata| metadata.len() <= HEADER_BYTES as u64)
    }

    fn shorten(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const FORMAT: Format =
        Format { header: b"STEEPTST\x01\0\0\0", name: "a test", max_body_bytes: 1 << 17 };
    const BODIES: [&[u8]; 2] = [b"first", b"second"];
    const SECOND: usize = HEADER_BYTES + HEAD_BYTES + 5;

    fn sample() -> Vec<u8> {
        [&FORMAT.header[..], &seal(BODIES[0]), &seal(BODIES[1])].concat()
    }

    fn open(path: &Path) -> anyhow::Result<(Journal, usize)> {
        let mut count = 0;
        let tally = |()| {
            count += 1;
            Ok(())
        };
        Ok((Journal::open(path, FORMAT, |_| Some(()), tally)?, count))
    }

    #[test]
    fn a_journal_that_is_cut_anywhere_goes_on_and_one_run_has_it() {
        let (file, sample) = (tempfile::NamedTempFile::new().unwrap(), sample());
        for length in 0..=sample.len() {
            fs::write(&file, &sample[..length]).unwrap();
            let (mut journal, count) = open(file.path()).unwrap();
            assert_eq!(count, usize::from(length >= SECOND) + usize::from(length == sample.len()));
            BODIES[count..].iter().for_each(|body| journal.append(body).unwrap());
            assert!(open(file.path()).is_err());
            drop(journal);
            assert_eq!(fs::read(&file).unwrap(), sample);
        }
    }

    #[test]
    fn zeros_from_anywhere_to_the_end_are_cut() {
        let (file, sample) = (tempfile::NamedTempFile::new().unwrap(), sample());
        for kept in 0..=sample.len() {
            for length in [kept + 4, sample.len().max(kept + 4), 20_000] {
                let mut bytes = sample[..kept].to_vec();
                bytes.resize(length, 0);
                fs::write(&file, bytes).unwrap();
                let (mut journal, count) = open(file.path()).unwrap();
                assert_eq!(count, usize::from(kept >= SECOND) + usize::from(kept == sample.len()));
                BODIES[count..].iter().for_each(|body| journal.append(body).unwrap());
                drop(journal);
                assert_eq!(fs::read(&file).unwrap(), sample);
            }
        }
    }

    #[test]
    fn one_last_zero_is_a_power_cut_only_in_a_sector_of_its_own() {
        for (length, is_torn) in [(512, false), (513, true)] {
            let body = vec![7; length - HEADER_BYTES - HEAD_BYTES];
            let mut bytes = [&FORMAT.header[..], &seal(&body)].concat();
            bytes[length - 1] = 0;
            let mut records = Records::new(&bytes[..], FORMAT).unwrap();
            assert_eq!(records.read(|_| Some(())).is_ok(), is_torn);
        }
    }

    #[test]
    fn any_wrong_bit_or_added_text_is_refused_and_kept() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let flipped = (0..8 * sample().len()).map(|bit| {
            let mut bytes = sample();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        });
        let added =
            [&b"note"[..], b"\0\0\0\0\0\0\0\0\0note"].map(|more| [&sample(), more].concat());
        for bytes in flipped.chain(added) {
            fs::write(&file, &bytes).unwrap();
            assert!(open(file.path()).is_err(), "{}", bytes.escape_ascii());
            assert_eq!(fs::read(&file).unwrap(), bytes);
        }
    }

    #[test]
    fn reading_can_start_at_any_record() {
        let sample = sample();
        let mut records = Records::at(&sample[SECOND..], FORMAT, SECOND as u64);
        assert_eq!(records.read(|body| Some(body == BODIES[1])).unwrap(), Some(true));
        assert_eq!(records.offset(), sample.len() as u64);
    }
}
