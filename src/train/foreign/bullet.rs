//! The bullet trainer's format: 32 bytes for a position, seen from the side to move.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use bulletformat::{BulletFormat, ChessBoard};

use crate::board::chess::{Men, Square};
use crate::board::{Color, Role, Rules};
use crate::jobs::journal::Records;
use crate::jobs::storage;
use crate::train::data::{FORMAT, LabelledGame};
use crate::train::samples::{Sample, samples_of};

pub(in crate::train) const BYTES: u64 = size_of::<ChessBoard>() as u64;

/// Writes the positions that our trainer would use, from `games` of orthodox play, and counts them.
pub(crate) fn export(games: &Path, out: &Path) -> Result<u64> {
    let mut start = Vec::new();
    if out.is_file() {
        File::open(out)?.take(BYTES).read_to_end(&mut start)?;
    }
    ensure!(is_export(&start), "{} is not bullet's data: name a new file", out.display());
    let (mut records, mut count) = (Records::new(BufReader::new(File::open(games)?), FORMAT)?, 0);
    storage::replace_with(out, |file| {
        let mut file = BufWriter::new(file);
        while let Some(game) = records.read(LabelledGame::from_body).map_err(io::Error::other)? {
            for sample in samples_of(&game, 0.0) {
                write(&sample, &mut file)?;
                count += 1;
            }
        }
        file.flush()
    })?;
    Ok(count)
}

/// Whether a file holds such positions, and so may be replaced: the first has both kings in place.
fn is_export(start: &[u8]) -> bool {
    start.is_empty()
        || start.first_chunk().is_some_and(|bytes| {
            let board = unpack(bytes);
            let has = |piece, square| board.into_iter().any(|found| found == (piece, square));
            board.occ.count_ones() <= 32 && has(5, board.ksq) && has(13, board.opp_ksq ^ 56)
        })
}

pub(super) fn write(sample: &Sample, out: &mut impl Write) -> io::Result<()> {
    let men = sample.board();
    let mut sets = [men.side(Color::White).0, men.side(Color::Black).0, 0, 0, 0, 0, 0, 0];
    sets[2..].iter_mut().zip(Role::ALL).for_each(|(set, role)| *set = men.all(role).0);
    let score = sample.turn.fold_wb(sample.centipawns, -sample.centipawns);
    let result = f32::from(sample.turn.fold_wb(sample.half_points, 2 - sample.half_points)) / 2.0;
    let board = ChessBoard::from_raw(sets, sample.turn.fold_wb(0, 1), score, result);
    out.write_all(ChessBoard::as_bytes_slice(&[board.map_err(io::Error::other)?]))
}

/// Reads what [`write`] wrote. The side to move becomes White, which the network cannot tell.
pub(in crate::train) fn read(bytes: &[u8]) -> Vec<Sample> {
    let sample = |bytes| {
        let (board, mut men) = (unpack(bytes), Men::EMPTY);
        for (piece, square) in board {
            let man = Role::ALL[usize::from(piece % 8)].piece(Color::from_white(piece < 8));
            men.put(man, Square::new(square.into()));
        }
        Sample::of_men(&men, Rules::CHESS, Color::White, board.score, board.result)
    };
    bytes.as_chunks().0.iter().map(sample).collect()
}

fn unpack(bytes: &[u8; BYTES as usize]) -> ChessBoard {
    let [.., low, high, result, ksq, opp_ksq, _, _, _] = *bytes;
    let (occ, pcs) = (std::array::from_fn(|at| bytes[at]), std::array::from_fn(|at| bytes[8 + at]));
    let (occ, score) = (u64::from_le_bytes(occ), i16::from_le_bytes([low, high]));
    ChessBoard { occ, pcs, score, result, ksq, opp_ksq, extra: [0; 3] }
}
