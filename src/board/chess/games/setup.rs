//! What the games with a set-up have in common.

use crate::board::chess::{Bitboard, Color, File, Move, Position, Role, RuleSet, Square};

/// What a game with a set-up says about it.
pub(in crate::board::chess) struct Setup {
    /// The back rank before the first ply.
    pub(in crate::board::chess) array: [Option<Role>; 8],
    pub(in crate::board::chess) first: Color,
    pub(in crate::board::chess) plies: u8,
    /// Whether a fair coin, not a player, picks the last ply.
    pub(in crate::board::chess) ends_with_coin: bool,
    pub(in crate::board::chess) allows_castling: bool,
    pub(in crate::board::chess) choices: fn(&Position) -> Vec<Move>,
    /// Changes the men, and nothing else.
    pub(in crate::board::chess) place: fn(&mut Position, Move),
}

impl Setup {
    pub(in crate::board::chess) fn start(&self, rules: RuleSet) -> Position {
        let mut start = Position::from_array(rules, self.array);
        (start.turn, start.setup_left) = (self.first, self.plies);
        start.survey();
        start
    }

    pub(in crate::board::chess) fn play(&self, position: &mut Position, mv: Move) {
        (self.place)(position, mv);
        *position = Position {
            castling: position.castling,
            setup_left: position.setup_left - 1,
            ..Position::from_men(position.rules, position.men, !position.turn)
        };
    }
}

/// The empty squares on the back rank of the side to move.
pub(in crate::board::chess) fn free_squares(position: &Position) -> Bitboard {
    !position.men.occupied() & position.turn.backrank()
}

pub(in crate::board::chess) fn place_for_both(position: &mut Position, role: Role, file: File) {
    for color in Color::ALL {
        position.men.put(role.piece(color), Square::from_coords(file, color.backrank()));
    }
}
