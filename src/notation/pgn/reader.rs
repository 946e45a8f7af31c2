//! Cuts PGN text into games. It knows no rules.

mod list;
mod tags;

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

use super::Entry;
use super::movetext::{Kind, Token, kind_of, result_at, word_length};
use crate::notation::ReadError;
use crate::notation::text::Lines;

/// The most text that one game may take.
pub(crate) const MAX_GAME_BYTES: usize = 16 << 20;
/// How deep variations may nest.
const MAX_DEPTH: usize = 1_000;
/// The most tags that one game may have.
pub(crate) const MAX_TAGS: usize = 1_000;

/// Reads a game at a time, in memory that does not grow with the file. It ends at its first error.
pub struct Reader<'a> {
    lines: Lines<'a>,
    /// How much of the present line has been read, in bytes.
    column: usize,
    /// The bytes of the lines that the present game has begun.
    size: usize,
    /// The tags read for the present game, repeats included.
    tags: usize,
    /// The line of the present game's last move, and how many lines have its moves.
    last_move_line: u64,
    move_lines: usize,
    has_numbers: bool,
    /// Whether moves with no tags or numbers are an opening for each line, once that is known.
    is_list: Option<bool>,
    /// The openings that were read to find that out.
    ready: VecDeque<Entry>,
    /// The present comment. It is here so that its room serves again.
    comment: String,
    /// Whether the last entry was more than a result, and no stray result has followed it.
    follows_game: bool,
    has_failed: bool,
    /// A copy of what has been read, if one is wanted, and the column up to which it goes.
    copy: Option<(String, usize)>,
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
        Reader {
            column: lines.line().len(),
            lines,
            size: 0,
            tags: 0,
            last_move_line: 0,
            move_lines: 0,
            has_numbers: false,
            is_list: None,
            ready: VecDeque::new(),
            comment: String::new(),
            follows_game: false,
            has_failed: false,
            copy: None,
        }
    }

    /// The next game, and the text that was read for it. After the last game, that is the file's rest.
    #[cfg(feature = "tools")]
    pub(crate) fn next_with_text(&mut self) -> Result<(Option<Entry>, String), ReadError> {
        self.copy = Some((String::new(), self.column));
        let entry = self.next().transpose()?;
        let (text, copied) = self.copy.take().unwrap_or_default();
        Ok((entry, text + &self.lines.line()[copied..self.column]))
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        if let Some(entry) = self.ready.pop_front() {
            return Ok(Some(entry));
        }
        let mut entry = Entry::default();
        (self.size, self.tags, self.move_lines, self.has_numbers) = (0, 0, 0, false);
        self.is_list.take_if(|is_list| !*is_list);
        while let Some(first) = self.peek()? {
            if entry.is_empty() {
                entry.place = self.lines.place().clone();
            }
            if !self.read_item(first, &mut entry)? {
                break;
            }
        }
        if self.move_lines > 1 && entry.marker.is_none() && self.is_in_list(&entry) {
            self.ready = list::split(&entry).into();
            self.ready.iter_mut().for_each(Entry::find_odd_result);
            return Ok(self.ready.pop_front());
        }
        entry.find_odd_result();
        self.follows_game = self.tags > 0 || entry.has_moves();
        Ok((!entry.is_empty()).then_some(entry))
    }

    /// Reads what starts with `first`, and tells whether the game goes on.
    fn read_item(&mut self, first: char, entry: &mut Entry) -> Result<bool, ReadError> {
        match first {
            '[' => self.read_tag(entry),
            '{' | ';' => self.read_comment(Kind::Comment, true, entry).and(Ok(true)),
            '(' => self.read_variation(entry).and(Ok(true)),
            ')' | '}' => Err(self.error(format!("this {first} closes nothing"))),
            _ if entry.has_moves() && self.is_at_next_game(entry) => Ok(false),
            '0' | '1' | '½' | '*' => self.read_result_or_word(entry),
            _ => {
                self.read_word(true, entry);
                Ok(true)
            }
        }
    }

    fn rest(&self) -> &str {
        &self.lines.line()[self.column..]
    }

    fn error(&self, cause: impl ToString) -> ReadError {
        self.lines.place().error(cause)
    }

    fn next_line(&mut self) -> Result<bool, ReadError> {
        if let Some((text, copied)) = &mut self.copy {
            text.extend([&self.lines.line()[std::mem::take(copied)..], "\n"]);
        }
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

    fn read_comment(
        &mut self,
        kind: Kind,
        is_main: bool,
        entry: &mut Entry,
    ) -> Result<(), ReadError> {
        let runs_to_line_end = self.rest().starts_with(';');
        let line = self.lines.place().line;
        self.comment.clear();
        self.column += 1;
        loop {
            let rest = &self.lines.line()[self.column..];
            let end = if runs_to_line_end { None } else { rest.find('}') };
            let part = &rest[..end.unwrap_or(rest.len())];
            self.comment.push_str(part.trim());
            self.column += part.len() + usize::from(end.is_some());
            if end.is_some() || runs_to_line_end {
                break;
            } else if !self.next_line()? || self.rest().starts_with("[Event \"") {
                return Err(self.lines.place().at(line).error("this { is never closed"));
            }
            self.comment.push(' ');
        }
        let text = self.comment.trim();
        if !text.is_empty() {
            entry.movetext.push(Token { kind, text, is_main, line });
        }
        Ok(())
    }

    fn read_variation(&mut self, entry: &mut Entry) -> Result<(), ReadError> {
        let opened = self.lines.place().line;
        let mut depth = 0;
        loop {
            match self.peek()? {
                None | Some('[') => {
                    return Err(self.lines.place().at(opened).error("this ( is never closed"));
                }
                Some('{' | ';') => self.read_comment(Kind::Comment, false, entry)?,
                Some('(') if depth == MAX_DEPTH => {
                    return Err(self.error(format!("variations nest over {MAX_DEPTH} deep")));
                }
                Some('(') => {
                    depth += 1;
                    self.take(1, Kind::Open, false, entry);
                }
                Some(')') => {
                    depth -= 1;
                    self.take(1, Kind::Close, false, entry);
                }
                Some(_) => match result_at(self.rest()) {
                    Some((_, length)) => self.take(length, Kind::Mark, false, entry),
                    None => self.read_word(false, entry),
                },
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    /// Tells whether the game goes on.
    fn read_result_or_word(&mut self, entry: &mut Entry) -> Result<bool, ReadError> {
        let Some((outcome, length)) = result_at(self.rest()) else {
            self.read_word(true, entry);
            return Ok(true);
        };
        self.column += length;
        // A result that comes twice, or that a line's end has split, is not another game.
        if entry.is_empty() && std::mem::take(&mut self.follows_game) {
            return Ok(true);
        }
        entry.marker = Some(outcome);
        while self.has_whole_comment() {
            self.peek()?;
            self.read_comment(Kind::Aside, true, entry)?;
        }
        Ok(false)
    }

    fn has_whole_comment(&self) -> bool {
        let rest = self.rest().trim_start();
        rest.starts_with(';') || rest.starts_with('{') && rest.contains('}')
    }

    /// Reads a move, its number or a mark.
    fn read_word(&mut self, is_main: bool, entry: &mut Entry) {
        let length = word_length(self.rest());
        let (kind, line) = (kind_of(&self.rest()[..length]), self.lines.place().line);
        if is_main && kind == Kind::Move {
            self.move_lines += usize::from(self.move_lines == 0 || line != self.last_move_line);
            self.last_move_line = line;
        }
        self.has_numbers |= is_main && kind == Kind::Number;
        self.take(length, kind, is_main, entry);
    }

    /// Makes a token of the next `length` bytes.
    fn take(&mut self, length: usize, kind: Kind, is_main: bool, entry: &mut Entry) {
        let (text, line) = (&self.rest()[..length], self.lines.place().line);
        entry.movetext.push(Token { kind, text, is_main, line });
        self.column += length;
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
