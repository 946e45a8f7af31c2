//! Sentences about one game, and the words that they share.

use crate::board::fairy::{Definition, Region, Roles};
use crate::board::{Color, Payoff, Role, Square};

pub(super) struct Text<'a> {
    pub(super) game: &'a Definition,
    pub(super) sentences: Vec<String>,
}

impl Text<'_> {
    pub(super) fn add(&mut self, applies: bool, sentence: impl Into<String>) {
        self.sentences.extend(applies.then(|| sentence.into()));
    }

    pub(super) fn name(&self, role: Role) -> &str {
        &self.game.army[role].spec.name
    }

    pub(super) fn names(&self, roles: Roles) -> String {
        let pieces = self.game.army.iter().filter(|piece| roles.has(piece.role));
        pieces.map(|piece| piece.spec.name.as_str()).collect::<Vec<_>>().join(" or ")
    }

    /// Whole ranks by number, and other squares by name.
    pub(super) fn squares(&self, zone: Region) -> String {
        let size = self.game.size;
        let is_whole =
            |rank| size.files().iter().all(|&file| zone.contains(Square::from((file, rank))));
        let ranks =
            size.ranks().iter().filter(|&&rank| is_whole(rank)).map(|it| format!("rank {it}"));
        let others = size.squares().filter(|&it| zone.contains(it) && !is_whole(it.rank()));
        ranks.chain(others.map(|it| it.to_string())).collect::<Vec<_>>().join(" or ")
    }
}

pub(super) fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

pub(super) fn verb(payoff: Payoff) -> &'static str {
    ["loses", "draws", "wins"][payoff as usize]
}
