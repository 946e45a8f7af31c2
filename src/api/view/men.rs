//! Pieces as the page draws them, on the board and in hand.

use serde::Serialize;

use super::Side;
use crate::board::{self, Color, Role, Rules};

/// Pieces that take the picture of a relative, in a game that does not have that relative.
const STAND_INS: [(&str, &str); 6] = [
    ("commoner", "king"),
    ("shogi pawn", "pawn"),
    ("soldier", "pawn"),
    ("shogi knight", "knight"),
    ("horse", "knight"),
    ("elephant", "alfil"),
];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct Man {
    color: Side,
    role: &'static str,
    /// In a game from a file, where the page may have no picture for the role.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(in crate::api) letter: Option<char>,
    /// The role whose picture it takes, if not its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<&'static str>,
    /// What it has promoted from, where that matters.
    #[serde(skip_serializing_if = "Option::is_none")]
    was: Option<Origin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    badge: Option<Badge>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Origin {
    role: &'static str,
    letter: char,
}

/// A number that a piece wears.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Badge {
    number: u8,
    meaning: String,
}

/// The pieces of one kind in a hand.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Held {
    /// What stands for its square in a drop: its letter in FEN, and `@`.
    slot: String,
    man: Man,
    count: usize,
}

pub(super) fn slot(rules: Rules, man: board::Man) -> String {
    format!("{}@", rules.letter(man))
}

pub(super) fn hands(position: &board::Position) -> Option<Vec<Held>> {
    let rules = position.rules();
    let held = |alike: &[board::Man]| Held {
        slot: slot(rules, alike[0]),
        man: bare_man(rules, alike[0]),
        count: alike.len(),
    };
    rules.has_hands().then(|| position.in_hand().chunk_by(PartialEq::eq).map(held).collect())
}

/// In a game with hands, those show what was taken.
pub(super) fn taken(start: &board::Position, now: &board::Position) -> Vec<Man> {
    let rules = now.rules();
    let lead = |position: &board::Position, role: Role| -> i32 {
        let men = position.men().map(|(_, man)| man).chain(position.unplaced());
        men.filter(|man| man.is(role)).map(|man| man.color().fold_wb(1, -1)).sum()
    };
    let losses = |role: Role| {
        let gain = lead(now, role) - lead(start, role);
        (0..gain.abs()).map(move |_| bare_man(rules, role.of(Color::from_white(gain < 0))))
    };
    rules.roles().into_iter().filter(|_| !rules.has_hands()).flat_map(losses).collect()
}

/// What `man` was before it turned over, or before it promoted as a pawn.
pub(crate) fn origin(rules: Rules, man: board::Man) -> Option<Role> {
    let pawn = || rules.definition().filter(|_| man.was_a_pawn())?.side(man.color()).pawn;
    man.origin().or_else(pawn)
}

/// The name of the piece whose picture `role` takes, if not its own.
pub(crate) fn stand_in(rules: Rules, role: Role) -> Option<&'static str> {
    let name = rules.piece_name(role);
    let lacks = |other: &&str| rules.roles().into_iter().all(|it| rules.piece_name(it) != *other);
    STAND_INS.iter().find(|it| it.0 == name).map(|it| it.1).filter(lacks)
}

pub(crate) fn bare_man(rules: Rules, man: board::Man) -> Man {
    Man {
        color: man.color().into(),
        role: rules.piece_name(man.role()),
        letter: rules.is_defined().then(|| rules.role_letter(man.role())),
        picture: stand_in(rules, man.role()),
        was: origin(rules, man)
            .map(|it| Origin { role: rules.piece_name(it), letter: rules.role_letter(it) }),
        badge: None,
    }
}

/// Where checks are counted, a king wears the number of them that would lose its game.
pub(super) fn placed(position: &board::Position, man: board::Man) -> Man {
    let rules = position.rules();
    let checks = position.checks_left(!man.color()).filter(|_| man.is(Role::King)).map(|number| {
        Badge { number, meaning: format!("lost after {number} more of the other side's checks") }
    });
    let jumps = || rules.badge(man).map(|it| Badge { number: it.number, meaning: it.meaning });
    Man { badge: checks.or_else(jumps), ..bare_man(rules, man) }
}
