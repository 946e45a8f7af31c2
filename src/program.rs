//! How this program was started. Under `pip` it is a script, and the process is Python's.

use std::ffi::OsString;
use std::path::{self, PathBuf};
use std::sync::OnceLock;
use std::{env, io};

static SCRIPT: OnceLock<Vec<OsString>> = OnceLock::new();

/// Takes the place of the process's own arguments. The first is the script's path.
#[cfg(feature = "bindings")]
pub(crate) fn start_as_script(arguments: Vec<OsString>) {
    SCRIPT.get_or_init(|| arguments);
}

/// The program's name, and its arguments.
pub(crate) fn arguments() -> Vec<OsString> {
    SCRIPT.get().cloned().unwrap_or_else(|| env::args_os().collect())
}

/// The file that starts this program again.
#[cfg(feature = "tools")]
pub(crate) fn path() -> io::Result<PathBuf> {
    match SCRIPT.get().and_then(|arguments| arguments.first()) {
        Some(script) => Ok(path::absolute(script)?.with_extension(env::consts::EXE_EXTENSION)),
        None => env::current_exe(),
    }
}
