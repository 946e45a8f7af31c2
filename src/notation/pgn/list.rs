//! Tells a list of openings, one on each line, from one game over several lines, where neither tags
//! nor move numbers say which it is.

use super::Entry;
use super::movetext::Token;
use crate::board::{Position, Rule, Rules};
use crate::notation::san;

/// How many lines settle it.
pub(super) const SAMPLE_LINES: usize = 16;

/// Takes the reading under which more moves are legal, and the list if both do as well.
pub(super) fn is_list(entry: &Entry) -> bool {
    // This game has every move that any game has from the orthodox array.
    let start = Position::start(Rules::of(&[Rule::Dynamic, Rule::FileSharing]));
    let legal_moves = |lines_start_afresh: bool| {
        let (mut position, mut line) = (start, 0);
        let is_legal = |token: &Token| {
            if std::mem::replace(&mut line, token.line) != token.line && lines_start_afresh {
                position = start;
            }
            san::read(&position, token.text).map(|mv| position = position.after(mv)).is_ok()
        };
        entry.movetext.moves().take_while(is_legal).count()
    };
    legal_moves(true) >= legal_moves(false)
}

/// An entry for each line on which `entry` has a move.
pub(super) fn split(entry: &Entry) -> Vec<Entry> {
    let mut starts = entry.movetext.moves().map(|token| token.line).peekable();
    let mut entries = vec![Entry { place: entry.place.clone(), ..Entry::default() }];
    let mut line = starts.peek().copied().unwrap_or_default();
    for token in entry.movetext.tokens() {
        while starts.next_if(|&start| start <= line).is_some() {}
        if token.is_main && starts.peek() == Some(&token.line) {
            line = token.line;
            entries.push(Entry { place: entry.place.at(line), ..Entry::default() });
        }
        entries.last_mut().expect("it starts with one").movetext.push(token);
    }
    entries
}
