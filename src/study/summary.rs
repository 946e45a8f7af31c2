//! Figures over many games, each with its 95% interval.

use crate::board::Rules;
use crate::stats::Z_95;

/// A figure, and the half-width of its 95% interval. From one game there is no telling that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Figure {
    pub(super) value: f64,
    pub(super) margin: Option<f64>,
    /// The games that had a say.
    pub(super) games: u64,
}

impl Figure {
    /// The difference from an independent figure.
    pub(super) fn minus(self, other: Figure) -> Figure {
        let margin = self.margin.zip(other.margin).map(|(own, others)| own.hypot(others));
        Figure { value: self.value - other.value, margin, games: self.games.min(other.games) }
    }
}

/// A sum of parts over a sum of wholes, one pair from each game. The moves of one game are not
/// independent, so the interval comes from how the games differ.
#[derive(Default)]
struct Ratio {
    games: Vec<(f64, f64)>,
    is_share: bool,
}

impl Ratio {
    fn figure(&self) -> Figure {
        let (parts, wholes) =
            self.games.iter().fold((0.0, 0.0), |sums, pair| (sums.0 + pair.0, sums.1 + pair.1));
        let (value, games) = (parts / wholes, self.games.len() as f64);
        let squares: f64 =
            self.games.iter().map(|(part, whole)| (part - value * whole).powi(2)).sum();
        let margin = if self.is_share && squares == 0.0 {
            // Games that all agree have no spread, yet prove no more than Clopper and Pearson's bound.
            value.max(100.0 - value) * (1.0 - 0.025_f64.powf(games.recip()))
        } else {
            Z_95 * (squares * games / (games - 1.0)).sqrt() / wholes
        };
        Figure { value, margin: (games > 1.0).then_some(margin), games: self.games.len() as u64 }
    }
}

/// The measures of one variant, in the order in which they were first named.
pub(super) struct Summary {
    pub(super) rules: Rules,
    measures: Vec<(String, Ratio)>,
}

impl Summary {
    pub(super) fn new(rules: Rules) -> Summary {
        Summary { rules, measures: Vec::new() }
    }

    /// Adds one game's `part` out of `whole`. A game with no whole has no say.
    pub(super) fn add(&mut self, measure: &str, part: f64, whole: usize) {
        self.ratio(measure).games.extend((whole > 0).then_some((part, whole as f64)));
    }

    /// As [`Summary::add`], for a count in percent.
    pub(super) fn share(&mut self, measure: &str, part: impl Into<usize>, whole: usize) {
        self.percent(measure, 100.0 * part.into() as f64, whole);
    }

    /// As [`Summary::add`], for a figure from 0 to 100.
    pub(super) fn percent(&mut self, measure: &str, part: f64, whole: usize) {
        self.add(measure, part, whole);
        self.ratio(measure).is_share = true;
    }

    fn ratio(&mut self, measure: &str) -> &mut Ratio {
        let known = self.measures.iter().position(|(name, _)| name == measure);
        let index = known.unwrap_or_else(|| {
            self.measures.push((measure.to_owned(), Ratio::default()));
            self.measures.len() - 1
        });
        &mut self.measures[index].1
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = (&str, Figure)> {
        let known = self.measures.iter().filter(|(_, ratio)| !ratio.games.is_empty());
        known.map(|(name, ratio)| (name.as_str(), ratio.figure()))
    }

    pub(super) fn figure(&self, measure: &str) -> Option<Figure> {
        self.figures().find(|&(name, _)| name == measure).map(|(_, figure)| figure)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_of_games_has_the_textbook_interval() {
        let mut summary = Summary::new(Rules::CHESS);
        (0..400).for_each(|game| summary.share("draws", game % 4 == 0, 1));
        let Figure { value, margin, games } = summary.figure("draws").unwrap();
        assert_eq!((value, games), (25.0, 400));
        assert!(
            (margin.unwrap() - 195.996_398_454 * (0.25 * 0.75 / 399.0_f64).sqrt()).abs() < 1e-9
        );
    }

    #[test]
    fn what_no_game_shows_may_still_happen() {
        let mut summary = Summary::new(Rules::CHESS);
        (0..10).for_each(|_| summary.share("stalemates", false, 1));
        let Figure { value, margin, .. } = summary.figure("stalemates").unwrap();
        assert_eq!((value, format!("{:.2}", margin.unwrap())), (0.0, "30.85".into()));
    }

    #[test]
    fn two_games_with_one_result_leave_the_score_in_doubt() {
        for (score, margin) in [(0.0, "84"), (50.0, "42")] {
            let mut summary = Summary::new(Rules::CHESS);
            (0..2).for_each(|_| summary.percent("score", score, 1));
            assert_eq!(format!("{:.0}", summary.figure("score").unwrap().margin.unwrap()), margin);
        }
    }

    #[test]
    fn moves_that_go_together_count_as_one_game() {
        let [mut once, mut often] = [Rules::CHESS; 2].map(Summary::new);
        for game in 0..10_usize {
            once.share("chosen", game % 2, 1);
            often.share("chosen", game % 2 * 50, 50);
            often.share("chosen", 0_usize, 0);
        }
        let [once, often] = [once, often].map(|summary| summary.figure("chosen").unwrap());
        assert_eq!((often.value, often.games), (50.0, 10));
        assert!((once.margin.unwrap() - often.margin.unwrap()).abs() < 1e-9);
    }
}
