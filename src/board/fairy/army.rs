//! A game's kinds of piece, each in one of the [`Role`]s.

use std::ops::Index;

use super::piece_spec::PieceSpec;
use super::piece_type::PieceType;
use crate::board::moves::SHORT_PROMOTIONS;
use crate::board::searchable::HISTORY_SLOTS;
use crate::board::{Man, Role, Size};

pub(crate) struct Army {
    /// In the order of the file's keys.
    pieces: Vec<PieceType>,
    /// By role.
    places: [u8; Role::COUNT],
    /// Whether its roles and its promotions fit in the short forms of pieces and of moves.
    pub(crate) is_short: bool,
    /// Whether no piece captures by hopping, by a leap that can be blocked, or only from some squares.
    pub(super) is_plain: bool,
    /// Never 0, and all but sure to differ if a role holds another piece.
    pub(crate) checksum: u32,
}

impl Army {
    /// Training data and learnt networks hold the roles that this gives out, so it must not change.
    /// A parent may define the pieces of many armies. If that keeps the roles from being short, those
    /// that cannot arise are left out.
    pub(crate) fn new(specs: Vec<PieceSpec>, size: Size) -> Army {
        let in_play: Vec<_> = specs.iter().filter(|spec| spec.arises).cloned().collect();
        let (specs, roles, is_short) = match (roles(&specs, true), roles(&in_play, true)) {
            (Some(roles), _) => (specs, roles, true),
            (None, Some(roles)) => (in_play, roles, true),
            (None, None) => {
                let roles = roles(&specs, false).expect("each kind has a letter of its own");
                (specs, roles, false)
            }
        };
        let (mut pieces, mut places, mut slots) = (Vec::new(), [0; Role::COUNT], 0);
        for (role, spec) in roles.into_iter().zip(specs) {
            let slot = if spec.is_king { HISTORY_SLOTS - 1 } else { slots % (HISTORY_SLOTS - 1) };
            slots += usize::from(spec.arises && !spec.is_king);
            places[role.index()] = pieces.len() as u8;
            pieces.push(PieceType::new(role, spec, slot, size));
        }
        let roll: String =
            pieces.iter().map(|it| format!("{}:{} ", it.role as u8, it.spec.betza)).collect();
        let is_plain = pieces.iter().all(|it| {
            it.tables.white.captures.only_leaps_or_slides() && it.spec.steps_aside_from.is_none()
        });
        Army {
            pieces,
            places,
            is_short,
            is_plain,
            checksum: crc32fast::hash(roll.as_bytes()).max(1),
        }
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> std::slice::Iter<'_, PieceType> {
        self.pieces.iter()
    }

    #[inline(always)]
    pub(crate) fn get(&self, role: Role) -> Option<&PieceType> {
        self.pieces.get(usize::from(self.places[role.index()])).filter(|piece| piece.role == role)
    }

    /// The role with this letter, in either case.
    pub(crate) fn role_of(&self, letter: char) -> Option<Role> {
        let has_it = |piece: &&PieceType| piece.spec.letter == letter.to_ascii_uppercase();
        let also_has_it =
            |piece: &&PieceType| piece.spec.synonym == Some(letter.to_ascii_uppercase());
        self.iter().find(has_it).or_else(|| self.iter().find(also_has_it)).map(|piece| piece.role)
    }
}

/// A role for each piece: its own if it is one of chess, or that of the piece which it replaces.
fn roles(specs: &[PieceSpec], must_be_short: bool) -> Option<Vec<Role>> {
    let mut order: Vec<usize> = (0..specs.len()).collect();
    order.sort_by_key(|&at| (specs[at].orthodox.is_none(), !specs[at].is_promoted_to));
    let mut roles = vec![None; specs.len()];
    for at in order {
        let spec = &specs[at];
        let (short, long) = Role::EVERY.split_at(Role::SHORT_COUNT);
        let (old, new) = short.split_at(Role::King as usize);
        let others =
            new.iter().chain(old.iter().rev()).chain(long.iter().filter(|_| !must_be_short));
        let kings = Some(Role::King).filter(|_| spec.is_in_kings_place);
        let mut wishes =
            kings.into_iter().chain(spec.orthodox).chain(spec.replaces).chain(others.copied());
        let suits = |role: &Role| {
            (*role == Role::King) == spec.is_in_kings_place
                && !roles.contains(&Some(*role))
                && !(must_be_short && spec.is_promoted_to && !SHORT_PROMOTIONS.contains(role))
        };
        roles[at] = Some(wishes.find(suits)?);
    }
    roles.into_iter().collect()
}

impl Index<Role> for Army {
    type Output = PieceType;

    #[inline(always)]
    fn index(&self, role: Role) -> &PieceType {
        &self.pieces[usize::from(self.places[role.index()])]
    }
}

impl Index<Man> for Army {
    type Output = PieceType;

    #[inline(always)]
    fn index(&self, man: Man) -> &PieceType {
        &self[man.role()]
    }
}
