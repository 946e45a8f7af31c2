//! A game as a value.

use super::{Rule, RuleSet};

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
pub struct Rules {
    /// 0, or 1 more than the place of its definition in the [registry](super::registry).
    definition: u32,
    pub(crate) set: RuleSet,
}

impl Rules {
    /// Orthodox chess.
    pub const CHESS: Rules = Rules::of(&[]);

    pub(crate) const fn of(rules: &[Rule]) -> Rules {
        Rules { definition: 0, set: RuleSet::of(rules) }
    }

    pub(super) fn defined(place: usize, set: RuleSet) -> Rules {
        Rules { definition: place as u32 + 1, set }
    }

    /// The same definition, or chess, with other rules.
    pub(crate) fn with(self, set: RuleSet) -> Rules {
        Rules { set, ..self }
    }

    #[inline(always)]
    pub(super) fn place(self) -> Option<usize> {
        (self.definition as usize).checked_sub(1)
    }

    /// Whether `rule` is in force.
    #[inline(always)]
    pub const fn has(self, rule: Rule) -> bool {
        self.set.has(rule)
    }

    /// Whether this is a game from a file, or one that is built in as such a file.
    #[inline(always)]
    pub(crate) fn is_defined(self) -> bool {
        self.definition > 0
    }

    /// Whether every rule of `other` is in force.
    pub(crate) fn includes(self, other: Rules) -> bool {
        self.set.includes(other.set) && [0, self.definition].contains(&other.definition)
    }

    /// Whether the game is chess once it has started, so that any engine can play it.
    pub fn play_is_orthodox(self) -> bool {
        !self.is_defined() && self.set.play_is_orthodox()
    }

    /// Whether every move of chess stays legal, so that an engine that knows no other can play.
    #[cfg(feature = "tools")]
    pub(crate) fn only_adds_moves(self) -> bool {
        let additions = RuleSet::PAWN_JUMPS.union(RuleSet::of(&[Rule::FileSharing]));
        !self.is_defined() && additions.includes(self.set)
    }

    /// Whether the game begins with set-up plies.
    pub fn has_setup(self) -> bool {
        self.set.has_setup()
    }
}
