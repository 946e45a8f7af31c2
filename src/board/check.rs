//! The one check that makes a [`Draft`] a [`Position`]. Nothing behind it checks again.

use std::borrow::Cow;

use super::fairy::{self, Definition, Width};
use super::position::{Board, Position};
use super::{Draft, PositionError, Repair, Rules};

impl Draft {
    /// Also tells which rights had to be dropped.
    pub(crate) fn check(&self, rules: Rules) -> Result<(Position, Vec<Repair>), PositionError> {
        self.check_jumps(rules.set, |role| rules.is_jumper(role))?;
        let (mut draft, mut repairs) = (Cow::Borrowed(self), Vec::new());
        let game = rules.definition();
        let has_gates = game.as_ref().is_some_and(|game| game.has_gates);
        if !self.castling.is_empty() && !rules.has_castling() && !has_gates {
            draft.to_mut().castling.clear();
            repairs.push(Repair::NoCastling(rules));
        }
        let has_hands = game.as_ref().is_some_and(|game| game.hands.is_some());
        let may_be_a_setup = rules.has_setup() && self.unplaced.iter().any(|men| !men.is_empty());
        if let Some((setup, others)) = may_be_a_setup.then(|| draft.find_setup(rules.set)).flatten()
        {
            return Ok((
                Position { rules, board: Board::Chess(setup) },
                [repairs, others].concat(),
            ));
        }
        let (board, others) = match (self.unplaced.as_deref(), game) {
            _ if may_be_a_setup && !has_hands => {
                return Err(PositionError::UnreachableSetup(rules));
            }
            (Some([_, ..]), _) if !has_hands => return Err(PositionError::NoSetup(rules)),
            (Some([]), None) if !rules.has_setup() => return Err(PositionError::NoSetup(rules)),
            (_, None) => {
                draft.check_as_chess(rules.set).map(|(it, others)| (Board::Chess(it), others))?
            }
            (_, Some(game)) if game.size.is_wide() => draft.check_in::<u128>(&game, rules)?,
            (_, Some(game)) => draft.check_in::<u64>(&game, rules)?,
        };
        repairs.extend(others);
        Ok((Position { rules, board }, repairs))
    }

    fn check_in<'a, W: Width>(
        &self,
        game: &'a Definition,
        rules: Rules,
    ) -> Result<(Board, Vec<Repair>), PositionError>
    where
        Board: From<fairy::Position<'a, W>>,
    {
        game.check_hands(self)?;
        let (position, repairs) = fairy::Position::from_draft(game, rules.set, self);
        position.check().map(|()| (position.into(), repairs))
    }
}
