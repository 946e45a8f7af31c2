//! A game's kinds of piece, each in one of the [`Role`]s.

use std::ops::Index;

use shakmaty::ByColor;

use super::{Mating, Piece, Strides};
use crate::board::{Bitboard, Man, Move, Role};

/// What a file says about one kind of piece.
pub(crate) struct Recruit {
    pub(crate) letter: char,
    pub(crate) name: String,
    pub(crate) betza: String,
    pub(crate) strides: Strides,
    pub(crate) is_king: bool,
    /// The piece of chess that it is.
    pub(crate) orthodox: Option<Role>,
    /// The piece of chess on whose square it first stands in the start.
    pub(crate) replaces: Option<Role>,
    pub(crate) promotes: bool,
    pub(crate) is_promoted_to: bool,
    pub(crate) shuns_its_kind: bool,
    pub(crate) mating: Mating,
    pub(crate) zones: ByColor<Bitboard>,
    pub(crate) promotion_limit: Option<usize>,
    pub(crate) worth: Option<i32>,
    pub(crate) height: Option<u8>,
}

pub(crate) struct Army {
    /// In the order of the recruits.
    pieces: Vec<Piece>,
    /// By role.
    places: [u8; 16],
    pub(crate) worths: [i32; Role::EVERY.len()],
    /// Never 0, and all but sure to differ if a role holds another piece.
    pub(crate) checksum: u32,
}

impl Army {
    /// Training data and learnt networks hold the roles that this gives out, so it must not change.
    pub(crate) fn new(recruits: &[Recruit]) -> Result<Army, String> {
        let mut order: Vec<usize> = (0..recruits.len()).collect();
        order.sort_by_key(|&at| (recruits[at].orthodox.is_none(), !recruits[at].is_promoted_to));
        let mut roles = vec![None; recruits.len()];
        for at in order {
            let recruit = &recruits[at];
            let (old, new) = Role::EVERY.split_at(Role::King as usize);
            let wishes = recruit.orthodox.into_iter().chain(recruit.replaces);
            let mut wishes = wishes.chain(new.iter().chain(old.iter().rev()).copied());
            let suits = |role: &Role| {
                (*role == Role::King) == recruit.is_king
                    && !roles.contains(&Some(*role))
                    && (!recruit.is_promoted_to || Move::PROMOTED.contains(role))
            };
            roles[at] = Some(wishes.find(suits).ok_or_else(|| {
                let (all, promoted) = (Role::EVERY.len(), Move::PROMOTED.len());
                format!("a game has at most {all} kinds of piece, and promotes to {promoted}")
            })?);
        }
        let piece = |(role, recruit): (Option<Role>, _)| Some(Piece::new(role?, recruit));
        let pieces: Vec<Piece> = roles.into_iter().zip(recruits).filter_map(piece).collect();
        let (mut places, mut worths) = ([0; 16], [0; Role::EVERY.len()]);
        for (place, piece) in (0..).zip(&pieces) {
            (places[piece.role as usize], worths[piece.role.index()]) = (place, piece.worth);
        }
        let roll: String =
            pieces.iter().map(|it| format!("{}:{} ", it.role as u8, it.betza)).collect();
        let checksum = crc32fast::hash(roll.as_bytes()).max(1);
        Ok(Army { pieces, places, worths, checksum })
    }

    #[inline(always)]
    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Piece> {
        self.pieces.iter()
    }

    pub(crate) fn get(&self, role: Role) -> Option<&Piece> {
        Some(&self[role]).filter(|piece| piece.role == role)
    }

    /// The role with this letter, in either case.
    pub(crate) fn role_of(&self, letter: char) -> Option<Role> {
        let has_it = |piece: &&Piece| piece.letter == letter.to_ascii_uppercase();
        self.iter().find(has_it).map(|piece| piece.role)
    }
}

impl Index<Role> for Army {
    type Output = Piece;

    #[inline(always)]
    fn index(&self, role: Role) -> &Piece {
        &self.pieces[usize::from(self.places[role as usize])]
    }
}

impl Index<Man> for Army {
    type Output = Piece;

    #[inline(always)]
    fn index(&self, man: Man) -> &Piece {
        &self[man.role()]
    }
}
