//! Opening books, from EPD or PGN, checked whole and kept small enough for millions of lines.

mod checksum;

use std::path::Path;

use crate::board::{Draft, Game, Man, Move, Rules, Square};
pub(crate) use crate::notation::book::Format;
use crate::notation::book::{Opening, Reader};
use crate::notation::{ReadError, fen};
use checksum::Checksum;

/// At least one opening, and in none of them is the game over.
#[derive(Debug, Default)]
pub(crate) struct Book {
    rules: Rules,
    /// Each line as a packed start, and four bytes for each move.
    bytes: Vec<u8>,
    /// Where each line ends in `bytes`.
    ends: Vec<usize>,
    checksum: Checksum,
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
                book.checksum.add(&game);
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

    pub(crate) fn checksum(&self) -> u64 {
        self.checksum.0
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

/// A bit for each square, a byte or two for each man, and the FEN's other fields take about 55 bytes.
fn pack(game: &Game, bytes: &mut Vec<u8>) {
    let (start, text) = (game.start(), fen::write(game.start()));
    let men: Vec<_> = start.rules().squares().map(|square| start.man_at(square)).collect();
    bytes.extend(
        men.chunks(8).map(|men| men.iter().rfold(0, |bits, it| bits << 1 | u8::from(it.is_some()))),
    );
    for man in men.into_iter().flatten() {
        leb128::write::unsigned(bytes, man.bits().into()).expect("a vector takes any bytes");
    }
    bytes.extend(text.bytes().skip_while(|byte| !b" [".contains(byte)).chain([0]));
    bytes.extend(game.moves().iter().flat_map(|mv| mv.bits().to_le_bytes()));
}

fn unpack(rules: Rules, bytes: &[u8]) -> Option<Game> {
    let (occupied, mut rest) = bytes.split_at(rules.squares().count().div_ceil(8));
    let mut men = [None; Square::COUNT];
    for (_, square) in
        rules.squares().enumerate().filter(|(at, _)| occupied[at / 8] >> (at % 8) & 1 == 1)
    {
        men[square.to_usize()] =
            Some(Man::from_bits(leb128::read::unsigned(&mut rest).ok()? as u16));
    }
    let (fields, moves) = rest.split_at(rest.iter().position(|&byte| byte == 0)?);
    let text = fen::write_board(rules, |_| None) + str::from_utf8(fields).ok()?;
    let mut game =
        Game::new(Draft { men, ..fen::read_draft(rules, &text).ok()? }.check(rules).ok()?.0);
    for &bits in moves[1..].as_chunks().0 {
        game.play(Move::from_bits(u32::from_le_bytes(bits))?).ok()?;
    }
    Some(game)
}

#[cfg(test)]
mod tests;
