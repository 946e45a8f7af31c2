//! The file of training games.
//!
//! It is a [journal](crate::jobs::journal) named `STEEPDAT`, with one record for each game:
//!
//! - the game's number in its run, 64 bits
//! - White's result in half points, 8 bits
//! - the game's name and the FEN of its start, each after an 8-bit length
//! - for each ply, the move and the score in centipawns for the mover, 16 bits each

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::board::{Move, Position};
use crate::jobs;
use crate::jobs::journal::{Format, Records};
use crate::notation::fen;

pub(super) const FORMAT: Format = Format {
    header: b"STEEPDAT\x01\0\0\0",
    name: "Steeplechase training data",
    // Four bytes for each ply of the longest game that the fifty-move rule allows, and to spare.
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
        for text in [self.start.rules().to_string(), fen::write(&self.start)] {
            body.push(text.len() as u8);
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
    let (&length, rest) = bytes.split_first()?;
    let (text, rest) = rest.split_at_checked(length.into())?;
    Some((str::from_utf8(text).ok()?, rest))
}

/// Hands over the games in `source`. If it is cut off within a game, tells where that starts.
pub(crate) fn read_games(
    source: impl Read,
    mut each: impl FnMut(LabelledGame) -> Result<()>,
) -> Result<Option<u64>> {
    let mut records = Records::new(source, FORMAT)?;
    while let Some(game) = records.read(LabelledGame::from_body)? {
        each(game)?;
    }
    Ok(records.is_torn().then(|| records.offset()))
}

/// The files of one run of training, in which no position may be dropped or doubled in silence.
#[derive(Default)]
pub(crate) struct DataFiles {
    /// By the body of its first game.
    read: HashMap<Vec<u8>, PathBuf>,
}

impl DataFiles {
    /// Hands over the games of one more file. A link to an earlier one, a copy of it or a longer
    /// run of it is refused.
    pub(crate) fn read(
        &mut self,
        path: &Path,
        mut each: impl FnMut(LabelledGame) -> Result<()>,
    ) -> Result<()> {
        let mut is_first = true;
        let cut = read_games(BufReader::new(File::open(path)?), |game| {
            if std::mem::take(&mut is_first)
                && let Some(earlier) = self.read.insert(game.to_body(), path.into())
            {
                let earlier = earlier.display();
                bail!("it starts with the same game as {earlier}, so positions would count twice");
            }
            each(game)
        })?;
        let path = path.display();
        match cut {
            Some(byte) => jobs::warn(format_args!("{path} is cut off in the game at byte {byte}")),
            None if is_first => jobs::warn(format_args!("{path} holds no games")),
            None => {}
        }
        Ok(())
    }
}
