//! Files that a kill or a full disk cannot leave half written, and that two runs do not share.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;

/// [Replaces](replace) a file with `state` as JSON.
pub(crate) fn save(path: &Path, state: &impl Serialize) -> Result<()> {
    replace(path, &serde_json::to_vec_pretty(state)?)
}

/// Writes a file so that, whatever happens, it holds the old bytes or the new.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = path.with_added_extension("steeplechase-tmp");
    let write = || -> io::Result<()> {
        refuse_special(path)?;
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        drop(file);
        fs::rename(&draft, path)
    };
    write()
        .inspect_err(|_| drop(fs::remove_file(&draft)))
        .with_context(|| format!("cannot save to {}", path.display()))
}

/// Opens or makes a file for this run alone. The error is `WouldBlock` if another run has it.
pub(crate) fn open_alone(path: &Path) -> io::Result<File> {
    refuse_special(path)?;
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(io::Error::new(io::ErrorKind::WouldBlock, "another run is using it"))
        }
        // Some network file systems have no locks, which is no reason not to work there.
        _ => Ok(file),
    }
}

fn refuse_special(path: &Path) -> io::Result<()> {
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
        path.with_added_extension("steeplechase-lock")
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(Claim::lock_path(&self.path));
    }
}
