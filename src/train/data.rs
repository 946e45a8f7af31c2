//! The file of training games.
//!
//! It is little-endian: `STEEPDAT` and a 32-bit version, then one record for each game, so that a
//! file which is cut off loses only its last. A record is its length and the CRC-32 of its body, as
//! 32 bits each, and the body:
//!
//! - the game's number in its run, 64 bits
//! - White's result in half points, 8 bits
//! - the game's name and the FEN of its start, each after an 8-bit length
//! - for each ply, the move and the score in centipawns for the mover, 16 bits each

use std::io::{self, Read};

use crate::board::{Move, Position};
use crate::notation::fen;

pub(crate) const HEADER: &[u8; 12] = b"STEEPDAT\x01\0\0\0";
const MAGIC_BYTES: usize = 8;
/// Four bytes for each ply of the longest game that the fifty-move rule allows, and to spare.
const MAX_RECORD_BYTES: usize = 1 << 17;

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

#[derive(Debug, thiserror::Error)]
pub(crate) enum DataError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not Steeplechase training data")]
    Foreign,
    #[error("it has a format version that this release does not read")]
    Version,
    #[error("the game at byte {0} is damaged")]
    Damaged(u64),
    #[error("the positions do not fit in memory: train on fewer at a time, with --from")]
    TooMany,
}

impl LabelledGame {
    /// The whole record.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut body = self.number.to_le_bytes().to_vec();
        body.push(self.white_half_points);
        for text in [self.start.rules().to_string(), fen::write(&self.start)] {
            body.push(text.len() as u8);
            body.extend(text.bytes());
        }
        for (mv, score) in &self.plies {
            body.extend([mv.bits().to_le_bytes(), score.to_le_bytes()].as_flattened());
        }
        let head = [body.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
        [head.as_flattened(), &body].concat()
    }

    fn from_body(body: &[u8]) -> Option<LabelledGame> {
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
    let (&length, rest) = bytes.split_first()?;
    let (text, rest) = rest.split_at_checked(length.into())?;
    Some((str::from_utf8(text).ok()?, rest))
}

pub(crate) struct DataReader<R> {
    source: R,
    whole_bytes: u64,
}

impl<R: Read> DataReader<R> {
    pub(crate) fn new(source: R) -> Result<DataReader<R>, DataError> {
        let mut reader = DataReader { source, whole_bytes: 0 };
        let header = reader.up_to(HEADER.len())?;
        match header.get(..MAGIC_BYTES) {
            _ if header == HEADER => reader.whole_bytes = HEADER.len() as u64,
            // Cut off inside the header, the file has no games.
            _ if HEADER.starts_with(&header) => {}
            Some(magic) if HEADER.starts_with(magic) => return Err(DataError::Version),
            _ => return Err(DataError::Foreign),
        }
        Ok(reader)
    }

    /// The length of the header and the games read so far.
    pub(crate) fn whole_bytes(&self) -> u64 {
        self.whole_bytes
    }

    /// The next game, or `None` at the end or at a last record that was cut off.
    pub(crate) fn next_game(&mut self) -> Result<Option<LabelledGame>, DataError> {
        let head = self.up_to(8)?;
        let (&[length, checksum], _) = head.as_chunks::<4>() else { return Ok(None) };
        let (length, damaged) =
            (u32::from_le_bytes(length) as usize, DataError::Damaged(self.whole_bytes));
        if length > MAX_RECORD_BYTES {
            return Err(damaged);
        }
        let body = self.up_to(length)?;
        if body.len() < length {
            return Ok(None);
        }
        let is_intact = crc32fast::hash(&body) == u32::from_le_bytes(checksum);
        let game = LabelledGame::from_body(&body).filter(|_| is_intact).ok_or(damaged)?;
        self.whole_bytes += (head.len() + length) as u64;
        Ok(Some(game))
    }

    fn up_to(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count);
        self.source.by_ref().take(count as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
