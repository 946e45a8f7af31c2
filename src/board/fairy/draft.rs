//! The check that makes a [`Draft`] a position. A pawn may stand on any rank.

use super::bitboard::{Bitboard, Width};
use super::definition::Definition;
use super::position::{Position, State};
use crate::board::draft::MAX_IN_HAND;
use crate::board::{Color, Draft, PositionError, Repair, Role, RuleSet};

impl Definition {
    /// Whether its own start is a position under `rules`.
    pub(crate) fn check_start(&self, rules: RuleSet) -> Result<(), String> {
        self.check_hands(&self.start).map_err(|error| error.to_string())?;
        let checked = self.start.check_jumps(rules, |role| self.army[role].is_jumper);
        let checked = checked.and_then(|()| match self.size.is_wide() {
            true => Position::<u128>::from_draft(self, rules, &self.start).0.check(),
            false => Position::<u64>::from_draft(self, rules, &self.start).0.check(),
        });
        checked.map_err(|error| error.to_string())
    }

    /// Whether the game has room for what `draft` holds in brackets.
    pub(in crate::board) fn check_hands(&self, draft: &Draft) -> Result<(), PositionError> {
        let men = draft.unplaced.as_deref().unwrap_or_default();
        let white = men.iter().filter(|man| man.color().is_white()).count();
        match men.len() {
            1.. if self.hands.is_none() => Err(PositionError::NoHands),
            held if held > MAX_IN_HAND => {
                Err(PositionError::Crowded(Color::from_white(2 * white >= held), held))
            }
            _ => Ok(()),
        }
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
        for man in draft.unplaced.iter().flatten() {
            position.hands.add(man.color(), man.role(), 1);
        }
        let mut repairs = Vec::new();
        for color in Color::ALL {
            let rights = draft.castling.iter().filter(|it| it.0 == color).map(|it| it.1);
            if !position.grant_rights(color, &rights.collect::<Vec<_>>()) {
                repairs.push(Repair::CastlingWithoutRook(color));
            }
        }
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
        let game = self.game;
        for color in Color::ALL.into_iter().filter(|_| game.has_king) {
            let needs_one = game.blast.is_none() && game.count_at_start(color, Role::King) > 0;
            match self.population(color, Some(Role::King)) {
                0 if !needs_one => {}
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
