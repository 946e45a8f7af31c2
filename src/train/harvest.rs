//! Filling a file with a course's games, in order, from wherever an earlier run left off.

use std::fs::File;
use std::io::{BufReader, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::Course;
use super::data::{DataReader, HEADER, LabelledGame};
use crate::play::{Halt, Player, job};

pub(crate) struct Harvest {
    file: File,
    /// The number of the first game that the file lacked.
    next: u64,
    positions: u64,
}

impl Harvest {
    /// Opens a new file, or one that holds the first games of `course`, less any torn last one.
    pub(crate) fn open(path: &Path, course: &Course) -> Result<Harvest> {
        ensure!(path.metadata().map_or(true, |old| old.is_file()), "it is not a regular file");
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        file.try_lock().context("another run is writing to it")?;
        let (mut reader, mut next, mut positions) = (DataReader::new(BufReader::new(&file))?, 0, 0);
        while let Some(game) = reader.next_game()? {
            ensure!(
                next > 0 || game.start == course.opening(game.number).0,
                "it was made for another game or seed: name a new file"
            );
            next = game.number.saturating_add(1);
            positions += game.plies.len() as u64;
        }
        let whole_bytes = reader.whole_bytes();
        file.set_len(whole_bytes)?;
        file.seek(SeekFrom::End(0))?;
        if whole_bytes == 0 {
            file.write_all(HEADER)?;
        }
        Ok(Harvest { file, next, positions })
    }

    /// The positions in the file.
    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// Plays, on a thread for each player, until the file has `wanted` positions or `halt` is called.
    pub(crate) fn gather(
        &mut self,
        course: &Course,
        players: Vec<Box<dyn Player + Send>>,
        wanted: u64,
        halt: &Halt,
    ) -> Result<()> {
        let bar = job::progress_bar(self.positions, wanted);
        let numbers = if self.positions < wanted { self.next..u64::MAX } else { 0..0 };
        let play =
            |player: &mut Box<dyn Player + Send>, number| course.play(number, &mut **player, halt);
        let mut queue = job::InOrder::from(self.next);
        let outcome = job::run(numbers, players, halt, play, |number, game| {
            for game in queue.add(number, game) {
                self.write(&game, wanted).context("cannot write the games")?;
            }
            bar.set_position(self.positions);
            if self.positions >= wanted {
                halt.call();
            }
            Ok(())
        });
        bar.finish_and_clear();
        outcome
    }

    fn write(&mut self, game: &LabelledGame, wanted: u64) -> std::io::Result<()> {
        if self.positions < wanted && !game.plies.is_empty() {
            self.file.write_all(&game.to_bytes())?;
            self.positions += game.plies.len() as u64;
        }
        Ok(())
    }
}
