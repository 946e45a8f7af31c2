//! A game as a value: the set of rules in force, and its name.

use std::fmt;

use super::catalogue::{CATALOGUE, EXCLUSIVE, Entry, STARTS};
use super::defined::MAX_GAMES;

/// One departure from orthodox chess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Shuffled back ranks, with castling written as the king taking its rook.
    Chess960,
    /// The players place the back ranks, and nobody castles.
    Jockey,
    /// Black picks where both queens start.
    QueenSwap,
    /// The pawn jump, from any rank.
    Dynamic,
    /// The pawn jump, from the pawn's 4th rank onwards.
    DynamicRank4,
    /// The pawn jump, from the pawn's 5th rank onwards.
    DynamicRank5,
    /// The pawn swap.
    FileSharing,
    /// Heights and jump counts.
    Nimble,
    /// A jump over empty squares counts too.
    NimblePractice,
    /// Friendly men count as one height lower.
    NimbleDuck,
}

/// A game: orthodox chess or a game [from a file](crate::notation::variants), with any valid
/// combination of [`Rule`]s. Games sort in no promised order.
///
/// ```
/// use steeplechase::board::{Rule, Rules};
///
/// let rules: Rules = "Nimble + chess4".parse()?;
/// assert!(rules.has(Rule::QueenSwap));
/// assert_eq!(rules.to_string(), "queenswap+dynamic+nimble");
/// # Ok::<(), steeplechase::board::RulesError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[doc(alias("Variant"))]
pub struct Rules(u32);

/// The low bits are the rules. The high ones are 0, or 1 more than the place of a definition.
const RULE_BITS: u32 = 16;

/// Why a name is not that of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// One part of the name is unknown.
    #[error("unknown game {0:?}: use {names}, one that `steeplechase variants` lists, or several joined by +", names = known_names())]
    Unknown(String),
    /// Two parts exclude each other.
    #[error("the games {0} and {1} do not combine: drop one of them")]
    Clash(Rules, Rules),
    /// One of the inventors' rules has no meaning in a game from a file.
    #[error("{rule} does not combine with {game}: {reason}")]
    #[non_exhaustive]
    Meaningless {
        /// The rule's name.
        rule: &'static str,
        /// The game's name.
        game: String,
        /// Why not.
        reason: &'static str,
    },
    /// The game's definition is refused, for this reason.
    #[error("{0}")]
    Refused(String),
    /// The process has used as many games from files as it can.
    #[error("this process has used {MAX_GAMES} games from files, which is the most: restart it")]
    TooManyGames,
}

fn known_names() -> String {
    CATALOGUE.iter().map(|entry| entry.name).collect::<Vec<_>>().join(", ")
}

impl Rules {
    /// Orthodox chess.
    pub const CHESS: Rules = Rules(0);

    pub(crate) const fn of(rules: &[Rule]) -> Rules {
        match rules {
            [] => Rules::CHESS,
            [first, rest @ ..] => Rules(1 << *first as u32 | Rules::of(rest).0),
        }
    }

    /// Every valid combination of [`Rule`]s with orthodox chess, which comes first.
    pub fn all() -> Vec<Rules> {
        let mut all = vec![Rules::CHESS];
        for entry in CATALOGUE {
            let joined: Vec<Rules> = all.iter().flat_map(|old| old.join(entry.rules)).collect();
            all.extend(joined);
            all.sort_unstable();
            all.dedup();
        }
        all
    }

