//! Files that a kill or a full disk cannot leave half written, and that two runs do not share.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
#[cfg(not(windows))]
use atomic_write_file::AtomicWriteFile;
use serde::Serialize;

#[cfg(windows)]
use super::windows::AtomicWriteFile;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// What `read` makes of a file. An error names it.
pub(crate) fn load<T, E: Into<anyhow::Error>>(
    path: &Path,
    read: impl FnOnce(&Path) -> Result<T, E>,
) -> Result<T> {
    read(path).map_err(|error| error.into().context(format!("cannot load {}", path.display())))
}

/// [Replaces](replace) a file with `state` as JSON.
pub(crate) fn save(path: &Path, state: &impl Serialize) -> Result<()> {
    replace(path, &serde_json::to_vec_pretty(state)?)
}

/// Writes a file so that, whatever happens, it holds the old bytes or the new.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    replace_with(path, |file| file.write_all(bytes))
}

/// As [`replace`], for more bytes than fit in memory.
pub(crate) fn replace_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let write = || -> io::Result<()> {
        refuse_special(path)?;
        let mut file = AtomicWriteFile::open(resolve(path))?;
        fill(&mut file)?;
        file.commit()
    };
    write().with_context(|| format!("cannot save to {}", path.display()))
}

/// Where a file that is made at `path` will be, after any symbolic links.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let target = std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last();
    let target = Path::new(".").join(target.unwrap_or_default());
    let folder = target.parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(target.file_name()).map_or(target.clone(), |(folder, name)| folder.join(name))
}

/// A file that belongs with the one at `path`, whichever link leads to that.
pub(crate) fn beside(path: &Path, extension: &str) -> PathBuf {
    if path.is_symlink() { resolve(path) } else { path.into() }.with_added_extension(extension)
}

/// A free name under which to set aside the file at `path`.
pub(crate) fn spare_name(path: &Path) -> Result<PathBuf> {
    let mut names = (1..=u16::MAX).map(|number| beside(path, &format!("{number}.bak")));
    names.find(|name| name.symlink_metadata().is_err()).context("every spare name is taken")
}

/// Opens or makes a file for this run alone. The error is `WouldBlock` if another run has it.
pub(crate) fn open_alone(path: &Path) -> io::Result<File> {
    refuse_special(path)?;
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(in_use()),
        // Some network file systems have no locks, which is no reason not to work there.
        _ => Ok(file),
    }
}

pub(super) fn in_use() -> io::Error {
    io::Error::new(io::ErrorKind::WouldBlock, "another run is using it")
}

pub(crate) fn refuse_special(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => Ok(()),
    }
}

/// The sole right to [`replace`] a file. A lock on the file itself would go with its old bytes.
pub(crate) struct Claim {
    pub(crate) path: PathBuf,
    _lock: File,
}

impl Claim {
    pub(crate) fn new(path: PathBuf) -> io::Result<Claim> {
        Ok(Claim { _lock: open_alone(&Claim::lock_path(&path))?, path })
    }

    fn lock_path(path: &Path) -> PathBuf {
        beside(path, "steeplechase-lock")
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(Claim::lock_path(&self.path));
    }
}
