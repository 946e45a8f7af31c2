//! Where the men stand, by square and by kind.

use super::bitboard::{Bitboard, Width};
use super::roles::Roles;
use crate::board::keys::{Keys, key_of};
use crate::board::{Color, Man, Role, Square};

/// Hears of each man that a move takes up or puts down.
pub(crate) trait Observer {
    fn put(&mut self, man: Man, square: Square);
    fn take(&mut self, man: Man, square: Square);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pieces<W: Width> {
    by_role: [Bitboard<W>; Role::COUNT],
    by_color: [Bitboard<W>; 2],
    by_square: W::Mailbox,
}

impl<W: Width> Pieces<W> {
    pub(crate) const EMPTY: Self = Pieces {
        by_role: [Bitboard::EMPTY; Role::COUNT],
        by_color: [Bitboard::EMPTY; 2],
        by_square: W::EMPTY_MAILBOX,
    };

    /// `square` must be on the board.
    #[inline(always)]
    pub(crate) fn at(&self, square: Square) -> Option<Man> {
        self.by_square.as_ref()[square.to_usize() % W::BITS]
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard<W> {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub(crate) fn side(&self, color: Color) -> Bitboard<W> {
        self.by_color[color as usize]
    }

    /// The men of both colours that have this role.
    #[inline(always)]
    pub(crate) fn all(&self, role: Role) -> Bitboard<W> {
        self.by_role[role.index()]
    }

    #[inline(always)]
    pub(crate) fn any_of(&self, roles: Roles) -> Bitboard<W> {
        roles.iter().fold(Bitboard::EMPTY, |all, role| all | self.all(role))
    }

    #[inline(always)]
    pub(crate) fn of(&self, color: Color, role: Role) -> Bitboard<W> {
        self.side(color) & self.all(role)
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Option<Square> {
        self.of(color, Role::King).first()
    }

    #[inline(always)]
    pub(crate) fn on(&self, squares: Bitboard<W>) -> impl Iterator<Item = (Square, Man)> {
        squares.into_iter().filter_map(|square| Some((square, self.at(square)?)))
    }

    /// The squares on which `other` has another colour or role, or nothing.
    #[inline(always)]
    pub(crate) fn differences(&self, other: &Self) -> Bitboard<W> {
        let pairs = self.by_role.iter().zip(&other.by_role);
        pairs.fold(self.by_color[0] ^ other.by_color[0], |all, (&a, &b)| all | (a ^ b))
    }

    #[inline(always)]
    fn toggle(&mut self, man: Man, square: Square, now: Option<Man>) {
        self.by_role[man.role().index()] ^= square;
        self.by_color[man.color() as usize] ^= square;
        self.by_square.as_mut()[square.to_usize() % W::BITS] = now;
    }
}

impl<W: Width> Observer for Pieces<W> {
    #[inline(always)]
    fn put(&mut self, man: Man, square: Square) {
        self.toggle(man, square, Some(man));
    }

    #[inline(always)]
    fn take(&mut self, man: Man, square: Square) {
        self.toggle(man, square, None);
    }
}

#[inline(always)]
pub(super) fn key_of_man(man: Man, square: Square) -> u64 {
    key_of(u64::from(man.bits()) << 8 | square as u64)
}

impl Observer for Keys {
    #[inline(always)]
    fn put(&mut self, man: Man, square: Square) {
        self.toggle(man.color(), man.is(Role::Pawn), key_of_man(man, square));
    }

    #[inline(always)]
    fn take(&mut self, man: Man, square: Square) {
        self.put(man, square);
    }
}

impl Observer for () {
    #[inline(always)]
    fn put(&mut self, _: Man, _: Square) {}
    #[inline(always)]
    fn take(&mut self, _: Man, _: Square) {}
}

impl<A: Observer, B: Observer> Observer for (&mut A, &mut B) {
    #[inline(always)]
    fn put(&mut self, man: Man, square: Square) {
        self.0.put(man, square);
        self.1.put(man, square);
    }

    #[inline(always)]
    fn take(&mut self, man: Man, square: Square) {
        self.0.take(man, square);
        self.1.take(man, square);
    }
}
