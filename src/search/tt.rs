//! The transposition table, which all threads share without locks.
//!
//! An entry's check is mixed with its data, so one that two threads tore reads as a miss.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

use rayon_core::ThreadPool;

use super::pages::Pages;
use super::params::*;
use super::value::{INFINITE, MATE, Value, is_decisive};
use super::{Bound, ResourceError};
use crate::board::FIFTY_MOVES;
use crate::cpu;

const WAYS: usize = 3;
const GENERATIONS: u8 = 32;

/// What an earlier visit learnt about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TtEntry {
    /// The best move as its board [packs](crate::board::Searchable::pack) it, or 0.
    pub(super) best: u16,
    /// Counts mates from the entry's position: see [`TtEntry::stored`] and [`TtEntry::seen_from`].
    pub(super) value: Value,
    pub(super) eval: Value,
    pub(super) depth: i32,
    pub(super) bound: Bound,
    pub(super) tt_pv: bool,
}

impl TtEntry {
    /// One that says nothing of the value.
    pub(super) fn of_evaluation(eval: Value, tt_pv: bool) -> TtEntry {
        TtEntry { best: 0, value: -INFINITE, eval, depth: 0, bound: Bound::Lower, tt_pv }
    }

    /// Makes a mate count from this position and not from the root, which is `ply` away.
    pub(super) fn stored(value: Value, ply: usize) -> Value {
        if is_decisive(value) { value + value.signum() * ply as Value } else { value }
    }

    /// Undoes [`TtEntry::stored`]. A mate that the fifty-move rule may forestall tells nothing.
    pub(super) fn seen_from(self, ply: usize, halfmoves: u32) -> TtEntry {
        if !is_decisive(self.value) || self.value == -INFINITE {
            self
        } else if MATE - self.value.abs() + halfmoves as Value <= FIFTY_MOVES as Value {
            TtEntry { value: self.value - self.value.signum() * ply as Value, ..self }
        } else {
            TtEntry { value: -INFINITE, bound: Bound::Lower, ..self }
        }
    }

    /// Whether the true value is known to lie on the same side of `threshold` as the entry's.
    pub(super) fn settles(&self, threshold: Value) -> bool {
        let useless = if self.value >= threshold { Bound::Upper } else { Bound::Lower };
        self.bound != useless
    }

    fn pack(self, generation: u8) -> u64 {
        let flags = self.bound as u8 | u8::from(self.tt_pv) << 2 | generation << 3;
        // One more than the depth, so that no entry in use is all zero.
        let depth = (self.depth + 1).clamp(1, 255) as u8;
        u64::from(self.best)
            | u64::from(self.value as u16) << 16
            | u64::from(self.eval as u16) << 32
            | u64::from(depth) << 48
            | u64::from(flags) << 56
    }

    fn unpack(data: u64) -> TtEntry {
        const BOUNDS: [Bound; 4] = [Bound::Exact, Bound::Lower, Bound::Upper, Bound::Upper];
        TtEntry {
            best: data as u16,
            value: Value::from((data >> 16) as i16),
            eval: Value::from((data >> 32) as i16),
            depth: i32::from((data >> 48) as u8) - 1,
            bound: BOUNDS[(data >> 56) as usize & 3],
            tt_pv: data >> 58 & 1 == 1,
        }
    }
}

#[repr(C, align(32))]
struct Bucket {
    data: [AtomicU64; WAYS],
    checks: [AtomicU16; WAYS],
}

impl Bucket {
    #[inline(always)]
    fn find(&self, key: u64) -> Option<(usize, u64)> {
        (0..WAYS).find_map(|way| {
            let data = self.data[way].load(Relaxed);
            (self.checks[way].load(Relaxed) == check(key, data) && data != 0).then_some((way, data))
        })
    }
}

/// The low bits of the key, as the high ones chose the bucket.
fn check(key: u64, data: u64) -> u16 {
    let folded = data ^ data >> 32;
    (key ^ folded ^ folded >> 16) as u16
}

pub(super) struct TranspositionTable {
    memory: Pages,
    generation: u8,
    is_blank: bool,
}

impl TranspositionTable {
    pub(super) fn new(mebibytes: usize) -> Result<TranspositionTable, ResourceError> {
        Ok(TranspositionTable { memory: Pages::zeroed(mebibytes)?, generation: 0, is_blank: true })
    }

    /// Zeroes the table, which makes the system hand over every page now, and not during a search
    /// on the clock. The threads of `pool` each take a share.
    pub(super) fn claim_pages(&mut self, pool: Option<&ThreadPool>) {
        let (start, bytes) = self.memory.span();
        // SAFETY: the pages are writable, and nothing else refers to them while `self` is borrowed.
        let memory = unsafe { std::slice::from_raw_parts_mut(start, bytes) };
        let Some(pool) = pool else { return memory.fill(0) };
        let mut shares = memory.chunks_mut(bytes.div_ceil(pool.current_num_threads() + 1));
        pool.in_place_scope(|scope| {
            let own = shares.next();
            shares.for_each(|share| scope.spawn(|_| share.fill(0)));
            own.into_iter().for_each(|share| share.fill(0));
        });
    }

