//! The check that makes a [`Draft`] a position. A pawn may stand on any rank.

use super::bitboard::{Bitboard, Width};
use super::definition::Definition;
use super::position::{Position, State};
use crate::board::{Color, Draft, PositionError, Repair, Role, RuleSet};

impl Definition {
    /// Whether its own start is a position under `rules`.
    pub(crate) fn check_start(&self, rules: RuleSet) -> Result<(), String> {
        if self.start.unplaced.as_ref().is_some_and(|unplaced| !unplaced.is_empty()) {
            return Err("pieces in hand are not supported".into());
        }
        let checked = self.start.check_jumps(rules, |role| self.army[role].is_jumper);
        let checked = checked.and_then(|()| match self.size.is_wide() {
            true => Position::<u128>::from_draft(self, rules, &self.start).0.check(),
            false => Position::<u64>::from_draft(self, rules, &self.start).0.check(),
        });
        checked.map_err(|error| error.to_string())
    }

    /// By colour, the checks that are to be given in a FEN that does not say: those of the game's
    /// start, or one each if that does not say either.
    pub(crate) fn usual_checks(&self) -> [u8; 2] {
        if self.goals.counts_checks { self.start.checks.unwrap_or([1; 2]) } else { [0; 2] }
    }
}

impl<'a, W: Width> Position<'a, W> {
    /// Also tells which rights were dropped. Only [`Position::check`] shows that it is sound.
    pub(in crate::board) fn from_draft(
        game: &'a Definition,
        rules: RuleSet,
        draft: &Draft,
    ) -> (Self, Vec<Repair>) {
        let mut position =
            Position { game, state: State::new(rules, draft.skilled_men(), draft.turn) };
        (position.halfmoves, position.fullmoves) = draft.counters();
        position.checks =
            draft.checks.filter(|_| game.goals.counts_checks).unwrap_or(game.usual_checks());
        let mut repairs = Vec::new();
        for &(color, right) in &draft.castling {
            if !position.grant_castling(color, right) {
                repairs.push(Repair::CastlingWithoutRook(color));
            }
        }
        repairs.dedup();
        if let Some(&first) = draft.en_passant.first() {
            let listed: Bitboard<W> = draft.en_passant.iter().copied().collect();
            match position.passage_behind(listed) {
                Some(passage) => position.passage = passage,
                None => repairs.push(Repair::EnPassant(first)),
            }
        }
        position.survey();
        (position, repairs)
    }

    pub(in crate::board) fn check(&self) -> Result<(), PositionError> {
        for color in Color::ALL {
            match self.pieces.of(color, Role::King).count() {
                1 => {}
                kings => return Err(PositionError::Kings(color, kings)),
            }
        }
        match self.is_in_check(!self.turn) {
            true => Err(PositionError::OppositeCheck(!self.turn)),
            false => Ok(()),
        }
    }
}
