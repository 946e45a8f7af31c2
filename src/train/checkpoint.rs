//! The trainer's state, so that training which is cut off goes on as if it had not been.
//!
//! The file is little-endian: `STEEPOPT`; as 32 bits each the version, the run's fingerprint, and
//! the epochs, windows and steps done; as 32-bit floats the model and the optimiser's two averages;
//! and a CRC-32 of all that. Version 1 lacks the windows and the steps.

use std::io;
use std::path::Path;

use bytemuck::{cast_slice, cast_slice_mut};

use super::trainer::{Progress, Trainer};
use crate::jobs;

const MAGIC: &[u8; 8] = b"STEEPOPT";
const VERSION: u32 = 2;
/// The size of every batch in version 1.
const FIRST_BATCH: u64 = 8192;

/// Saves and restores one run of training.
pub(crate) struct Checkpoint {
    fingerprint: u32,
}

impl Checkpoint {
    /// `trainer` must not have trained yet.
    pub(crate) fn for_run(trainer: &Trainer) -> Checkpoint {
        Checkpoint { fingerprint: trainer.fingerprint() }
    }

    pub(crate) fn to_bytes(&self, trainer: &Trainer) -> Vec<u8> {
        let (Progress { epochs, windows, steps }, state) =
            (trainer.done, &trainer.descent.optimiser);
        let header = [VERSION, self.fingerprint, epochs, windows, steps];
        let parts =
            [&state.model, &state.momentum, &state.variance].map(|part| cast_slice(&part.rows));
        let mut bytes = [&[MAGIC, cast_slice(&header)][..], &parts].concat().concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Takes `trainer` to where the file at `path` left off, if there is one.
    pub(crate) fn restore(&self, trainer: &mut Trainer, path: &Path) -> io::Result<()> {
        if !path.try_exists()? {
            return Ok(());
        }
        let refuse = |reason: &str| Err(io::Error::new(io::ErrorKind::InvalidData, reason));
        let part_bytes = size_of_val(trainer.model().rows.as_slice());
        let header_bytes = path.metadata()?.len().saturating_sub(3 * part_bytes as u64 + 4);
        let bytes = if matches!(header_bytes, 20 | 28) { std::fs::read(path)? } else { Vec::new() };
        let (header, rest) = bytes.split_at_checked(header_bytes as usize).unwrap_or_default();
        let (words, _) = header.strip_prefix(MAGIC).unwrap_or_default().as_chunks();
        let done = match words.iter().map(|&word| u32::from_le_bytes(word)).collect::<Vec<_>>()[..]
        {
            [VERSION, run, epochs, windows, steps] if run == self.fingerprint => {
                Progress { epochs, windows, steps }
            }
            [1, _, epochs] if epochs <= trainer.recipe.epochs => {
                let path = path.display();
                jobs::warn(format_args!(
                    "{path} is from release 0.1: its options cannot be checked"
                ));
                let steps =
                    u64::from(epochs).saturating_mul(trainer.positions().1.div_ceil(FIRST_BATCH));
                Progress { epochs, windows: 0, steps: steps.try_into().unwrap_or(u32::MAX) }
            }
            _ => return refuse("it is not from a run with these files, options and threads"),
        };
        if bytes
            .split_last_chunk()
            .is_none_or(|(body, sum)| crc32fast::hash(body).to_le_bytes() != *sum)
        {
            return refuse("it is damaged");
        }
        trainer.done = done;
        let state = &mut trainer.descent.optimiser;
        let parts = [&mut state.model, &mut state.momentum, &mut state.variance];
        for (part, bytes) in parts.into_iter().zip(rest.chunks_exact(part_bytes)) {
            cast_slice_mut(&mut part.rows).copy_from_slice(bytes);
        }
        Ok(())
    }
}