    /// Whether `rule` is in force.
    #[inline(always)]
    pub const fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u32 & 1 == 1
    }

    /// The number of files on the game's board.
    pub fn files(self) -> u8 {
        8
    }

    /// The number of ranks on the game's board.
    pub fn ranks(self) -> u8 {
        8
    }

    /// The game that has the rules of both.
    pub fn join(self, other: Rules) -> Result<Rules, RulesError> {
        for group in EXCLUSIVE {
            let (ours, theirs) = (self.0 & group.0, other.0 & group.0);
            if (ours | theirs).count_ones() > 1 {
                return Err(RulesError::Clash(Rules(ours), Rules(theirs)));
            }
        }
        let (ours, theirs) = (self.base(), other.base());
        if ours != theirs && ours.is_defined() && theirs.is_defined() {
            return Err(RulesError::Clash(ours, theirs));
        }
        let joined = self.union(other);
        joined.definition().map_or(Ok(()), |game| game.admits(joined))?;
        Ok(joined)
    }

    /// Whether this is a game from a file, or one that is built in as such a file.
    #[inline(always)]
    pub(crate) fn is_defined(self) -> bool {
        self.0 >> RULE_BITS > 0
    }

    /// Whether its usual name means nothing without the file that defines it.
    pub(crate) fn needs_a_file(self) -> bool {
        self.definition().is_some_and(|game| !game.is_built_in)
    }

    /// The game that the inventors' rules are added to: chess, or one from a file.
    pub(crate) fn base(self) -> Rules {
        let implied = self.definition().map_or(Rules::CHESS, |game| game.implied);
        Rules(self.0 >> RULE_BITS << RULE_BITS | implied.0)
    }

    pub(super) fn with_definition(self, place: usize) -> Rules {
        Rules(self.0 | (place as u32 + 1) << RULE_BITS)
    }

    #[inline(always)]
    pub(super) fn place_of_definition(self) -> Option<usize> {
        self.is_defined().then(|| (self.0 >> RULE_BITS) as usize - 1)
    }

    /// Whether the pieces move and attack just as in chess, which the fastest code takes for granted.
    #[inline(always)]
    pub(super) fn has_orthodox_pieces(self) -> bool {
        self.0 & (u32::MAX << RULE_BITS | 1 << Rule::Nimble as u32) == 0
    }

    /// As [`Rules::join`], for a set of rules that need not be a game.
    pub(super) const fn union(self, other: Rules) -> Rules {
        Rules(self.0 | other.0)
    }

    pub(super) fn without(self, rule: Rule) -> Rules {
        Rules(self.0 & !Rules::of(&[rule]).0)
    }

    /// Whether every rule of `other` is in force.
    pub(crate) fn includes(self, other: Rules) -> bool {
        self.0 & other.0 == other.0 && (!other.is_defined() || (self.0 ^ other.0) >> RULE_BITS == 0)
    }

    /// Whether the game is chess once it has started, so that any engine can play it.
    pub fn play_is_orthodox(self) -> bool {
        STARTS.includes(self)
    }

    /// Whether every move of chess stays legal, so that an engine that knows no other can play.
    pub(crate) fn only_adds_moves(self) -> bool {
        super::catalogue::ADDITIONS.includes(self)
    }

    /// The inventors' games that are in force. Orthodox chess has none.
    pub(crate) fn parts(self) -> impl Iterator<Item = &'static Entry> {
        let named = move || {
            CATALOGUE.iter().filter(move |entry| self.includes(entry.rules) && entry.is_basic())
        };
        let implied = move |entry: &Entry| {
            named().any(|other| other.rules != entry.rules && other.rules.includes(entry.rules))
        };
        named().filter(move |entry| !implied(entry))
    }
}

impl Entry {
    /// Whether the entry brings a rule of its own, and is not just short for earlier ones.
    pub(crate) fn is_basic(&self) -> bool {
        let earlier = CATALOGUE.iter().take_while(|other| other.name != self.name);
        !Rules(earlier.fold(0, |known, other| known | other.rules.0)).includes(self.rules)
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.aliases.iter().chain([&self.name]).any(|own| own.eq_ignore_ascii_case(name))
    }
}

impl Rules {
    /// A name that [`str::parse`] reads in any process. For a game from a file it holds the
    /// definition, and for any other it is the usual name.
    pub fn portable(self) -> String {
        let game = self.definition();
        self.named(game.map(|game| if game.is_built_in { &*game.name } else { &game.portable }))
    }

    /// The inventors' games that are in force, less those that a definition brings with it.
    pub(super) fn additions(self) -> impl Iterator<Item = &'static Entry> {
        self.parts().filter(move |part| !self.base().includes(part.rules))
    }

    fn named(self, base: Option<&'static str>) -> String {
        let names: Vec<&str> = base.into_iter().chain(self.additions().map(|it| it.name)).collect();
        if names.is_empty() { "chess".into() } else { names.join("+") }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.named(self.definition().map(|game| game.name.as_str())))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
