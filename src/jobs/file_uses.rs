//! Which paths name one file, by whatever spelling or link.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use file_id::FileId;

use super::storage::resolve;

/// The same for all paths of one file, whether it exists yet or not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FileKey {
    File(FileId),
    Place(PathBuf),
}

impl FileKey {
    /// `None` for a pipe, a terminal or the like, which holds nothing that could be lost.
    pub(crate) fn of(path: &Path) -> Option<FileKey> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return None;
        }
        Some(
            file_id::get_file_id(path)
                .map_or_else(|_| FileKey::Place(resolve(path)), FileKey::File),
        )
    }
}

/// The files of one command. One that is written may have no other role.
#[derive(Clone, Default)]
pub(crate) struct FileUses(HashMap<FileKey, Role>);

#[derive(Clone)]
struct Role {
    name: String,
    is_written: bool,
}

impl FileUses {
    pub(crate) fn reads(&mut self, role: &str, path: &Path) -> Result<()> {
        self.add(role, path, false)
    }

    pub(crate) fn writes(&mut self, role: &str, path: &Path) -> Result<()> {
        self.add(role, path, true)
    }

    fn add(&mut self, role: &str, path: &Path, is_written: bool) -> Result<()> {
        let Some(identity) = FileKey::of(path) else { return Ok(()) };
        let name = format!("{role} ({})", path.display());
        match self.0.insert(identity, Role { name: name.clone(), is_written }) {
            Some(other) if is_written || other.is_written => {
                bail!("{} and {name} are the same file: give each its own", other.name)
            }
            _ => Ok(()),
        }
    }
}
