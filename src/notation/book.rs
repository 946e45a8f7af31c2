//! A file of openings, in EPD or PGN, read a line at a time.

use std::path::Path;
use std::str::FromStr;

use super::text::Lines;
use super::{Place, ReadError, Warnings, epd, pgn};
use crate::board::{Game, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Epd,
    Pgn,
}

impl FromStr for Format {
    type Err = String;

    fn from_str(text: &str) -> Result<Format, String> {
        match text.to_ascii_lowercase().as_str() {
            "epd" => Ok(Format::Epd),
            "pgn" => Ok(Format::Pgn),
            _ => Err(format!("unknown book format {text:?}: use epd or pgn")),
        }
    }
}

impl Format {
    /// Goes by the file's extension, or else by its first line.
    fn detect(path: &Path, lines: &mut Lines, rules: Rules) -> Result<Format, ReadError> {
        if let Some(format) = path.extension().and_then(|text| text.to_str()?.parse().ok()) {
            return Ok(format);
        }
        if lines.advance_to_content()? {
            lines.hold();
        }
        let is_epd =
            lines.line().split_whitespace().next().is_some_and(|word| epd::is_board(rules, word));
        Ok(if is_epd { Format::Epd } else { Format::Pgn })
    }
}

enum Source<'a> {
    Epd(epd::Reader<'a>),
    Pgn(Box<pgn::Reader<'a>>),
}

/// Gives each line as far as its game goes on. One that has ended comes with a warning that it is
/// skipped, which is for the caller to do.
pub(crate) struct Reader<'a> {
    source: Source<'a>,
    rules: Rules,
    plies: usize,
    whole_file: Place,
    /// Why the first line that was of another game could not be read.
    foreign: Option<ReadError>,
    pub(crate) warnings: Warnings,
}

/// One line of a book.
pub(crate) struct Opening {
    pub(crate) game: Game,
    pub(crate) is_over: bool,
}

impl<'a> Reader<'a> {
    /// Takes every line for one of the game `rules`, and reads at most `plies` after its set-up.
    pub(crate) fn open(
        path: &Path,
        format: Option<Format>,
        rules: Rules,
        plies: Option<usize>,
    ) -> Result<Reader<'a>, ReadError> {
        let mut lines = Lines::open(path)?;
        let whole_file = lines.place().clone();
        let source = match format.map_or_else(|| Format::detect(path, &mut lines, rules), Ok)? {
            Format::Epd => Source::Epd(epd::Reader::over(lines, rules)),
            Format::Pgn => Source::Pgn(Box::new(pgn::Reader::over(lines))),
        };
        let (plies, warnings) = (plies.unwrap_or(usize::MAX), Warnings::default());
        Ok(Reader { source, rules, plies, whole_file, foreign: None, warnings })
    }

    /// The error for a book that has given nothing to play.
    pub(crate) fn no_opening(&self) -> ReadError {
        let cause = match self.warnings.has_skipped() {
            true => "the game is already over in every line of the book",
            false => "the book is empty",
        };
        self.foreign.clone().unwrap_or_else(|| self.whole_file.error(cause))
    }

    fn read(&mut self) -> Result<Option<Opening>, ReadError> {
        let (plies, warnings) = (self.plies, &mut self.warnings);
        let goes_on = |game: &Game| {
            // In chess a repetition takes eight plies, and no other ending can be played through.
            let may_be_over =
                game.position().halfmoves() >= 8 || game.position().rules().is_defined();
            let has_room =
                game.position().in_setup() || game.moves().len() - game.setup_plies() < plies;
            has_room && !(may_be_over && game.ending().is_some())
        };
        let (game, place) = match &mut self.source {
            Source::Epd(reader) => {
                let Some(record) = reader.next().transpose()? else { return Ok(None) };
                warnings.repaired(reader.place(), &record.repairs);
                let game = record.replay(goes_on).map_err(|error| reader.place().error(error))?;
                (game, reader.place().clone())
            }
            Source::Pgn(reader) => loop {
                let Some(entry) = reader.next().transpose()? else { return Ok(None) };
                if entry.is_unplayed() {
                    warnings.skipped(entry.place(), "skipped, as the game was not played");
                    continue;
                }
                let replayed = entry.start(self.rules).and_then(|(mut game, repairs)| {
                    entry.replay(&mut game, goes_on).map(|is_cut| (game, repairs, is_cut))
                });
                let (game, repairs, is_cut) = match replayed {
                    Err(error) if entry.is_foreign_to(self.rules) => {
                        warnings.skipped(entry.place(), "skipped, as it is of another variant");
                        self.foreign.get_or_insert(error);
                        continue;
                    }
                    replayed => replayed?,
                };
                warnings.repaired(entry.place(), &repairs);
                if is_cut {
                    warnings
                        .skipped(entry.place(), "this game is used only as far as its null move");
                }
                break (game, entry.place().clone());
            },
        };
        let ending = game.ending();
        if let Some(ending) = ending {
            warnings.skipped(&place, &format!("skipped, as the game is already over by {ending}"));
        }
        Ok(Some(Opening { game, is_over: ending.is_some() }))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Opening, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
