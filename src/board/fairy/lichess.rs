//! The positions that Lichess calls dead in two of its games, though Fairy-Stockfish plays on.

use super::bitboard::Width;
use super::families::DeadPositions;
use super::position::Position;
use crate::board::{Color, Role};

impl<W: Width> Position<'_, W> {
    #[inline(always)]
    pub(super) fn is_dead(&self, rules: DeadPositions) -> bool {
        let pieces = &self.pieces;
        let (bishops, dark) = (pieces.all(Role::Bishop), self.game.dark_squares.bits());
        let [white, black] = Color::ALL.map(|color| pieces.of(color, Role::Bishop));
        let never_meet =
            [dark, !dark].into_iter().any(|shade| (white & shade | black & !shade).is_empty());
        let army = pieces.occupied() & !pieces.all(Role::King);
        match rules {
            DeadPositions::Antichess => pieces.occupied() == bishops && never_meet,
            _ if Color::ALL.into_iter().all(|color| army.intersects(pieces.side(color))) => {
                army == bishops && never_meet
            }
            // Against a bare king there is nothing to blow up, so it takes mate.
            _ => {
                let is_weak = !army.intersects(pieces.all(Role::Queen) | pieces.all(Role::Pawn));
                is_weak && army.count() <= 1 + usize::from(army == pieces.all(Role::Knight))
            }
        }
    }
}
