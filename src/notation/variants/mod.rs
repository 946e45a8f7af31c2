//! Files of games, in the format of Fairy-Stockfish's `variants.ini`.
//!
//! ```
//! use steeplechase::board::{Position, Rules};
//! use steeplechase::notation::variants::Variants;
//!
//! let variants = Variants::read("[centaurking:chess]\nking = k:KN\n")?;
//! let rules = variants.rules("centaurking+filesharing")?;
//! assert_eq!(Position::start(rules).legal_moves().len(), 22);
//! // This name holds the definition, so it needs no file.
//! assert_eq!(rules.portable().parse::<Rules>()?, rules);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod betza;
mod build;
mod ini;
mod keys;
mod kinds;
mod lineage;
mod others;
mod spec;
mod values;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::LazyLock;

use super::text::Lines;
use super::{ReadError, excerpt};
use crate::board::fairy::{Caption, Definition, Identity};
use crate::board::{CATALOGUE, Rules, RulesError};
use ini::Section;
use lineage::Lineage;

/// The built-in games, by family. A game's parent comes before it.
const FAMILIES: [(&str, &str); 6] = [
    ("Close to chess", include_str!("built_in/chess.ini")),
    ("Other boards", include_str!("built_in/sizes.ini")),
    ("Other goals", include_str!("built_in/goals.ini")),
    ("Pieces in hand", include_str!("built_in/hands.ini")),
    ("Shogi", include_str!("built_in/shogi.ini")),
    ("Xiangqi", include_str!("built_in/xiangqi.ini")),
];

/// Each family's title, with the names of its games.
pub(crate) fn families() -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)>
{
    let name = |line: &'static str| line.strip_prefix('[')?.split([':', ']']).next();
    FAMILIES.into_iter().map(move |(title, text)| (title, text.lines().filter_map(name)))
}

/// The names of the games that are built in as a file. It is quick, as it reads no definition.
pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
    families().flat_map(|(_, names)| names)
}

static BUILT_IN: LazyLock<Variants> = LazyLock::new(|| {
    let sections = ini::read(Lines::from_text(&FAMILIES.map(|(_, text)| text).concat()));
    Variants::of(sections.expect("the built-in games are read by a test"), true)
});

/// The games of one file. Those that need what is not supported are refused, each with its reason.
#[derive(Clone, Debug, Default)]
pub struct Variants {
    games: Vec<Listing>,
    is_built_in: bool,
}

#[derive(Clone, Debug)]
struct Listing {
    name: String,
    /// A refused game has one if a child could mend it.
    lineage: Option<Lineage>,
    refusal: Option<ReadError>,
}

impl Variants {
    /// Reads a file's text. It fails only if that is no file of games, or is too large.
    pub fn read(text: &str) -> Result<Variants, ReadError> {
        Ok(Variants::of(ini::read(Lines::from_text(text))?, false))
    }

    /// As [`Variants::read`], for the bytes of a file in any usual encoding.
    pub fn from_bytes(file: &[u8]) -> Result<Variants, ReadError> {
        Ok(Variants::of(ini::read(Lines::new(file)?)?, false))
    }

    /// As [`Variants::read`], for a file, or for several that are joined as in `PATH`. A game may
    /// inherit from one of an earlier file.
    pub fn open(path: &Path) -> Result<Variants, ReadError> {
        let mut sections = Vec::new();
        for path in files_in(path) {
            sections.extend(ini::read(Lines::open(&path)?)?);
        }
        Ok(Variants::of(sections, false))
    }

    /// Each game's name, in the file's order, and why it is refused if it is.
    pub fn games(&self) -> impl Iterator<Item = (&str, Option<&ReadError>)> {
        self.games.iter().map(|game| (game.name.as_str(), game.refusal.as_ref()))
    }

    /// The game with this name, whose parts may be from this file or built in.
    pub fn rules(&self, name: &str) -> Result<Rules, RulesError> {
        name.split('+').try_fold(Rules::CHESS, |rules, part| rules.join(self.part(part.trim())?))
    }

    /// The name by which to ask for each game that loads, and what people are told about it.
    pub(crate) fn captions(&self) -> impl Iterator<Item = (String, Caption)> {
        let loaded = self.games.iter().filter(|game| game.refusal.is_none());
        loaded.filter_map(|game| game.lineage.as_ref()).map(|lineage| {
            let name = if self.is_built_in { lineage.name.clone() } else { lineage.portable() };
            (name, build::caption(lineage))
        })
    }

