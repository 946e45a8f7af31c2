//! Where the men stand, by square and by kind.

use super::{Bitboard, Color, Piece, Role, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub(crate) struct Men {
    by_slot: [Bitboard; Role::SLOTS],
    by_square: [Option<Piece>; 64],
    by_color: [Bitboard; 2],
}

impl Men {
    pub(crate) const EMPTY: Men = Men {
        by_slot: [Bitboard::EMPTY; Role::SLOTS],
        by_square: [None; 64],
        by_color: [Bitboard::EMPTY; 2],
    };

    #[inline(always)]
    pub(crate) fn at(&self, square: Square) -> Option<Piece> {
        self.by_square[square.to_usize()]
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub(crate) fn side(&self, color: Color) -> Bitboard {
        self.by_color[color as usize]
    }

    /// The men of both colours that have this role's [slot](Role::slot), which four extra jumpers share.
    #[inline(always)]
    pub(crate) fn all(&self, role: Role) -> Bitboard {
        self.by_slot[role.slot()]
    }

    #[inline(always)]
    pub(crate) fn of(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.all(role)
    }

    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.all(Role::Bishop) | self.all(Role::Queen)
    }

    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.all(Role::Rook) | self.all(Role::Queen)
    }

    /// The five jumpers that chess lacks.
    #[inline(always)]
    pub(crate) fn extras(&self) -> Bitboard {
        self.all(Role::HalfDuck) | self.all(Role::Alfil)
    }

    /// Whether `color` has nothing but its king.
    #[inline(always)]
    pub(crate) fn is_bare(&self, color: Color) -> bool {
        !self.side(color).more_than_one()
    }

    /// The king's square, which means nothing during a set-up that has yet to place the kings.
    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Square {
        Square::new(self.of(color, Role::King).0.trailing_zeros() % 64)
    }

    #[inline(always)]
    pub(crate) fn on(&self, squares: Bitboard) -> impl Iterator<Item = (Square, Piece)> {
        squares.into_iter().filter_map(|square| Some((square, self.at(square)?)))
    }

    /// The squares on which `other` has another colour or role, or nothing.
    #[inline(always)]
    pub(crate) fn differences(&self, other: &Men) -> Bitboard {
        let pairs = self.by_slot.iter().zip(&other.by_slot);
        let mut changed =
            pairs.fold(self.by_color[0] ^ other.by_color[0], |all, (&a, &b)| all | (a ^ b));
        for square in self.by_slot[Role::SLOTS - 1] & !changed {
            changed
                .set(square, self.at(square).map(Piece::role) != other.at(square).map(Piece::role));
        }
        changed
    }

    /// Puts a man on an empty square.
    #[inline(always)]
    pub(crate) fn put(&mut self, man: Piece, square: Square) {
        self.toggle(man, square);
        self.by_square[square.to_usize()] = Some(man);
    }

    /// Takes away a man that stands on `square`.
    #[inline(always)]
    pub(crate) fn take(&mut self, man: Piece, square: Square) {
        self.toggle(man, square);
        self.by_square[square.to_usize()] = None;
    }

    #[inline(always)]
    fn toggle(&mut self, man: Piece, square: Square) {
        self.by_slot[man.role_slot()] ^= square;
        self.by_color[man.color() as usize] ^= square;
    }
}
