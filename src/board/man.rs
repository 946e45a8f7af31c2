//! One man: its role, its colour and the jumps that it has made.

use std::fmt;
use std::num::NonZeroU8;

use super::Color;

/// A kind of man. The five after the king appear only in Jack-be-Nimble Chess. What a role
/// becomes when cast to a number is unspecified.
///
/// A game from a file gives its own pieces whichever roles are free. Only the king is sure to be
/// itself there, and [`Rules::letter`](super::Rules::letter) and
/// [`Rules::piece_name`](super::Rules::piece_name) tell what the others are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[doc(alias("PieceType"))]
pub enum Role {
    /// `P`.
    Pawn = 1,
    /// `N`.
    Knight,
    /// `B`.
    Bishop,
    /// `R`.
    Rook,
    /// `Q`.
    Queen,
    /// `K`.
    King,
    /// `H`: steps one square diagonally, or jumps two or three straight.
    HalfDuck,
    /// `A`: jumps two squares diagonally.
    Alfil,
    /// `D`: jumps two squares straight.
    Dabbabah,
    /// `C`: moves as a rook, and captures only by jumping one man.
    Cannon,
    /// `G`: jumps the first man on a queen's line, and lands just behind him.
    Grasshopper,
    #[doc(hidden)]
    Spare1,
    #[doc(hidden)]
    Spare2,
    #[doc(hidden)]
    Spare3,
    #[doc(hidden)]
    Spare4,
}

impl Role {
    pub(crate) const ALL: [Role; 11] = {
        use Role::*;
        [Pawn, Knight, Bishop, Rook, Queen, King, HalfDuck, Alfil, Dabbabah, Cannon, Grasshopper]
    };
    /// With those that only a game from a file has.
    pub(crate) const EVERY: [Role; 15] = {
        let [a, b, c, d, e, f, g, h, i, j, k] = Role::ALL;
        [a, b, c, d, e, f, g, h, i, j, k, Role::Spare1, Role::Spare2, Role::Spare3, Role::Spare4]
    };
    pub(crate) const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

    /// The number of values that [`Role::slot`] takes.
    pub(crate) const SLOTS: usize = 8;

    /// The upper-case letter in FEN and SAN. In a game from a file, ask
    /// [`Rules::letter`](super::Rules::letter).
    pub fn letter(self) -> char {
        char::from(b"PNBRQKHADCG????"[self.index()])
    }

    /// The role with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Role> {
        Role::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())
    }

    /// The English name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Role::Pawn => "pawn",
            Role::Knight => "knight",
            Role::Bishop => "bishop",
            Role::Rook => "rook",
            Role::Queen => "queen",
            Role::King => "king",
            Role::HalfDuck => "half-duck",
            Role::Alfil => "alfil",
            Role::Dabbabah => "dabbabah",
            Role::Cannon => "cannon",
            Role::Grasshopper => "grasshopper",
            Role::Spare1 | Role::Spare2 | Role::Spare3 | Role::Spare4 => "piece",
        }
    }

    /// Whether this is one of the five jumpers that chess lacks.
    #[inline(always)]
    pub(crate) const fn is_extra(self) -> bool {
        self as u8 > Role::King as u8
    }

    /// Whether Jack-be-Nimble Chess counts this man's jumps.
    #[inline(always)]
    pub(crate) const fn is_jumper(self) -> bool {
        matches!(self, Role::Knight) || self.is_extra()
    }

    /// The place in [`Role::EVERY`].
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize - 1
    }

    /// An index that the four short extra jumpers share, to keep hot tables small.
    #[inline(always)]
    pub(crate) const fn slot(self) -> usize {
        slot_of(self as u8)
    }

    /// A man of this role that has made no jumps.
    #[inline(always)]
    pub const fn of(self, color: Color) -> Man {
        Man::from_byte(self as u8 | (color as u8) << COLOR_SHIFT)
    }
}

#[inline(always)]
const fn slot_of(role: u8) -> usize {
    let index = role.wrapping_sub(1) as usize;
    if index < Role::SLOTS { index } else { Role::SLOTS - 1 }
}

/// A man on the board. Its jump count travels with it, and is 0 outside Jack-be-Nimble Chess.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[doc(alias("Piece"))]
pub struct Man(NonZeroU8);

const ROLE_MASK: u8 = 0b1111;
const COLOR_SHIFT: u8 = 4;
const JUMPS_SHIFT: u8 = 5;

/// Indexed by the role's bits, and padded so that the look-up needs no bounds check.
const ROLES: [Role; 16] = {
    let mut roles = [Role::Pawn; 16];
    let mut index = 0;
    while index < Role::EVERY.len() {
        roles[index + 1] = Role::EVERY[index];
        index += 1;
    }
    roles
};

impl Man {
    /// The count at which a jumper stops learning.
    pub const MAX_JUMPS: u8 = 7;

    /// The number of values that [`Man::slot`] takes.
    pub(crate) const SLOTS: usize = 2 * Role::SLOTS;

    #[inline(always)]
    pub(crate) const fn from_byte(byte: u8) -> Man {
        Man(NonZeroU8::new(byte).expect("roles start at 1"))
    }

    /// What kind of man this is.
    #[inline(always)]
    pub const fn role(self) -> Role {
        ROLES[(self.byte() & ROLE_MASK) as usize]
    }

    /// The side that it plays for.
    #[inline(always)]
    pub const fn color(self) -> Color {
        Color::from_white(self.byte() >> COLOR_SHIFT & 1 == 1)
    }

    /// The jumps that it has made, up to [`Man::MAX_JUMPS`].
    #[inline(always)]
    pub const fn jumps(self) -> u8 {
        self.byte() >> JUMPS_SHIFT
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
        self.byte() & ROLE_MASK == role as u8
    }

    /// The same man with another count, which stops at the maximum.
    #[inline(always)]
    pub(crate) fn with_jumps(self, jumps: u8) -> Man {
        let identity = self.byte() & ((1 << JUMPS_SHIFT) - 1);
        Man::from_byte(identity | jumps.min(Man::MAX_JUMPS) << JUMPS_SHIFT)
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

impl fmt::Debug for Man {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.letter(), self.jumps())
    }
}
