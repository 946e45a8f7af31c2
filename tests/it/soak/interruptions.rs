//! Long jobs that are killed at random moments, or run out of disk, and are then run again.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;
use steeplechase::notation::pgn;
use tempfile::TempDir;

use super::effort;
use crate::common::steeplechase;

struct Job {
    /// Runs first, to make the job's input.
    preparation: Option<&'static str>,
    command: &'static str,
    /// Takes the place of `command` once this file exists.
    resumption: Option<(&'static str, &'static str)>,
    /// What the job made in a folder, less anything that may differ from run to run.
    result: fn(&Path) -> Vec<u8>,
}

const JOBS: [Job; 4] = [
    Job {
        preparation: None,
        command: "match -variant chess960+nimble -engine cmd=self name=a -engine cmd=self name=b \
                  -each nodes=40 option.Hash=1 -rounds 8 -srand 1 -concurrency 2 -autosaveinterval 3 -pgnout file=out",
        resumption: Some(("config.json", "match -config file=config.json")),
        result: |folder| {
            let games = pgn::Reader::open(&folder.join("out")).unwrap();
            let write = |record: pgn::Record| pgn::write(&pgn::Record::new(record.game));
            let mut games: Vec<_> =
                games.map(|entry| write(entry.unwrap().record().unwrap())).collect();
            games.sort();
            games.concat().into_bytes()
        },
    },
    Job {
        preparation: None,
        command: "datagen --variant filesharing --depth 2 --positions 4000 --threads 2 --out out",
        resumption: None,
        result: |folder| fs::read(folder.join("out")).unwrap(),
    },
    Job {
        preparation: Some("datagen --depth 1 --positions 1000 --out games"),
        command: "train games --width 128 --epochs 6 --threads 2 --out out",
        resumption: None,
        result: |folder| fs::read(folder.join("out")).unwrap(),
    },
    Job {
        preparation: None,
        command: "study --variant chess --variant nimble --variant berolina+nimble --nodes 40 \
                  --games 8 --threads 2 --out .",
        resumption: None,
        result: |folder| {
            ["chess.pgn", "nimble.pgn", "berolina+nimble.pgn", "summary.csv"]
                .map(|name| fs::read(folder.join(name)).unwrap())
                .concat()
        },
    },
];

fn command_in(folder: &TempDir, words: &str) -> Command {
    let mut command = steeplechase(&words.split_whitespace().collect::<Vec<_>>());
    command.current_dir(folder).stdout(Stdio::null());
    command
}

fn succeed(mut command: Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

impl Job {
    fn new_folder(&self) -> TempDir {
        let folder = TempDir::new().unwrap();
        self.preparation.into_iter().for_each(|words| succeed(command_in(&folder, words)));
        folder
    }

    fn command(&self, folder: &TempDir) -> Command {
        let resumption = self.resumption.filter(|(state, _)| folder.path().join(state).exists());
        command_in(folder, resumption.map_or(self.command, |(_, words)| words))
    }

    fn finish(&self, folder: &TempDir) -> Vec<u8> {
        succeed(self.command(folder));
        (self.result)(folder.path())
    }
}

#[test]
fn a_job_that_is_killed_again_and_again_ends_as_an_unbroken_one() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for job in JOBS {
        let (unbroken, started) = (job.new_folder(), Instant::now());
        let (expected, duration) = (job.finish(&unbroken), started.elapsed());
        for _ in 0..effort(1, 25) {
            let folder = job.new_folder();
            for _ in 0..4 {
                let mut child = job.command(&folder).stderr(Stdio::null()).spawn().unwrap();
                std::thread::sleep(duration.mul_f64(rng.random_range(0.0..0.5)));
                child.kill().unwrap();
                child.wait().unwrap();
            }
            assert!(job.finish(&folder) == expected, "{}", job.command);
        }
    }
}

/// A limit on the size of files makes writes fail half done, as a full disk does.
#[cfg(unix)]
#[test]
fn a_job_that_runs_out_of_disk_says_so_and_ends_as_an_unbroken_one() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for job in JOBS {
        let expected = job.finish(&job.new_folder());
        for _ in 0..effort(1, 10) {
            let folder = job.new_folder();
            for blocks in [0..3, 3..10].map(|range| rng.random_range(range)) {
                let (plain, mut limited) = (job.command(&folder), Command::new("sh"));
                limited.args([
                    "-c",
                    &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""),
                    "sh",
                ]);
                limited.arg(plain.get_program()).args(plain.get_args()).current_dir(&folder);
                let output = limited.output().unwrap();
                let errors = String::from_utf8(output.stderr).unwrap();
                assert_eq!(output.status.code(), Some(1), "{}: {errors}", job.command);
                assert!(errors.contains("error: ") && errors.contains("too large"), "{errors}");
            }
            assert!(job.finish(&folder) == expected, "{}", job.command);
        }
    }
}
