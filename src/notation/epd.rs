//! EPD: a position on each line, with operations such as `bm Qg6;`.
//!
//! ```
//! use steeplechase::notation::{epd, fen};
//!
//! let line = "4k3/8/8/8/8/8/P7/4K1N1 w - - fmvn 9; jumps \"g1:2\"; id \"ending 1\";";
//! let record = epd::read("nimble".parse()?, line)?;
//! assert_eq!(fen::write(&record.position), "4k3/8/8/8/8/8/P7/4K1N1 w - - 0 9 g1:2");
//! assert_eq!(record.operands("id"), Some(&["ending 1".to_owned()][..]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt::Write;
use std::io::Read;
use std::path::Path;

use super::fen::{self, FenError};
use super::text::Lines;
use super::{Place, ReadError, san};
use crate::board::{Game, Position, Repair, Rules};

/// The longest line, in bytes.
const MAX_LINE: usize = 1 << 20;

/// The opcodes that may follow `moves` with no semicolon.
const TASKS: [&str; 4] = ["bm", "am", "dm", "id"];

/// One line of EPD.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The position, with its counters and jump counts.
    pub position: Position,
    /// Each other opcode with its operands, in the order of the line and without quotes.
    pub operations: Vec<(String, Vec<String>)>,
    /// The rights that had to be dropped.
    pub repairs: Vec<Repair>,
}

impl Record {
    /// The operands of `opcode`, if the line has it.
    pub fn operands(&self, opcode: &str) -> Option<&[String]> {
        let found = self.operations.iter().find(|(own, _)| own.eq_ignore_ascii_case(opcode));
        found.map(|(_, operands)| &operands[..])
    }

    /// The position and the moves that follow it, in a line such as `FEN moves c2c4 e7e5`.
    pub fn game(&self) -> Result<Game, EpdError> {
        self.replay(|_| true)
    }

    /// As [`Record::game`], while the game `goes_on`.
    pub(crate) fn replay(&self, goes_on: impl Fn(&Game) -> bool) -> Result<Game, EpdError> {
        let mut game = Game::new(self.position);
        let words = self.operands("moves").unwrap_or_default().iter();
        let words = words.flat_map(|operand| operand.split([' ', ',']));
        for text in words.map(without_number).filter(|text| !text.is_empty()) {
            if !goes_on(&game) {
                break;
            }
            san::play(&mut game, text)
                .map_err(|error| EpdError::Move(error.at(game.position())))?;
        }
        Ok(game)
    }
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// Why text is not a line of EPD.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EpdError {
    /// The position cannot be read.
    #[error(transparent)]
    Fen(#[from] FenError),
    /// An operand has no closing quote.
    #[error("a quote is opened and never closed")]
    Quote,
    /// What follows the position is not an operation.
    #[error("expected an opcode such as bm or id, not {0:?}: give one position a line")]
    Opcode(String),
    /// The line is too long to be EPD.
    #[error("the line is over {} MiB", MAX_LINE >> 20)]
    TooLong,
    /// One of the moves after the position cannot be played.
    #[error("{0}")]
    Move(String),
}

/// Reads a line that starts with the four fields of EPD, or with a whole FEN.
pub fn read(rules: Rules, line: &str) -> Result<Record, EpdError> {
    if line.len() > MAX_LINE {
        return Err(EpdError::TooLong);
    }
    let (fields, rest) = line.split_at(fen_length(rules, line));
    let mut draft = fen::read_draft(rules, fields)?;
    let mut operations = Vec::new();
    for (opcode, operands) in read_operations(rules, rest)? {
        match opcode.as_str() {
            "hmvc" => draft.halfmoves = fen::read_counter("hmvc", &operands.join(" "))?,
            "fmvn" => draft.fullmoves = fen::read_counter("fmvn", &operands.join(" "))?,
            "moves" if let Some(end) = operands.iter().position(|it| TASKS.contains(&&**it)) => {
                operations.push((opcode, operands[..end].to_vec()));
                operations.push((operands[end].clone(), operands[end + 1..].to_vec()));
            }
            "jumps" => draft.jumps = fen::read_jumps(&operands.concat())?,
            _ => operations.push((opcode, operands)),
        }
    }
    let (position, repairs) = draft.check(rules).map_err(FenError::from)?;
    Ok(Record { position, operations, repairs })
}

/// How much of `line` is FEN: four fields, and any counters and jump counts that follow.
fn fen_length(rules: Rules, line: &str) -> usize {
    let last = 6 + usize::from(rules.is_defined());
    let head = line.split_once(';').map_or(line, |(head, _)| head);
    let mut rest = head;
    for index in 0..=last {
        let trimmed = rest.trim_start();
        let (field, after) =
            trimmed.split_at(trimmed.find(char::is_whitespace).unwrap_or(trimmed.len()));
        let is_number =
            field.trim_start_matches(['-', '+']).starts_with(|c: char| c.is_ascii_digit());
        if index >= 4 && !(is_number && index < last || field.contains(':') && !field.contains('"'))
        {
            break;
        }
        rest = after;
    }
    head.len() - rest.len()
}

fn read_operations(rules: Rules, mut text: &str) -> Result<Vec<(String, Vec<String>)>, EpdError> {
    let mut operations = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c == ';' || c.is_whitespace());
        if text.is_empty() || text.starts_with('#') {
            return Ok(operations);
        }
        let mut words = Vec::new();
        while !text.is_empty() && !text.starts_with(';') {
            let (word, rest) = read_word(text)?;
            words.push(word);
            text = rest.trim_start();
        }
        let opcode = words.remove(0);
        if is_board(rules, &opcode) {
            return Err(EpdError::Opcode(super::excerpt(&opcode)));
        }
        operations.push((opcode, words));
    }
}

