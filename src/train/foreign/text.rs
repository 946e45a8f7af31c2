//! Lines of `FEN | score | result`: White's centipawns, and White's points.

use std::io::{BufWriter, Read, Write};

use anyhow::{Context, Result, bail};

use super::bullet;
use crate::board::Rules;
use crate::notation::text::Lines;
use crate::notation::{excerpt, fen};
use crate::train::samples::{MAX_SCORE, Sample};

/// Writes the positions worth learning in bullet's format, which is quick to read again.
pub(in crate::train) fn convert(text: impl Read, out: impl Write) -> Result<()> {
    const FOREIGN: &str =
        "it is not Steeplechase training data, a binpack, or lines of FEN | score | result";
    let (mut lines, mut out) = (Lines::new(text).context(FOREIGN)?, BufWriter::new(out));
    let mut is_first = true;
    loop {
        let sample = match lines.advance_to_content() {
            Ok(true) => read(lines.line()).map_err(|error| lines.place().error(error)),
            Ok(false) => return Ok(out.flush()?),
            Err(error) => Err(error),
        };
        let sample = if std::mem::take(&mut is_first) { sample.context(FOREIGN)? } else { sample? };
        sample.map(|sample| bullet::write(&sample, &mut out)).transpose()?;
    }
}

fn read(line: &str) -> Result<Option<Sample>> {
    let [position, score, result] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
        bail!("expected FEN | score | result");
    };
    let position = fen::read(Rules::CHESS, position)?;
    let Ok(score) = score.parse::<i32>() else {
        bail!("the score '{}' is not a whole number of centipawns", excerpt(score));
    };
    let white_half_points = match result.trim_matches(['[', ']']) {
        "1" | "1.0" | "1-0" => 2,
        "0.5" | "1/2" | "1/2-1/2" => 1,
        "0" | "0.0" | "0-1" => 0,
        _ => bail!("the result '{}' is not 1.0, 0.5 or 0.0", excerpt(result)),
    };
    let is_worth_learning = !position.in_check() && score.unsigned_abs() <= MAX_SCORE.into();
    let centipawns = || position.turn().fold_wb(score, -score) as i16;
    Ok(is_worth_learning.then(|| Sample::new(&position, centipawns(), white_half_points)))
}
