//! All the rules of one game.

use std::sync::OnceLock;

use shakmaty::ByColor;

use super::army::Army;
use super::region::Region;
use crate::board::{Color, Draft, DrawRules, File, Payoff, Rank, Role, RuleSet, Size, Square};

/// What tells one game from another, and is all that a process keeps of it for good.
#[derive(Clone)]
pub(crate) struct Identity {
    pub(crate) name: String,
    /// The name with the definition in it. Games with the same one are the same game.
    pub(crate) portable: String,
    pub(crate) is_built_in: bool,
    /// The inventors' rules that the definition itself puts in force.
    pub(crate) implied: RuleSet,
}

/// What people are told about a game.
pub(crate) struct Caption {
    pub(crate) title: String,
    pub(crate) sentence: String,
    pub(crate) credit: Option<String>,
}

pub(crate) struct Definition {
    pub(crate) identity: Identity,
    pub(crate) caption: Caption,
    pub(crate) size: Size,
    /// Every square of the board, and the dark ones.
    pub(crate) board: Region,
    pub(crate) dark_squares: Region,
    pub(crate) army: Army,
    pub(crate) start: Draft,
    pub(crate) sides: ByColor<Side>,
    pub(crate) castling: Option<Castling>,
    /// Whether castling is always written as in Chess960.
    pub(crate) is_chess960: bool,
    pub(crate) must_promote: bool,
    pub(crate) must_capture: bool,
    pub(crate) may_check: bool,
    pub(crate) goals: Goals,
    /// In Jack-be-Nimble Chess, the jumps that it takes to clear each height.
    pub(crate) jumps_for_height: [u8; 4],
}

/// The rules that may differ between the colours.
pub(crate) struct Side {
    pub(crate) promotion_zone: Region,
    /// The pieces that promote. The pawn of chess does so even if it is not among them.
    pub(crate) promoters: Roles,
    /// The weakest first.
    pub(crate) promotions: Vec<Role>,
    /// Where a piece has its first moves.
    pub(crate) double_steps: Region,
    pub(crate) triple_steps: Region,
    /// Where this side may capture en passant, and with what besides the pawn of chess.
    pub(crate) en_passant_zone: Region,
    pub(crate) en_passant_takers: Roles,
    /// Whether a FEN shows an enemy pawn's double step even if no pawn could take it.
    pub(crate) sees_every_double_step: bool,
    /// The pieces whose irreversible moves reset the move limit.
    pub(crate) clock_resetters: Roles,
    pub(crate) castling_partners: Roles,
    /// In Dynamic Chess, the squares from which a pawn may jump.
    pub(crate) jump_zone: Region,
}

/// Each pair of files has the king's side first.
pub(crate) struct Castling {
    /// As White sees it.
    pub(crate) rank: Rank,
    pub(crate) king_files: [File; 2],
    /// The outermost files on which a FEN's `K` and `Q` look for the king's partner.
    pub(crate) partner_files: [File; 2],
}

pub(crate) struct Goals {
    pub(crate) checkmate: Payoff,
    pub(crate) stalemate: Payoff,
    pub(crate) counts_checks: bool,
    pub(crate) flag: Option<Flag>,
    pub(crate) draws: DrawRules,
    /// Whether the king moves otherwise than in chess, so that less material may mate it.
    pub(crate) king_is_unusual: bool,
}

/// Winning by bringing pieces to certain squares.
pub(crate) struct Flag {
    pub(crate) zones: ByColor<Region>,
    pub(crate) bearers: ByColor<Roles>,
    /// Whether only the king bears it.
    pub(crate) is_royal: ByColor<bool>,
    pub(crate) count: usize,
    /// Whether fewer bearers will do once the zone is full.
    pub(crate) wins_when_full: bool,
    /// Whether the other side gets one more move.
    pub(crate) allows_reply: bool,
    pub(crate) must_be_safe: bool,
    /// By colour and role, worked out when an evaluation first asks.
    pub(crate) distances: OnceLock<ByColor<Vec<[u8; Square::COUNT]>>>,
}

/// A set of roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roles(u32);

impl Roles {
    #[inline(always)]
    pub(crate) fn has(self, role: Role) -> bool {
        self.0 >> role.index() & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> impl Iterator<Item = Role> {
        let rests = std::iter::successors(Some(self.0), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.map_while(|rest| Role::EVERY.get(rest.trailing_zeros() as usize).copied())
    }
}

impl FromIterator<Role> for Roles {
    fn from_iter<T: IntoIterator<Item = Role>>(roles: T) -> Roles {
        Roles(roles.into_iter().fold(0, |set, role| set | 1 << role.index()))
    }
}

impl Definition {
    #[inline(always)]
    pub(crate) fn side(&self, color: Color) -> &Side {
        &self.sides[color]
    }

    /// Whether a piece of this role and colour promotes in its zone.
    #[inline(always)]
    pub(crate) fn promotes(&self, role: Role, color: Color) -> bool {
        self.army[role].is_pawn || self.side(color).promoters.has(role)
    }

    /// Whether the network of chess can stand in for one of the game's own, and its pieces and moves
    /// have short forms.
    pub(crate) fn is_like_chess(&self) -> bool {
        self.size == Size::CHESS && self.army.is_short
    }
}
