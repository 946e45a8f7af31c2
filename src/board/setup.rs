//! Set-up plies, which fill the back ranks before play starts.

use std::collections::HashSet;

use super::games::{chess960, jockey, queenswap};
use super::{Bitboard, Color, File, Man, Move, Position, Role, Rule, Rules, Square};

/// What a game with a set-up says about it.
pub(super) struct Setup {
    /// The back rank before the first ply.
    pub(super) array: [Option<Role>; 8],
    pub(super) first: Color,
    pub(super) plies: u8,
    /// Whether a fair coin, not a player, picks the last ply.
    pub(super) ends_with_coin: bool,
    pub(super) allows_castling: bool,
    pub(super) choices: fn(&Position) -> Vec<Move>,
    /// Changes the men, and nothing else.
    pub(super) place: fn(&mut Position, Move),
}

impl Setup {
    pub(super) fn start(&self, rules: Rules) -> Position {
        let mut start = Position::from_array(rules, self.array);
        (start.turn, start.setup_left) = (self.first, self.plies);
        start.survey();
        start
    }

    pub(super) fn play(&self, position: &mut Position, mv: Move) {
        (self.place)(position, mv);
        *position = Position {
            castling: position.castling,
            setup_left: position.setup_left - 1,
            ..Position::from_men(position.rules, position.men, !position.turn)
        };
    }
}

/// The empty squares on the back rank of the side to move.
pub(super) fn free_squares(position: &Position) -> Bitboard {
    !position.men.occupied() & position.turn.backrank()
}

pub(super) fn place_for_both(position: &mut Position, role: Role, file: File) {
    for color in Color::ALL {
        position.men.put(role.of(color), Square::from_coords(file, color.backrank()));
    }
}

impl Rules {
    #[inline(always)]
    pub(super) fn setup(self) -> Option<&'static Setup> {
        if self.has(Rule::Jockey) {
            Some(&jockey::SETUP)
        } else {
            self.has(Rule::QueenSwap).then_some(&queenswap::SETUP)
        }
    }

    /// Whether the game begins with set-up plies.
    pub fn has_setup(self) -> bool {
        self.setup().is_some()
    }

    /// The positions among which chance picks a game's first one.
    pub(crate) fn starts(self) -> Vec<Position> {
        if self.has_setup() { vec![Position::start(self)] } else { self.arrays() }
    }

    /// One of the [`Rules::starts`].
    pub(crate) fn random_start(self, rng: &mut impl rand::Rng) -> Position {
        let starts = self.starts();
        starts[rng.random_range(..starts.len())]
    }

    /// Every position from which play can start, once each, in a fixed order.
    pub fn arrays(self) -> Vec<Position> {
        if self.has(Rule::Chess960) {
            (0..960).map(|number| chess960::start(self, number)).collect()
        } else {
            Position::start(self).arrays_ahead()
        }
    }
}

impl Position {
    /// Whether set-up plies are still to come.
    #[inline(always)]
    pub fn in_setup(&self) -> bool {
        self.setup_left > 0
    }

    pub(crate) fn setup_plies_left(&self) -> usize {
        usize::from(self.setup_left)
    }

    /// Whether a fair coin, not the side to move, picks among the legal moves.
    pub fn coin_is_due(&self) -> bool {
        self.setup_left == 1 && self.rules.setup().is_some_and(|setup| setup.ends_with_coin)
    }

    /// The men that the set-up has yet to place: White's first, the king and the strongest first.
    pub fn unplaced(&self) -> Vec<Man> {
        use Role::*;
        let army = [(King, 1), (Queen, 1), (Rook, 2), (Bishop, 2), (Knight, 2)];
        let mut unplaced = Vec::new();
        for color in Color::ALL.into_iter().filter(|_| self.in_setup()) {
            for (role, count) in army {
                let placed = self.men.of(color, role).count();
                unplaced.extend((placed..count).map(|_| role.of(color)));
            }
        }
        unplaced
    }

    /// The legal set-up plies, or `None` in play.
    #[inline(always)]
    pub(super) fn legal_drops(&self) -> Option<Vec<Move>> {
        self.rules.setup().filter(|_| self.in_setup()).map(|setup| (setup.choices)(self))
    }

    /// The distinct finished arrays that the set-up can still lead to. In play, this position.
    pub(crate) fn arrays_ahead(&self) -> Vec<Position> {
        let mut layer = vec![*self];
        for _ in 0..self.setup_left {
            let mut seen = HashSet::new();
            let children =
                |parent: Position| parent.legal_moves().into_iter().map(move |mv| parent.after(mv));
            layer = layer.into_iter().flat_map(children).filter(|p| seen.insert(p.key())).collect();
        }
        layer
    }
}
