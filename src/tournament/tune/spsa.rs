//! Simultaneous perturbation stochastic approximation, with OpenBench's schedule and steps.
//!
//! In each pair of games, one side has every value moved up or down at random, and the other has it
//! moved the other way. The values then step towards the side that won.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::parameters::Parameter;
use crate::jobs;
use crate::tournament::plan::Gains;

/// The most points on a path, besides its ends.
const PATH_POINTS: u64 = 400;
/// Keeps the perturbations apart from the coin and the openings, which have the same seed.
const SALT: u64 = 0x5350_5341;

/// One pair of games.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Trial {
    pub(super) round: u64,
    /// The pairs that were finished when it began.
    pub(super) after: u64,
    /// The first side's wins less its losses.
    pub(super) lead: i8,
}

pub(super) struct Spsa {
    pub(super) parameters: Vec<Parameter>,
    pub(super) values: Vec<f64>,
    pub(super) gains: Gains,
    /// In pairs, as is `done`.
    pub(super) total: u64,
    pub(super) done: u64,
    seed: u64,
    /// The values after some numbers of pairs.
    path: Vec<(u64, Vec<f64>)>,
}

impl Spsa {
    pub(super) fn new(parameters: Vec<Parameter>, gains: Gains, total: u64, seed: u64) -> Spsa {
        let values: Vec<_> = parameters.iter().map(|parameter| parameter.value).collect();
        Spsa { path: vec![(0, values.clone())], parameters, values, gains, total, done: 0, seed }
    }

    /// The options of the two sides, if `round` begins now.
    pub(super) fn options(&self, round: u64) -> [Vec<(String, String)>; 2] {
        [1.0, -1.0].map(|side| {
            let option = |((parameter, value), (sign, rounding)): ((&Parameter, &f64), _)| {
                let (distance, _) = self.sizes(parameter, self.done);
                let moved: f64 = value + side * distance * sign;
                let rounded = if parameter.is_whole { f64::floor(moved + rounding) } else { moved };
                (parameter.name.clone(), parameter.text(rounded))
            };
            self.parameters.iter().zip(&self.values).zip(self.draws(round)).map(option).collect()
        })
    }

    pub(super) fn learn(&mut self, Trial { round, after, lead }: Trial) {
        for (index, (sign, _)) in self.draws(round).take(self.values.len()).enumerate() {
            let parameter = &self.parameters[index];
            let step = self.sizes(parameter, after).1 * f64::from(lead) * sign;
            self.values[index] = (self.values[index] + step).clamp(parameter.min, parameter.max);
        }
        self.done += 1;
        if self.done.is_multiple_of(self.total.div_ceil(PATH_POINTS)) {
            self.path.push((self.done, self.values.clone()));
        }
    }

    /// The values after some numbers of pairs, from none to all so far.
    pub(super) fn path(&self) -> impl Iterator<Item = (u64, &[f64])> {
        let earlier = self.path.iter().filter(|(pairs, _)| *pairs < self.done);
        earlier.map(|(pairs, values)| (*pairs, &values[..])).chain([(self.done, &self.values[..])])
    }

    /// For each parameter, the first side's direction, and a fraction that rounds both sides to
    /// whole numbers with no bias.
    fn draws(&self, round: u64) -> impl Iterator<Item = (f64, f64)> + use<> {
        let mut rng = jobs::rng(self.seed ^ SALT, round);
        std::iter::repeat_with(move || (if rng.random() { 1.0 } else { -1.0 }, rng.random()))
    }

    /// How far each side is from the value after `done` pairs, and the step for one win.
    fn sizes(&self, parameter: &Parameter, done: u64) -> (f64, f64) {
        let Gains { pairs, alpha, gamma, a_ratio } = self.gains;
        let (now, last) = (1.0 + done as f64 / pairs as f64, self.total as f64 / pairs as f64);
        // Any nearer, and both sides would often have the same whole number.
        let least = if parameter.is_whole { 0.5 } else { f64::MIN_POSITIVE };
        let distance = (parameter.c_end * (last / now).powf(gamma)).max(least);
        let slowing = ((a_ratio * last + last) / (a_ratio * last + now)).powf(alpha);
        (distance, parameter.r_end * parameter.c_end.powi(2) * slowing / distance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spsa(is_whole: bool, c_end: f64) -> Spsa {
        let (name, value, min, max, r_end) = ("x".into(), 10.25, 0.0, 100.0, 0.002);
        let parameter = Parameter { name, is_whole, value, min, max, c_end, r_end };
        Spsa::new(vec![parameter], Gains::default(), 8000, 1)
    }

    fn sides(spsa: &Spsa, round: u64) -> [f64; 2] {
        spsa.options(round).map(|options| options[0].1.parse().unwrap())
    }

    /// By hand: c = 4 · 1000^0.101, a = 0.002 · 4² · (1100 / 101)^0.602, and a win moves by a / c.
    #[test]
    fn the_sizes_are_those_of_openbench() {
        let mut spsa = spsa(false, 4.0);
        let [first, second] = sides(&spsa, 0);
        assert!(((first - second).abs() / 2.0 - 8.036_371).abs() < 1e-5);
        spsa.learn(Trial { round: 0, after: 0, lead: 2 });
        let step = (spsa.values[0] - 10.25) * (first - second).signum();
        assert!((step - 2.0 * 0.016_765_1).abs() < 1e-6, "{step}");
        let (distance, step) = spsa.sizes(&spsa.parameters[0], 7992);
        assert!((distance - 4.0).abs() < 1e-9 && (step - 0.008).abs() < 1e-9);
    }

    #[test]
    fn whole_numbers_differ_and_average_the_value() {
        let spsa = spsa(true, 0.01);
        let all: Vec<_> = (0..4000).map(|round| sides(&spsa, round)).collect();
        assert!(all.iter().all(|[first, second]| (first - second).abs() == 1.0));
        assert!((all.as_flattened().iter().sum::<f64>() / 8000.0 - 10.25).abs() < 0.03);
    }
}
