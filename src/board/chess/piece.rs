//! A man in one byte: its role, its colour and the jumps that it has made.

use std::num::NonZeroU8;

use bytemuck::Contiguous;

use crate::board::{Color, Man, Role};

impl Role {
    /// The number of values that [`Role::slot`] takes.
    pub(crate) const SLOTS: usize = 8;

    /// An index that the four short extra jumpers share, to keep hot tables small.
    #[inline(always)]
    pub(crate) const fn slot(self) -> usize {
        slot_of(self as u8)
    }

    /// A piece of this role, which is a short one, that has made no jumps.
    #[inline(always)]
    pub(crate) const fn piece(self, color: Color) -> Piece {
        Piece::from_byte(self as u8 | (color as u8) << COLOR_SHIFT)
    }
}

#[inline(always)]
const fn slot_of(role: u8) -> usize {
    let index = role.wrapping_sub(1) as usize;
    if index < Role::SLOTS { index } else { Role::SLOTS - 1 }
}

/// The checksums of books hold its byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece(NonZeroU8);

const ROLE_MASK: u8 = 0b1111;
const COLOR_SHIFT: u8 = 4;
const JUMPS_SHIFT: u8 = 5;

impl Piece {
    #[inline(always)]
    pub(crate) const fn from_byte(byte: u8) -> Piece {
        Piece(NonZeroU8::new(byte).expect("roles start at 1"))
    }

    /// What kind of man this is.
    #[inline(always)]
    pub(crate) fn role(self) -> Role {
        Role::from_integer(self.byte() & ROLE_MASK).unwrap_or(Role::Pawn)
    }

    /// The side that it plays for.
    #[inline(always)]
    pub(crate) const fn color(self) -> Color {
        Color::from_white(self.byte() >> COLOR_SHIFT & 1 == 1)
    }

    /// The jumps that it has made, up to [`Man::MAX_JUMPS`].
    #[inline(always)]
    pub(crate) const fn jumps(self) -> u8 {
        self.byte() >> JUMPS_SHIFT
    }

    #[inline(always)]
    pub(crate) const fn is(self, role: Role) -> bool {
        self.byte() & ROLE_MASK == role as u8
    }

    /// The same man with another count, which stops at the maximum.
    #[inline(always)]
    pub(crate) fn with_jumps(self, jumps: u8) -> Piece {
        let identity = self.byte() & ((1 << JUMPS_SHIFT) - 1);
        Piece::from_byte(identity | jumps.min(Man::MAX_JUMPS) << JUMPS_SHIFT)
    }

    /// [`Role::index`] of its role.
    #[inline(always)]
    pub(crate) const fn role_index(self) -> usize {
        (self.byte() & ROLE_MASK).wrapping_sub(1) as usize
    }

    #[inline(always)]
    pub(crate) const fn role_slot(self) -> usize {
        slot_of(self.byte() & ROLE_MASK)
    }

    /// An index by colour and [`Role::slot`].
    #[inline(always)]
    pub(crate) const fn slot(self) -> usize {
        self.color() as usize * Role::SLOTS + self.role_slot()
    }

    /// A number that differs for every role, colour and count.
    #[inline(always)]
    pub(crate) const fn byte(self) -> u8 {
        self.0.get()
    }
}

impl From<Piece> for Man {
    #[inline(always)]
    fn from(piece: Piece) -> Man {
        piece.role().of(piece.color()).with_jumps(piece.jumps())
    }
}

/// For a man with a short role.
impl From<Man> for Piece {
    #[inline(always)]
    fn from(man: Man) -> Piece {
        man.role().piece(man.color()).with_jumps(man.jumps())
    }
}
