//! Running the real binary.

use std::path::PathBuf;
use std::process::Command;

/// The path of the binary under test.
pub const BINARY: &str = env!("CARGO_BIN_EXE_steeplechase");

/// A command for the binary with `args`.
pub fn steeplechase(args: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(args);
    command
}

/// The standard output of a run that must succeed.
pub fn succeed(args: &[&str]) -> String {
    let output = steeplechase(args).output().unwrap();
    assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The standard error of a run that must fail with an error message and exit code 1.
pub fn fail(args: &[&str]) -> String {
    let output = steeplechase(args).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{args:?}: {errors}");
    assert!(errors.lines().any(|line| line.starts_with("error: ")), "{args:?}: {errors}");
    errors
}

/// The path of one of the public test files.
pub fn public(file: &str) -> PathBuf {
    let folder = std::env::var_os("STEEPLECHASE_PUBLIC");
    PathBuf::from(folder.expect("set STEEPLECHASE_PUBLIC to the public test files")).join(file)
}
