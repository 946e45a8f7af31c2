//! FEN, with brackets for the unplaced men of a set-up and a seventh field for jump counts. A game
//! from a file has Fairy-Stockfish's FEN, with jump counts as its last field.

mod fairy;

use std::fmt;
use std::num::IntErrorKind;

pub(super) use fairy::read as read_fairy;

use super::excerpt;
use crate::board::{
    CastlingRight, CastlingSide, Color, Draft, File, Man, Position, PositionError, Rank, Repair,
    Rules, Size, Square,
};

/// Why text is not the FEN of a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FenError {
    /// There are too few fields or too many.
    #[error("a FEN has 4 to 7 fields, and this has {0}")]
    FieldCount(usize),
    /// One field cannot be read.
    #[error("bad {name} field {text:?}: expected {expected}")]
    #[non_exhaustive]
    Field {
        /// Which field it is.
        name: &'static str,
        /// What it holds.
        text: String,
        /// What it should hold.
        expected: &'static str,
    },
    /// The fields can be read, but do not make a position.
    #[error(transparent)]
    Position(#[from] PositionError),
}

/// Reads a position of the game `rules`. The counters may be left out.
pub fn read(rules: Rules, text: &str) -> Result<Position, FenError> {
    read_with_repairs(rules, text).map(|(position, _)| position)
}

/// As [`read`], and also tells which rights had to be dropped.
pub fn read_with_repairs(rules: Rules, text: &str) -> Result<(Position, Vec<Repair>), FenError> {
    Ok(read_draft(rules, text)?.check(rules)?)
}

/// `position` as a draft for the game `rules`, to be changed and checked.
pub(crate) fn draft_of(position: &Position, rules: Rules) -> Result<Draft, FenError> {
    read_draft(rules, &write(position))
}

/// The fields of a FEN, not yet checked.
pub(crate) fn read_draft(rules: Rules, text: &str) -> Result<Draft, FenError> {
    match rules.definition() {
        Some(game) => {
            fairy::read(&game.army, game.hands.as_ref(), game.flips.as_ref(), game.size, text)
        }
        None => read_fields(text, Size::CHESS, &|it| {
            Man::from_letter(it.letter).filter(|_| !it.is_turned && !it.was_a_pawn)
        }),
    }
}

/// A piece's letter, with `+` before it or `~` after it.
#[derive(Clone, Copy)]
struct Token {
    letter: char,
    is_turned: bool,
    was_a_pawn: bool,
}

/// The piece that a token stands for.
type Letters<'a> = &'a dyn Fn(Token) -> Option<Man>;

fn read_fields(text: &str, size: Size, letters: Letters) -> Result<Draft, FenError> {
    let mut fields: Vec<&str> = text.trim_end().trim_end_matches(';').split_whitespace().collect();
    let count = fields.len();
    let jumps = fields.pop_if(|last| count == 7 || count > 4 && last.contains(':'));
    let [board, turn, castling, en_passant, ref counters @ ..] = fields[..] else {
        return Err(FenError::FieldCount(count));
    };
    if counters.len() > 2 {
        return Err(FenError::FieldCount(count));
    }
    let (board, unplaced) = board
        .find('[')
        .map_or((board, None), |bracket| (&board[..bracket], Some(&board[bracket..])));
    let counter = |index: usize, name, default| {
        counters.get(index).map_or(Ok(default), |text| read_counter(name, text))
    };
    let ranks = match size {
        Size::CHESS => "8 ranks of 8 squares, in piece letters and digits",
        _ => "the ranks and squares of the game's board, in piece letters and numbers",
    };
    Ok(Draft {
        men: field("board", ranks, board, |text| men(text, size, letters))?,
        unplaced: unplaced
            .map(|text| {
                field("unplaced men", "piece letters in brackets", text, |text| {
                    bracketed(text, letters)
                })
            })
            .transpose()?,
        turn: field("side to move", "w or b", turn, |text| Color::from_char(text.parse().ok()?))?,
        castling: field("castling", "-, or up to four of KQkq or files", castling, |text| {
            rights(text, size).filter(|rights| rights.len() <= 4)
        })?,
        en_passant: field("en passant", "- or a square", en_passant, |text| {
            squares(text, size).filter(|squares| squares.len() < 2)
        })?,
        halfmoves: counter(0, "halfmove clock", 0)?,
        fullmoves: counter(1, "move number", 1)?,
        jumps: jumps.map(read_jumps).transpose()?.unwrap_or_default(),
        checks: None,
    })
}

