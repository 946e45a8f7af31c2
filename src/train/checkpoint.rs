//! The state between epochs, so that training which is cut off goes on as if it had not been.
//!
//! The file is little-endian: `STEEPOPT`, then as 32 bits each the version, the run's fingerprint and
//! the epochs done, then as 32-bit floats the model and the optimiser's two averages, and last a
//! CRC-32 of all that.

use std::io;
use std::path::Path;

use super::trainer::Trainer;

const HEADER: &[u8; 12] = b"STEEPOPT\x01\0\0\0";

/// Saves and restores one run of training.
pub(crate) struct Checkpoint {
    /// What every file of this run starts with.
    prefix: Vec<u8>,
}

impl Checkpoint {
    /// `trainer` must not have trained yet.
    pub(crate) fn for_run(trainer: &Trainer) -> Checkpoint {
        Checkpoint { prefix: [&HEADER[..], &trainer.fingerprint().to_le_bytes()].concat() }
    }

    pub(crate) fn to_bytes(&self, trainer: &Trainer) -> Vec<u8> {
        let mut bytes = [&self.prefix[..], &trainer.epochs_done.to_le_bytes()].concat();
        let state = &trainer.optimiser;
        let rows = [&state.model, &state.momentum, &state.variance]
            .into_iter()
            .flat_map(|part| &part.rows);
        bytes.extend(rows.flat_map(|row| row.0).flat_map(f32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Takes `trainer` to where the file at `path` left off, if there is one.
    pub(crate) fn restore(&self, trainer: &mut Trainer, path: &Path) -> io::Result<()> {
        if !path.try_exists()? {
            return Ok(());
        }
        let refuse = |reason: &str| Err(io::Error::new(io::ErrorKind::InvalidData, reason));
        let has_the_length = path.metadata()?.len() == self.to_bytes(trainer).len() as u64;
        let bytes = if has_the_length { std::fs::read(path)? } else { Vec::new() };
        let Some(rest) = bytes.strip_prefix(self.prefix.as_slice()) else {
            return refuse("it is not from a run with these files, options and threads");
        };
        let ([epochs_done, numbers @ .., checksum], _) = rest.as_chunks::<4>() else {
            return refuse("it is damaged");
        };
        if crc32fast::hash(&bytes[..bytes.len() - 4]).to_le_bytes() != *checksum {
            return refuse("it is damaged");
        }
        trainer.epochs_done = u32::from_le_bytes(*epochs_done);
        let state = &mut trainer.optimiser;
        let parts = [&mut state.model, &mut state.momentum, &mut state.variance];
        let slots = parts.into_iter().flat_map(|part| &mut part.rows).flat_map(|row| &mut row.0);
        slots.zip(numbers).for_each(|(slot, number)| *slot = f32::from_le_bytes(*number));
        Ok(())
    }
}
