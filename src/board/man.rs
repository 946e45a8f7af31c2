//! One man: its role, its colour, the jumps that it has made, and what it was.

use std::fmt;
use std::num::NonZeroU16;

use bytemuck::Contiguous;

use super::{Color, Role};

/// A man on the board. Its jump count travels with it, and is 0 outside Jack-be-Nimble Chess.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias("Piece"))]
pub struct Man(NonZeroU16);

const ROLE_MASK: u16 = 31;
const COLOR_SHIFT: u16 = 5;
const JUMPS_SHIFT: u16 = 6;
const JUMPS_MASK: u16 = 7 << JUMPS_SHIFT;
const ORIGIN_SHIFT: u16 = 9;
const WAS_A_PAWN: u16 = 1 << 14;

impl Role {
    /// A man of this role that has made no jumps.
    #[inline(always)]
    pub const fn of(self, color: Color) -> Man {
        Man::from_bits(self as u16 | (color as u16) << COLOR_SHIFT)
    }
}

/// By the role's bits, and padded so that the look-up needs no bounds check.
const ROLES: [Role; 32] = {
    let (mut roles, mut number) = ([Role::Pawn; 32], Role::MIN_VALUE);
    while number <= Role::MAX_VALUE {
        roles[number as usize] = Role::EVERY[number as usize - 1];
        number += 1;
    }
    roles
};

impl Man {
    /// The count at which a jumper stops learning.
    pub const MAX_JUMPS: u8 = 7;

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u16) -> Man {
        Man(NonZeroU16::new(bits).expect("roles start at 1"))
    }

    /// A number that differs for every man.
    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0.get()
    }

    /// What kind of man this is.
    #[inline(always)]
    pub const fn role(self) -> Role {
        ROLES[(self.bits() & ROLE_MASK) as usize]
    }

    /// The side that it plays for.
    #[inline(always)]
    pub const fn color(self) -> Color {
        Color::from_white(self.bits() >> COLOR_SHIFT & 1 == 1)
    }

    /// The jumps that it has made, up to [`Man::MAX_JUMPS`].
    #[inline(always)]
    pub const fn jumps(self) -> u8 {
        ((self.bits() & JUMPS_MASK) >> JUMPS_SHIFT) as u8
    }

    /// What it was before it promoted by turning over, as in shogi. FEN writes that with `+`.
    #[inline(always)]
    pub fn origin(self) -> Option<Role> {
        Role::from_integer((self.bits() >> ORIGIN_SHIFT & ROLE_MASK) as u8)
    }

    /// Whether it is a promoted pawn, in a game where that matters. FEN marks it with `~`.
    #[inline(always)]
    pub const fn was_a_pawn(self) -> bool {
        self.bits() & WAS_A_PAWN != 0
    }

    #[inline(always)]
    pub(crate) fn promoted_from(self, origin: Role) -> Man {
        Man::from_bits(self.bits() | (origin as u16) << ORIGIN_SHIFT)
    }

    #[inline(always)]
    pub(crate) fn once_a_pawn(self) -> Man {
        Man::from_bits(self.bits() | WAS_A_PAWN)
    }

    /// The letter in FEN: upper case for White.
    pub fn letter(self) -> char {
        let letter = self.role().letter();
        self.color().fold_wb(letter, letter.to_ascii_lowercase())
    }

    /// The man with this FEN letter.
    pub fn from_letter(letter: char) -> Option<Man> {
        Some(Role::from_letter(letter)?.of(Color::from_white(letter.is_ascii_uppercase())))
    }

    #[inline(always)]
    pub(crate) const fn is(self, role: Role) -> bool {
        self.bits() & ROLE_MASK == role as u16
    }

    /// The same man with another count, which stops at the maximum.
    #[inline(always)]
    pub(crate) fn with_jumps(self, jumps: u8) -> Man {
        let jumps = u16::from(jumps.min(Man::MAX_JUMPS));
        Man::from_bits(self.bits() & !JUMPS_MASK | jumps << JUMPS_SHIFT)
    }
}

impl fmt::Debug for Man {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.letter(), self.jumps())
    }
}
