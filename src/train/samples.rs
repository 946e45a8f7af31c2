//! The positions worth learning from, packed small.

use super::data::{LabelledGame, NO_SCORE, Place};
use super::odds::{centipawns, logit, sigmoid};
use crate::board::chess::{Bitboard, Men, Piece, Square};
use crate::board::{Color, Position, Rules};

/// Beyond this many centipawns a game is decided, and the score is mostly noise.
pub(super) const MAX_SCORE: u16 = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sample {
    /// By square.
    pub(super) men: [Option<Piece>; 64],
    pub(super) rules: Rules,
    pub(super) turn: Color,
    /// For the side to move, as is the score.
    pub(super) half_points: u8,
    pub(super) centipawns: i16,
    /// By colour, those that are left to give in a game that counts them.
    pub(super) checks: [u8; 2],
}

impl Sample {
    /// For a position of a game that is [like chess](Rules::is_like_chess).
    pub(super) fn new(position: &Position, centipawns: i16, white_half_points: u8) -> Sample {
        let half_points = position.turn().fold_wb(white_half_points, 2 - white_half_points);
        let men = match position.as_chess() {
            Some(position) => Square::ALL.map(|square| position.board().at(square)),
            None => Square::ALL.map(|square| position.man_at(square.into()).map(Piece::from)),
        };
        let checks = [Color::Black, Color::White].map(|it| position.checks_left(it).unwrap_or(0));
        Sample {
            men,
            rules: position.rules(),
            turn: position.turn(),
            half_points,
            centipawns,
            checks,
        }
    }

    pub(super) fn of_men(
        board: &Men,
        rules: Rules,
        turn: Color,
        centipawns: i16,
        half_points: u8,
    ) -> Sample {
        let men = Square::ALL.map(|square| board.at(square));
        Sample { men, rules, turn, half_points, centipawns, checks: [0; 2] }
    }

    #[inline(always)]
    pub(super) fn board(&self) -> Men {
        let mut board = Men::EMPTY;
        let squares = self.men.iter().rev().fold(0, |set, man| set << 1 | u64::from(man.is_some()));
        for square in Bitboard(squares) {
            self.men[square.to_usize()].into_iter().for_each(|man| board.put(man, square));
        }
        board
    }
}

/// What to do with a position in which the search saw a mate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mates {
    Skipped,
    /// It takes the label of the plies after it. In a sharp game, these positions teach the most.
    Kept,
}

/// Visits the quiet positions of a game, each with its label. The search never trusts the evaluation
/// of the others. See [`labels`] for `hindsight`.
pub(super) fn each_quiet_position(
    game: &LabelledGame,
    hindsight: f32,
    mates: Mates,
    mut visit: impl FnMut(&Position, i16),
) {
    let labels = labels(game, hindsight, mates);
    game.replay(|position, place| {
        let (is_quiet, score, label) = match place {
            Place::Ply(ply) => {
                let (mv, score) = game.plies[ply];
                (!position.in_check() && !position.is_noisy(mv), score, labels[ply])
            }
            Place::EndOf(line) => (true, line.score, line.score),
        };
        if is_quiet && (score.unsigned_abs() <= MAX_SCORE || mates == Mates::Kept) {
            visit(position, label);
        }
    });
}

/// Those for the chess network.
pub(super) fn samples_of(game: &LabelledGame, hindsight: f32) -> impl Iterator<Item = Sample> {
    let mut samples = Vec::new();
    each_quiet_position(game, hindsight, Mates::Skipped, |position, label| {
        samples.push(Sample::new(position, label, game.white_half_points));
    });
    samples.into_iter()
}

/// Each ply's score, mixed with `hindsight` of the next ply's label, and so on to the result.
///
/// A short search sees little of what a slow advantage is worth, and a result is mostly chance.
/// This is the middle way of TD(λ).
fn labels(game: &LabelledGame, hindsight: f32, mates: Mates) -> Vec<i16> {
    let mut labels: Vec<i16> = game.plies.iter().map(|&(_, score)| score).collect();
    if hindsight == 0.0 && mates == Mates::Skipped {
        return labels;
    }
    let white_is_last = game.start.turn().is_white() == (labels.len() % 2 == 1);
    let white_points = f32::from(game.white_half_points) / 2.0;
    let mut expected = if white_is_last { white_points } else { 1.0 - white_points };
    for label in labels.iter_mut().rev() {
        if *label != NO_SCORE {
            let own = sigmoid(logit((*label).into()));
            expected = own + (expected - own) * hindsight;
        }
        if *label != NO_SCORE || mates == Mates::Kept {
            *label = centipawns(expected).clamp(-f32::from(MAX_SCORE), f32::from(MAX_SCORE)).round()
                as i16;
        }
        expected = 1.0 - expected;
    }
    labels
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hindsight_carries_later_scores_and_the_result_back() {
        let start = Position::start(Rules::CHESS);
        let plies = [0, NO_SCORE, 0].map(|score| (start.legal_moves()[0], score)).to_vec();
        let side_lines = Vec::new();
        let game = LabelledGame { number: 0, white_half_points: 2, start, plies, side_lines };
        assert_eq!(labels(&game, 0.0, Mates::Skipped), [0, NO_SCORE, 0]);
        // White expects 3/4 at the last ply and 5/8 at the first: 160 ln 3 and 160 ln (5/3).
        assert_eq!(labels(&game, 0.5, Mates::Skipped), [82, NO_SCORE, 176]);
        assert_eq!(labels(&game, 0.5, Mates::Kept), [82, -176, 176]);
        let lost = LabelledGame { white_half_points: 0, ..game };
        assert_eq!(labels(&lost, 1.0, Mates::Skipped), [-3000, NO_SCORE, -3000]);
    }
}
