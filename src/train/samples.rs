//! The positions worth learning from, packed small and held in memory.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};

use super::data::{DataFiles, LabelledGame, NO_SCORE, read_games};
use super::odds::{centipawns, logit, sigmoid};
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
    files: DataFiles,
    hindsight: f32,
}

/// Each ply's score, mixed with `hindsight` of the next ply's label, and so on to the result.
///
/// A short search sees little of what a slow advantage is worth, and a result is mostly chance.
/// This is the middle way of TD(λ).
fn labels(game: &LabelledGame, hindsight: f32) -> Vec<i16> {
    let mut labels: Vec<i16> = game.plies.iter().map(|&(_, score)| score).collect();
    if hindsight == 0.0 {
        return labels;
    }
    let white_is_last = game.start.turn().is_white() == (labels.len() % 2 == 1);
    let white_points = f32::from(game.white_half_points) / 2.0;
    let mut expected = if white_is_last { white_points } else { 1.0 - white_points };
    for label in labels.iter_mut().rev() {
        if *label != NO_SCORE {
            let own = sigmoid(logit((*label).into()));
            expected = own + (expected - own) * hindsight;
            *label = centipawns(expected).clamp(-f32::from(MAX_SCORE), f32::from(MAX_SCORE)).round()
                as i16;
        }
        expected = 1.0 - expected;
    }
    labels
}

impl Samples {
    /// No samples yet. See [`labels`] for `hindsight`.
    pub(crate) fn with_hindsight(hindsight: f32) -> Samples {
        Samples { hindsight, ..Samples::default() }
    }

    pub(crate) fn add_file(&mut self, path: &Path) -> Result<()> {
        let mut files = std::mem::take(&mut self.files);
        files.read(path, |game| self.add_game(&game))?;
        self.files = files;
        Ok(())
    }

    pub(crate) fn add(&mut self, data: impl Read) -> Result<()> {
        read_games(data, |game| self.add_game(&game)).map(drop)
    }

    /// Keeps the quiet positions: the search never trusts the evaluation of the others.
    pub(super) fn add_game(&mut self, game: &LabelledGame) -> Result<()> {
        let is_held_out = self.games % HELD_OUT_EVERY == 1;
        let samples = if is_held_out { &mut self.held_out } else { &mut self.training };
        let (spare, needed) = (samples.capacity() - samples.len(), game.plies.len());
        // Growing by an eighth, and not by doubling, lets the data fill most of the memory.
        if spare < needed && samples.try_reserve_exact(needed + samples.len() / 8).is_err() {
            bail!("the positions do not fit in memory: train on fewer at a time, with --from");
        }
        let mut position = game.start;
        for (&(mv, score), label) in game.plies.iter().zip(labels(game, self.hindsight)) {
            let is_quiet = !position.in_check() && !position.is_noisy(mv);
            if is_quiet && score.unsigned_abs() <= MAX_SCORE {
                samples.push(Sample::new(&position, label, game.white_half_points));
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hindsight_carries_later_scores_and_the_result_back() {
        let start = Position::start(Rules::CHESS);
        let plies = [0, NO_SCORE, 0].map(|score| (start.legal_moves()[0], score)).to_vec();
        let game = LabelledGame { number: 0, white_half_points: 2, start, plies };
        assert_eq!(labels(&game, 0.0), [0, NO_SCORE, 0]);
        // White expects 3/4 at the last ply and 5/8 at the first: 160 ln 3 and 160 ln (5/3).
        assert_eq!(labels(&game, 0.5), [82, NO_SCORE, 176]);
        let lost = LabelledGame { white_half_points: 0, ..game };
        assert_eq!(labels(&lost, 1.0), [-3000, NO_SCORE, -3000]);
    }
}
