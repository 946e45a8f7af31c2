//! The files of one run, which stay on disk. One pass checks them and cuts them into chunks; an
//! epoch then loads those a window at a time, in a new order.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rand::Rng;
use rand::seq::SliceRandom;
use tempfile::{NamedTempFile, TempPath};

use super::data::{FORMAT, LabelledGame};
use super::foreign::{binpack, bullet, text};
use super::sequence::{Sequence, Sequencer, Sequences, positions_in};
use crate::jobs::journal::Records;
use crate::jobs::{self, Halt};
use crate::nnue::features::variant::Variant;

/// About a hundred games, or a few with side lines.
const CHUNK_BYTES: u64 = 1 << 16;
/// The positions that are shuffled together, at about a hundred bytes each.
const WINDOW_POSITIONS: u64 = if cfg!(test) { 1 << 13 } else { 1 << 24 };
/// One game in this many is held out, to measure the loss on games that training never saw.
const HELD_OUT_EVERY: u64 = 64;
/// Those games stay in memory, so they come from this much of the start of each file.
const HELD_OUT_WITHIN_BYTES: u64 = 1 << 25;
/// So does no more than this of a file to validate on.
const VALIDATION_BYTES: u64 = 1 << 24;
/// Where a format does not mark its games, so many positions count as one.
const POSITIONS_FOR_A_GAME: usize = 128;

/// How to read the files.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    /// What the network is for, unless it is the chess network.
    pub(crate) variant: Option<Variant>,
    /// The weight of the next ply's label beside a position's own score.
    pub(crate) hindsight: f32,
    pub(crate) threads: usize,
    /// The folder for copies of what cannot be read twice, or only slowly: pipes and text.
    pub(crate) scratch: &'a Path,
}

#[derive(Clone, Copy)]
enum Format {
    Games,
    Binpack,
    Bullet,
}

struct Source {
    name: PathBuf,
    copy: Option<TempPath>,
    format: Format,
}

struct Chunk {
    source: usize,
    bytes: Range<u64>,
    /// Counting through all the files.
    first_game: u64,
    /// Those to train on.
    positions: u64,
}

#[derive(Default)]
pub(crate) struct Dataset {
    sources: Vec<Source>,
    chunks: Vec<Chunk>,
    held_out: Vec<Sequence>,
    games: u64,
    /// Whether no game of the files is held out, as others are.
    is_validated_apart: bool,
    variant: Option<Variant>,
    hindsight: f32,
    fingerprint: u32,
}

/// The chunks that are in memory together.
pub(super) struct Window<'a> {
    data: &'a Dataset,
    chunks: Vec<&'a Chunk>,
}

impl Dataset {
    /// No position is dropped or doubled in silence: a file that is cut off gets a warning, and a
    /// link to an earlier one, a copy of it or a longer run of it is refused.
    pub(crate) fn open(paths: &[PathBuf], reading: Reading) -> Result<Dataset> {
        Dataset::survey(paths, reading, false)
    }

    /// As [`Dataset::open`], but what is held out is the start of `validation`.
    pub(crate) fn open_with_validation(
        paths: &[PathBuf],
        validation: &Path,
        reading: Reading,
    ) -> Result<Dataset> {
        let apart = Dataset::survey(&[validation.into()], reading, true)?;
        let first = apart.chunks.iter().filter(|chunk| chunk.bytes.start < VALIDATION_BYTES);
        let held_out = Window { data: &apart, chunks: first.collect() }.load(reading.threads)?;
        let held_out = held_out.into_iter().flatten().collect();
        Ok(Dataset { held_out, ..Dataset::survey(paths, reading, true)? })
    }

