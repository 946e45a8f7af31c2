//! PGN, for every game. A set-up is kept in the `Placement` tag, and read back as plies. A game
//! from a file has its [portable name](crate::board::Rules::portable) in `VariantDefinition`.
//!
//! A [`Reader`] gives an [`Entry`] for each game. That is read as a [`Record`], the main line with
//! its comments, or as a [`Tree`], which has everything.
//!
//! ```
//! use steeplechase::notation::pgn;
//!
//! let text = "[Variant \"filesharing\"]\n\n1. e4 e5 2. Nf3 e4/s {the swap} *";
//! for entry in pgn::Reader::from_text(text) {
//!     let record = entry?.record()?;
//!     assert_eq!(record.game.moves().len(), 4);
//!     assert!(pgn::write(&record).contains("2. Nf3 e4/s {the swap} *"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dialect;
mod entry;
mod grow;
mod movetext;
mod reader;
#[cfg(test)]
mod tests;
mod tree;
mod variant;
mod writer;

use std::collections::BTreeMap;
use std::fmt;

pub use entry::Entry;
pub use reader::Reader;
#[cfg(feature = "api")]
pub(crate) use reader::{MAX_GAME_BYTES, MAX_TAGS};
pub use tree::{Node, Tree};
#[cfg(feature = "tools")]
pub(crate) use writer::{tag_line, write_with};
pub use writer::{write, write_tree};

use crate::board::{Color, Game};

const DEFINITION_TAG: &str = "VariantDefinition";

/// A game, with all that PGN says about it but its variations and annotation marks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The main line, set-up plies included.
    pub game: Game,
    /// The tags. [`write()`] takes the result, the game's name and its start from the other fields,
    /// but keeps a `Variant` tag that names the same game.
    pub tags: Tags,
    /// How the game ended.
    pub outcome: Outcome,
    /// The comments, each under the number of plies that come before it.
    pub comments: BTreeMap<usize, String>,
    /// Whether the main line went on with a null move, where `game` has to stop.
    pub is_cut_short: bool,
}

impl Record {
    /// A record with no tags or comments, and the outcome that the rules give.
    pub fn new(game: Game) -> Record {
        let (tags, comments) = Default::default();
        Record { outcome: Outcome::of(&game), game, tags, comments, is_cut_short: false }
    }
}

/// The result of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// `1-0` or `0-1`.
    Win(Color),
    /// `1/2-1/2`.
    Draw,
    /// `*`.
    #[default]
    Unknown,
}

impl Outcome {
    /// The result by the rules alone.
    pub fn of(game: &Game) -> Outcome {
        match (game.winner(), game.ending()) {
            (Some(winner), _) => Outcome::Win(winner),
            (None, Some(_)) => Outcome::Draw,
            (None, None) => Outcome::Unknown,
        }
    }

    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Outcome::Win(winner) => winner.fold_wb("White wins", "Black wins"),
            Outcome::Draw => "Draw",
            Outcome::Unknown => "No result",
        }
    }

    pub(crate) fn read(text: &str) -> Option<Outcome> {
        let (outcome, length) = movetext::result_at(text)?;
        (length == text.len()).then_some(outcome)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Win(winner) => winner.fold_wb("1-0", "0-1"),
            Outcome::Draw => "1/2-1/2",
            Outcome::Unknown => "*",
        })
    }
}

/// The tags of a game, in order. Letter case does not matter in their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The value of the tag `name`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.index(name).map(|index| self.0[index].1.as_str())
    }

    /// Adds a tag, or gives it a new value.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        match self.index(name) {
            Some(index) => self.0[index].1 = value.to_string(),
            None => self.0.push((name.to_owned(), value.to_string())),
        }
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(own, _)| own.eq_ignore_ascii_case(name))
    }
}

fn is_tag_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_+#=:-".contains(letter)
}
