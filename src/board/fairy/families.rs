//! What a definition says about the rules that chess lacks. Each is played in a file of its own.

use shakmaty::ByColor;

use super::region::Region;
use super::roles::Roles;
use crate::board::{Color, Ending, Payoff, Role};

/// The rules of a game in which pieces can be in hand.
#[derive(Clone, Default)]
pub(crate) struct HandRules {
    pub(crate) may_drop: bool,
    /// Whether a piece may enter on a square that another leaves for the first time.
    pub(crate) may_gate: bool,
    /// Whether a piece that is taken changes sides.
    pub(crate) takes_captures: bool,
    /// Whether such a piece stays promoted.
    pub(crate) keeps_promotions: bool,
    pub(crate) may_check: bool,
    pub(crate) may_drop_promoted: bool,
    /// Whether a king and a rook that are dropped on their usual squares may castle.
    pub(crate) grants_castling: bool,
    /// The pieces that must be dropped as soon as they can be.
    pub(crate) urgent: Roles,
    /// A kind of piece, and how many of it one side may have on a file after a drop.
    pub(crate) file_limit: Option<(Role, usize)>,
    /// The bishop, if it must end up on both colours of squares.
    pub(crate) paired: Option<Role>,
    /// The pawn of shogi, if a mate by its drop loses.
    pub(crate) may_not_mate: Option<Role>,
    /// By colour and role, where a piece may enter.
    pub(crate) zones: ByColor<Vec<Region>>,
    /// The squares of each file.
    pub(crate) files: Vec<Region>,
}

impl HandRules {
    /// Whether a piece can leave a hand. If not, the hands stay empty, and no FEN shows them.
    #[inline(always)]
    pub(crate) fn are_used(&self) -> bool {
        self.may_drop || self.may_gate
    }

    /// Whether a pawn that has promoted must be told from other pieces.
    #[inline(always)]
    pub(crate) fn marks_promotions(&self) -> bool {
        self.takes_captures && !self.keeps_promotions
    }
}

pub(crate) struct Blast {
    /// The pieces that survive even their own capture of another.
    pub(crate) immune: Roles,
    /// Those that survive an explosion beside them: the immune, and the pawn of chess.
    pub(crate) sheltered: Roles,
}

pub(crate) struct Extinction {
    /// Each kind that is counted, or `None` for all pieces together.
    pub(crate) kinds: Vec<Option<Role>>,
    /// So many or fewer are extinct.
    pub(crate) count: usize,
    /// The fewest that the other side must have for that to count.
    pub(crate) opponents_count: usize,
    /// Whether a side gets one move to answer in kind.
    pub(crate) allows_reply: bool,
    /// How the game then ends, and what that means for the side whose pieces have died out.
    pub(crate) result: Option<(Ending, Payoff)>,
    /// Whether the last pieces of a kind may not be left under attack.
    pub(crate) are_royal: bool,
    /// Whether a side may not leave all pieces of those kinds under attack at once either.
    pub(crate) has_duple_check: bool,
}

impl Extinction {
    pub(crate) fn counts(&self, role: Role) -> bool {
        self.kinds.contains(&Some(role))
    }

    /// Whether a side must keep its kinds alive.
    pub(crate) fn is_fatal(&self) -> bool {
        self.are_royal || matches!(self.result, Some((_, Payoff::Loss)))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Flips {
    /// By role, what it promotes to.
    pub(crate) promotions: [Option<Role>; Role::COUNT],
    pub(crate) are_mandatory: bool,
    pub(crate) need_a_capture: bool,
    /// Whether a promoted piece turns back in the same way.
    pub(crate) can_demote: bool,
}

/// How a game that would be drawn is decided.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tiebreak {
    /// This side has draw odds.
    Odds(Color),
    MorePieces,
    /// The points of janggi, with Black's lead of one and a half.
    Points,
}

/// What a repetition means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct RepetitionRules {
    /// For the side to move, or always for White.
    pub(crate) payoff: Payoff,
    pub(crate) is_for_white: bool,
    pub(crate) forbids_perpetual_check: bool,
    pub(crate) forbids_chasing: bool,
}

impl RepetitionRules {
    pub(crate) const DRAW: RepetitionRules = RepetitionRules {
        payoff: Payoff::Draw,
        is_for_white: false,
        forbids_perpetual_check: false,
        forbids_chasing: false,
    };
}

/// Those of Lichess. They hold in the built-in games alone, and not in those that inherit from them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DeadPositions {
    Antichess,
    Atomic,
}
