//! Reads a game's tags.

use super::{MAX_TAGS, Reader};
use crate::notation::pgn::{Entry, is_tag_letter};
use crate::notation::{ReadError, excerpt, unquote};

/// The longest tag. Without a limit, a line of many could take quadratic time.
const MAX_TAG_BYTES: usize = 8 << 10;

impl Reader<'_> {
    /// Reads a tag, unless it belongs to the next game.
    pub(super) fn read_tag(&mut self, entry: &mut Entry) -> Result<bool, ReadError> {
        if entry.has_moves() || self.tags > 0 && entry.movetext.has_words() {
            return Ok(false);
        }
        let text = &self.rest()[..self.rest().floor_char_boundary(MAX_TAG_BYTES)];
        let Some((name, value, rest)) = split_tag(text) else {
            let wanted =
                format!("a tag such as [Event \"?\"], of up to {} KiB", MAX_TAG_BYTES >> 10);
            return Err(self.error(format!("expected {wanted}, not {}", excerpt(text))));
        };
        // A game of tags alone ends where its first tag comes again.
        if entry.tags.index(name) == Some(0) {
            return Ok(false);
        } else if self.tags == MAX_TAGS {
            return Err(self.error(format!("one game has over {MAX_TAGS} tags")));
        } else if entry.is_empty() {
            // What came before the tags was about the file, or the last game.
            entry.movetext.set_aside();
        }
        if name.eq_ignore_ascii_case("FEN") {
            entry.fen_line = self.lines.place().line;
        }
        entry.tags.set(name, value);
        (self.column, self.tags) = (self.column + text.len() - rest.len(), self.tags + 1);
        Ok(true)
    }
}

/// The name and value of the tag that starts `text`, and what follows it.
fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|letter| !is_tag_letter(letter))?);
    // Many programs leave quotes inside a value bare, so only one before the bracket ends it.
    let ends_tag = |rest: &str| rest.trim_start().starts_with(']');
    let (value, rest) = unquote(rest.trim_start().strip_prefix('"')?, ends_tag)?;
    (!name.is_empty()).then_some((name, value, &rest.trim_start()[1..]))
}
