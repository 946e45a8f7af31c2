//! Michel Van den Bergh's exact generalised sequential probability ratio test.
//!
//! Each hypothesis is a constraint on the distribution of scores. The test finds the likeliest
//! distribution under each, and compares the two likelihoods.

use std::fmt;
use std::str::FromStr;

use super::{Tally, Unit, moments, nelo_per_deviation, scores};

/// What a class with no results counts as, so that every logarithm is finite.
const EMPTY_CLASS: f64 = 1e-3;
/// How near to 0 or 1 a hypothesis may put the mean score. Nearer, rounding would decide the test.
const EDGE: f64 = 1e-6;

/// The scale of the bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Model {
    /// Normalised Elo, for which a test's length does not depend on the draw rate.
    #[default]
    Normalized,
    Logistic,
    /// BayesElo, with the draw rate taken from the games. It knows nothing of pairs.
    Bayesian,
}

impl FromStr for Model {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Model, SprtError> {
        let is_named = |model: &Model| model.to_string().eq_ignore_ascii_case(text);
        let found =
            [Model::Normalized, Model::Logistic, Model::Bayesian].into_iter().find(is_named);
        found.ok_or_else(|| SprtError::Model(text.to_owned()))
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Model::Normalized => "normalized",
            Model::Logistic => "logistic",
            Model::Bayesian => "bayesian",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SprtError {
    #[error("unknown SPRT model {0:?}: use normalized, logistic or bayesian")]
    Model(String),
    #[error("the SPRT's elo0 and elo1 must be finite, with elo0 the lower")]
    Bounds,
    #[error("the SPRT's alpha and beta must be above 0, and their sum below 1")]
    ErrorRates,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hypothesis {
    /// The difference is `elo0`.
    H0,
    /// The difference is `elo1`.
    H1,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sprt {
    pub(super) elo0: f64,
    pub(super) elo1: f64,
    alpha: f64,
    beta: f64,
    model: Model,
}

impl Sprt {
    pub(crate) fn new(
        elo0: f64,
        elo1: f64,
        alpha: f64,
        beta: f64,
        model: Model,
    ) -> Result<Sprt, SprtError> {
        if !(elo0.is_finite() && elo1.is_finite() && elo0 < elo1) {
            Err(SprtError::Bounds)
        } else if !(alpha > 0.0 && beta > 0.0 && alpha + beta < 1.0) {
            Err(SprtError::ErrorRates)
        } else {
            Ok(Sprt { elo0, elo1, alpha, beta, model })
        }
    }

    pub(crate) fn model(&self) -> Model {
        self.model
    }

    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub(crate) fn bounds(&self) -> (f64, f64) {
        ((self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln())
    }

    /// How far this log-likelihood ratio has gone towards a bound: negative towards H0's.
    pub(crate) fn percent_of_bound(&self, llr: f64) -> f64 {
        let (lower, upper) = self.bounds();
        100.0 * llr / if llr < 0.0 { -lower } else { upper }
    }

    /// The hypothesis that this log-likelihood ratio accepts, if any.
    pub(crate) fn verdict(&self, llr: f64) -> Option<Hypothesis> {
        let (lower, upper) = self.bounds();
        (llr >= upper).then_some(Hypothesis::H1).or((llr <= lower).then_some(Hypothesis::H0))
    }

    /// The log-likelihood ratio of H1 to H0. It is always finite.
    pub(crate) fn llr(&self, tally: &Tally, unit: Unit) -> f64 {
        let is_bayesian = self.model == Model::Bayesian;
        // Without both, there is no telling how much of the scale the draws take.
        if is_bayesian && tally.wins().min(tally.losses()) == 0 {
            return 0.0;
        }
        let unit = if is_bayesian { Unit::Games } else { unit };
        let counts: Vec<f64> = tally.counts(unit).iter().map(|n| n.max(EMPTY_CLASS)).collect();
        let likeliest = |elo: f64| match self.model {
            Model::Normalized => likeliest_with_ratio(&counts, elo / nelo_per_deviation(unit)),
            Model::Logistic => likeliest_with_mean(&counts, logistic(elo)),
            Model::Bayesian => likeliest_with_mean(&counts, bayesian_mean(&counts, elo)),
        };
        let (null, other) = (likeliest(self.elo0), likeliest(self.elo1));
        (0..counts.len()).map(|class| counts[class] * (other[class] / null[class]).ln()).sum()
    }
}

fn logistic(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The mean score at a difference of `elo`, where a win takes as much more as `counts` suggest.
fn bayesian_mean(counts: &[f64], elo: f64) -> f64 {
    let odds_against = |count: f64| counts.iter().sum::<f64>() / count - 1.0;
    let draw_elo = 200.0 * (odds_against(counts[0]) * odds_against(counts[2])).log10();
    0.5 + (logistic(elo - draw_elo) - logistic(-elo - draw_elo)) / 2.0
}

fn likeliest_with_mean(counts: &[f64], mean: f64) -> Vec<f64> {
    let mean = mean.clamp(EDGE, 1.0 - EDGE);
    likeliest(counts, &scores(counts.len()).map(|score| score - mean).collect::<Vec<_>>())
}

/// The likeliest distribution whose mean is `ratio` standard deviations above a half.
///
/// That constraint is not linear, so each step solves for its tangent at the last step's result.
fn likeliest_with_ratio(counts: &[f64], ratio: f64) -> Vec<f64> {
    let most = 0.5 / EDGE.sqrt();
    let ratio = ratio.clamp(-most, most);
    let tangent = |weights: &[f64]| -> Vec<f64> {
        let (mean, deviation) = moments(weights);
        let spread = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        scores(weights.len()).map(|score| score - 0.5 - ratio * spread(score)).collect()
    };
    // The first tangent must cross zero, and then every later one does. Under a wide bound that
    // takes a start which leans the same way.
    let mut weights = vec![1.0; counts.len()];
    let favoured = if ratio > 0.0 { counts.len() - 1 } else { 0 };
    while tangent(&weights)[favoured] * ratio < 0.0 {
        weights[favoured] *= 2.0;
    }
    for _ in 0..200 {
        let next = likeliest(counts, &tangent(&weights));
        let has_settled = next.iter().zip(&weights).all(|(new, old)| (new - old).abs() < 1e-10);
        weights = next;
        if has_settled {
            break;
        }
    }
    weights
}

/// The likeliest distribution under which `values`, one for each class, average zero.
fn likeliest(counts: &[f64], values: &[f64]) -> Vec<f64> {
    // It weighs each class by count / (1 + multiplier * value). The average falls as the multiplier
    // rises, between the two points at which a weight would turn negative.
    let weights = |multiplier: f64| {
        let weigh = move |(count, value): (&f64, &f64)| {
            count / (1.0 + multiplier * value).max(f64::EPSILON)
        };
        counts.iter().zip(values).map(weigh)
    };
    let mut low = -1.0 / values.iter().copied().fold(f64::EPSILON, f64::max);
    let mut high = -1.0 / values.iter().copied().fold(-f64::EPSILON, f64::min);
    for _ in 0..100 {
        let middle = f64::midpoint(low, high);
        let sum: f64 = weights(middle).zip(values).map(|(weight, value)| weight * value).sum();
        *(if sum > 0.0 { &mut low } else { &mut high }) = middle;
    }
    let total: f64 = weights(low).sum();
    weights(low).map(|weight| weight / total).collect()
}
