//! A book's checksum. Saved matches and studies hold it, so it may never change.

use crate::board::chess::Piece;
use crate::board::{Color, Game, Man, Square};
use crate::notation::fen;

/// Stands for no en passant square.
const NO_SQUARE: u8 = 64;

/// FNV-1a of the lines, which no change of format or comment alters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checksum(pub(super) u64);

impl Default for Checksum {
    fn default() -> Checksum {
        Checksum(0xcbf2_9ce4_8422_2325)
    }
}

impl Checksum {
    fn mix(&mut self, bytes: impl IntoIterator<Item = u8>) {
        let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.0 = bytes.into_iter().fold(self.0, step);
    }

    pub(super) fn add(&mut self, game: &Game) {
        let (start, moves) = (game.start(), game.moves().iter());
        if !start.rules().is_like_chess() {
            self.mix(fen::write(start).bytes());
            return self.mix(moves.flat_map(|mv| mv.bits().to_le_bytes()));
        }
        let (byte, unplaced) = (|man: Man| Piece::from(man).byte(), start.unplaced());
        self.mix(bits(start.men().map(|(square, _)| square)));
        self.mix(start.men().map(|(_, man)| byte(man)));
        self.mix([start.turn() as u8, start.en_passant().map_or(NO_SQUARE, u8::from)]);
        self.mix([start.halfmoves(), start.fullmoves()].into_iter().flat_map(u32::to_le_bytes));
        self.mix([start.castling_rooks().count() as u8, unplaced.len() as u8]);
        self.mix(start.castling_rooks().map(u8::from).chain(unplaced.into_iter().map(byte)));
        if start.rules().is_defined() {
            self.mix(bits(start.passage().into_iter()));
            self.mix([Color::Black, Color::White].map(|it| start.checks_left(it).unwrap_or(0)));
        }
        self.mix(moves.filter_map(|mv| mv.to_short()).flat_map(u16::to_le_bytes));
    }
}

fn bits(squares: impl Iterator<Item = Square>) -> [u8; 8] {
    squares.fold(0u64, |set, square| set | 1 << square.to_u32()).to_le_bytes()
}
