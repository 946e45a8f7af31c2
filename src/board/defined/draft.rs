//! Checking a [`Draft`]. A pawn may stand on any rank, and a side may have 32 pieces.

use super::{Counters, Definition, Scene};
use crate::board::{Bitboard, Color, Draft, Men, Position, PositionError, Repair, Role, Rules};

const MAX_PIECES: usize = 32;

impl Definition {
    /// Whether its own start is a position under `rules`. This needs no place among the games in use.
    pub(crate) fn check_start(&self, rules: Rules) -> Result<(), String> {
        if self.start.unplaced.as_ref().is_some_and(|unplaced| !unplaced.is_empty()) {
            return Err("pieces in hand are not supported".into());
        }
        let men = self.start.place_men(rules, Some(self));
        let checked = men.and_then(|men| self.check_pieces(rules, &men, self.start.turn));
        checked.map_err(|error| error.to_string())
    }

    pub(in crate::board) fn check_pieces(
        &self,
        rules: Rules,
        men: &Men,
        turn: Color,
    ) -> Result<(), PositionError> {
        for color in Color::ALL {
            match (men.of(color, Role::King).count(), men.side(color).count()) {
                (1, ..=MAX_PIECES) => {}
                (1, all) => return Err(PositionError::Crowded(color, all)),
                (kings, _) => return Err(PositionError::Kings(color, kings)),
            }
        }
        match (Scene { game: self, rules, men }).is_in_check(!turn) {
            true => Err(PositionError::OppositeCheck(!turn)),
            false => Ok(()),
        }
    }

    /// The checks that each side has to give in a position from `draft`. As in Fairy-Stockfish, a
    /// FEN that gives no count lets the next check win.
    pub(in crate::board) fn checks_in(&self, draft: &Draft) -> [u8; 2] {
        if self.goals.counts_checks { draft.checks.unwrap_or([1; 2]) } else { [0; 2] }
    }

    /// Gives `position`, which is in play, the rights and counts of `draft`.
    pub(in crate::board) fn grant(&self, draft: &Draft, position: &mut Position) -> Vec<Repair> {
        let mut repairs = Vec::new();
        for &right in &draft.castling {
            match self.partner(&position.men, right) {
                _ if !position.rules.has_castling() => {
                    repairs.push(Repair::NoCastling(position.rules));
                }
                Ok(partner) => {
                    let king = position.men.king(right.0);
                    let rivals = (position.castling & position.men.side(right.0)).into_iter();
                    let rivals = rivals.filter(|&other| (other > king) == (partner > king));
                    position.castling ^= rivals.collect::<Bitboard>();
                    position.castling.add(partner);
                }
                Err(repair) => repairs.push(repair),
            }
        }
        repairs.dedup();
        let listed = draft.passage | draft.en_passant.into_iter().collect::<Bitboard>();
        position.counters = Counters::new(self.checks_in(draft), self.plausible(listed, position));
        if let Some(first) = listed.first()
            && !position.passage().is_subset(listed)
        {
            position.counters = position.counters.without_passage();
            repairs.push(Repair::EnPassant(first));
        }
        repairs
    }

    /// In a game whose only takers are the pawns of chess, the squares that one of them attacks.
    fn plausible(&self, listed: Bitboard, position: &Position) -> Bitboard {
        let (us, side) = (position.turn, self.side(position.turn));
        let names_its_piece = listed.intersects(position.men.occupied());
        let is_open = |&square: &_| {
            let takers = position.scene(self).aiming_at(square, us) & position.men.all(Role::Pawn);
            names_its_piece
                || position.en_passant_victim(square).is_some()
                    && (side.sees_every_double_step || takers.any())
        };
        (listed & side.en_passant_zone).into_iter().filter(is_open).collect()
    }
}