pub(super) fn read_counter(name: &'static str, text: &str) -> Result<u32, FenError> {
    field(name, "a whole number", text, number)
}

/// Reads a list of jump counts, such as `g1:2,c6:1`.
pub(crate) fn read_jumps(text: &str) -> Result<Vec<(Square, u8)>, FenError> {
    let one = |item: &str| {
        let (square, count) = item.split_once(':')?;
        Some((square.parse().ok()?, u8::try_from(number(count)?).unwrap_or(u8::MAX)))
    };
    field("jump counts", "a list such as g1:2,c6:1", text, |text| match text {
        "-" => Some(Vec::new()),
        _ => text.split(',').map(one).collect(),
    })
}

fn field<T>(
    name: &'static str,
    expected: &'static str,
    text: &str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<T, FenError> {
    read(text).ok_or_else(|| FenError::Field { name, text: excerpt(text), expected })
}

fn men(text: &str, size: Size, letters: Letters) -> Option<[Option<Man>; Square::COUNT]> {
    let (mut men, mut rows) = ([None; Square::COUNT], text.split('/'));
    for &rank in size.ranks().iter().rev() {
        let (mut files, mut row) = (size.files().iter(), rows.next()?.chars().peekable());
        while let Some(letter) = row.next() {
            let may_be_ten = letter == '1' && size.last_file >= File::J;
            match (
                letter.to_digit(10),
                row.next_if(|next| may_be_ten && ('0'..='2').contains(next)),
            ) {
                (_, Some(units)) => _ = files.nth(9 + units.to_digit(10)? as usize)?,
                (Some(empty @ 1..), _) => _ = files.nth(empty as usize - 1)?,
                _ => {
                    let is_turned = letter == '+';
                    let letter = if is_turned { row.next()? } else { letter };
                    let token =
                        Token { letter, is_turned, was_a_pawn: row.next_if_eq(&'~').is_some() };
                    men[Square::from_coords(*files.next()?, rank).to_usize()] =
                        Some(letters(token)?)
                }
            }
        }
        files.next().is_none().then_some(())?;
    }
    rows.next().is_none().then_some(men)
}

fn bracketed(text: &str, letters: Letters) -> Option<Vec<Man>> {
    match text.strip_prefix('[')?.strip_suffix(']')? {
        "-" => Some(Vec::new()),
        text => text
            .chars()
            .map(|letter| letters(Token { letter, is_turned: false, was_a_pawn: false }))
            .collect(),
    }
}

fn rights(text: &str, size: Size) -> Option<Vec<(Color, CastlingRight)>> {
    let one = |letter: char| {
        let right = match letter.to_ascii_lowercase() {
            'k' => CastlingRight::Outermost(CastlingSide::KingSide),
            'q' => CastlingRight::Outermost(CastlingSide::QueenSide),
            file => CastlingRight::On(File::from_char(file).filter(|&it| it <= size.last_file)?),
        };
        Some((Color::from_white(letter.is_ascii_uppercase()), right))
    };
    match text {
        "-" => Some(Vec::new()),
        _ => text.chars().map(one).collect(),
    }
}

/// Reads `-`, or names with nothing between them.
fn squares(text: &str, size: Size) -> Option<Vec<Square>> {
    let (mut squares, mut rest) = (Vec::new(), if text == "-" { "" } else { text });
    while !rest.is_empty() {
        let is_lower_case = rest.starts_with(char::is_lowercase);
        let (square, after) =
            Square::split_off(rest).filter(|it| is_lower_case && size.contains(it.0))?;
        squares.push(square);
        rest = after;
    }
    Some(squares)
}

fn number(text: &str) -> Option<u32> {
    match text.parse() {
        Ok(number) => Some(number),
        Err(error) => (*error.kind() == IntErrorKind::PosOverflow).then_some(u32::MAX),
    }
}

/// The FEN of `position`: six fields, and a seventh if any jumper has a count.
pub fn write(position: &Position) -> String {
    let six =
        format!("{} {} {}", four_fields(position), position.halfmoves(), position.fullmoves());
    match write_jumps(position) {
        Some(jumps) => format!("{six} {jumps}"),
        None => six,
    }
}

/// The fields that EPD shares: board, side to move, castling, en passant, and any count of checks.
pub(crate) fn four_fields(position: &Position) -> String {
    let rules = position.rules();
    let mut board = write_board(rules, |square| position.man_at(square));
    if position.in_setup() || rules.has_hands() {
        let letters: String = [position.unplaced(), position.in_hand()]
            .into_iter()
            .flatten()
            .map(|it| rules.letter(it))
            .collect();
        board = format!("{board}[{letters}]");
    }
    let passage: String = position.passage().into_iter().map(|it| it.to_string()).collect();
    let [castling, passage] =
        [write_castling(position), passage].map(|it| if it.is_empty() { "-".into() } else { it });
    let four = format!("{board} {} {castling} {passage}", position.turn().char());
    match Color::ALL.map(|color| position.checks_left(color)) {
        [Some(white), Some(black)] => format!("{four} {white}+{black}"),
        _ => four,
    }
}

/// The list of jump counts, if any is above 0.
pub(crate) fn write_jumps(position: &Position) -> Option<String> {
    let skilled = position.men().filter(|(_, man)| man.jumps() > 0);
    let items: Vec<_> = skilled.map(|(square, man)| format!("{square}:{}", man.jumps())).collect();
    (!items.is_empty()).then(|| items.join(","))
}

/// Adds the letter of `man`, with the marks of a promoted piece.
#[inline]
pub(super) fn write_man(text: &mut String, letter: impl Fn(Man) -> char, man: Man) {
    text.extend(man.origin().map(|_| '+'));
    text.push(letter(man.origin().map_or(man, |role| role.of(man.color()))));
    text.extend(man.was_a_pawn().then_some('~'));
}

/// The first field, without brackets.
pub(crate) fn write_board(rules: Rules, man_at: impl Fn(Square) -> Option<Man>) -> String {
    let (size, letter, mut text) = (rules.size(), rules.letters(), String::with_capacity(80));
    for &rank in size.ranks().iter().rev() {
        let mut empty = 0;
        let end_run = |text: &mut String, empty: &mut u8| match std::mem::take(empty) {
            0 => {}
            count @ ..10 => text.push(char::from(b'0' + count)),
            count => text.extend(['1', char::from(b'0' + count - 10)]),
        };
        for &file in size.files() {
            match man_at(Square::from_coords(file, rank)) {
                Some(man) => {
                    end_run(&mut text, &mut empty);
                    write_man(&mut text, &letter, man);
                }
                None => empty += 1,
            }
        }
        end_run(&mut text, &mut empty);
        text.extend((rank > Rank::First).then_some('/'));
    }
    text
}

fn write_castling(position: &Position) -> String {
    let mut letters = String::new();
    for color in Color::ALL {
        let is_own = |&rook: &Square| position.man_at(rook).is_some_and(|it| it.color() == color);
        let mut add =
            |letter: char| letters.push(color.fold_wb(letter.to_ascii_uppercase(), letter));
        let (king, gates) = position.files_beside_rights(color);
        king.into_iter().for_each(|file| add(file.char()));
        for rook in position.castling_rooks().rev().filter(is_own) {
            let is_outermost = |side| position.letter_stands_for(color, side, rook);
            let letter = match CastlingSide::ALL.into_iter().find(|&side| is_outermost(side)) {
                Some(CastlingSide::KingSide) => 'k',
                Some(CastlingSide::QueenSide) => 'q',
                None => rook.file().char(),
            };
            add(letter);
        }
        gates.into_iter().for_each(|file| add(file.char()));
    }
    letters
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} | {}", self.rules(), write(self))
    }
}
