//! Set-up plies, which fill the back ranks before play starts.

use std::collections::HashSet;

use super::games::setup::Setup;
use super::games::{chess960, jockey, queenswap};
use super::{Color, Move, Position, Role, Rule, RuleSet};
use crate::board::{Man, Searchable};

impl RuleSet {
    #[inline(always)]
    pub(super) fn setup(self) -> Option<&'static Setup> {
        if self.has(Rule::Jockey) {
            Some(&jockey::SETUP)
        } else {
            self.has(Rule::QueenSwap).then_some(&queenswap::SETUP)
        }
    }

    pub(crate) fn has_setup(self) -> bool {
        self.setup().is_some()
    }
}

impl Position {
    /// Where a game starts: before its set-up, if it has one. Chess960 starts as chess does.
    pub(crate) fn start(rules: RuleSet) -> Position {
        match rules.setup() {
            Some(setup) => setup.start(rules),
            None => Position::orthodox(rules),
        }
    }

    /// The game's usual array, with any set-up over.
    pub(crate) fn orthodox(rules: RuleSet) -> Position {
        Position::from_array(rules, chess960::ORTHODOX.map(Some))
    }

    /// Whether set-up plies are still to come.
    #[inline(always)]
    pub(crate) fn in_setup(&self) -> bool {
        self.setup_left > 0
    }

    pub(crate) fn setup_plies_left(&self) -> usize {
        usize::from(self.setup_left)
    }

    /// Whether a fair coin, not the side to move, picks among the legal moves.
    pub(crate) fn coin_is_due(&self) -> bool {
        self.setup_left == 1 && self.rules.setup().is_some_and(|setup| setup.ends_with_coin)
    }

    /// The men that the set-up has yet to place: White's first, the king and the strongest first.
    pub(crate) fn unplaced(&self) -> Vec<Man> {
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

    #[cold]
    pub(super) fn setup_plies(&self) -> Vec<Move> {
        self.rules.setup().map_or(Vec::new(), |setup| (setup.choices)(self))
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
