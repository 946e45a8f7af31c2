//! Between centipawns, logits and the expected score, and the losses on those.

use crate::nnue::scale::CENTIPAWNS_PER_LOGIT;

#[inline(always)]
pub(super) fn logit(centipawns: i32) -> f32 {
    centipawns as f32 / CENTIPAWNS_PER_LOGIT as f32
}

/// The expected score.
#[inline(always)]
pub(super) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Infinite for a sure result.
pub(super) fn centipawns(expected_score: f32) -> f32 {
    (expected_score / (1.0 - expected_score)).ln() * CENTIPAWNS_PER_LOGIT as f32
}

/// The chess network's loss where `target` is the expected score, and its slope against the logit.
#[inline(always)]
pub(super) fn squared_error(logit: f32, target: f32) -> (f32, f32) {
    let expected = sigmoid(logit);
    let error = expected - target;
    (error * error, 2.0 * error * expected * (1.0 - expected))
}

/// The same for a variant network: the Kullback–Leibler divergence. Many of its positions are all
/// but decided, and the squared error would learn little from those.
#[inline(always)]
pub(super) fn divergence(logit: f32, target: f32) -> (f32, f32) {
    let cross_entropy = logit.max(0.0) + (-logit.abs()).exp().ln_1p() - target * logit;
    let surprise = |chance: f32| -chance * chance.max(f32::MIN_POSITIVE).ln();
    (cross_entropy - surprise(target) - surprise(1.0 - target), sigmoid(logit) - target)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_divergence_is_nothing_at_the_target_and_has_the_slope_that_it_claims() {
        assert!(divergence(1.5, sigmoid(1.5)).0.abs() < 1e-6);
        assert!((divergence(0.0, 1.0).0 - 2_f32.ln()).abs() < 1e-6);
        for (logit, target) in [(-3.0, 0.4), (0.2, 0.0), (90.0, 0.9)] {
            let [below, above] = [-0.01, 0.01].map(|step| divergence(logit + step, target).0);
            assert!(((above - below) / 0.02 - divergence(logit, target).1).abs() < 2e-3);
        }
    }
}
