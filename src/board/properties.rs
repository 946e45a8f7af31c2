//! What a game has: its board, its pieces and its draws.

use super::{DrawRules, Role, Rule, Rules, Size, Square};

impl Rules {
    pub(crate) fn size(self) -> Size {
        self.definition().map_or(Size::CHESS, |game| game.size)
    }

    /// The number of files on the game's board.
    pub fn files(self) -> u8 {
        self.size().files().len() as u8
    }

    /// The number of ranks on the game's board.
    pub fn ranks(self) -> u8 {
        self.size().ranks().len() as u8
    }

    /// The squares of the game's board, from a1, rank by rank.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        self.size().squares()
    }

    /// Whether its FEN has brackets for pieces in hand.
    pub fn has_hands(self) -> bool {
        self.definition().is_some_and(|game| game.hands.as_ref().is_some_and(|it| it.are_used()))
    }

    /// The roles that this game has.
    #[cfg(feature = "api")]
    pub(crate) fn roles(self) -> Vec<Role> {
        match self.definition() {
            Some(game) => game.army.iter().map(|piece| piece.role).collect(),
            None => Role::ALL
                .into_iter()
                .filter(|it| self.has(Rule::Nimble) || !it.is_extra())
                .collect(),
        }
    }

    /// Whether `role` is the pawn of chess, which has no letter in SAN.
    pub(crate) fn is_pawn(self, role: Role) -> bool {
        let own = self.definition().map(|game| game.army.get(role).is_some_and(|it| it.is_pawn));
        own.unwrap_or(role == Role::Pawn)
    }

    /// Whether Jack-be-Nimble Chess counts the jumps of this role.
    pub(crate) fn is_jumper(self, role: Role) -> bool {
        self.definition().map_or(role.is_jumper(), |game| game.army[role].is_jumper)
    }

    /// What a role is worth in this game, in centipawns.
    pub(crate) fn worth(self, role: Role) -> i32 {
        self.definition().map_or(role.worth(), |game| game.army[role].worth)
    }

    /// Whether castling is always written as the king taking its partner.
    pub(crate) fn castles_as_in_chess960(self) -> bool {
        self.has(Rule::Chess960) || self.definition().is_some_and(|game| game.is_chess960)
    }

    pub(crate) fn has_castling(self) -> bool {
        self.set.has_castling() && self.definition().is_none_or(|game| game.castling.is_some())
    }

    pub(super) fn draws(self) -> DrawRules {
        self.definition().map_or(DrawRules::CHESS, |game| game.goals.draws)
    }

    /// Whether its pieces and moves have short forms, and the network of chess can play it.
    #[cfg(feature = "tools")]
    pub(crate) fn is_like_chess(self) -> bool {
        self.definition().is_none_or(|game| game.is_like_chess())
    }
}
