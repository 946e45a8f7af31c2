//! The starts of the games, and their set-up plies.

use super::text::name;
use super::{Plain, back_rank, forward, squares};

impl Plain {
    pub fn start(game: &str) -> Plain {
        let mut start = Plain::empty(game);
        let array = match (start.rules.jockey, start.rules.queenswap) {
            (true, _) => "........",
            (_, true) => "RNB.KBNR",
            _ => "RNBQKBNR",
        };
        for (file, letter) in (0..).zip(array.chars()) {
            for white in [true, false] {
                start.put((file, back_rank(white) + forward(white)), 'P', white);
            }
            if letter != '.' {
                start.put_both(file, letter);
            }
        }
        start.rights =
            squares().filter(|&s| start.at(s).is_some_and(|m| m.letter == 'R')).collect();
        start.setup_ply = array.contains('.').then_some(1);
        start.white = !start.rules.queenswap;
        start
    }

    fn put_both(&mut self, file: i32, letter: char) {
        self.put((file, 0), letter, true);
        self.put((file, 7), letter, false);
    }

    pub(super) fn placements(&self, ply: usize) -> Vec<(String, Plain)> {
        let letter = if self.rules.jockey { char::from(b"BBBNNRRQ"[ply - 1]) } else { 'Q' };
        let place = |file| {
            let mut next = match self.rules.jockey {
                true => self.jockey_ply(ply, file, letter)?,
                false => self.queen_swap(file)?,
            };
            next.white = !self.white;
            next.setup_ply = (letter != 'Q').then_some(ply + 1);
            Some((format!("{letter}@{}", name((file, back_rank(self.white)))), next))
        };
        (0..8).filter_map(place).collect()
    }

    fn jockey_ply(&self, ply: usize, file: i32, letter: char) -> Option<Plain> {
        let square = (file, back_rank(self.white));
        let is_allowed = match ply {
            1 => file != 2 && file != 5,
            2 => (0..8).any(|other| self.holds((other, 7), 'B', false) && (other + file) % 2 == 1),
            3 => self.holds((file, 7), 'B', false),
            _ => true,
        };
        let mut next = (is_allowed && self.at(square).is_none()).then(|| self.clone())?;
        match ply {
            2 | 3 => next.put(square, letter, self.white),
            _ => next.put_both(file, letter),
        }
        if ply == 8 {
            next.put_both((0..8).find(|&last| next.at((last, 0)).is_none())?, 'K');
        }
        Some(next)
    }

    fn queen_swap(&self, file: i32) -> Option<Plain> {
        let mut next = [1, 3, 5, 6].contains(&file).then(|| self.clone())?;
        if let Some(displaced) = self.at((file, 7)) {
            next.put_both(3, displaced.letter);
        }
        next.put_both(file, 'Q');
        Some(next)
    }
}
