//! Stockfish's binpack: blocks of games, each after `BINP` and its length.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::panic;
use std::path::Path;
use std::sync::Once;

use anyhow::{Result, ensure};
use sfbinpack::chess::color::Color as Side;
use sfbinpack::chess::r#move::MoveType;
use sfbinpack::chess::piecetype::PieceType;
use sfbinpack::{ChunkReader, TrainingDataEntry};

use crate::board::chess::{Bitboard, Men};
use crate::board::{Color, Role, Rules};
use crate::jobs;
use crate::jobs::journal::count_zeros;
use crate::train::samples::{MAX_SCORE, Sample};
use crate::train::teacher::UNITS_PER_PAWN;

pub(in crate::train) const MAGIC: &[u8; 4] = b"BINP";
const HEADER_BYTES: u64 = 8;
/// Stockfish's tools write blocks of about one.
const MAX_BLOCK_BYTES: u64 = 8 << 20;

/// Where the body of each whole block is.
pub(in crate::train) fn blocks(mut file: File, path: &Path) -> Result<Vec<Range<u64>>> {
    let (length, mut blocks, mut at) = (file.metadata()?.len(), Vec::new(), 0);
    while at + HEADER_BYTES <= length {
        let mut header = [[0; 4]; 2];
        file.seek(SeekFrom::Start(at))?;
        file.read_exact(header.as_flattened_mut())?;
        if header == [[0; 4]; 2] && count_zeros(&file)?.is_some() {
            break;
        }
        let bytes = u64::from(u32::from_le_bytes(header[1]));
        ensure!(
            header[0] == *MAGIC && bytes <= MAX_BLOCK_BYTES,
            "the block at byte {at} is damaged"
        );
        let body = at + HEADER_BYTES..at + HEADER_BYTES + bytes;
        if body.end > length {
            break;
        }
        at = body.end;
        blocks.push(body);
    }
    if at < length {
        jobs::warn(format_args!("{} is cut off in the block at byte {at}", path.display()));
    }
    Ok(blocks)
}

/// The quiet positions of a block, unless it is damaged.
pub(in crate::train) fn read(block: &[u8]) -> Option<Vec<Sample>> {
    // The format has no checksum, and the library reports damage by panicking.
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| _ = (!IS_READING.get()).then(|| report(info))));
    });
    IS_READING.set(true);
    let samples = panic::catch_unwind(|| {
        let (mut reader, mut samples) = (ChunkReader::default(), Vec::new());
        while reader.has_next(block) {
            let entry = reader.next(block);
            let sample = sample(&entry)?;
            samples.extend(is_worth_learning(&entry, &sample).then_some(sample));
        }
        Some(samples)
    });
    IS_READING.set(false);
    samples.ok().flatten()
}

thread_local!(static IS_READING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

fn sample(entry: &TrainingDataEntry) -> Option<Sample> {
    let mut men = Men::EMPTY;
    for (side, color) in [(Side::White, Color::White), (Side::Black, Color::Black)] {
        for (kind, role) in (0..6).zip(Role::ALL) {
            let squares = entry.pos.pieces_bb_color(side, PieceType::from_ordinal(kind));
            Bitboard(squares.bits()).for_each(|square| men.put(role.piece(color), square));
        }
        men.of(color, Role::King).single_square().filter(|_| men.side(color).count() <= 16)?;
    }
    let turn = Color::from_white(entry.pos.side_to_move() == Side::White);
    let centipawns = (i64::from(entry.score) * 100 / UNITS_PER_PAWN) as i16;
    let half_points = u8::try_from(entry.result + 1).ok().filter(|&points| points <= 2)?;
    Some(Sample::of_men(&men, Rules::CHESS, turn, centipawns, half_points))
}

fn is_worth_learning(entry: &TrainingDataEntry, sample: &Sample) -> bool {
    let is_quiet = match entry.mv.mtype() {
        MoveType::Normal => sample.men[entry.mv.to().index() as usize % 64].is_none(),
        kind => kind == MoveType::Castle,
    };
    let is_in_check = entry.pos.is_checked(entry.pos.side_to_move());
    is_quiet && !is_in_check && sample.centipawns.unsigned_abs() <= MAX_SCORE
}
