//! Between centipawns, logits and the expected score.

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
