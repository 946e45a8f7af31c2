//! The inventors' rules, and sets of them.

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

/// Some rules, which need not make a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RuleSet(u16);

impl RuleSet {
    pub(crate) const NONE: RuleSet = RuleSet(0);
    /// The rules that change only how a game starts, and nothing about play.
    pub(super) const STARTS: RuleSet =
        RuleSet::of(&[Rule::Chess960, Rule::Jockey, Rule::QueenSwap]);
    pub(super) const PAWN_JUMPS: RuleSet =
        RuleSet::of(&[Rule::Dynamic, Rule::DynamicRank4, Rule::DynamicRank5]);

    pub(crate) const fn of(rules: &[Rule]) -> RuleSet {
        match rules {
            [] => RuleSet::NONE,
            [first, rest @ ..] => RuleSet(1 << *first as u16 | RuleSet::of(rest).0),
        }
    }

    #[inline(always)]
    pub(crate) const fn has(self, rule: Rule) -> bool {
        self.0 >> rule as u16 & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn includes(self, other: RuleSet) -> bool {
        self.0 & other.0 == other.0
    }

    pub(crate) const fn union(self, other: RuleSet) -> RuleSet {
        RuleSet(self.0 | other.0)
    }

    #[cfg(feature = "api")]
    pub(super) fn without(self, rule: Rule) -> RuleSet {
        RuleSet(self.0 & !RuleSet::of(&[rule]).0)
    }

    /// A rule of each set that excludes one of the other's.
    pub(super) fn clash(self, other: RuleSet) -> Option<[RuleSet; 2]> {
        let groups = [RuleSet::STARTS, RuleSet::PAWN_JUMPS].into_iter();
        let mut shares = groups.map(|group| [self, other].map(|set| RuleSet(set.0 & group.0)));
        shares.find(|[ours, theirs]| (ours.0 | theirs.0).count_ones() > 1)
    }

    /// Whether they change nothing once the game has started.
    #[inline(always)]
    pub(crate) fn play_is_orthodox(self) -> bool {
        RuleSet::STARTS.includes(self)
    }

    #[inline(always)]
    pub(crate) fn has_pawn_jumps(self) -> bool {
        self.0 & RuleSet::PAWN_JUMPS.0 != 0
    }

    /// The first of its own ranks, from 0, from which a pawn may jump.
    #[inline(always)]
    pub(super) fn first_jumping_rank(self) -> Option<u32> {
        let firsts = [(Rule::Dynamic, 0), (Rule::DynamicRank4, 3), (Rule::DynamicRank5, 4)];
        firsts.into_iter().find(|&(rule, _)| self.has(rule)).map(|(_, rank)| rank)
    }
}
