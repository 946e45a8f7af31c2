//! The file of training games.
//!
//! It is a [journal](crate::jobs::journal) named `STEEPDAT`, with one record for each game:
//!
//! - the game's number in its run, 64 bits
//! - White's result in half points, 8 bits
//! - the game's name and the FEN of its start, each after an 8-bit length, or after a 0 and a
//!   16-bit one. A game from a file has its portable name, which holds its definition
//! - for each ply, the move and the score in centipawns for the mover, 16 bits each

use crate::board::{Move, Position};
use crate::jobs::journal::Format;
use crate::notation::fen;

pub(super) const FORMAT: Format = Format {
    header: b"STEEPDAT\x01\0\0\0",
    name: "Steeplechase training data",
    // Four bytes for each ply of the longest game that is played, and to spare.
    max_body_bytes: 1 << 17,
};

/// The score of a ply that has none, or one that is a mate.
pub(crate) const NO_SCORE: i16 = i16::MIN;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LabelledGame {
    pub(crate) number: u64,
    pub(crate) white_half_points: u8,
    /// A position in play.
    pub(crate) start: Position,
    /// Each move is legal after those before it.
    pub(crate) plies: Vec<(Move, i16)>,
}

impl LabelledGame {
    pub(crate) fn to_body(&self) -> Vec<u8> {
        let mut body = self.number.to_le_bytes().to_vec();
        body.push(self.white_half_points);
        for text in [self.start.rules().portable(), fen::write(&self.start)] {
            match u8::try_from(text.len()) {
                Ok(length) => body.push(length),
                Err(_) => body.extend([0].into_iter().chain((text.len() as u16).to_le_bytes())),
            }
            body.extend(text.bytes());
        }
        for (mv, score) in &self.plies {
            body.extend([mv.bits().to_le_bytes(), score.to_le_bytes()].as_flattened());
        }
        body
    }

    pub(super) fn from_body(body: &[u8]) -> Option<LabelledGame> {
        let (number, rest) = body.split_first_chunk()?;
        let (&white_half_points, rest) = rest.split_first().filter(|(points, _)| **points <= 2)?;
        let (name, rest) = split_text(rest)?;
        let (start, rest) = split_text(rest)?;
        let start = fen::read(name.parse().ok()?, start).ok().filter(|start| !start.in_setup())?;
        let (plies, []) = rest.as_chunks::<4>() else { return None };
        let mut position = start;
        let read_ply = |&[move_low, move_high, low, high]: &[u8; 4]| {
            let mv = Move::from_bits(u16::from_le_bytes([move_low, move_high]))?;
            position = position.play(mv).ok()?;
            Some((mv, i16::from_le_bytes([low, high])))
        };
        let plies = plies.iter().map(read_ply).collect::<Option<_>>()?;
        Some(LabelledGame { number: u64::from_le_bytes(*number), white_half_points, start, plies })
    }
}

fn split_text(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match bytes {
        [0, low, high, rest @ ..] => (u16::from_le_bytes([*low, *high]), rest),
        [length, rest @ ..] => (u16::from(*length), rest),
        [] => return None,
    };
    let (text, rest) = rest.split_at_checked(length.into())?;
    Some((str::from_utf8(text).ok()?, rest))
}
