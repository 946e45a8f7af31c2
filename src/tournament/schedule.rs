//! Which game is which. Each follows from its number alone, so shards and resumed runs agree.

use anyhow::Result;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::plan::{Plan, Tournament};
use crate::board::{Game, Position};
use crate::jobs;
use crate::players::book::Book;

/// The games of this run, numbered from 0 as tasks.
pub(super) struct Schedule {
    tournament: Tournament,
    /// The engines that meet in each round.
    pub(super) pairings: Vec<[usize; 2]>,
}

/// One game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fixture {
    /// From 1, among the games of all shards.
    pub(super) number: u64,
    /// From 0.
    pub(super) round: u64,
    /// An index into [`Schedule::pairings`].
    pub(super) pairing: usize,
    /// The engines with White and with Black.
    pub(super) engines: [usize; 2],
    /// The task that is the other game of its pair.
    pub(super) twin: Option<u64>,
}

impl Schedule {
    pub(super) fn new(tournament: Tournament, engines: usize) -> Schedule {
        let (firsts, others) =
            if tournament.gauntlet { (tournament.seeds, tournament.seeds) } else { (engines, 0) };
        let meetings =
            |first: usize| (others.max(first + 1)..engines).map(move |other| [first, other]);
        Schedule { tournament, pairings: (0..firsts).flat_map(meetings).collect() }
    }

    fn encounters(&self) -> u64 {
        self.tournament.rounds * self.pairings.len() as u64
    }

    /// The games of all shards together.
    pub(super) fn games(&self) -> u64 {
        self.encounters() * self.tournament.games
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
        if (is_return && swap_colors) != reverse_colors {
            engines.reverse();
        }
        let twin = (games == 2).then_some(task ^ 1);
        Fixture { number: encounter * games + leg + 1, round, pairing, engines, twin }
    }
}

/// Where the games of each round start.
pub(super) struct Starts {
    source: Source,
    /// The source's lines in the order of play. Empty for the order that they came in.
    order: Vec<u32>,
    first: u64,
    seed: u64,
}

enum Source {
    Book(Book),
    Positions(Vec<Position>),
}

impl Starts {
    pub(super) fn new(plan: &Plan, seed: u64) -> Result<Starts> {
        let (source, shuffled, first) = match &plan.openings {
            Some(openings) => {
                let book = Book::read(&openings.path, openings.format, plan.rules, openings.plies)?;
                (Source::Book(book), openings.shuffled, openings.start)
            }
            None => (Source::Positions(plan.rules.starts()), true, 0),
        };
        let mut starts = Starts { source, order: Vec::new(), first, seed };
        if shuffled {
            starts.order = (0..u32::try_from(starts.len())?).collect();
            starts.order.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        }
        Ok(starts)
    }

    pub(super) fn len(&self) -> usize {
        match &self.source {
            Source::Book(book) => book.len(),
            Source::Positions(positions) => positions.len(),
        }
    }

    /// Tells one book from another.
    pub(super) fn checksum(&self) -> u64 {
        if let Source::Book(book) = &self.source { book.checksum() } else { 0 }
    }

    pub(super) fn has_setups(&self) -> bool {
        match &self.source {
            Source::Book(book) => book.has_setups(),
            Source::Positions(positions) => positions.iter().any(Position::in_setup),
        }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        if let Source::Book(book) = &self.source { book.warnings() } else { Vec::new() }
    }

    pub(super) fn opening(&self, round: u64) -> Game {
        let place = ((self.first + round) % self.len() as u64) as usize;
        let index = self.order.get(place).map_or(place, |&index| index as usize);
        match &self.source {
            Source::Book(book) => book.line(index),
            Source::Positions(positions) => Game::new(positions[index]),
        }
    }

    pub(super) fn coin(&self, round: u64) -> bool {
        jobs::rng(self.seed, round + 1).random()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tournament::plan::Shard;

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
        let gauntlet = Tournament { gauntlet: true, seeds: 2, ..tournament };
        assert_eq!(meetings(gauntlet, 4), [[0, 2], [0, 3], [1, 2], [1, 3]]);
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

    #[test]
    fn the_coin_is_fair() {
        let starts = Starts::new(&Plan::default(), 7).unwrap();
        let heads = (0..1000).filter(|&round| starts.coin(round)).count();
        assert!((440..560).contains(&heads), "{heads}");
    }
}
