//! Cuts PGN text into games. It knows no rules.

use std::io::Read;
use std::path::Path;

use super::{Entry, Outcome, is_tag_letter};
use crate::notation::text::Lines;
use crate::notation::{ReadError, excerpt, unquote};

/// The most text that one game may take.
pub(crate) const MAX_GAME_BYTES: usize = 16 << 20;
/// How deep variations may nest.
const MAX_DEPTH: usize = 1_000;
/// The most tags that one game may have.
pub(crate) const MAX_TAGS: usize = 1_000;
/// The longest tag. Without a limit, a line of many could take quadratic time.
const MAX_TAG_BYTES: usize = 8 << 10;

/// Reads a game at a time, in memory that does not grow with the file. It ends at its first error.
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// How much of the present line has been read, in bytes.
    column: usize,
    /// The bytes of the lines that the present game has begun.
    size: usize,
    /// The tags read for the present game, repeats included.
    tags: usize,
    has_failed: bool,
}

impl<'a> Reader<'a> {
    /// Opens a file.
    pub fn open(path: &Path) -> Result<Reader<'a>, ReadError> {
        Ok(Reader::over(Lines::open(path)?))
    }

    /// Reads any source of bytes, in any encoding that a file may have.
    pub fn new(input: impl Read + 'a) -> Result<Reader<'a>, ReadError> {
        Ok(Reader::over(Lines::new(input)?))
    }

    /// Reads a string.
    pub fn from_text(text: &'a str) -> Reader<'a> {
        Reader::over(Lines::from_text(text))
    }

    pub(crate) fn over(lines: Lines<'a>) -> Reader<'a> {
        Reader { column: lines.line().len(), lines, size: 0, tags: 0, has_failed: false }
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let mut entry = Entry::default();
        (self.size, self.tags) = (0, 0);
        while let Some(first) = self.peek()? {
            if entry.is_empty() {
                entry.place = self.lines.place().clone();
            }
            if !self.read_item(first, &mut entry)? {
                break;
            }
        }
        Ok((!entry.is_empty()).then_some(entry))
    }

    /// Reads what starts with `first`, and tells whether the game goes on.
    fn read_item(&mut self, first: char, entry: &mut Entry) -> Result<bool, ReadError> {
        match first {
            '[' => self.read_tag(entry),
            '{' | ';' => {
                self.read_comment().map(|comment| entry.add_comment(&comment)).and(Ok(true))
            }
            '(' => self.skip_variation().and(Ok(true)),
            ')' | '}' => Err(self.error(format!("this {first} closes nothing"))),
            _ if entry.has_moves() && self.is_at_first_move() => Ok(false),
            _ => Ok(self.read_word(entry)),
        }
    }

    fn rest(&self) -> &str {
        &self.lines.line()[self.column..]
    }

    fn error(&self, cause: impl ToString) -> ReadError {
        self.lines.place().error(cause)
    }

    fn next_line(&mut self) -> Result<bool, ReadError> {
        self.column = 0;
        let found = self.lines.advance()?;
        self.size += self.lines.line().len() + 1;
        if self.size > MAX_GAME_BYTES {
            return Err(self.error(format!("one game is over {} MiB", MAX_GAME_BYTES >> 20)));
        }
        Ok(found)
    }

    /// Moves to the next thing to read, and gives its first letter.
    fn peek(&mut self) -> Result<Option<char>, ReadError> {
        loop {
            let is_escaped = self.column == 0 && self.rest().starts_with(['%', '#']);
            let rest = if is_escaped { "" } else { self.rest().trim_start() };
            if let Some(first) = rest.chars().next() {
                self.column = self.lines.line().len() - rest.len();
                return Ok(Some(first));
            } else if !self.next_line()? {
                return Ok(None);
            }
        }
    }

    /// Reads a tag, unless it belongs to the next game.
    fn read_tag(&mut self, entry: &mut Entry) -> Result<bool, ReadError> {
        if entry.has_moves() {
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
            entry.comments.clear();
        }
        if name.eq_ignore_ascii_case("FEN") {
            entry.fen_line = self.lines.place().line;
        }
        entry.tags.set(name, value);
        (self.column, self.tags) = (self.column + text.len() - rest.len(), self.tags + 1);
        Ok(true)
    }

    fn read_comment(&mut self) -> Result<String, ReadError> {
        let runs_to_line_end = self.rest().starts_with(';');
        let opened = self.lines.place().line;
        let mut comment = String::new();
        self.column += 1;
        loop {
            let end = if runs_to_line_end { None } else { self.rest().find('}') };
            let part = &self.rest()[..end.unwrap_or(self.rest().len())];
            comment.push_str(part.trim());
            self.column += part.len() + usize::from(end.is_some());
            if end.is_some() || runs_to_line_end {
                return Ok(comment);
            } else if !self.next_line()? || self.rest().starts_with("[Event \"") {
                return Err(self.lines.place().at(opened).error("this { is never closed"));
            }
            comment.push(' ');
        }
    }

    fn skip_variation(&mut self) -> Result<(), ReadError> {
        let opened = self.lines.place().line;
        let mut depth = 0;
        loop {
            match self.peek()? {
                None | Some('[') => {
                    return Err(self.lines.place().at(opened).error("this ( is never closed"));
                }
                Some('{' | ';') => drop(self.read_comment()?),
                Some('(') if depth == MAX_DEPTH => {
                    return Err(self.error(format!("variations nest over {MAX_DEPTH} deep")));
                }
                Some('(') => (depth, self.column) = (depth + 1, self.column + 1),
                Some(')') => (depth, self.column) = (depth - 1, self.column + 1),
                Some(_) => self.column += word_length(self.rest()),
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Whether a line starts with White's first move, as in a list of openings with no results.
    fn is_at_first_move(&self) -> bool {
        let after_number = self.rest().strip_prefix("1.").filter(|_| self.column == 0);
        after_number.is_some_and(|rest| !rest.trim_start().starts_with(['.', '…']))
    }

    /// Reads a move, its number, a mark or a result, and tells whether the game goes on.
    fn read_word(&mut self, entry: &mut Entry) -> bool {
        let start = self.column;
        self.column += word_length(self.rest());
        let word = &self.lines.line()[start..self.column];
        entry.marker = Outcome::read(word);
        if let Some(text) = move_in(word).filter(|_| entry.marker.is_none()) {
            entry.add_move(text, self.lines.place().line);
        }
        entry.marker.is_none()
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        self.read_entry().inspect_err(|_| self.has_failed = true).transpose()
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

/// The bytes in the first word of `text`, which has at least one letter. A move's number is a word.
fn word_length(text: &str) -> usize {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', '…']);
    if after_dots.len() < after_digits.len() {
        return text.len() - after_dots.len();
    }
    let ends_word =
        |c: char| c.is_whitespace() || matches!(c, '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*');
    text.char_indices().skip(1).find(|&(_, c)| ends_word(c)).map_or(text.len(), |(end, _)| end)
}

/// The move in `word`, unless it is a move's number or an annotation such as `$1`, `!?` or `+/-`.
fn move_in(word: &str) -> Option<&str> {
    let is_number = word.trim_end_matches(['.', '…']).bytes().all(|byte| byte.is_ascii_digit());
    let is_mark = word.starts_with('$')
        || matches!(word, "e.p." | "ep" | "N")
        || word.chars().all(|c| "!?+-=/#±∓⩲⩱∞".contains(c));
    (super::entry::is_null_move(word) || !(is_number || is_mark)).then_some(word)
}
