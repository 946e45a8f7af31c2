//! The file of `-epdout`, with a line for each game's last position.

use anyhow::{Context, Result};

use super::plan::EpdFile;
use crate::board::Position;
use crate::jobs::Output;

pub(super) struct LastPositions<'a> {
    file: Output,
    settings: &'a EpdFile,
}

impl<'a> LastPositions<'a> {
    pub(super) fn open(settings: &'a EpdFile, keeps_lines: bool) -> Result<LastPositions<'a>> {
        let file = Output::open(&settings.path, settings.append || keeps_lines);
        let file = file.and_then(|file| file.end_last_line().map(|()| file));
        let file = file.with_context(|| format!("cannot open {}", settings.path.display()))?;
        Ok(LastPositions { file, settings })
    }

    pub(super) fn add(&self, position: &Position) -> Result<()> {
        let written = self.file.append(((self.settings.notation)(position) + "\n").as_bytes());
        written.with_context(|| format!("cannot write to {}", self.settings.path.display()))
    }
}
