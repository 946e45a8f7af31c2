//! Where the games start: the book's lines or the game's own arrays, and the coin.

use anyhow::Result;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::plan::Plan;
use crate::board::{Game, Position};
use crate::jobs;
use crate::players::book::Book;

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

    pub(super) fn opening(&self, number: u64) -> Game {
        let place = ((self.first + number) % self.len() as u64) as usize;
        let index = self.order.get(place).map_or(place, |&index| index as usize);
        match &self.source {
            Source::Book(book) => book.line(index),
            Source::Positions(positions) => Game::new(positions[index]),
        }
    }

    pub(super) fn coin(&self, number: u64) -> bool {
        jobs::rng(self.seed, number + 1).random()
    }

    /// What picks the moves of Polyglot books after this opening.
    pub(super) fn book_seed(&self, number: u64) -> u64 {
        jobs::rng(!self.seed, number).random()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_coin_is_fair() {
        let starts = Starts::new(&Plan::default(), 7).unwrap();
        let heads = (0..1000).filter(|&round| starts.coin(round)).count();
        assert!((440..560).contains(&heads), "{heads}");
    }
}
