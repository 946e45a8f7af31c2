//! Files that a kill or a full disk cannot leave half written, and that two runs do not share.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;

use super::in_use;
#[cfg(windows)]
use super::windows::commit;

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
    let (target, draft) = (resolve(path), draft_path(path));
    let write = || -> io::Result<()> {
        let mut file = File::create_new(&draft)?;
        if let Ok(old) = target.metadata() {
            copy_access(&old, &file);
        }
        fill(&mut file)?;
        file.sync_all()
    };
    let discard = || _ = fs::remove_file(&draft);
    let save = || {
        refuse_special(path)?;
        discard();
        write().inspect_err(|_| discard())?;
        commit(&draft, &target)
    };
    save().with_context(|| format!("cannot save to {}", path.display()))
}

/// Where the new bytes of a file wait. The name is fixed, so that the next save clears away what a
/// kill has left.
fn draft_path(path: &Path) -> PathBuf {
    beside(path, "steeplechase-new")
}

/// Gives a new file the owner and permissions of the `old` one, as far as the system allows.
fn copy_access(old: &fs::Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), Some(old.gid()));
    }
    let _ = new.set_permissions(old.permissions());
}

#[cfg(not(windows))]
fn commit(draft: &Path, target: &Path) -> io::Result<()> {
    fs::rename(draft, target).inspect_err(|_| _ = fs::remove_file(draft))?;
    target.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())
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

pub(crate) fn refuse_special(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => Ok(()),
    }
}

pub(super) fn without_zeros(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)]
}

/// The length of a file. That of a text leaves out the zeros with which a power cut may end it.
pub(crate) fn written_length(path: &Path) -> io::Result<u64> {
    const BLOCK: u64 = 4096;
    refuse_special(path)?;
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut read = |start: u64, end: u64| {
        let mut block = vec![0; (end - start) as usize];
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut block).map(|()| block)
    };
    let (mut start, mut end) = (length, length);
    while end == start && end > 0 {
        start = end.saturating_sub(BLOCK);
        end = start + without_zeros(&read(start, end)?).len() as u64;
    }
    let is_text = !read(0, end.min(BLOCK))?.contains(&0);
    Ok(if is_text { end } else { length })
}

/// The sole right to [`replace`] a file. A lock on the file itself would go with its old bytes.
pub(crate) struct Claim {
    pub(crate) path: PathBuf,
    _lock: File,
}

impl Claim {
    pub(crate) fn new(path: PathBuf) -> io::Result<Claim> {
        let lock = open_alone(&Claim::lock_path(&path))?;
        let _ = fs::remove_file(draft_path(&path));
        Ok(Claim { path, _lock: lock })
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

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        let name = |file: io::Result<fs::DirEntry>| file.ok()?.file_name().into_string().ok();
        fs::read_dir(folder).unwrap().filter_map(name).collect()
    }

    #[test]
    fn saves_that_are_cut_off_keep_the_old_bytes_and_do_not_pile_up() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, path) = (folder.path(), folder.path().join("net"));
        replace(&path, b"old").unwrap();
        // As with a kill, nothing tidies up after this.
        let cut_off = || {
            let fill = |file: &mut dyn Write| file.write_all(b"half").map(|()| panic!("killed"));
            std::panic::catch_unwind(|| replace_with(&path, fill)).unwrap_err();
        };
        (0..3).for_each(|_| cut_off());
        assert_eq!((names(folder).len(), fs::read(&path).unwrap()), (2, b"old".into()));
        replace(&path, b"new").unwrap();
        assert_eq!(names(folder), ["net"]);
        cut_off();
        drop(Claim::new(path.clone()).unwrap());
        assert_eq!(names(folder), ["net"]);
        replace_with(&path, |_| Err(io::ErrorKind::StorageFull.into())).unwrap_err();
        assert_eq!((names(folder).len(), fs::read(&path).unwrap()), (1, b"new".into()));
    }

    #[test]
    fn only_a_text_is_measured_without_its_last_zeros() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (start, zeros, length) in
            [("", 9_000, 0), ("1. e4", 0, 5), ("1. e4", 9_000, 5), ("1\0.\0\n", 1, 6)]
        {
            fs::write(&file, [start.as_bytes(), &vec![0; zeros]].concat()).unwrap();
            assert_eq!(written_length(file.path()).unwrap(), length, "{start}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_save_keeps_a_files_links_and_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [path, link] = ["net", "link"].map(|name| folder.path().join(name));
        fs::write(&path, "old").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("net", &link).unwrap();
        replace(&link, b"new").unwrap();
        assert!(link.is_symlink() && fs::read(&path).unwrap() == b"new");
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
}
