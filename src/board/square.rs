//! Squares, on any board of up to 12 files and 10 ranks.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Sub;
use std::str::FromStr;

use bytemuck::Contiguous;

/// A number or a name that no square, file or rank has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no board has such a square")]
#[non_exhaustive]
pub struct NoSuchSquare;

/// An enum that is numbered from 0, and whose first values are those of shakmaty's type.
macro_rules! numbered {
    ($(#[$attribute:meta])* $type:ident, $of_chess:literal of $count:literal: $($name:ident)*) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash, Contiguous)]
        #[allow(missing_docs)]
        #[repr(u8)]
        pub enum $type { $($name),* }

        impl $type {
            /// Those of the largest board, by number.
            pub const EVERY: [$type; $count] = [$($type::$name),*];
            /// Those of the 8×8 board, by number.
            pub const ALL: [$type; $of_chess] = *$type::EVERY.first_chunk().unwrap();

            /// The one with this number.
            ///
            /// # Panics
            ///
            /// If there is none.
            pub const fn new(number: u32) -> $type {
                $type::EVERY[number as usize]
            }

            /// Its number.
            #[inline(always)]
            pub const fn to_u32(self) -> u32 {
                self as u32
            }

            /// Its number.
            #[inline(always)]
            pub const fn to_usize(self) -> usize {
                self as usize
            }
        }

        impl From<shakmaty::$type> for $type {
            #[inline(always)]
            fn from(other: shakmaty::$type) -> $type {
                $type::from_integer(other as u8).unwrap_or($type::EVERY[0])
            }
        }

        impl TryFrom<$type> for shakmaty::$type {
            type Error = NoSuchSquare;

            fn try_from(own: $type) -> Result<shakmaty::$type, NoSuchSquare> {
                (own as u8).try_into().map_err(|_| NoSuchSquare)
            }
        }

        impl Sub for $type {
            type Output = i32;

            fn sub(self, other: $type) -> i32 {
                self as i32 - other as i32
            }
        }

        numbered!($type as u8 i8 u16 i16 u32 i32 u64 i64 u128 i128 usize isize);
    };
    ($type:ident as $($number:ty)*) => {$(
        impl From<$type> for $number {
            fn from(own: $type) -> $number {
                own as $number
            }
        }

        impl TryFrom<$number> for $type {
            type Error = NoSuchSquare;

            #[inline(always)]
            fn try_from(number: $number) -> Result<$type, NoSuchSquare> {
                u8::try_from(number).ok().and_then($type::from_integer).ok_or(NoSuchSquare)
            }
        }
    )*};
}

numbered! {
    /// A file of a board.
    #[derive(Debug, PartialOrd, Ord)]
    File, 8 of 12: A B C D E F G H I J K L
}

numbered! {
    /// A rank of a board.
    #[derive(Debug, PartialOrd, Ord)]
    Rank, 8 of 10: First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth
}

numbered! {
    /// A square. Those from a1 to h8 have the numbers 0 to 63 on every board, and the others follow.
    /// Squares sort by rank, and then by file. [`Rules::squares`](super::Rules::squares) lists those
    /// of one game.
    Square, 64 of 120:
    A1 B1 C1 D1 E1 F1 G1 H1 A2 B2 C2 D2 E2 F2 G2 H2 A3 B3 C3 D3 E3 F3 G3 H3 A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5 A6 B6 C6 D6 E6 F6 G6 H6 A7 B7 C7 D7 E7 F7 G7 H7 A8 B8 C8 D8 E8 F8 G8 H8
    I1 J1 K1 L1 I2 J2 K2 L2 I3 J3 K3 L3 I4 J4 K4 L4 I5 J5 K5 L5 I6 J6 K6 L6 I7 J7 K7 L7 I8 J8 K8 L8
    A9 B9 C9 D9 E9 F9 G9 H9 I9 J9 K9 L9 A10 B10 C10 D10 E10 F10 G10 H10 I10 J10 K10 L10
}

/// Methods that move what is on the 8×8 board as shakmaty does, and leave the rest.
macro_rules! turning {
    ($type:ident: $($(#[$doc:meta])* $name:ident -> $result:ident;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub const fn $name(self) -> $result {
            match self.to_usize() < $type::ALL.len() {
                true => $result::new(shakmaty::$type::new(self.to_u32()).$name().to_u32()),
                false => $result::EVERY[self.to_usize() % $result::EVERY.len()],
            }
        }
    )*};
}

/// What files and ranks have in common.
macro_rules! line {
    ($type:ident) => {
        impl $type {
            /// The one that is `delta` further on, if the largest board has it.
            #[must_use]
            #[inline(always)]
            pub fn offset(self, delta: i32) -> Option<$type> {
                $type::try_from((self as i32).checked_add(delta)?).ok()
            }

            /// The steps between the two.
            pub const fn distance(self, other: $type) -> u32 {
                self.to_u32().abs_diff(other.to_u32())
            }
        }

        impl PartialEq<shakmaty::$type> for $type {
            fn eq(&self, other: &shakmaty::$type) -> bool {
                *self == $type::from(*other)
            }
        }
    };
}

line!(File);
line!(Rank);

impl File {
    /// The file with this lower-case letter.
    pub const fn from_char(letter: char) -> Option<File> {
        match letter {
            'a'..='l' => Some(File::new(letter as u32 - 'a' as u32)),
            _ => None,
        }
    }

    /// Its letter in lower case.
    pub const fn char(self) -> char {
        (b'a' + self as u8) as char
    }

    /// Its letter in upper case.
    pub const fn upper_char(self) -> char {
        self.char().to_ascii_uppercase()
    }

    turning! { File:
        /// Its mirror image on the 8×8 board.
        flip_horizontal -> File;
        /// The rank that it becomes if the 8×8 board is mirrored in a1-h8.
        flip_diagonal -> Rank;
        /// The rank that it becomes if the 8×8 board is mirrored in a8-h1.
        flip_anti_diagonal -> Rank;
    }
}

impl Rank {
    /// The rank with this digit.
    pub const fn from_char(digit: char) -> Option<Rank> {
        match digit {
            '1'..='9' => Some(Rank::new(digit as u32 - '1' as u32)),
            _ => None,
        }
    }

    /// Its last digit. [`Display`](fmt::Display) writes the tenth rank in full.
    pub const fn char(self) -> char {
        (b'0' + (self as u8 + 1) % 10) as char
    }

    turning! { Rank:
        /// Its mirror image on the 8×8 board.
        flip_vertical -> Rank;
        /// The file that it becomes if the 8×8 board is mirrored in a1-h8.
        flip_diagonal -> File;
        /// The file that it becomes if the 8×8 board is mirrored in a8-h1.
        flip_anti_diagonal -> File;
    }

    /// Reads its number, from 1 to 10.
    pub(crate) const fn from_ascii(digits: &[u8]) -> Option<Rank> {
        match digits {
            b"10" => Some(Rank::Tenth),
            &[digit] => Rank::from_char(digit as char),
            _ => None,
        }
    }
}

/// By the square's number.
static COORDINATES: [(File, Rank); Square::COUNT] = {
    let (mut all, mut index) = ([(File::A, Rank::First); Square::COUNT], 0);
    while index < Square::COUNT as u32 {
        let (file, rank) = (File::new(index % 12), Rank::new(index / 12));
        all[Square::from_coords(file, rank).to_usize()] = (file, rank);
        index += 1;
    }
    all
};

impl Square {
    pub(crate) const COUNT: usize = Square::EVERY.len();

    /// The square on this file and rank.
    #[inline(always)]
    pub const fn from_coords(file: File, rank: Rank) -> Square {
        Square::new(match (file.to_u32(), rank.to_u32()) {
            (file, rank @ 8..) => 12 * rank + file,
            (file @ 8.., rank) => 56 + 4 * rank + file,
            (file, rank) => 8 * rank + file,
        })
    }

    /// Reads a name such as `e4` or `j10`.
    pub const fn from_ascii(name: &[u8]) -> Result<Square, NoSuchSquare> {
        let [letter, digits @ ..] = name else { return Err(NoSuchSquare) };
        match (File::from_char(*letter as char), Rank::from_ascii(digits)) {
            (Some(file), Some(rank)) => Ok(Square::from_coords(file, rank)),
            _ => Err(NoSuchSquare),
        }
    }

    /// Reads the name with which `text` starts, in either case, and gives what follows it.
    pub(crate) fn split_off(text: &str) -> Option<(Square, &str)> {
        let length = if text.get(1..3) == Some("10") { 3 } else { 2 };
        let (name, rest) = text.split_at_checked(length)?;
        let (letter, digits) = name.as_bytes().split_first()?;
        let file = File::from_char(letter.to_ascii_lowercase().into())?;
        Some((Square::from_coords(file, Rank::from_ascii(digits)?), rest))
    }

    /// Its file and its rank.
    #[inline(always)]
    pub const fn coords(self) -> (File, Rank) {
        COORDINATES[self.to_usize()]
    }

    /// Its file.
    #[inline(always)]
    pub const fn file(self) -> File {
        self.coords().0
    }

    /// Its rank.
    #[inline(always)]
    pub const fn rank(self) -> Rank {
        self.coords().1
    }

    /// The square so many files and ranks further on, if the largest board has it.
    #[inline(always)]
    pub fn shifted(self, files: i32, ranks: i32) -> Option<Square> {
        Some(Square::from_coords(self.file().offset(files)?, self.rank().offset(ranks)?))
    }

    /// The square of the 8×8 board whose number is `delta` higher.
    #[must_use]
    pub fn offset(self, delta: i32) -> Option<Square> {
        shakmaty::Square::try_from(self).ok()?.offset(delta).map(Square::from)
    }

    /// Whether it has the colour of b1.
    pub const fn is_light(self) -> bool {
        (self.file() as u8 + self.rank() as u8) % 2 == 1
    }

    /// Whether it has the colour of a1.
    pub const fn is_dark(self) -> bool {
        !self.is_light()
    }

    /// The steps of a king between the two.
    pub const fn distance(self, other: Square) -> u32 {
        let (files, ranks) =
            (self.file().distance(other.file()), self.rank().distance(other.rank()));
        if files > ranks { files } else { ranks }
    }

    /// The difference between their numbers.
    pub const fn abs_diff(self, other: Square) -> u32 {
        self.to_u32().abs_diff(other.to_u32())
    }

    /// Adds its name to `text`.
    pub fn append_to_string(&self, text: &mut String) {
        text.push(self.file().char());
        text.extend((self.rank() == Rank::Tenth).then_some('1'));
        text.push(self.rank().char());
    }

    /// Adds its name to `bytes`.
    pub fn append_ascii_to(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.to_string().bytes());
    }

    turning! { Square:
        /// Mirrored from left to right, on the 8×8 board.
        flip_horizontal -> Square;
        /// Mirrored from top to bottom, on the 8×8 board.
        flip_vertical -> Square;
        /// Mirrored in a1-h8, on the 8×8 board.
        flip_diagonal -> Square;
        /// Mirrored in a8-h1, on the 8×8 board.
        flip_anti_diagonal -> Square;
        /// After a quarter turn of the 8×8 board, clockwise.
        rotate_90 -> Square;
        /// After half a turn of the 8×8 board.
        rotate_180 -> Square;
        /// After three quarters of a turn of the 8×8 board, clockwise.
        rotate_270 -> Square;
    }
}

