//! A game as a value: the set of rules in force, and its name.

use std::fmt;
use std::str::FromStr;

use super::catalogue::{CATALOGUE, EXCLUSIVE, Entry, STARTS};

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

/// A game: orthodox chess with any valid combination of [`Rule`]s. Games sort in no promised order.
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
pub struct Rules(u16);

/// Why a name is not that of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// One part of the name is unknown.
    #[error("unknown game {0:?}: use {names}, or several joined by +", names = known_names())]
    Unknown(String),
    /// Two parts exclude each other.
    #[error("the games {0} and {1} do not combine: drop one of them")]
    Clash(Rules, Rules),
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
            [first, rest @ ..] => Rules(1 << *first as u16 | Rules::of(rest).0),
        }
    }

    /// Every valid combination, orthodox chess first.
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
        self.0 >> rule as u16 & 1 == 1
    }

    /// The game that has the rules of both.
    pub fn join(self, other: Rules) -> Result<Rules, RulesError> {
        for group in EXCLUSIVE {
            let (ours, theirs) = (self.0 & group.0, other.0 & group.0);
            if (ours | theirs).count_ones() > 1 {
                return Err(RulesError::Clash(Rules(ours), Rules(theirs)));
            }
        }
        Ok(self.union(other))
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
        self.0 & other.0 == other.0
    }

    /// Whether the game is chess once it has started, so that any engine can play it.
    pub fn play_is_orthodox(self) -> bool {
        STARTS.includes(self)
    }

    /// Whether every move of chess stays legal, so that an engine that knows no other can play.
    pub(crate) fn only_adds_moves(self) -> bool {
        super::catalogue::ADDITIONS.includes(self)
    }

    /// The named games that make up the full name. Orthodox chess has none.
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

    fn is_called(&self, name: &str) -> bool {
        self.aliases.iter().chain([&self.name]).any(|own| own.eq_ignore_ascii_case(name))
    }
}

impl FromStr for Rules {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Rules, RulesError> {
        text.split('+').map(str::trim).try_fold(Rules::CHESS, |rules, name| {
            match CATALOGUE.iter().find(|entry| entry.is_called(name)) {
                Some(entry) => rules.join(entry.rules),
                None => Err(RulesError::Unknown(uci::excerpt(name))),
            }
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.parts().map(|entry| entry.name).collect();
        if names.is_empty() { f.pad("chess") } else { f.pad(&names.join("+")) }
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
