//! Random positions, crowded with what games seldom reach.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::{Man, Plain, Square, back_rank, forward};

impl Plain {
    pub fn random(game: &str, rng: &mut impl Rng) -> Plain {
        loop {
            let mut plain = Plain::empty(game);
            plain.white = rng.random();
            plain.halfmoves = rng.random_range(0..110);
            plain.add_king(true, rng);
            plain.add_king(false, rng);
            for _ in 0..rng.random_range(0..4) {
                let (file, rank) = (rng.random_range(0..8), rng.random_range(1..6));
                plain.add((file, rank), 'P', true);
                plain.add((file, rank + 1), 'P', false);
            }
            for _ in 0..rng.random_range(0..16) {
                plain.add_any_man(rng);
            }
            if rng.random_bool(0.4) {
                plain.add_double_step(rng.random_range(0..8));
            }
            let is_legion = |white| plain.men().filter(|(_, man)| man.white == white).count() > 16;
            if !is_legion(true) && !is_legion(false) && !plain.in_check(!plain.white) {
                return plain;
            }
        }
    }

    /// Adds a man if he may stand there, and tells whether he was added.
    fn add(&mut self, square: Square, letter: char, white: bool) -> bool {
        let ranks = if letter == 'P' { 1..7 } else { 0..8 };
        let fits =
            (0..8).contains(&square.0) && ranks.contains(&square.1) && self.at(square).is_none();
        if fits {
            self.put(square, letter, white);
        }
        fits
    }

    /// Often at home, with rooks that may castle.
    fn add_king(&mut self, white: bool, rng: &mut impl Rng) {
        let home = back_rank(white);
        let king = loop {
            let file = if rng.random_bool(0.3) { 4 } else { rng.random_range(0..8) };
            let square = (file, if rng.random() { home } else { rng.random_range(0..8) });
            if self.add(square, 'K', white) {
                break square;
            }
        };
        for side in [0..king.0, king.0 + 1..8] {
            let wanted = king.1 == home && !self.rules.jockey && rng.random_bool(0.7);
            if let Some(file) = side.choose(rng).filter(|_| wanted)
                && self.add((file, home), 'R', white)
            {
                self.rights.push((file, home));
            }
        }
    }

    /// Often near a king, where checks, pins and hobbles are.
    fn add_any_man(&mut self, rng: &mut impl Rng) {
        let letters: &[u8] = if self.rules.nimble { b"PPNNNBRQADHHCCGG" } else { b"PPPNBRQ" };
        let (letter, white) = (char::from(*letters.choose(rng).unwrap()), rng.random());
        let king = self.king(rng.random());
        let square = match rng.random() {
            true => (king.0 + rng.random_range(-3..=3), king.1 + rng.random_range(-3..=3)),
            false => (rng.random_range(0..8), rng.random_range(0..8)),
        };
        if self.add(square, letter, white) && self.rules.nimble && "NADHCG".contains(letter) {
            self.set(square, Some(Man { letter, white, jumps: rng.random_range(0..=7) }));
        }
    }

    /// As if the last move had been a double step between two of the mover's pawns.
    fn add_double_step(&mut self, file: i32) {
        let last = !self.white;
        let [origin, passed, landed] =
            [1, 2, 3].map(|n| (file, back_rank(last) + n * forward(last)));
        if self.at(origin).or(self.at(passed)).is_none() && self.add(landed, 'P', last) {
            self.add((file - 1, landed.1), 'P', self.white);
            if file % 2 == 0 {
                self.add((file + 1, landed.1), 'P', self.white);
            }
            self.passed = Some(passed);
            self.halfmoves = 0;
        }
    }
}
