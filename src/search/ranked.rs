//! A list of moves that gives up its best first. Most nodes need few, so that beats sorting.

use arrayvec::ArrayVec;

use crate::board::chess::MAX_MOVES;

/// The keys that are compared at once.
const LANES: usize = 16;
const INDEX_BITS: u32 = MAX_MOVES.next_power_of_two().ilog2();
const TAKEN: i32 = i32::MIN;

pub(super) struct RankedMoves<M> {
    moves: ArrayVec<M, MAX_MOVES>,
    /// For each move, its score above its index, so that the greatest key names the best move.
    keys: ArrayVec<[i32; LANES], { MAX_MOVES.div_ceil(LANES) }>,
    /// The moves that there was no room for, which come last and in no order.
    overflow: Vec<M>,
}

impl<M: Copy> RankedMoves<M> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        RankedMoves { moves: ArrayVec::new(), keys: ArrayVec::new(), overflow: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.moves.clear();
    }

    #[inline(always)]
    pub(super) fn add(&mut self, mv: M) {
        if self.moves.try_push(mv).is_err() {
            self.overflow.push(mv);
        }
    }

    /// Call this once all are added. In a loop of its own, the waits for the histories overlap.
    /// A score must be within a million of 0.
    #[inline(always)]
    pub(super) fn rank(&mut self, score: impl Fn(M) -> i32) {
        self.keys.clear();
        for _ in 0..self.moves.len().div_ceil(LANES) {
            self.keys.push([TAKEN; LANES]);
        }
        for (index, (key, &mv)) in
            self.keys.as_flattened_mut().iter_mut().zip(&self.moves).enumerate()
        {
            *key = score(mv) << INDEX_BITS | index as i32;
        }
    }

    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Option<M> {
        let mut lanes = [TAKEN; LANES];
        for chunk in &self.keys {
            lanes = std::array::from_fn(|lane| lanes[lane].max(chunk[lane]));
        }
        let best = lanes.into_iter().fold(TAKEN, i32::max);
        if best == TAKEN {
            return self.overflow.pop();
        }
        let index = best as usize % (1 << INDEX_BITS);
        self.keys.as_flattened_mut()[index] = TAKEN;
        Some(self.moves[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_comes_once_and_the_best_first() {
        for count in [0, 1, LANES, LANES + 1, MAX_MOVES, MAX_MOVES + 3] {
            let score = |mv: usize| (mv as i32 * 7919 % 2003 - 1000) * 999;
            let mut list = RankedMoves::new();
            (0..count).for_each(|mv| list.add(mv));
            list.rank(score);
            let mut taken: Vec<usize> = std::iter::from_fn(|| list.take_best()).collect();
            assert!(taken[..count.min(MAX_MOVES)].is_sorted_by_key(|&mv| -score(mv)));
            taken.sort();
            assert!(taken.into_iter().eq(0..count));
        }
    }
}
