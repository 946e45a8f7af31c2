//! Playing a game with a network that has not learnt it: the general one, or that of a relative.
//!
//! The game is described as for a network of its own. Each row of that then stands for one of the
//! other network's: the board is stretched to fit, and each kind of piece goes by one that is like it.

use super::choice::{relative, suits_the_general_network};
use super::{Binding, Variant, general, in_play};
use crate::board::Role;
use crate::board::fairy::{Definition, PieceType};

impl Variant {
    pub(super) fn stretch(self, game: &Definition) -> Option<Binding> {
        let Variant { has_leaders, is_lopsided: false, builds_on_chess: false, .. } = self else {
            return None;
        };
        let own = Variant::of(game);
        let own = Variant { has_leaders, is_lopsided: false, builds_on_chess: false, ..own };
        let rows = self.rows_for(&own, game)?.into_iter().collect::<Option<_>>()?;
        Some(Binding { stretched_rows: Some(rows), ..own.bind_as_learnt(game)? })
    }

    /// Its row for each of those of `own`, which is a variant of `game`. It may have none for the
    /// squares around a king. `None` if it cannot be stretched to that game.
    pub(crate) fn rows_for(self, own: &Variant, game: &Definition) -> Option<Vec<Option<u16>>> {
        let pieces: Vec<_> = in_play(game).collect();
        if self == Variant::GENERAL {
            let kind_of = |kind, shape| general::kind_of(game, pieces[kind], shape);
            return suits_the_general_network(game).then(|| own.rows_in(&self, kind_of));
        }
        let roles = self.bind_as_learnt(&*relative(game)?)?.roles;
        let kind_of = |piece: &PieceType| {
            let like = piece.stand_in.unwrap_or(Role::Knight);
            roles.iter().position(|&role| role == Some(like))
        };
        let kinds: Vec<_> = pieces.into_iter().map(kind_of).collect::<Option<_>>()?;
        Some(own.rows_in(&self, |kind, _| kinds[kind]))
    }
}