    fn survey(paths: &[PathBuf], reading: Reading, is_validated_apart: bool) -> Result<Dataset> {
        let Reading { variant, hindsight, .. } = reading;
        let mut data = Dataset { variant, hindsight, is_validated_apart, ..Dataset::default() };
        let mut starts = HashMap::new();
        for path in paths {
            let refusal = || format!("cannot read {}", path.display());
            let start = data.add(path, reading.scratch).with_context(refusal)?;
            if start.is_empty() {
                jobs::warn(format_args!("{} holds no games", path.display()));
            } else if let Some(earlier) = starts.insert(start, path.display()) {
                let refusal = refusal();
                bail!(
                    "{refusal}: it starts with the same game as {earlier}, so positions would count twice"
                );
            }
        }
        let chunks: Vec<_> = data.chunks.iter().collect();
        let surveys = data.decode_all(&chunks, reading.threads, |[training, held_out]| {
            let labels: Vec<i16> = training.iter().flat_map(Sequence::labels).collect();
            (labels.len(), crc32fast::hash(bytemuck::cast_slice(&labels)), held_out)
        })?;
        for (chunk, (positions, checksum, held_out)) in data.chunks.iter_mut().zip(surveys) {
            chunk.positions = positions as u64;
            data.fingerprint = data.fingerprint.rotate_left(1) ^ checksum;
            data.held_out.extend(held_out);
        }
        Ok(data)
    }

    /// Cuts one more file into chunks, and returns some bytes from its first game.
    fn add(&mut self, path: &Path, scratch: &Path) -> Result<Vec<u8>> {
        let mut source = Source { name: path.into(), copy: None, format: Format::Games };
        if !path.metadata()?.is_file() {
            let (mut pipe, mut copy) = (File::open(path)?, NamedTempFile::new_in(scratch)?);
            io::copy(&mut pipe, &mut copy)?;
            source.copy = Some(copy.into_temp_path());
        }
        let magic = source.read(0..5)?;
        if magic.starts_with(binpack::MAGIC) {
            source.format = Format::Binpack;
        } else if !FORMAT.header.starts_with(&magic) && magic != b"STEEP" {
            let mut copy = NamedTempFile::new_in(scratch)?;
            text::convert(source.open()?, &mut copy)?;
            (source.copy, source.format) = (Some(copy.into_temp_path()), Format::Bullet);
        }
        ensure!(
            self.variant.is_none() || matches!(source.format, Format::Games),
            "it has positions of chess, and the network is for another game"
        );
        let (file, mut start) = (source.open()?, source.read(0..bullet::BYTES * 128)?);
        let length = file.metadata()?.len();
        match source.format {
            Format::Games => start = self.cut_games(file, path)?,
            Format::Binpack => {
                binpack::blocks(file, path)?.into_iter().for_each(|at| self.push(at, 1))
            }
            Format::Bullet => {
                let firsts = (0..length).step_by(CHUNK_BYTES as usize);
                let games = CHUNK_BYTES / bullet::BYTES / POSITIONS_FOR_A_GAME as u64;
                firsts.for_each(|first| self.push(first..length.min(first + CHUNK_BYTES), games));
            }
        }
        self.sources.push(source);
        Ok(start)
    }

    /// Returns the first game's record.
    fn cut_games(&mut self, file: File, path: &Path) -> Result<Vec<u8>> {
        let mut records = Records::new(BufReader::new(file), FORMAT)?;
        let mut start = records.offset();
        let first = records.read(|body| Some(body.to_vec()))?;
        let mut games = u64::from(first.is_some());
        while records.read(|_| Some(()))?.is_some() {
            games += 1;
            if records.offset() - start >= CHUNK_BYTES {
                self.push(start..records.offset(), games);
                (start, games) = (records.offset(), 0);
            }
        }
        self.push(start..records.offset(), games);
        if records.is_torn() {
            let (path, byte) = (path.display(), records.offset());
            jobs::warn(format_args!("{path} is cut off in the game at byte {byte}"));
        }
        Ok(first.unwrap_or_default())
    }

    fn push(&mut self, bytes: Range<u64>, games: u64) {
        let (source, first_game) = (self.sources.len(), self.games);
        self.chunks.push(Chunk { source, bytes, first_game, positions: 0 });
        self.games += games;
    }

