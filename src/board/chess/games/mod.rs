//! One room for each game: everything that it changes, behind the hooks that the board calls.

pub(in crate::board) mod chess960;
pub(super) mod dynamic;
pub(super) mod filesharing;
pub(super) mod jockey;
pub(super) mod nimble;
pub(super) mod queenswap;
pub(super) mod setup;

use super::{Color, Position, Role, Rule};

impl Position {
    /// Whether the endgame tables of chess are true of this position.
    pub(crate) fn tables_hold(&self) -> bool {
        let (men, rules) = (&self.men, self.rules);
        let pawns_can_meet = Color::ALL.into_iter().all(|color| men.of(color, Role::Pawn).any());
        !(pawns_can_meet && (rules.has_pawn_jumps() || rules.has(Rule::FileSharing)))
            && (!rules.has(Rule::Nimble) || nimble::no_jumper_can_arise(men))
    }
}
