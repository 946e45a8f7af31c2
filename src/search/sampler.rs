//! A sample of the quiet positions that a search meets, for training data.

use std::collections::HashSet;

use arrayvec::ArrayVec;

use super::value::Value;
use crate::board::Move;
use crate::nnue::UNITS_PER_CENTIPAWN;

/// No position further from the root is kept.
pub(crate) const MAX_SAMPLED_PLIES: usize = 15;
/// A position in which a side leads by this much is kept half as often as a level one.
const HALF_AS_OFTEN: Value = 250 * UNITS_PER_CENTIPAWN;

/// The moves from the root to a position.
pub(crate) type SampledLine = ArrayVec<Move, MAX_SAMPLED_PLIES>;

pub(super) struct Sampler {
    /// Of the level positions.
    share: f32,
    /// The keys of the positions that were kept since the search was last cleared.
    pub(super) seen: HashSet<u64>,
    pub(super) lines: Vec<SampledLine>,
}

impl Sampler {
    pub(super) fn new(share: f32) -> Sampler {
        Sampler { share, seen: HashSet::new(), lines: Vec::new() }
    }

    /// The choice goes by the key, so that a position which comes up again gets no second chance.
    pub(super) fn draws(&self, key: u64, eval: Value) -> bool {
        let lead = eval as f32 / HALF_AS_OFTEN as f32;
        f32::from((key >> 16) as u16) * (1.0 + lead * lead) < self.share * 65_536.0
    }
}
