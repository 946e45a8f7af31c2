//! Where a game starts: its arrays, and the set-up plies that lead to them.

use super::chess::{self, chess960};
use super::position::{Board, Position};
use super::{CastlingRight, Draft, Man, Rule, Rules, fairy};

impl Rules {
    /// The positions among which chance picks a game's first one.
    pub(crate) fn starts(self) -> Vec<Position> {
        if self.has_setup() { vec![Position::start(self)] } else { self.arrays() }
    }

    /// One of the [`Rules::starts`].
    #[cfg(feature = "api")]
    pub(crate) fn random_start(self, rng: &mut impl rand::Rng) -> Position {
        let starts = self.starts();
        starts[rng.random_range(..starts.len())]
    }

    /// Every position from which play can start, once each, in a fixed order.
    pub fn arrays(self) -> Vec<Position> {
        if self.has(Rule::Chess960) {
            (0..960)
                .map(|number| Position::from_chess(self, chess960::start(self.set, number)))
                .collect()
        } else {
            Position::start(self).arrays_ahead()
        }
    }
}

impl Position {
    /// Where a game starts: before its set-up, if it has one. Chess960 starts as chess does.
    pub fn start(rules: Rules) -> Position {
        match rules.has_setup() {
            true => Position::from_chess(rules, chess::Position::start(rules.set)),
            false => Position::orthodox(rules),
        }
    }

    /// The game's usual array, with any set-up over.
    pub(crate) fn orthodox(rules: Rules) -> Position {
        match rules.definition() {
            Some(game) => game.start.check(rules).expect("the start was checked with its game").0,
            None => Position::from_chess(rules, chess::Position::orthodox(rules.set)),
        }
    }

    /// In a game from a file, `position` is in its set-up or is an array.
    #[inline]
    pub(super) fn from_chess(rules: Rules, position: chess::Position) -> Position {
        let Some(game) = rules.definition().filter(|_| !position.in_setup()) else {
            return Position { rules, board: Board::Chess(position) };
        };
        let rooks = position
            .men()
            .filter(|&(at, _)| position.castling_rooks().into_iter().any(|rook| at == rook.into()));
        let castling = rooks.map(|(square, rook)| (rook.color(), CastlingRight::On(square.file())));
        let draft = Draft { castling: castling.collect(), ..Draft::of(position.men()) };
        Position {
            rules,
            board: fairy::Position::<u64>::from_draft(&game, rules.set, &draft).0.into(),
        }
    }

    fn setup(&self) -> Option<&chess::Position> {
        self.as_chess().filter(|position| position.in_setup())
    }

    /// Whether set-up plies are still to come.
    #[inline]
    pub fn in_setup(&self) -> bool {
        self.setup().is_some()
    }

    pub(crate) fn setup_plies_left(&self) -> usize {
        self.setup().map_or(0, chess::Position::setup_plies_left)
    }

    /// Whether a fair coin, not the side to move, picks among the legal moves.
    pub fn coin_is_due(&self) -> bool {
        self.setup().is_some_and(chess::Position::coin_is_due)
    }

    /// The men that the set-up has yet to place: White's first, the king and the strongest first.
    pub fn unplaced(&self) -> Vec<Man> {
        self.setup().map_or(Vec::new(), chess::Position::unplaced)
    }

    /// The distinct finished arrays that the set-up can still lead to. In play, this position.
    pub(crate) fn arrays_ahead(&self) -> Vec<Position> {
        let Some(setup) = self.setup() else { return vec![*self] };
        setup
            .arrays_ahead()
            .into_iter()
            .map(|array| Position::from_chess(self.rules, array))
            .collect()
    }
}
