//! The positions worth learning from, packed small and held in memory.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use super::data::{DataError, DataReader, LabelledGame};
use crate::board::{Bitboard, Color, Man, Men, Position, Rules};

/// One game in this many is held out, to measure the loss on games that training never saw.
const HELD_OUT_EVERY: u64 = 64;

/// Beyond this many centipawns a game is decided, and the score is mostly noise.
const MAX_SCORE: u16 = 3000;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    occupied: Bitboard,
    /// In the order of their squares.
    men: [Option<Man>; 32],
    pub(super) rules: Rules,
    pub(super) turn: Color,
    /// For the side to move, as is the score.
    pub(super) half_points: u8,
    pub(super) centipawns: i16,
}

impl Sample {
    pub(super) fn new(position: &Position, centipawns: i16, white_half_points: u8) -> Sample {
        let mut men = position.men().map(|(_, man)| man);
        Sample {
            occupied: position.board().occupied(),
            men: std::array::from_fn(|_| men.next()),
            rules: position.rules(),
            turn: position.turn(),
            half_points: position.turn().fold_wb(white_half_points, 2 - white_half_points),
            centipawns,
        }
    }

    #[inline(always)]
    pub(super) fn board(&self) -> Men {
        let mut board = Men::EMPTY;
        for (square, man) in self.occupied.into_iter().zip(self.men.into_iter().flatten()) {
            board.put(man, square);
        }
        board
    }
}

#[derive(Default)]
pub(crate) struct Samples {
    pub(super) training: Vec<Sample>,
    pub(super) held_out: Vec<Sample>,
    games: u64,
}

impl Samples {
    pub(crate) fn add_file(&mut self, path: &Path) -> Result<(), DataError> {
        self.add(BufReader::new(File::open(path)?))
    }

    pub(crate) fn add(&mut self, data: impl Read) -> Result<(), DataError> {
        let mut reader = DataReader::new(data)?;
        while let Some(game) = reader.next_game()? {
            self.add_game(&game)?;
        }
        Ok(())
    }

    /// Keeps the quiet positions: the search never trusts the evaluation of the others.
    pub(super) fn add_game(&mut self, game: &LabelledGame) -> Result<(), DataError> {
        let is_held_out = self.games % HELD_OUT_EVERY == 1;
        let samples = if is_held_out { &mut self.held_out } else { &mut self.training };
        let (spare, needed) = (samples.capacity() - samples.len(), game.plies.len());
        // Growing by an eighth, and not by doubling, lets the data fill most of the memory.
        if spare < needed && samples.try_reserve_exact(needed + samples.len() / 8).is_err() {
            return Err(DataError::TooMany);
        }
        let mut position = game.start;
        for &(mv, score) in &game.plies {
            let is_quiet = !position.in_check() && !position.is_noisy(mv);
            if is_quiet && score.unsigned_abs() <= MAX_SCORE {
                samples.push(Sample::new(&position, score, game.white_half_points));
            }
            position = position.after(mv);
        }
        self.games += 1;
        Ok(())
    }

    /// The numbers of positions to train on, and held out.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.training.len(), self.held_out.len())
    }
}
