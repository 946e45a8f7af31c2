//! Which game is which. Each follows from its number alone, so shards and resumed runs agree.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::plan::{Kind, Tournament};

/// How many more rounds a knockout's level tie gets. Two engines may well draw for ever.
pub(super) const TIE_BREAKS: u64 = 20;

/// The games of this run, numbered from 0 as tasks.
pub(super) struct Schedule {
    tournament: Tournament,
    /// The engines that meet in each round.
    pub(super) pairings: Vec<[usize; 2]>,
    engines: u64,
    /// A knockout plays few of its tasks, so their games are numbered as they fall due.
    numbers: Mutex<HashMap<u64, u64>>,
}

/// One game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    /// From 1, among the games of all shards.
    pub(super) number: u64,
    /// From 0.
    pub(super) round: u64,
    /// Which of the starts it has.
    pub(super) opening: u64,
    /// An index into [`Schedule::pairings`].
    pub(super) pairing: usize,
    /// The engines with White and with Black.
    pub(super) engines: [usize; 2],
    /// The task that is the other game of its pair.
    pub(super) twin: Option<u64>,
}

impl Schedule {
    pub(super) fn new(tournament: Tournament, engines: usize) -> Schedule {
        let seeds = tournament.seeds.max(1);
        let is_gauntlet = tournament.kind == Kind::Gauntlet;
        let (firsts, others) = if is_gauntlet { (seeds, seeds) } else { (engines, 0) };
        let meetings =
            |first: usize| (others.max(first + 1)..engines).map(move |other| [first, other]);
        let mut pairings: Vec<_> = (0..firsts).flat_map(meetings).collect();
        if tournament.kind == Kind::Pyramid {
            pairings.sort_by_key(|&[_, newcomer]| newcomer);
        }
        Schedule { tournament, pairings, engines: engines as u64, numbers: Mutex::default() }
    }

    pub(super) fn is_knockout(&self) -> bool {
        self.tournament.kind == Kind::Knockout
    }

    fn encounters(&self) -> u64 {
        let extra = if self.is_knockout() { TIE_BREAKS } else { 0 };
        (self.tournament.rounds + extra) * self.pairings.len() as u64
    }

    /// The games of all shards together, if no tie of a knockout is level.
    pub(super) fn games(&self) -> u64 {
        let ties = if self.is_knockout() { self.engines - 1 } else { self.pairings.len() as u64 };
        self.tournament.rounds * ties * self.tournament.games
    }

    /// Those of this run.
    pub(super) fn planned(&self) -> u64 {
        self.games().min(self.tasks())
    }

    /// The tasks of one pairing in one round, where there are no shards.
    pub(super) fn encounter(&self, round: u64, pairing: usize) -> Range<u64> {
        let first = (round * self.pairings.len() as u64 + pairing as u64) * self.tournament.games;
        first..first + self.tournament.games
    }

    /// Numbers the games of `tasks`, which follow `finished` others.
    pub(super) fn number(&self, tasks: &[u64], finished: u64) {
        let mut numbers = self.numbers.lock().unwrap_or_else(PoisonError::into_inner);
        *numbers = tasks.iter().copied().zip(finished + 1..).collect();
    }

    pub(super) fn tasks(&self) -> u64 {
        let shard = self.tournament.shard;
        self.encounters().saturating_sub(shard.index).div_ceil(shard.count) * self.tournament.games
    }

    pub(super) fn fixture(&self, task: u64) -> Fixture {
        let Tournament { games, shard, swap_colors, reverse_colors, .. } = self.tournament;
        let (encounter, leg) = (task / games * shard.count + shard.index, task % games);
        let pairings = self.pairings.len() as u64;
        let (round, pairing) = (encounter / pairings, (encounter % pairings) as usize);
        let is_return = if games == 2 { leg == 1 } else { round % 2 == 1 };
        let mut engines = self.pairings[pairing];
        // In a pyramid, it is the newcomer that starts with White.
        if (is_return && swap_colors) ^ reverse_colors ^ (self.tournament.kind == Kind::Pyramid) {
            engines.reverse();
        }
        let twin = (games == 2).then_some(task ^ 1);
        let mut opening = round / self.tournament.rounds_per_opening;
        if self.tournament.opening_per_pairing || self.is_knockout() {
            opening = opening * pairings + pairing as u64;
        }
        let numbers = self.numbers.lock().unwrap_or_else(PoisonError::into_inner);
        let number = numbers.get(&task).copied().unwrap_or(encounter * games + leg + 1);
        Fixture { number, round, opening, pairing, engines, twin }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tournament::plan::{Plan, Shard};

    fn games(tournament: Tournament, engines: usize) -> Vec<(u64, u64, [usize; 2])> {
        let schedule = Schedule::new(tournament, engines);
        let fixtures = (0..schedule.tasks()).map(|task| schedule.fixture(task));
        fixtures.map(|game| (game.number, game.round, game.engines)).collect()
    }

    #[test]
    fn who_meets_whom() {
        let tournament = Tournament { rounds: 1, games: 1, ..Plan::default().tournament };
        let meetings = |tournament, engines| {
            Vec::from_iter(games(tournament, engines).iter().map(|game| game.2))
        };
        assert_eq!(meetings(tournament, 3), [[0, 1], [0, 2], [1, 2]]);
        let gauntlet = Tournament { kind: Kind::Gauntlet, seeds: 2, ..tournament };
        assert_eq!(meetings(gauntlet, 4), [[0, 2], [0, 3], [1, 2], [1, 3]]);
        let pyramid = Tournament { kind: Kind::Pyramid, ..tournament };
        assert_eq!(meetings(pyramid, 4), [[1, 0], [2, 0], [2, 1], [3, 0], [3, 1], [3, 2]]);
        assert_eq!(meetings(Tournament { rounds: 2, ..tournament }, 2), [[0, 1], [1, 0]]);
        assert_eq!(
            meetings(Tournament { games: 2, reverse_colors: true, ..tournament }, 2),
            [[1, 0], [0, 1]]
        );
        assert_eq!(
            meetings(Tournament { games: 2, swap_colors: false, ..tournament }, 2),
            [[0, 1], [0, 1]]
        );
    }

    #[test]
    fn shards_make_up_the_whole() {
        let tournament = Tournament { rounds: 5, ..Plan::default().tournament };
        for count in [2, 4, 20] {
            let shard =
                |index| games(Tournament { shard: Shard { index, count }, ..tournament }, 3);
            let mut all: Vec<_> = (0..count).flat_map(shard).collect();
            all.sort_unstable();
            assert_eq!(all, games(tournament, 3));
        }
    }
}
