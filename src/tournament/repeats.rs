//! Notices games that have been played before, in memory that does not grow.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::schedule::Fixture;
use crate::players::Played;

pub(super) struct Repeats {
    /// Hashes of games, each in a slot that a later one may take.
    seen: Vec<u64>,
    games: u64,
    repeats: u64,
    has_warned: bool,
}

impl Repeats {
    pub(super) fn new() -> Repeats {
        Repeats { seen: vec![1; 1 << 16], games: 0, repeats: 0, has_warned: false }
    }

    /// True once, when a tenth of the games, and at least two, are repeats.
    pub(super) fn become_common(&mut self, fixture: &Fixture, played: &Played) -> bool {
        if played.fault.is_some() {
            return false;
        }
        let mut hasher = DefaultHasher::new();
        (fixture.engines, played.game.start().key(), played.game.moves()).hash(&mut hasher);
        let (hash, slots) = (hasher.finish(), self.seen.len());
        let earlier = std::mem::replace(&mut self.seen[hash as usize % slots], hash);
        self.games += 1;
        self.repeats += u64::from(earlier == hash);
        self.repeats >= 2.max(self.games / 10) && !std::mem::replace(&mut self.has_warned, true)
    }
}
