//! `steeplechase match` and `selfplay`, through the real binary.

mod checking;
mod cute_chess;
mod faults;
mod files;
mod outputs;
mod peers;
mod playing;
mod resuming;
mod scripts;
mod tuning;
mod watching;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use steeplechase::notation::pgn::{Reader, Record};
use tempfile::TempDir;

use crate::common::steeplechase;

/// Two of our engines, at a few nodes a move.
const SELVES: &str = "-engine cmd=self name=a nodes=30 -engine cmd=self name=b nodes=60";

static STAND_IN: LazyLock<PathBuf> = LazyLock::new(|| compile("stand_in"));

/// Builds one of the programs in this folder. An emulator has no compiler, and finds them built.
fn compile(name: &str) -> PathBuf {
    let file = name.replace('_', "-") + EXE_SUFFIX;
    if let Some(folder) = std::env::var_os("STEEPLECHASE_STAND_INS") {
        return Path::new(&folder).join(file);
    }
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/it/matches/{name}.rs"));
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    assert!(
        rustc.arg("--edition=2024").arg(source).arg("-o").arg(&program).status().unwrap().success()
    );
    program
}

/// A folder in which matches run, and write their games to `games.pgn`.
struct Venue(TempDir);

impl Venue {
    fn new() -> Venue {
        Venue(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// In `flags`, `~` is a space within a word, and `cmd=stand-in` is that program.
    fn command(&self, flags: &str) -> Command {
        let mut command = steeplechase(&["match", "-pgnout", "file=games.pgn"]);
        command.current_dir(&self.0).args(flags.split(' ').map(|word| match word {
            "cmd=stand-in" => format!("cmd={}", STAND_IN.display()),
            _ => word.replace('~', " "),
        }));
        command
    }

    /// The output and the errors of a match that must exit with `code`.
    fn run(&self, flags: &str, code: i32) -> String {
        let output = self.command(flags).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "{flags}\n{text}");
        text
    }

    fn games(&self) -> Vec<Record> {
        let entries = Reader::open(&self.path("games.pgn")).unwrap();
        entries.map(|entry| entry.unwrap().record().unwrap()).collect()
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

fn tag<'a>(game: &'a Record, name: &str) -> &'a str {
    game.tags.get(name).unwrap_or_default()
}

/// The last report, from `Elo:` to `Ptnml(0-2):`.
fn results(output: &str) -> Vec<&str> {
    output[output.rfind("\nElo: ").unwrap() + 1..].lines().take(4).collect()
}
