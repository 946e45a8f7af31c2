//! Chess960 (Bobby Fischer): the 960 arrays. Its castling is the rule for every game.

use crate::board::chess::{Position, Role, RuleSet};

pub(in crate::board::chess) const ORTHODOX: [Role; 8] = {
    use Role::*;
    [Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook]
};

/// The start with this number, below 960, in Scharnagl's numbering: 518 is the orthodox array.
pub(in crate::board) fn start(rules: RuleSet, number: usize) -> Position {
    let mut array = [None; 8];
    array[number % 4 * 2 + 1] = Some(Role::Bishop);
    array[number / 4 % 4 * 2] = Some(Role::Bishop);
    let mut knight_pairs = (0..5).flat_map(|left| (left + 1..5).map(move |right| (left, right)));
    let (left, right) = knight_pairs.nth(number / 96).unwrap_or((3, 4));
    let mut place = |role, skipped: usize| {
        if let Some(file) = array.iter_mut().filter(|file| file.is_none()).nth(skipped) {
            *file = Some(role);
        }
    };
    place(Role::Queen, number / 16 % 6);
    place(Role::Knight, right);
    place(Role::Knight, left);
    for role in [Role::Rook, Role::King, Role::Rook] {
        place(role, 0);
    }
    Position::from_array(rules, array)
}
