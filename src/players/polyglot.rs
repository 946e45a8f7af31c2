//! Polyglot opening books, and a player that moves from one while it can.
//!
//! A book is a list of 16-byte entries in the order of their keys, each with a position's Zobrist
//! key, a move and a weight, all big-endian.

use std::fs::{self, File};
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use rand::seq::IndexedRandom;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _};

use super::{Choice, Fault, Player, Remarks, Turn};
use crate::board::{Game, Move, Position, Square};
use crate::jobs;
use crate::notation::{coordinate, fen};

const ENTRY_BYTES: u64 = 16;
/// More entries than any position has moves.
const MAX_ENTRIES_PER_KEY: u64 = 256;
/// How many entries are checked in a book that stays on the disk.
const SAMPLE: u64 = 4096;

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

pub(crate) struct Polyglot {
    source: Mutex<Box<dyn Source>>,
    entries: u64,
}

struct BookMove {
    key: u64,
    mv: u16,
    weight: u16,
}

impl Polyglot {
    pub(crate) fn open(path: &Path, stays_on_disk: bool) -> Result<Polyglot> {
        let open = || {
            ensure!(fs::metadata(path)?.is_file(), "it is not a file");
            match stays_on_disk {
                true => Polyglot::new(Box::new(File::open(path)?), SAMPLE),
                false => Polyglot::from_bytes(fs::read(path)?),
            }
        };
        open().with_context(|| format!("cannot use the book {}", path.display()))
    }

    pub(crate) fn from_bytes(bytes: Vec<u8>) -> Result<Polyglot> {
        Polyglot::new(Box::new(Cursor::new(bytes)), u64::MAX)
    }

    fn new(mut source: Box<dyn Source>, checked: u64) -> Result<Polyglot> {
        let bytes = source.seek(SeekFrom::End(0))?;
        ensure!(bytes > 0, "it is empty");
        let book = Polyglot { source: Mutex::new(source), entries: bytes / ENTRY_BYTES };
        let keys = (0..book.entries.min(checked)).map(|index| Some(book.entry(index)?.key));
        ensure!(
            bytes.is_multiple_of(ENTRY_BYTES) && keys.is_sorted(),
            "it is cut short, or is not in Polyglot's format; for PGN or EPD, use -openings"
        );
        Ok(book)
    }

    fn entry(&self, index: u64) -> Option<BookMove> {
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = [0; ENTRY_BYTES as usize];
        source.seek(SeekFrom::Start(index * ENTRY_BYTES)).ok()?;
        source.read_exact(&mut bytes).ok()?;
        let bits = u128::from_be_bytes(bytes);
        Some(BookMove {
            key: (bits >> 64) as u64,
            mv: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }

    /// The book's moves that are legal in `position`, with their weights.
    pub(crate) fn moves(&self, position: &Position) -> Vec<(Move, u32)> {
        let Some(key) = key(position) else { return Vec::new() };
        let (mut low, mut high) = (0, self.entries);
        while low < high {
            let middle = low.midpoint(high);
            let is_before = self.entry(middle).is_some_and(|entry| entry.key < key);
            (low, high) = if is_before { (middle + 1, high) } else { (low, middle) };
        }
        let own = |index| self.entry(index).filter(|entry| entry.key == key);
        let weighed = |entry: BookMove| Some((read_move(position, entry.mv)?, entry.weight.into()));
        (low..low + MAX_ENTRIES_PER_KEY).map_while(own).filter_map(weighed).collect()
    }
}

/// shakmaty's 64-bit keys are Polyglot's. `None` for a position that chess does not have.
fn key(position: &Position) -> Option<u64> {
    let fen: shakmaty::fen::Fen = fen::four_fields(position).parse().ok()?;
    let chess: Chess = fen.into_position(CastlingMode::Chess960).ok()?;
    Some(chess.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0)
}

/// From the lowest bit: six for the target, six for the origin, and three for the promotion.
fn read_move(position: &Position, bits: u16) -> Option<Move> {
    let [from, to] = [bits >> 6, bits].map(|square| Square::new(u32::from(square & 63)));
    let promotion = ["", "n", "b", "r", "q"].get(usize::from(bits >> 12))?;
    coordinate::read(position, &format!("{from}{to}{promotion}")).ok()
}

/// A player, and the book that moves for it.
pub(crate) struct Booked<'a> {
    player: &'a mut dyn Player,
    /// With the number of moves, from the start of a game, for which it is used.
    book: Option<(&'a Polyglot, u32)>,
    /// With the same seed and books, both games of a pair follow the same line.
    seed: u64,
    found: Option<Move>,
}

impl<'a> Booked<'a> {
    pub(crate) fn new(
        player: &'a mut dyn Player,
        book: Option<(&'a Polyglot, u32)>,
        seed: u64,
    ) -> Booked<'a> {
        Booked { player, book, seed, found: None }
    }

    fn look_up(&self, game: &Game) -> Option<Move> {
        let moves = (game.moves().len() - game.setup_plies()) / 2;
        let (book, _) = self.book.filter(|&(_, depth)| moves < depth as usize)?;
        let mut rng = jobs::rng(self.seed, game.moves().len() as u64);
        Some(book.moves(game.position()).choose_weighted(&mut rng, |found| found.1).ok()?.0)
    }
}

impl Player for Booked<'_> {
    fn new_game(&mut self) -> Result<(), Fault> {
        self.player.new_game()
    }

    fn prepare(&mut self, game: &Game) -> Result<(), Fault> {
        self.found = self.look_up(game);
        self.player.prepare(game)
    }

    fn choose(&mut self, game: &Game, turn: &Turn) -> Result<Choice, Fault> {
        match self.found {
            Some(mv) => Ok(Choice { mv, thought: None }),
            None => self.player.choose(game, turn),
        }
    }

    fn remarks(&mut self, game: &Game, mv: Move) -> Option<Box<Remarks>> {
        match self.found {
            Some(_) => Some(Box::new(Remarks { is_from_book: true, ..Remarks::default() })),
            None => self.player.remarks(game, mv),
        }
    }

    fn ponder(&mut self, game: &Game, turn: &Turn) {
        if self.found.is_none() {
            self.player.ponder(game, turn);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Rules;

    #[test]
    fn keys_are_those_of_the_formats_description() {
        for (text, expected) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", 0x463b96181691fc9c),
            ("rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6", 0x22a48b5a8e47ff78),
            ("rnbqkbnr/p1pppppp/8/8/P6P/R1p5/1P1PPPP1/1NBQKBNR b Kkq -", 0x5c3f9b829b279560),
        ] {
            assert_eq!(key(&fen::read(Rules::CHESS, text).unwrap()), Some(expected));
        }
    }

    #[test]
    fn castling_is_the_king_taking_its_rook_and_promotions_are_counted_from_the_knight() {
        let position = fen::read(Rules::CHESS, "4k3/P7/8/8/8/8/8/4K2R w K -").unwrap();
        for (bits, text) in [(4 << 6 | 7, "e1g1"), (1 << 12 | 48 << 6 | 56, "a7a8n")] {
            assert_eq!(read_move(&position, bits), coordinate::read(&position, text).ok());
        }
    }
}
