//! Elo, normalised Elo and the likelihood of superiority.

use std::f64::consts::SQRT_2;

use serde::Serialize;

use super::{Tally, Unit, moments, nelo_per_deviation};

/// The standard errors either side of a mean that hold 95% of a normal distribution.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// A difference in strength, with 95% margins. Results too few or too one-sided to give a figure
/// give an infinity or NaN.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Estimate {
    pub(crate) elo: f64,
    pub(crate) elo_margin: f64,
    pub(crate) nelo: f64,
    pub(crate) nelo_margin: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub(crate) los: f64,
}

impl Estimate {
    /// False for results that are too few, too one-sided or too alike to have a margin.
    pub(crate) fn is_sound(&self) -> bool {
        [self.elo, self.elo_margin, self.nelo, self.nelo_margin].iter().all(|it| it.is_finite())
    }
}

impl Tally {
    pub(crate) fn estimate(&self, unit: Unit) -> Estimate {
        let counts = self.counts(unit);
        let (mean, deviation) = moments(&counts);
        let error = deviation / counts.iter().sum::<f64>().sqrt();
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        let nelo = |score: f64| (score - 0.5) / deviation * nelo_per_deviation(unit);
        let (low, high) = (mean - Z_95 * error, mean + Z_95 * error);
        Estimate {
            elo: elo(mean),
            elo_margin: (elo(high) - elo(low)) / 2.0,
            nelo: nelo(mean),
            nelo_margin: (nelo(high) - nelo(low)) / 2.0,
            los: libm::erfc((0.5 - mean) / error / SQRT_2) / 2.0,
        }
    }
}
