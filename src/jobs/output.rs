//! A text file of the user's, such as a PGN, that runs add to.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::storage;
#[cfg(not(windows))]
use super::storage::open_alone as open_idle;
#[cfg(windows)]
use super::windows::open_idle;
use crate::notation::decode::GZIP;

/// How the files start that more text would spoil.
const UNFIT: [(&[u8], &str); 9] = [
    (GZIP, "it is gzipped: unpack it, or name another"),
    (b"SQLite format 3", "it is a database"),
    (b"STEEPOPT", "it holds a trainer's state"),
    (b"STEEPDAT", "it holds training data"),
    (b"STEEPNET", "it holds a network"),
    (b"STEEPJ", "it is a job's journal"),
    (b"{\n  \"steeplechase_", "it holds a saved job"),
    (b"\xff\xfe", "it is in UTF-16: save it as UTF-8"),
    (b"\xfe\xff", "it is in UTF-16: save it as UTF-8"),
];

/// Any number of runs may add to one file, but none may shorten it while another has it open.
pub(crate) struct Output {
    file: File,
    path: PathBuf,
}

impl Output {
    /// Zeros that a power cut has left at its end are dropped.
    pub(crate) fn open(path: &Path, keeps_text: bool) -> io::Result<Output> {
        if let Ok(length) = storage::written_length(path)
            && length < path.metadata()?.len()
            && let Ok(file) = open_idle(path)
        {
            // Another run may have added to it meanwhile.
            file.set_len(storage::written_length(path)?)?;
        }
        Output::open_allowing(b"", path, keeps_text)
    }

    /// For adding gzipped text.
    pub(crate) fn open_for_gzip(path: &Path) -> io::Result<Output> {
        Output::open_allowing(GZIP, path, true)
    }

    fn open_allowing(allowed: &[u8], path: &Path, keeps_text: bool) -> io::Result<Output> {
        let file = File::options().create(true).append(true).open(path)?;
        let output = Output { file, path: path.into() };
        if !output.is_regular() {
            return Ok(output);
        }
        let head = output.read(0, 32)?;
        let is_unfit = |start: &[u8]| head.starts_with(start) && (keeps_text || start.is_ascii());
        if let Some((_, cause)) =
            UNFIT.iter().find(|&&(start, _)| start != allowed && is_unfit(start))
        {
            return Err(io::Error::other(*cause));
        } else if keeps_text {
            output.share()?;
            return Ok(output);
        }
        output.cut(0)
    }

    /// Fails if a run is adding to the file at `path`.
    pub(crate) fn ensure_idle(path: &Path) -> io::Result<()> {
        open_idle(path).map(drop)
    }

    /// A lock on Windows would keep out readers and writers alike. There, being open is enough.
    fn share(&self) -> io::Result<()> {
        if cfg!(unix) && matches!(self.file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
            return Err(super::in_use());
        }
        Ok(())
    }

    /// Shortens the file, unless another run has it open.
    pub(crate) fn cut(self, length: u64) -> io::Result<Output> {
        let Output { file, path } = self;
        drop(file);
        open_idle(&path)?.set_len(length)?;
        Output::open(&path, true)
    }

    /// Adds all of `text`, or takes back the part that was written.
    pub(crate) fn append(&self, text: &[u8]) -> io::Result<()> {
        let before = self.len();
        (&self.file).write_all(text).inspect_err(|_| {
            // What another run has added meanwhile must stay.
            if self.read(before, text.len()).is_ok_and(|tail| text.starts_with(&tail)) {
                let _ =
                    File::options().write(true).open(&self.path).map(|file| file.set_len(before));
            }
        })
    }

    /// Keeps what comes next apart from a last line that another program left open.
    pub(crate) fn end_last_line(&self) -> io::Result<()> {
        match self.len().checked_sub(1) {
            Some(end) if self.read(end, 1)? != b"\n" => self.append(b"\n\n"),
            _ => Ok(()),
        }
    }

    pub(crate) fn into_file(self) -> File {
        self.file
    }

    pub(crate) fn len(&self) -> u64 {
        self.file.metadata().map_or(0, |metadata| metadata.len())
    }

    /// Up to `count` bytes from `start` on.
    pub(crate) fn read(&self, start: u64, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read_from(start)?.take(count as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn read_from(&self, start: u64) -> io::Result<File> {
        storage::refuse_special(&self.path)?;
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(start))?;
        Ok(file)
    }

    /// A pipe or a terminal cannot be synced, and need not be.
    pub(crate) fn sync(&self) -> io::Result<()> {
        if self.is_regular() { self.file.sync_data() } else { Ok(()) }
    }

    fn is_regular(&self) -> bool {
        self.file.metadata().is_ok_and(|metadata| metadata.is_file())
    }
}

impl Write for Output {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        self.append(text).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
