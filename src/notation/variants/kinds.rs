//! The kinds of piece that a file can name.

use crate::board::fairy::Mating::{self, Alone, OnOneColour, WithHelp};

/// Each predefined piece's key, its moves, and what it counts as when material is judged. A section's
/// pieces are taken in this order, which decides who gets a letter that two of them want.
const PREDEFINED: [(&str, &str, Mating); 36] = [
    ("pawn", "fmWfceF", WithHelp),
    ("knight", "N", WithHelp),
    ("bishop", "B", OnOneColour),
    ("rook", "R", Alone),
    ("queen", "Q", Alone),
    ("fers", "F", OnOneColour),
    ("alfil", "A", OnOneColour),
    ("fersAlfil", "FA", OnOneColour),
    ("silver", "FfW", Alone),
    ("aiwok", "RNF", WithHelp),
    ("bers", "RF", Alone),
    ("archbishop", "BN", Alone),
    ("chancellor", "RN", Alone),
    ("amazon", "QN", Alone),
    ("knibis", "mNcB", WithHelp),
    ("biskni", "mBcN", WithHelp),
    ("kniroo", "mNcR", WithHelp),
    ("rookni", "mRcN", WithHelp),
    ("shogiPawn", "fW", WithHelp),
    ("lance", "fR", WithHelp),
    ("shogiKnight", "fN", WithHelp),
    ("gold", "WfF", Alone),
    ("dragonHorse", "BW", WithHelp),
    ("clobber", "cW", WithHelp),
    ("breakthrough", "fmWfF", WithHelp),
    ("immobile", "", WithHelp),
    ("cannon", "mRcpR", WithHelp),
    ("janggiCannon", "pR", WithHelp),
    ("soldier", "fsW", WithHelp),
    ("horse", "nN", WithHelp),
    ("elephant", "nA", OnOneColour),
    ("janggiElephant", "nZ", WithHelp),
    ("banner", "RcpRnN", WithHelp),
    ("wazir", "W", WithHelp),
    ("commoner", "K", Alone),
    ("centaur", "KN", Alone),
];
const CUSTOM_PIECES: usize = 25;

/// Pieces that have a customary name, though no key.
const WELL_KNOWN: [(&str, &str); 6] = [
    ("dabbabah", "D"),
    ("half-duck", "FDH"),
    ("grasshopper", "gQ"),
    ("nightrider", "NN"),
    ("camel", "C"),
    ("zebra", "Z"),
];

/// A key that defines a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Kind(usize);

impl Kind {
    pub(super) const PAWN: Kind = Kind(0);
    pub(super) const ROOK: Kind = Kind(3);
    pub(super) const KING: Kind = Kind(PREDEFINED.len() + CUSTOM_PIECES);

    pub(super) fn all() -> impl Iterator<Item = Kind> + Clone {
        (0..=Kind::KING.0).map(Kind)
    }

    /// The predefined kind that has this key.
    pub(super) fn named(key: &str) -> Kind {
        Kind(PREDEFINED.iter().position(|row| row.0 == key).expect("the caller spells it right"))
    }

    /// Its key, unless it is a custom piece.
    pub(super) fn fixed_key(self) -> &'static str {
        PREDEFINED.get(self.0).map_or(if self == Kind::KING { "king" } else { "" }, |row| row.0)
    }

    pub(super) fn key(self) -> String {
        match self.fixed_key() {
            "" => format!("customPiece{}", self.0 - PREDEFINED.len() + 1),
            key => key.into(),
        }
    }

    /// Its moves, unless the file gives them.
    pub(super) fn betza(self) -> Option<&'static str> {
        PREDEFINED.get(self.0).map(|&(_, betza, _)| betza)
    }

    pub(super) fn mating(self) -> Mating {
        PREDEFINED.get(self.0).map_or(Alone, |&(.., mating)| mating)
    }
}

/// Each name that a custom piece may get, with the moves that earn it.
pub(super) fn customary_names() -> impl Iterator<Item = (&'static str, &'static str)> {
    let keys = PREDEFINED.into_iter().skip(1).map(|(key, betza, _)| (key, betza));
    WELL_KNOWN.into_iter().chain(keys.filter(|(key, _)| *key != "janggiCannon"))
}

/// `fers alfil` for `fersAlfil`.
pub(super) fn in_words(key: &str) -> String {
    let space = |letter: char| letter.is_ascii_uppercase().then_some(' ');
    key.chars().flat_map(|it| space(it).into_iter().chain([it.to_ascii_lowercase()])).collect()
}
