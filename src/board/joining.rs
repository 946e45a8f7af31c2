//! Which games combine.

use super::catalogue::CATALOGUE;
use super::fairy::Definition;
use super::{RuleSet, Rules};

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
    /// A site takes no more new games from files from this visitor, for now.
    #[error("this site takes no more new games from you for now: try again in an hour")]
    TooManyGames,
}

fn known_names() -> String {
    CATALOGUE.iter().map(|entry| entry.name).collect::<Vec<_>>().join(", ")
}

impl Rules {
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

    /// The game that has the rules of both.
    pub fn join(self, other: Rules) -> Result<Rules, RulesError> {
        if let Some([ours, theirs]) = self.set.clash(other.set) {
            return Err(RulesError::Clash(Rules::CHESS.with(ours), Rules::CHESS.with(theirs)));
        }
        let (ours, theirs) = (self.base(), other.base());
        if ours != theirs && ours.is_defined() && theirs.is_defined() {
            return Err(RulesError::Clash(ours, theirs));
        }
        let joined = ours.max(theirs).with(self.set.union(other.set));
        match joined.definition() {
            Some(game) => game.admits(joined.set).map(|()| joined),
            None => Ok(joined),
        }
    }

    /// The game that the inventors' rules are added to: chess, or one from a file.
    pub(crate) fn base(self) -> Rules {
        self.identity().map_or(Rules::CHESS, |game| self.with(game.implied))
    }
}

impl Definition {
    /// Fails with the reason if one of `rules` has no meaning here.
    pub(crate) fn admits(&self, rules: RuleSet) -> Result<(), RulesError> {
        Rules::CHESS.with(rules).parts().try_for_each(|part| {
            let Some(reason) = self.objection_to(part.rules.set, rules) else { return Ok(()) };
            Err(RulesError::Meaningless {
                rule: part.name,
                game: self.identity.name.clone(),
                reason,
            })
        })
    }
}