/// Splits off a bare word or a quoted string.
fn read_word(text: &str) -> Result<(String, &str), EpdError> {
    if let Some(quoted) = text.strip_prefix('"') {
        return super::unquote(quoted, |_| true).ok_or(EpdError::Quote);
    }
    let end = text.find(|c: char| c == ';' || c.is_whitespace()).unwrap_or(text.len());
    Ok((text[..end].to_owned(), &text[end..]))
}

/// Whether `word` has the shape of a FEN's first field, in which the hands may be one more rank.
pub(crate) fn is_board(rules: Rules, word: &str) -> bool {
    let ranks = usize::from(rules.ranks());
    (ranks.max(2)..=ranks + usize::from(rules.has_hands())).contains(&word.split('/').count())
}

/// The line for `position`, with `hmvc`, `fmvn` and `jumps` where they say something.
pub fn write(position: &Position) -> String {
    let mut line = fen::four_fields(position);
    if (position.halfmoves(), position.fullmoves()) != (0, 1) {
        let _ = write!(line, " hmvc {}; fmvn {};", position.halfmoves(), position.fullmoves());
    }
    if let Some(jumps) = fen::write_jumps(position) {
        let _ = write!(line, " jumps \"{jumps}\";");
    }
    line
}

/// Reads a file a line at a time, passing over blank lines and `#` comments.
pub struct Reader<'a> {
    lines: Lines<'a>,
    rules: Rules,
}

impl<'a> Reader<'a> {
    /// Opens a file of positions of the game `rules`.
    pub fn open(path: &Path, rules: Rules) -> Result<Reader<'a>, ReadError> {
        Ok(Reader::over(Lines::open(path)?, rules))
    }

    /// As [`Reader::open`], for any source of bytes.
    pub fn new(input: impl Read + 'a, rules: Rules) -> Result<Reader<'a>, ReadError> {
        Ok(Reader::over(Lines::new(input)?, rules))
    }

    pub(crate) fn over(lines: Lines<'a>, rules: Rules) -> Reader<'a> {
        Reader { lines, rules }
    }

    /// The line of the last record.
    pub(crate) fn place(&self) -> &Place {
        self.lines.place()
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.lines.advance_to_content() {
            Ok(true) => {
                Some(read(self.rules, self.lines.line()).map_err(|e| self.place().error(e)))
            }
            Ok(false) => None,
            Err(error) => Some(Err(error)),
        }
    }
}

#[cfg(test)]
mod tests;