    /// The samples to train on, and those held out.
    fn decode(&self, chunk: &Chunk, sequencer: &mut Sequencer) -> Result<[Vec<Sequence>; 2]> {
        let (source, first_byte) = (&self.sources[chunk.source], chunk.bytes.start);
        let (bytes, mut parts) = (source.read(chunk.bytes.clone())?, <[Sequences; 2]>::default());
        let mut part_of = (chunk.first_game..).map(|game| {
            let is_due = game % HELD_OUT_EVERY == 1 && first_byte < HELD_OUT_WITHIN_BYTES;
            usize::from(is_due && !self.is_validated_apart)
        });
        let unmarked = match source.format {
            Format::Binpack => binpack::read(&bytes)
                .with_context(|| format!("the block at byte {first_byte} is damaged"))?,
            Format::Bullet => bullet::read(&bytes),
            Format::Games => {
                let mut records = Records::at(&bytes[..], FORMAT, first_byte);
                while let Some((game, part)) =
                    records.read(LabelledGame::from_body)?.zip(part_of.next())
                {
                    sequencer.add(&game, &mut parts[part])?;
                }
                Vec::new()
            }
        };
        for (game, part) in unmarked.chunks(POSITIONS_FOR_A_GAME).zip(part_of) {
            parts[part].extend(game);
        }
        Ok(parts.map(Sequences::finish))
    }

    /// What `keep` makes of each chunk's samples, in order.
    fn decode_all<T: Send>(
        &self,
        chunks: &[&Chunk],
        threads: usize,
        keep: impl Fn([Vec<Sequence>; 2]) -> T + Sync,
    ) -> Result<Vec<T>> {
        let decode = |sequencer: &mut Sequencer, index: u64| {
            let chunk = chunks[index as usize];
            let refusal = || format!("cannot read {}", self.sources[chunk.source].name.display());
            Ok(Some(keep(self.decode(chunk, sequencer).with_context(refusal)?)))
        };
        let (mut queue, mut all) = (jobs::InOrder::from(0), Vec::new());
        jobs::run(
            0..chunks.len() as u64,
            (0..threads).map(|_| Sequencer::new(self.variant, self.hindsight)).collect(),
            &Halt::default(),
            decode,
            |index, kept| {
                all.extend(queue.add(index, kept));
                Ok(())
            },
        )?;
        Ok(all)
    }

    /// All the chunks, shuffled and shared evenly among as few windows as hold them.
    pub(super) fn windows(&self, rng: &mut impl Rng) -> Vec<Window<'_>> {
        let mut chunks: Vec<_> = self.chunks.iter().collect();
        chunks.shuffle(rng);
        let all = self.counts().0.max(1);
        let (share, mut before) = (all.div_ceil(all.div_ceil(WINDOW_POSITIONS)), 0);
        let mut windows = Vec::<Window>::new();
        for chunk in chunks {
            match windows.len() as u64 * share > before {
                true => windows.last_mut().into_iter().for_each(|last| last.chunks.push(chunk)),
                false => windows.push(Window { data: self, chunks: vec![chunk] }),
            }
            before += chunk.positions;
        }
        windows
    }

    /// The numbers of positions to train on, and held out.
    pub(crate) fn counts(&self) -> (u64, usize) {
        (
            self.chunks.iter().map(|chunk| chunk.positions).sum(),
            positions_in(&self.held_out) as usize,
        )
    }

    pub(super) fn held_out(&self) -> &[Sequence] {
        &self.held_out
    }

    /// A checksum of every label to train on.
    pub(super) fn fingerprint(&self) -> u32 {
        self.fingerprint
    }
}

impl Source {
    fn open(&self) -> io::Result<File> {
        File::open(self.copy.as_deref().unwrap_or(&self.name))
    }

    fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (self.open()?, Vec::new());
        file.seek(SeekFrom::Start(range.start))?;
        file.take(range.end - range.start).read_to_end(&mut bytes).map(|_| bytes)
    }
}

impl Window<'_> {
    pub(super) fn positions(&self) -> u64 {
        self.chunks.iter().map(|chunk| chunk.positions).sum()
    }

    /// Each chunk's samples to train on.
    pub(super) fn load(&self, threads: usize) -> Result<Vec<Vec<Sequence>>> {
        self.data.decode_all(&self.chunks, threads, |[training, _]| training)
    }
}
