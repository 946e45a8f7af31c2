//! A sample of the quiet positions that a search meets, for training data.

use std::collections::HashSet;

use arrayvec::ArrayVec;

use super::node::{Best, Node};
use super::value::Value;
use super::worker::Worker;
use crate::board::Move;
use crate::eval::Evaluated;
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
    fn draws(&self, key: u64, eval: Value) -> bool {
        let lead = eval as f32 / HALF_AS_OFTEN as f32;
        f32::from((key >> 16) as u16) * (1.0 + lead * lead) < self.share * 65_536.0
    }
}

impl<P: Evaluated> Worker<'_, P> {
    /// Offers the sampler a node that has been searched.
    #[cold]
    pub(super) fn sample(&mut self, node: &Node<P>, best: Best<P>) {
        let (position, key) = (node.position, self.key());
        let Some(sampler) = &mut self.memory.sampler else { return };
        if (1..=MAX_SAMPLED_PLIES).contains(&self.ply)
            && !position.in_check()
            && sampler.draws(key, node.raw_eval)
            && !best.mv.is_some_and(|mv| position.is_noisy(mv))
            && let Some(line) =
                self.frames[1..=self.ply].iter().map(|it| it.last_move.map(Into::into)).collect()
            && sampler.seen.insert(key)
        {
            sampler.lines.push(line);
        }
    }
}