    pub(super) fn clear(&mut self, pool: Option<&ThreadPool>) {
        if !self.is_blank {
            self.claim_pages(pool);
        }
        (self.generation, self.is_blank) = (0, true);
    }

    /// Makes the entries of earlier searches the first to be replaced.
    pub(super) fn begin_search(&mut self) {
        (self.generation, self.is_blank) = ((self.generation + 1) % GENERATIONS, false);
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket] {
        let (start, bytes) = self.memory.span();
        // SAFETY: the pages are writable, aligned and live as long as `self`; any bytes are a valid
        // `Bucket`; and while `self` is shared they are reached only through its atomics.
        unsafe { std::slice::from_raw_parts(start.cast(), bytes / size_of::<Bucket>()) }
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        let buckets = self.buckets();
        &buckets[((u128::from(key) * buckets.len() as u128) >> 64) as usize]
    }

    /// Starts fetching the bucket of `key` into the cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        cpu::prefetch(self.bucket(key));
    }

    /// The entry may be another position's, one time in thousands: check its move before use.
    #[inline(always)]
    pub(super) fn probe(&self, key: u64) -> Option<TtEntry> {
        self.bucket(key).find(key).map(|(_, data)| TtEntry::unpack(data))
    }

    pub(super) fn store(&self, key: u64, mut entry: TtEntry) {
        let bucket = self.bucket(key);
        let way = if let Some((way, data)) = bucket.find(key) {
            let old = TtEntry::unpack(data);
            entry.best = if entry.best > 0 { entry.best } else { old.best };
            let lead = if entry.tt_pv { tt_keep_deeper_on_pv() } else { tt_keep_deeper_by() };
            let is_much_shallower = entry.depth + lead <= old.depth;
            if is_much_shallower && entry.bound != Bound::Exact && self.age(data) == 0 {
                entry = TtEntry { best: entry.best, ..old };
            }
            way
        } else {
            let worth = |&way: &usize| {
                let data = bucket.data[way].load(Relaxed);
                TtEntry::unpack(data).depth - tt_age_weight() * i32::from(self.age(data))
            };
            (0..WAYS).min_by_key(worth).unwrap_or(0)
        };
        let data = entry.pack(self.generation);
        bucket.data[way].store(data, Relaxed);
        bucket.checks[way].store(check(key, data), Relaxed);
    }

    fn age(&self, data: u64) -> u8 {
        self.generation.wrapping_sub((data >> 59) as u8) % GENERATIONS
    }

    /// The thousandths of a sample that this search has filled.
    pub(super) fn fullness(&self) -> u32 {
        let sample = self.buckets().iter().flat_map(|bucket| &bucket.data).take(1000);
        let is_fresh = |&data: &u64| data != 0 && self.age(data) == 0;
        sample.map(|data| data.load(Relaxed)).filter(is_fresh).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::value::WIN;

    fn entry(depth: i32, bound: Bound) -> TtEntry {
        let best = 0x0abc;
        TtEntry { best, value: -321, eval: -45, depth, bound, tt_pv: false }
    }

    #[test]
    fn an_entry_comes_back_whole_until_the_table_is_cleared() {
        let mut table = TranspositionTable::new(1).unwrap();
        table.begin_search();
        for bound in [Bound::Exact, Bound::Lower, Bound::Upper] {
            table.store(77, entry(9, bound));
            assert_eq!(table.probe(77), Some(entry(9, bound)));
        }
        assert_eq!(table.probe(78), None);
        table.clear(None);
        assert_eq!(table.probe(77), None);
    }

    #[test]
    fn several_threads_clear_the_whole_table() {
        let mut table = TranspositionTable::new(1).unwrap();
        let keys = || (0..=u64::MAX).step_by(1 << 48).chain([u64::MAX]);
        table.begin_search();
        keys().for_each(|key| table.store(key, entry(9, Bound::Exact)));
        table.clear(Some(&crate::search::threads::pool(2).unwrap()));
        assert!(keys().all(|key| table.probe(key).is_none()));
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(1).unwrap();
        for (key, depth) in [(1, 8), (2, 3), (3, 5), (4, 1)] {
            table.store(key, entry(depth, Bound::Lower));
        }
        assert_eq!([1, 2, 3, 4].map(|key| table.probe(key).is_some()), [true, false, true, true]);
    }

    #[test]
    fn a_mate_keeps_its_distance_unless_the_fifty_moves_run_out() {
        let stored = TtEntry { value: TtEntry::stored(MATE - 9, 4), ..entry(1, Bound::Exact) };
        assert_eq!(stored.seen_from(10, 95).value, MATE - 15);
        assert!(![-WIN, 0, WIN].iter().any(|&value| stored.seen_from(10, 96).settles(value)));
    }
}
