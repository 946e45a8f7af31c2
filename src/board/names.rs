//! What a game calls its pieces.

use super::{Color, Man, Role, Rule, Rules};

impl Rules {
    /// The letter of `man` in this game's FEN: upper case for White.
    pub fn letter(self, man: Man) -> char {
        let piece = self.definition().and_then(|game| game.army.get(man.role()));
        let letter = piece.map_or(man.role().letter(), |piece| piece.letter);
        man.color().fold_wb(letter, letter.to_ascii_lowercase())
    }

    /// The English name of a role in this game, in lower case.
    pub fn piece_name(self, role: Role) -> &'static str {
        let piece = self.definition().and_then(|game| game.army.get(role));
        piece.map_or(role.name(), |piece| &piece.name)
    }

    /// The upper-case letter of a role in this game.
    pub(crate) fn role_letter(self, role: Role) -> char {
        self.letter(role.of(Color::White))
    }

    /// The role that has this letter, in either case.
    pub(crate) fn role_of(self, letter: char) -> Option<Role> {
        match self.definition() {
            Some(game) => game.army.role_of(letter),
            None => Role::from_letter(letter),
        }
    }

    /// The roles that this game has.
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
        self.definition()
            .map_or(role == Role::Pawn, |game| game.army.get(role).is_some_and(|it| it.is_pawn))
    }
}