impl Ord for Square {
    #[inline(always)]
    fn cmp(&self, other: &Square) -> Ordering {
        (self.rank(), self.file()).cmp(&(other.rank(), other.file()))
    }
}

impl PartialOrd for Square {
    #[inline(always)]
    fn partial_cmp(&self, other: &Square) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<(File, Rank)> for Square {
    fn from((file, rank): (File, Rank)) -> Square {
        Square::from_coords(file, rank)
    }
}

impl FromStr for Square {
    type Err = NoSuchSquare;

    fn from_str(name: &str) -> Result<Square, NoSuchSquare> {
        Square::from_ascii(name.as_bytes())
    }
}

impl fmt::Display for File {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Write::write_char(f, self.char())
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.to_u32() + 1)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file(), self.rank())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file().upper_char(), self.rank())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_square_has_its_name_and_chess_keeps_its_numbers() {
        for square in Square::EVERY {
            assert_eq!(square.to_string().parse(), Ok(square));
            assert_eq!(Square::from(square.coords()), square);
            assert_eq!(Square::split_off(&format!("{square:?}q")), Some((square, "q")));
        }
        for square in shakmaty::Square::ALL {
            assert_eq!(Square::from(square).to_string(), square.to_string());
        }
        let named = [Square::J1, Square::L8, Square::A9, Square::J10].map(|it| it.to_string());
        assert_eq!(named, ["j1", "l8", "a9", "j10"]);
        assert!(Square::H1 < Square::I1 && Square::L1 < Square::A2 && Square::L9 < Square::A10);
        for name in ["", "a", "a0", "a11", "m1", "a01", "é1"] {
            assert_eq!(name.parse::<Square>(), Err(NoSuchSquare), "{name}");
        }
    }
}
