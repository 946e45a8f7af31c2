//! A second reading of the rules, which shares nothing with the product: a mailbox on which each
//! move is tried, and kept if the king is safe afterwards.

mod moves;
mod random;
mod setup;
mod text;

/// File and rank, from 0.
type Square = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
struct Man {
    /// In upper case.
    letter: char,
    white: bool,
    jumps: u8,
}

#[derive(Clone, Copy)]
struct Rules {
    chess960: bool,
    jockey: bool,
    queenswap: bool,
    /// The pawn's own rank, from 1, from which it may jump.
    jump_rank: Option<i32>,
    swap: bool,
    nimble: bool,
    practice: bool,
    duck: bool,
}

impl Rules {
    fn named(name: &str) -> Rules {
        let has = |part: &str| name.split('+').any(|own| own == part);
        let versions = [("dynamic", 1), ("dynamic-rank4", 4), ("dynamic-rank5", 5)];
        Rules {
            chess960: has("chess960"),
            jockey: has("jockey"),
            queenswap: has("queenswap"),
            jump_rank: versions.into_iter().find(|(part, _)| has(part)).map(|(_, rank)| rank),
            swap: has("filesharing"),
            nimble: name.contains("nimble"),
            practice: has("nimble-practice"),
            duck: has("nimble-duck"),
        }
    }
}

#[derive(Clone)]
pub struct Plain {
    rules: Rules,
    board: [[Option<Man>; 8]; 8],
    white: bool,
    /// The rooks that may castle.
    rights: Vec<Square>,
    /// The square that the last move stepped over, whether or not a pawn can capture there.
    passed: Option<Square>,
    halfmoves: u32,
    fullmoves: u32,
    /// The set-up ply that is due, from 1.
    setup_ply: Option<usize>,
}

fn squares() -> impl Iterator<Item = Square> + Clone {
    (0..64).map(|index| (index % 8, index / 8))
}

fn back_rank(white: bool) -> i32 {
    if white { 0 } else { 7 }
}

fn forward(white: bool) -> i32 {
    if white { 1 } else { -1 }
}

impl Plain {
    fn empty(name: &str) -> Plain {
        Plain {
            rules: Rules::named(name),
            board: [[None; 8]; 8],
            white: true,
            rights: Vec::new(),
            passed: None,
            halfmoves: 0,
            fullmoves: 1,
            setup_ply: None,
        }
    }

    /// Nothing stands off the board.
    fn at(&self, (file, rank): Square) -> Option<Man> {
        *self.board.get(rank as usize)?.get(file as usize)?
    }

    fn holds(&self, square: Square, letter: char, white: bool) -> bool {
        self.at(square).is_some_and(|man| (man.letter, man.white) == (letter, white))
    }

    fn set(&mut self, (file, rank): Square, man: Option<Man>) {
        self.board[rank as usize][file as usize] = man;
    }

    fn put(&mut self, square: Square, letter: char, white: bool) {
        self.set(square, Some(Man { letter, white, jumps: 0 }));
    }

    fn men(&self) -> impl Iterator<Item = (Square, Man)> {
        squares().filter_map(|square| Some((square, self.at(square)?)))
    }

    fn king(&self, white: bool) -> Square {
        squares().find(|&square| self.holds(square, 'K', white)).unwrap()
    }

    /// Each legal move in coordinates, with the position after it.
    pub fn successors(&self) -> Vec<(String, Plain)> {
        self.setup_ply.map_or_else(|| self.legal_moves(), |ply| self.placements(ply))
    }

    pub fn mover_is_in_check(&self) -> bool {
        self.setup_ply.is_none() && self.in_check(self.white)
    }

    pub fn material_is_insufficient(&self) -> bool {
        let others: Vec<_> = self.men().filter(|(_, man)| man.letter != 'K').collect();
        let bishops_on = |colour| {
            others
                .iter()
                .all(|((file, rank), man)| man.letter == 'B' && (file + rank) % 2 == colour)
        };
        matches!(others[..], [(_, Man { letter: 'N', .. })]) || bishops_on(0) || bishops_on(1)
    }

    /// The same position with the colours exchanged, or `None` during a set-up.
    pub fn flipped(&self) -> Option<Plain> {
        let flip = |(file, rank): Square| (file, 7 - rank);
        let mut flipped = self.clone();
        for square in squares() {
            flipped.set(flip(square), self.at(square).map(|man| Man { white: !man.white, ..man }));
        }
        flipped.white = !self.white;
        flipped.rights = self.rights.iter().copied().map(flip).collect();
        flipped.passed = self.passed.map(flip);
        self.setup_ply.is_none().then_some(flipped)
    }
}
