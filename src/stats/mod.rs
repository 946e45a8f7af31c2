//! What results say about a difference in strength, and the parts of plots.

mod crosstable;
mod estimate;
pub(crate) mod lines;
mod list;
mod query;
mod ratings;
mod report;
mod results;
mod sprt;
pub(crate) mod svg;
#[cfg(test)]
mod tests;

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

pub(crate) use crosstable::Crosstable;
pub(crate) use estimate::{Estimate, Z_95};
pub(crate) use list::{Figures, RatingList, Test};
pub(crate) use query::{Query, report_on};
pub(crate) use ratings::Anchor;
pub(crate) use report::Report;
pub(crate) use results::{FIRST_TAG, ID_TAG, tidy};
pub(crate) use sprt::{Hypothesis, Model, Sprt};

use crate::board::Color;
use crate::notation::pgn::Outcome;

/// What one game brought one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Points {
    Loss,
    Draw,
    Win,
}

impl Points {
    /// The points of the player of `color`, if the game has a result.
    pub(crate) fn of(outcome: Outcome, color: Color) -> Option<Points> {
        match outcome {
            Outcome::Win(winner) => Some(if winner == color { Points::Win } else { Points::Loss }),
            Outcome::Draw => Some(Points::Draw),
            Outcome::Unknown => None,
        }
    }

    /// The opponent's points.
    pub(crate) fn flipped(self) -> Points {
        [Points::Win, Points::Draw, Points::Loss][self as usize]
    }
}

/// What counts as one trial. Two games from one opening are not independent, so pairs are truer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Pairs,
    Games,
}

/// One player's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// Losses, draws and wins.
    games: [u64; 3],
    /// The pairs that scored 0, ½, 1, 1½ and 2.
    pairs: [u64; 5],
    /// The pairs of one win and one loss.
    split_pairs: u64,
}

impl Tally {
    /// A tally that knows nothing of single games.
    pub(crate) fn of_pairs(pairs: [u64; 5]) -> Tally {
        Tally { pairs, ..Tally::default() }
    }

    pub(crate) fn of_game(points: Points) -> Tally {
        let mut tally = Tally::default();
        tally.add_game(points);
        tally
    }

    /// Counts a game that is in no pair.
    pub(crate) fn add_game(&mut self, points: Points) {
        self.games[points as usize] += 1;
    }

    /// Counts a pair, and its two games.
    pub(crate) fn add_pair(&mut self, first: Points, second: Points) {
        self.add_game(first);
        self.add_game(second);
        self.pairs[first as usize + second as usize] += 1;
        self.split_pairs += u64::from((first as usize).abs_diff(second as usize) == 2);
    }

    /// The opponent's results.
    pub(crate) fn flipped(mut self) -> Tally {
        self.games.reverse();
        self.pairs.reverse();
        self
    }

    /// The same without the games that are in no pair.
    fn paired(self) -> Tally {
        let ([lost, half, level, most, won], split) = (self.pairs, self.split_pairs);
        let draws = half + 2 * level.saturating_sub(split) + most;
        Tally { games: [2 * lost + half + split, draws, split + most + 2 * won], ..self }
    }

    /// False for one made [of pairs](Tally::of_pairs).
    fn knows_games(&self) -> bool {
        self.games() > 0 || self.pairs == [0; 5]
    }

    pub(crate) fn wins(&self) -> u64 {
        self.games[Points::Win as usize]
    }

    pub(crate) fn draws(&self) -> u64 {
        self.games[Points::Draw as usize]
    }

    pub(crate) fn losses(&self) -> u64 {
        self.games[Points::Loss as usize]
    }

    pub(crate) fn games(&self) -> u64 {
        self.games.iter().sum()
    }

    pub(crate) fn pairs(&self) -> [u64; 5] {
        self.pairs
    }

    fn points(&self) -> f64 {
        self.wins() as f64 + self.draws() as f64 / 2.0
    }

    /// The share of the points, from 0 to 1.
    pub(crate) fn score(&self) -> f64 {
        self.points() / self.games() as f64
    }

    /// The share of trials that were level, from 0 to 1.
    pub(crate) fn draw_ratio(&self, unit: Unit) -> f64 {
        let counts = self.counts(unit);
        counts[counts.len() / 2] / counts.iter().sum::<f64>()
    }

    /// How many trials had each score, from the lowest up.
    fn counts(&self, unit: Unit) -> Vec<f64> {
        let counts = if unit == Unit::Pairs { &self.pairs[..] } else { &self.games[..] };
        counts.iter().map(|&count| count as f64).collect()
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        let ours = self.games.iter_mut().chain(&mut self.pairs);
        ours.zip(other.games.into_iter().chain(other.pairs)).for_each(|(sum, more)| *sum += more);
        self.split_pairs += other.split_pairs;
    }
}

/// The scores, from 0 to 1, of this many classes of result.
fn scores(classes: usize) -> impl Iterator<Item = f64> {
    (0..classes).map(move |class| class as f64 / (classes - 1) as f64)
}

/// The mean and standard deviation of the score, given a weight for each class.
fn moments(weights: &[f64]) -> (f64, f64) {
    let average = |term: &dyn Fn(f64) -> f64| {
        let terms = scores(weights.len()).zip(weights).map(|(score, weight)| weight * term(score));
        terms.sum::<f64>() / weights.iter().sum::<f64>()
    };
    let mean = average(&|score| score);
    (mean, average(&|score| (score - mean).powi(2)).sqrt())
}

/// The normalised Elo of a mean score that is one trial's standard deviation above a half.
fn nelo_per_deviation(unit: Unit) -> f64 {
    let games: f64 = if unit == Unit::Pairs { 2.0 } else { 1.0 };
    800.0 / std::f64::consts::LN_10 / games.sqrt()
}
