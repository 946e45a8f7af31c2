//! Replacing a file on Windows, which refuses that while most programs have the file open.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::thread;
use std::time::Duration;

/// A virus scanner or an indexer holds a file for a moment only.
const TRIES: usize = 20;
const PAUSE: Duration = Duration::from_millis(50);

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;

/// Puts the file `draft` in the place of `target`.
pub(super) fn commit(draft: &Path, target: &Path) -> io::Result<()> {
    for _ in 0..TRIES {
        match fs::rename(draft, target) {
            Err(error) if is_held(&error) => thread::sleep(PAUSE),
            done => return done,
        }
    }
    overwrite(draft, target).map_err(|error| {
        let cause = match error.raw_os_error() {
            Some(ERROR_SHARING_VIOLATION) => "another program has it open".into(),
            _ => error.to_string(),
        };
        let name = draft.file_name().unwrap_or_default().display();
        io::Error::other(format!("{cause}, so the new version is beside it, as {name}"))
    })?;
    fs::remove_file(draft)
}

/// A viewer that keeps the file open mostly lets others write to it. That is not atomic, so the
/// draft goes only once the file is whole.
fn overwrite(draft: &Path, target: &Path) -> io::Result<()> {
    let mut file = File::options().write(true).open(target)?;
    let length = io::copy(&mut File::open(draft)?, &mut file)?;
    file.set_len(length)?;
    file.sync_all()
}

fn is_held(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_ACCESS_DENIED) || is_shared_wrongly(error)
}

fn is_shared_wrongly(error: &io::Error) -> bool {
    error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

/// Opens a file to write to it. The error is `WouldBlock` if another program may write to it too.
pub(super) fn open_idle(path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    let opened = File::options().write(true).share_mode(FILE_SHARE_READ).open(path);
    opened.map_err(|error| if is_shared_wrongly(&error) { super::in_use() } else { error })
}

#[cfg(test)]
mod tests {
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::PathBuf;

    use super::*;
    use crate::jobs::storage::replace;

    const READ: u32 = 1;
    const READ_AND_WRITE: u32 = 3;

    /// A file that another program has open, and shares so far.
    fn held(sharing: u32) -> (tempfile::TempDir, PathBuf, File) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mes résultats.json");
        fs::write(&path, "the old bytes").unwrap();
        let holder = File::options().read(true).share_mode(sharing).open(&path).unwrap();
        (folder, path, holder)
    }

    fn contents(folder: &Path) -> Vec<String> {
        let read = |file: io::Result<fs::DirEntry>| fs::read_to_string(file?.path());
        let mut all: Vec<_> = fs::read_dir(folder).unwrap().flat_map(read).collect();
        all.sort();
        all
    }

    #[test]
    fn a_save_waits_for_a_program_that_holds_the_file_briefly() {
        let (folder, path, holder) = held(0);
        thread::spawn(move || {
            thread::sleep(2 * PAUSE);
            drop(holder);
        });
        replace(&path, b"new").unwrap();
        assert_eq!(contents(folder.path()), ["new"]);
    }

    #[test]
    fn a_save_goes_into_a_file_that_a_viewer_keeps_open() {
        let (folder, path, _holder) = held(READ_AND_WRITE);
        replace(&path, b"new").unwrap();
        assert_eq!(contents(folder.path()), ["new"]);
    }

    #[test]
    fn a_file_that_stays_locked_is_named_and_both_versions_are_kept() {
        let (folder, path, _holder) = held(READ);
        let error = format!("{:#}", replace(&path, b"new").unwrap_err());
        assert!(error.contains("résultats.json: another program has it open"), "{error}");
        assert_eq!(contents(folder.path()), ["new", "the old bytes"]);
    }
}
