//! Games that a file defines. They have a general move generator of their own, which the rest of
//! the board calls in place of its faster one. Fairy-Stockfish's behaviour is their specification.

mod army;
mod attacks;
mod castling;
mod draft;
mod en_passant;
mod gait;
mod goals;
mod guide;
mod joining;
mod movegen;
mod piece;
mod play;
mod portrait;
mod registry;
mod see;

use shakmaty::ByColor;

use super::{Bitboard, Color, Draft, File, Rank, Role, Rules};
pub(crate) use army::{Army, Recruit};
pub(super) use attacks::Scene;
pub(crate) use gait::{Stride, Strides, Travel};
pub(crate) use goals::{Flag, Goals, Payoff};
pub(super) use movegen::generate;
pub(crate) use piece::{Mating, Piece};
pub(super) use play::Counters;
pub(crate) use registry::{MAX_GAMES, rationed};

/// All the rules of one game.
pub(crate) struct Definition {
    pub(crate) name: String,
    /// The name with the definition in it. Games with the same one are the same game.
    pub(crate) portable: String,
    pub(crate) is_built_in: bool,
    pub(crate) title: String,
    pub(crate) sentence: String,
    pub(crate) credit: Option<String>,
    /// The inventors' rules that the definition itself puts in force.
    pub(crate) implied: Rules,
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
    pub(crate) promotion_zone: Bitboard,
    /// The pieces that promote. The pawn of chess does so even if it is not among them.
    pub(crate) promoters: Roles,
    /// The weakest first.
    pub(crate) promotions: Vec<Role>,
    /// Where a piece has its first moves.
    pub(crate) double_steps: Bitboard,
    pub(crate) triple_steps: Bitboard,
    /// Where this side may capture en passant, and with what besides the pawn of chess.
    pub(crate) en_passant_zone: Bitboard,
    pub(crate) en_passant_takers: Roles,
    /// Whether a FEN shows an enemy pawn's double step even if no pawn could take it.
    pub(crate) sees_every_double_step: bool,
    /// The pieces whose irreversible moves reset the move limit.
    pub(crate) clock_resetters: Roles,
    pub(crate) castling_partners: Roles,
    /// In Dynamic Chess, the squares from which a pawn may jump.
    pub(crate) jump_zone: Bitboard,
}

/// Each pair of files has the king's side first.
pub(crate) struct Castling {
    /// As White sees it.
    pub(crate) rank: Rank,
    pub(crate) king_files: [File; 2],
    /// The outermost files on which a FEN's `K` and `Q` look for the king's partner.
    pub(crate) partner_files: [File; 2],
}

/// A set of roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roles(u16);

impl Roles {
    #[inline(always)]
    pub(crate) fn has(self, role: Role) -> bool {
        self.0 >> role as u16 & 1 == 1
    }
}

impl FromIterator<Role> for Roles {
    fn from_iter<T: IntoIterator<Item = Role>>(roles: T) -> Roles {
        Roles(roles.into_iter().fold(0, |set, role| set | 1 << role as u16))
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
}
