//! Tells a list of openings, one on each line, from one game over several lines, where neither tags
//! nor move numbers say which it is.

use super::Reader;
use crate::board::{Position, Rule, Rules};
use crate::notation::pgn::Entry;
use crate::notation::pgn::movetext::{Token, starts_game};
use crate::notation::san;

/// How many lines settle it.
const SAMPLE_LINES: usize = 16;

impl Reader<'_> {
    /// Whether a line starts the next opening, in a list that has no results.
    pub(super) fn is_at_next_game(&mut self, entry: &Entry) -> bool {
        if self.lines.place().line == self.last_move_line {
            return false;
        }
        // Indented under the tags, a second "1." may be for Black's first move.
        let may_start = self.column == 0 || self.tags == 0 || entry.movetext.plies() > 1;
        let is_due = self.is_list.is_some() || self.move_lines == SAMPLE_LINES;
        may_start && starts_game(self.rest()) && self.is_first_on_line()
            || is_due && self.is_in_list(entry)
    }

    fn is_first_on_line(&self) -> bool {
        self.lines.line()[..self.column].trim_end().is_empty()
    }

    pub(super) fn is_in_list(&mut self, entry: &Entry) -> bool {
        let is_bare = self.tags == 0 && !self.has_numbers;
        is_bare && *self.is_list.get_or_insert_with(|| is_list(entry))
    }
}

/// Takes the reading under which more moves are legal, and the list if both do as well.
fn is_list(entry: &Entry) -> bool {
    // This game has every move that the inventors' games have from the orthodox array.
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
