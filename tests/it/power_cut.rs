//! Jobs whose files have lost their ends, each in its own way.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::common::steeplechase;

/// Each job's command, and its text file.
const JOBS: [(&str, &str); 4] = [
    ("study --variant chess --nodes 30 --games 4 --out .", "chess.pgn"),
    ("study --setup queenswap --nodes 30 --out .", "queenswap-arrays.csv"),
    ("review in.pgn --nodes 300 --out out", "out"),
    ("puzzles in.pgn --nodes 2000 --out out", "out"),
];

const GAMES: &str =
    "1. d4 *\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *\n1. d4 *\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 *\n";

/// As when a file has grown, but its last `lost` bytes and the new ones never reached the disk.
pub fn zero_the_end(path: &Path, lost: usize) {
    let mut bytes = fs::read(path).unwrap();
    let length = bytes.len();
    bytes.truncate(length.saturating_sub(lost));
    bytes.resize(length + 5_000, 0);
    fs::write(path, bytes).unwrap();
}

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in.pgn"), GAMES).unwrap();
    fs::write(folder.path().join("small.nnue"), include_bytes!("../data/network-1.nnue")).unwrap();
    folder
}

/// The output and the errors of a command that must exit with `code`.
fn run(folder: &TempDir, words: &str, code: i32) -> String {
    let output = steeplechase(&[]).args(words.split(' ')).current_dir(folder).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{words}\n{text}");
    text
}

#[test]
fn each_result_is_in_the_text_once_whatever_the_journal_has_lost() {
    for (command, name) in JOBS {
        let folder = folder();
        let [text, journal] =
            ["", "journal"].map(|it| folder.path().join(name).with_added_extension(it));
        run(&folder, command, 0);
        let (whole, records) = (fs::read_to_string(&text).unwrap(), fs::read(&journal).unwrap());
        assert!(whole.lines().count() > 1, "{command}");
        for kept in [0, 12, records.len() * 2 / 3, records.len()] {
            for lost in [0, 5, whole.len() / 2, whole.len()] {
                fs::write(&journal, &records[..kept]).unwrap();
                if lost > 0 {
                    zero_the_end(&journal, 0);
                    zero_the_end(&text, lost);
                }
                run(&folder, command, 0);
                assert_eq!(fs::read_to_string(&text).unwrap(), whole, "{command}: {kept}, {lost}");
            }
            let edited = whole.replace("\n1. ", "\n{mine} 1. ").replace('\n', "\r\n");
            fs::write(&text, &edited).unwrap();
            fs::write(&journal, &records[..kept]).unwrap();
            run(&folder, command, 0);
            assert_eq!(fs::read_to_string(&text).unwrap(), edited, "{command}: {kept}");
            fs::write(&text, &whole).unwrap();
        }
    }
}

#[test]
fn with_an_empty_journal_another_jobs_text_is_refused_and_kept() {
    for (command, name) in [JOBS[0], JOBS[2]] {
        let folder = folder();
        let text = folder.path().join(name);
        run(&folder, command, 0);
        let whole = fs::read(&text).unwrap();
        fs::write(text.with_added_extension("journal"), "").unwrap();
        for _ in 0..2 {
            assert!(
                run(&folder, &format!("{command} --network small.nnue"), 1)
                    .contains("not from this job")
            );
        }
        run(&folder, command, 0);
        assert_eq!(fs::read(&text).unwrap(), whole);
    }
}

#[test]
fn training_data_that_ends_in_zeros_is_trained_on_and_added_to() {
    let (folder, datagen) = (folder(), "datagen --depth 1 --positions 900 --out games");
    let games = folder.path().join("games");
    run(&folder, datagen, 0);
    let whole = fs::read(&games).unwrap();
    for lost in [0, 50] {
        zero_the_end(&games, lost);
        let log = run(&folder, "train games --epochs 0 --width 128 --out net", 0);
        assert!(log.contains("games is cut off in the game at byte"), "{log}");
        run(&folder, datagen, 0);
        assert!(fs::read(&games).unwrap() == whole);
    }
}
