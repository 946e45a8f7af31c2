//! Opening books, from EPD or PGN, checked whole and kept small enough for millions of lines.

use std::path::Path;

use crate::board::{Bitboard, CastlingRight, Color, Draft, Game, Man, Move, Rules, Square};
use crate::notation::ReadError;
pub(crate) use crate::notation::book::Format;
use crate::notation::book::{Opening, Reader};

/// At least one opening, and in none of them is the game over.
#[derive(Debug, Default)]
pub(crate) struct Book {
    rules: Rules,
    /// Each line as a packed start and two bytes for each move.
    bytes: Vec<u8>,
    /// Where each line ends in `bytes`.
    ends: Vec<usize>,
    has_setups: bool,
    warnings: Vec<String>,
}

impl Book {
    /// Reads every line as one of the game `rules`, keeping at most `plies` after its set-up.
    pub(crate) fn read(
        path: &Path,
        format: Option<Format>,
        rules: Rules,
        plies: Option<usize>,
    ) -> Result<Book, ReadError> {
        let mut reader = Reader::open(path, format, rules, plies)?;
        let mut book = Book { rules, ..Book::default() };
        for opening in &mut reader {
            if let Opening { game, is_over: false } = opening? {
                book.has_setups |= game.position().in_setup();
                pack(&game, &mut book.bytes);
                book.ends.push(book.bytes.len());
            }
        }
        book.warnings = reader.warnings.lines();
        if book.len() == 0 { Err(reader.no_opening()) } else { Ok(book) }
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The opening with this index, which must be below [`Book::len`].
    pub(crate) fn line(&self, index: usize) -> Game {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        unpack(self.rules, &self.bytes[start..self.ends[index]]).expect("the book packed this line")
    }

    /// FNV-1a of the lines, which no change of format or comment alters.
    pub(crate) fn checksum(&self) -> u64 {
        let mix = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix)
    }

    /// Whether some line leaves a set-up for the players to finish.
    pub(crate) fn has_setups(&self) -> bool {
        self.has_setups
    }

    /// What the user should hear about lines that were skipped, shortened or repaired.
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }
}

/// Stands for no en passant square.
const NO_SQUARE: u8 = 64;

/// Takes about 50 bytes for a start, a quarter of what a `Position` does.
fn pack(game: &Game, bytes: &mut Vec<u8>) {
    let start = game.start();
    let (rooks, unplaced) = (Bitboard::from_iter(start.castling_rooks()), start.unplaced());
    bytes.extend(start.board().occupied().0.to_le_bytes());
    bytes.extend(start.men().map(|(_, man)| man.byte()));
    bytes.extend([start.turn() as u8, start.en_passant().map_or(NO_SQUARE, u8::from)]);
    bytes.extend([start.halfmoves(), start.fullmoves()].into_iter().flat_map(u32::to_le_bytes));
    bytes.extend([rooks.count() as u8, unplaced.len() as u8]);
    bytes.extend(rooks.into_iter().map(u8::from).chain(unplaced.into_iter().map(Man::byte)));
    if start.rules().is_defined() {
        bytes.extend(start.passage().0.to_le_bytes().into_iter().chain(start.checks()));
    }
    bytes.extend(game.moves().iter().flat_map(|mv| mv.bits().to_le_bytes()));
}

fn unpack(rules: Rules, mut bytes: &[u8]) -> Option<Game> {
    let mut take = |count: usize| bytes.split_off(..count);
    let square = |byte: u8| Square::try_from(byte).ok();
    let mut men = [None; 64];
    for square in Bitboard(u64::from_le_bytes(take(8)?.try_into().ok()?)) {
        men[square.to_usize()] = Some(Man::from_byte(take(1)?[0]));
    }
    let [turn, en_passant] = take(2)?.try_into().ok()?;
    let mut counter = || Some(u32::from_le_bytes(take(4)?.try_into().ok()?));
    let (halfmoves, fullmoves) = (counter()?, counter()?);
    let [rooks, unplaced] = take(2)?.try_into().ok()?;
    // In a set-up the rooks may be still to come.
    let owner = |rook: Square| {
        men[rook.to_usize()].map_or(Color::from_white(rook <= Square::H1), Man::color)
    };
    let right = |rook: Square| (owner(rook), CastlingRight::On(rook.file()));
    let castling = take(rooks.into())?.iter().copied().filter_map(square).map(right).collect();
    let unplaced: Vec<Man> = take(unplaced.into())?.iter().copied().map(Man::from_byte).collect();
    let (passage, checks) = match rules.is_defined() {
        true => (u64::from_le_bytes(take(8)?.try_into().ok()?), take(2)?.try_into().ok()),
        false => (0, None),
    };
    let draft = Draft {
        men,
        unplaced: (!unplaced.is_empty()).then_some(unplaced),
        turn: Color::from_white(turn == Color::White as u8),
        castling,
        en_passant: square(en_passant),
        halfmoves,
        fullmoves,
        jumps: Vec::new(),
        passage: Bitboard(passage),
        checks,
    };
    let mut game = Game::new(draft.check(rules).ok()?.0);
    for &bits in bytes.as_chunks().0 {
        game.play(Move::from_bits(u16::from_le_bytes(bits))?).ok()?;
    }
    Some(game)
}

#[cfg(test)]
mod tests;