    /// The games that need no file.
    pub(crate) fn built_in() -> &'static Variants {
        &BUILT_IN
    }

    /// The name and the title of each of the file's games, and then of each built-in one.
    pub(crate) fn titles(&self) -> impl Iterator<Item = (&str, &str)> {
        self.games.iter().chain(&BUILT_IN.games).map(|game| {
            let title = game.lineage.as_ref().and_then(|lineage| lineage.text("title"));
            (game.name.as_str(), title.unwrap_or(&game.name))
        })
    }

    fn part(&self, name: &str) -> Result<Rules, RulesError> {
        let refused = |error: &ReadError| {
            let name = excerpt(name.split('(').next().unwrap_or(name));
            RulesError::Refused(format!("the game {name} is refused: {error}"))
        };
        let register =
            |lineage: &Lineage, is_built_in| match Rules::registered_as(&lineage.portable()) {
                Some(known) => Ok(known),
                None => {
                    let definition =
                        build::definition(lineage, is_built_in).map_err(|it| refused(&it))?;
                    Rules::register(definition, rebuild).ok_or(RulesError::TooManyGames)
                }
            };
        // Whoever wrote a game of this name must not get another in silence.
        if let Some(Listing { refusal: Some(error), .. }) = self.find(name) {
            return Err(refused(error));
        } else if let Some(entry) = CATALOGUE.iter().find(|entry| entry.is_called(name)) {
            return Ok(entry.rules);
        } else if name.contains('(') {
            let lineage = Lineage::from_portable(name).map_err(|it| refused(&it))?;
            if is_in_catalogue(&lineage.name) {
                return Err(refused(&lineage.place.error(taken(&lineage.name))));
            }
            return register(&lineage, false);
        }
        // The file comes first, so that a game which is built in later breaks nobody's file.
        let own = self.find(name);
        match own.or_else(|| BUILT_IN.find(name)) {
            Some(Listing { lineage: Some(lineage), .. }) => register(lineage, own.is_none()),
            _ => {
                Err(others::lack(name)
                    .map_or(RulesError::Unknown(excerpt(name)), RulesError::Refused))
            }
        }
    }

    fn find(&self, name: &str) -> Option<&Listing> {
        self.games.iter().rfind(|game| game.name.eq_ignore_ascii_case(name))
    }

    fn of(sections: Vec<Section>, is_built_in: bool) -> Variants {
        let mut variants = Variants { games: Vec::new(), is_built_in };
        for section in sections {
            let name = excerpt(&section.name).escape_debug().to_string();
            let lineage = variants.lineage(&section);
            let refusal = match &lineage {
                // A test builds these, so that no start of the program has to.
                Ok(_) if is_built_in => None,
                Ok(lineage) => build::definition(lineage, false).err(),
                Err(error) => Some(error.clone()),
            };
            for twin in variants.games.iter_mut().filter(|it| it.name.eq_ignore_ascii_case(&name)) {
                twin.refusal = twin.refusal.take().or(refusal.clone());
            }
            variants.games.push(Listing { name, lineage: lineage.ok(), refusal });
        }
        variants
    }

    fn lineage(&self, section: &Section) -> Result<Lineage, ReadError> {
        let refuse = |cause: String| Err(section.place.error(cause));
        let built_in = |name: &str| (!self.is_built_in).then(|| BUILT_IN.find(name)).flatten();
        let name = section.name.as_str();
        if !self.is_built_in && is_reserved(name) {
            return refuse(taken(name));
        } else if self.find(name).is_some() {
            return refuse(format!("{name} is defined above: give this game another name"));
        }
        let Some(parents) = &section.parent else { return Lineage::default().extended(section) };
        let (ours, others): (Vec<_>, Vec<_>) = parents
            .split('+')
            .map(str::trim)
            .partition(|part| is_in_catalogue(part) && self.find(part).is_none());
        let base = match others[..] {
            [] => Lineage::chess(),
            [parent] => match self.find(parent).or_else(|| built_in(parent)) {
                Some(Listing { lineage: Some(lineage), .. }) => lineage.clone(),
                Some(Listing { refusal, .. }) => {
                    // The first cause is enough, however long the line of heirs.
                    let cause = refusal.as_ref().map(ToString::to_string).unwrap_or_default();
                    let cause = cause.rsplit("which is refused: ").next().unwrap_or_default();
                    return refuse(format!(
                        "it inherits from {:?}, which is refused: {cause}",
                        excerpt(parent)
                    ));
                }
                None if let Some(lack) = others::lack(parent) => {
                    return refuse(format!("its parent {lack}"));
                }
                None if parent.eq_ignore_ascii_case(name) => {
                    return refuse("it inherits from itself, and inheritance cannot loop".into());
                }
                None => {
                    return refuse(format!(
                        "it inherits from {:?}, which is neither built in nor defined above it",
                        excerpt(parent)
                    ));
                }
            },
            _ => return refuse("it can inherit from only one game of a file".into()),
        };
        base.with_rules(&ours, section).extended(section)
    }
}

/// The files that a path stands for: itself, or those that it lists.
pub(crate) fn files_in(path: &Path) -> Vec<PathBuf> {
    if cfg!(target_family = "wasm") || path.exists() || path.as_os_str().is_empty() {
        return vec![path.into()];
    }
    std::env::split_paths(path).filter(|part| !part.as_os_str().is_empty()).collect()
}

fn rebuild(game: &Identity) -> Definition {
    let lineage = Lineage::from_portable(&game.portable);
    let definition = lineage.and_then(|lineage| build::definition(&lineage, game.is_built_in));
    definition.expect("the same text was built before")
}

fn is_in_catalogue(name: &str) -> bool {
    CATALOGUE.iter().any(|entry| entry.is_called(name))
}

/// Whether no file may take the name. Later built-in games reserve none, so that they break no file.
fn is_reserved(name: &str) -> bool {
    const RESERVED: &str = "3check kingofthehill racingkings berolina knightmate nightrider grasshopper \
                            torpedo pawnsideways nocastle chigorin newzealand placement";
    is_in_catalogue(name) || RESERVED.split(' ').any(|own| own.eq_ignore_ascii_case(name))
}

fn taken(name: &str) -> String {
    format!("{name} is built in: give this game another name")
}

/// Reads the name of a built-in game, or a [portable](Rules::portable) one.
impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Rules, RulesError> {
        Variants::default().rules(text)
    }
}
