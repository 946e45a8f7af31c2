//! Whether a position has ended its game, and for whom.

use std::fmt;

use super::defined::Payoff;
use super::{Bitboard, Color, Position, Role, Rules};

/// The halfmove clock at which the fifty-move rule draws.
pub(crate) const FIFTY_MOVES: u32 = 100;

/// How the rules end a game. A draw needs no claim. In a game from a file, the file says who wins
/// by checkmate or stalemate, so ask [`Game::winner`](super::Game::winner).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no move.
    Checkmate,
    /// The side to move is not in check and has no move.
    Stalemate,
    /// Neither side can win: in chess, only kings are left, with one knight or with bishops on one
    /// colour.
    InsufficientMaterial,
    /// A hundred plies have had no capture and no pawn's move.
    FiftyMoves,
    /// The position has arisen three times.
    Repetition,
    /// A piece has reached the squares that are its goal.
    Flag,
    /// A side has given all the checks that it needed.
    Checks,
    /// As [`Ending::FiftyMoves`], in a game with another limit.
    MoveLimit,
    /// As [`Ending::Repetition`], in a game with another limit.
    RepetitionLimit,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::InsufficientMaterial => "insufficient material",
            Ending::FiftyMoves => "the fifty-move rule",
            Ending::Repetition => "threefold repetition",
            Ending::Flag => "reaching the goal",
            Ending::Checks => "the count of checks",
            Ending::MoveLimit => "the move limit",
            Ending::RepetitionLimit => "repetition",
        })
    }
}

impl Rules {
    /// The halfmove clock that draws.
    #[inline(always)]
    fn move_limit(self) -> Option<u32> {
        self.definition().map_or(Some(FIFTY_MOVES), |game| game.goals.move_limit)
    }

    /// How the move limit ends a game, and how repetition does and at what count.
    pub(crate) fn limits(self) -> (Ending, Option<(Ending, usize)>) {
        let is_fifty = self.move_limit() == Some(FIFTY_MOVES);
        let repetitions = self.definition().map_or(Some(3), |game| game.goals.repetitions);
        let named =
            |count| (if count == 3 { Ending::Repetition } else { Ending::RepetitionLimit }, count);
        (if is_fifty { Ending::FiftyMoves } else { Ending::MoveLimit }, repetitions.map(named))
    }
}

impl Position {
    /// How the game has ended, if it has. Only a [`Game`](super::Game) can tell repetition.
    pub fn ending(&self) -> Option<Ending> {
        self.result().map(|(ending, _)| ending)
    }

    /// The side that has won.
    pub(crate) fn winner(&self) -> Option<Color> {
        let (_, payoff) = self.result().filter(|&(_, payoff)| payoff != Payoff::Draw)?;
        Some(if payoff == Payoff::Win { self.turn } else { !self.turn })
    }

    /// The ending, and what it means for the side to move.
    pub(crate) fn result(&self) -> Option<(Ending, Payoff)> {
        if self.in_setup() {
            None
        } else if let Some(goal) = self.rules.definition().and_then(|it| self.goal_reached(it)) {
            Some(goal)
        } else if self.count_moves() == 0 {
            let ending = if self.in_check() { Ending::Checkmate } else { Ending::Stalemate };
            Some((ending, self.payoff_without_moves()))
        } else if self.material_is_insufficient() {
            Some((Ending::InsufficientMaterial, Payoff::Draw))
        } else {
            self.move_limit_reached().then(|| (self.rules.limits().0, Payoff::Draw))
        }
    }

    /// What checkmate or stalemate would mean for the side to move.
    pub(crate) fn payoff_without_moves(&self) -> Payoff {
        match (self.rules.definition(), self.in_check()) {
            (Some(game), true) => game.goals.checkmate,
            (Some(game), false) => game.goals.stalemate,
            (None, true) => Payoff::Loss,
            (None, false) => Payoff::Draw,
        }
    }

    /// Whether the game's move limit is reached.
    #[inline(always)]
    pub(crate) fn move_limit_reached(&self) -> bool {
        self.rules.move_limit().is_some_and(|limit| self.halfmoves() >= limit)
    }

    /// The halfmove clock, on a scale on which the game's move limit is [`FIFTY_MOVES`].
    #[inline(always)]
    pub(crate) fn clock(&self) -> u32 {
        match self.rules.definition() {
            None => self.halfmoves(),
            Some(game) => {
                game.goals.move_limit.map_or(0, |limit| self.halfmoves() * FIFTY_MOVES / limit)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn material_is_insufficient(&self) -> bool {
        if let Some(game) = self.rules.definition() {
            return self.scene(game).material_is_insufficient();
        }
        let men = &self.men;
        if (men.all(Role::Pawn) | men.straight_sliders() | men.extras()).any() {
            return false;
        }
        let (knights, bishops) = (men.all(Role::Knight), men.all(Role::Bishop));
        if knights.any() {
            !(knights | bishops).more_than_one()
        } else {
            bishops.is_subset(Bitboard::DARK_SQUARES) || bishops.is_subset(Bitboard::LIGHT_SQUARES)
        }
    }

    /// Who wins if the side to move runs out of time: the other, unless that has a bare king with
    /// no goal to reach.
    pub fn winner_on_time(&self) -> Option<Color> {
        self.can_win_by_default(!self.turn).then_some(!self.turn)
    }

    pub(crate) fn can_win_by_default(&self, color: Color) -> bool {
        let has_a_goal = |game| self.scene(game).has_a_bearer(color);
        !self.men.is_bare(color) || self.rules.definition().is_some_and(has_a_goal)
    }
}
