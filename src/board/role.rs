//! The kinds of man.

use bytemuck::Contiguous;

/// A kind of man. The five after the king appear only in Jack-be-Nimble Chess. What a role
/// becomes when cast to a number is unspecified.
///
/// A game from a file gives its own pieces whichever roles are free. Only the king is sure to be
/// itself there, and [`Rules::letter`](super::Rules::letter) and
/// [`Rules::piece_name`](super::Rules::piece_name) tell what the others are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Contiguous)]
#[repr(u8)]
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
    #[doc(hidden)]
    Spare5,
    #[doc(hidden)]
    Spare6,
    #[doc(hidden)]
    Spare7,
    #[doc(hidden)]
    Spare8,
    #[doc(hidden)]
    Spare9,
    #[doc(hidden)]
    Spare10,
    #[doc(hidden)]
    Spare11,
    #[doc(hidden)]
    Spare12,
    #[doc(hidden)]
    Spare13,
    #[doc(hidden)]
    Spare14,
    #[doc(hidden)]
    Spare15,
}

impl Role {
    pub(crate) const ALL: [Role; 11] = {
        use Role::*;
        [Pawn, Knight, Bishop, Rook, Queen, King, HalfDuck, Alfil, Dabbabah, Cannon, Grasshopper]
    };
    /// With those that only a game from a file has, which may use one for each letter.
    pub(crate) const EVERY: [Role; Role::COUNT] = {
        use Role::*;
        let [a, b, c, d, e, f, g, h, i, j, k] = Role::ALL;
        [
            a, b, c, d, e, f, g, h, i, j, k, Spare1, Spare2, Spare3, Spare4, Spare5, Spare6,
            Spare7, Spare8, Spare9, Spare10, Spare11, Spare12, Spare13, Spare14, Spare15,
        ]
    };
    pub(crate) const COUNT: usize = 26;
    /// The first so many fit in the four bits that networks and stored games have for a role.
    pub(crate) const SHORT_COUNT: usize = 15;
    pub(crate) const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

    /// The upper-case letter in FEN and SAN. In a game from a file, ask
    /// [`Rules::letter`](super::Rules::letter).
    pub fn letter(self) -> char {
        char::from(*b"PNBRQKHADCG".get(self.index()).unwrap_or(&b'?'))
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
            _ => "piece",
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

    /// The rough worth in chess, in hundredths of a pawn. Kings are never taken.
    #[inline(always)]
    pub(crate) const fn worth(self) -> i32 {
        WORTHS[self.index()]
    }
}

const WORTHS: [i32; Role::COUNT] = {
    let mut worths = [0; Role::COUNT];
    *worths.first_chunk_mut().unwrap() = [100, 320, 330, 500, 950, 0, 480, 120, 140, 340, 190];
    worths
};
