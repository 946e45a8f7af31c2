//! How this program was started. Under `pip` it is a script, and the process is Python's.

use std::env;
use std::ffi::OsString;
use std::sync::OnceLock;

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
pub(crate) fn path() -> std::io::Result<std::path::PathBuf> {
    match SCRIPT.get().and_then(|arguments| arguments.first()) {
        Some(script) => Ok(std::path::absolute(script)?.with_extension(env::consts::EXE_EXTENSION)),
        None => env::current_exe(),
    }
}
