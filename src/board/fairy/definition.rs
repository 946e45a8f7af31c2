//! All the rules of one game.

use std::sync::OnceLock;

use shakmaty::ByColor;

use super::army::Army;
use super::families::{
    Blast, DeadPositions, Extinction, Flips, HandRules, RepetitionRules, Tiebreak,
};
use super::region::Region;
use super::roles::Roles;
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
    /// Whether the piece in the role of the king can be checked, or is a piece like any other.
    pub(crate) has_king: bool,
    /// Whether a side must keep that piece alive, king or not.
    pub(crate) has_leader: bool,
    /// Whether the kings may see each other along a file or a rank.
    pub(crate) kings_may_face: bool,
    /// Whether the FEN lists the pieces that have not left the back rank.
    pub(crate) has_gates: bool,
    pub(crate) hands: Option<HandRules>,
    pub(crate) flips: Option<Flips>,
    pub(crate) blast: Option<Blast>,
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
    pub(crate) castlers: Roles,
    pub(crate) castling_partners: Roles,
    /// What a promoted piece becomes again in the other side's hand.
    pub(crate) pawn: Option<Role>,
    pub(crate) pass: Pass,
    /// In Dynamic Chess, the squares from which a pawn may jump.
    pub(crate) jump_zone: Region,
}

/// When a side may pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pass {
    Never,
    InStalemate,
    Always,
}

/// Each pair of files has the king's side first.
pub(crate) struct Castling {
    /// As White sees it.
    pub(crate) rank: Rank,
    pub(crate) king_files: [File; 2],
    /// The outermost files on which a FEN's `K` and `Q` look for the king's partner.
    pub(crate) partner_files: [File; 2],
    /// The file of the king that castles, if there are several or it is dropped.
    pub(crate) king_start: File,
    /// Whether a side may not castle on the wing that the other has chosen.
    pub(crate) is_opposite: bool,
}

pub(crate) struct Goals {
    pub(crate) checkmate: Payoff,
    pub(crate) stalemate: Payoff,
    /// Whether `stalemate` holds for a side with fewer pieces, and its opposite for one with more.
    pub(crate) stalemate_counts_pieces: bool,
    pub(crate) extinction: Option<Extinction>,
    /// The wings on which castling wins, the king's first.
    pub(crate) castling_wins: Option<ByColor<[bool; 2]>>,
    pub(crate) repetition: RepetitionRules,
    pub(crate) tiebreak: Option<Tiebreak>,
    pub(crate) dead_positions: Option<DeadPositions>,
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

    /// What a piece of this role turns over to.
    #[inline(always)]
    pub(crate) fn promoted(&self, role: Role) -> Option<Role> {
        self.flips.as_ref()?.promotions[role.index()]
    }

    #[inline(always)]
    pub(crate) fn marks_promotions(&self) -> bool {
        self.hands.as_ref().is_some_and(HandRules::marks_promotions)
    }

    /// The rules by which the last pieces of a kind are royal, if they are.
    #[inline(always)]
    pub(crate) fn royalty(&self) -> Option<&Extinction> {
        self.goals.extinction.as_ref().filter(|rules| rules.are_royal)
    }

    /// The rules by which the game ends at once with a kind of piece that may be left under attack.
    /// With explosions it gains nothing to treat such an attack as a check.
    #[inline(always)]
    pub(crate) fn sudden_extinction(&self) -> Option<&Extinction> {
        self.goals.extinction.as_ref().filter(|rules| {
            rules.is_fatal()
                && !(rules.are_royal || rules.allows_reply || self.blast.is_some())
                && rules.kinds.first() != Some(&None)
        })
    }

    /// Whether a king's step to a square that is not attacked may still be illegal.
    #[inline(always)]
    pub(super) fn tests_the_king(&self) -> bool {
        !self.may_check || !self.kings_may_face || self.royalty().is_some() || self.blast.is_some()
    }

    #[inline(always)]
    pub(super) fn castles_on_opposite_wings(&self) -> bool {
        self.castling.as_ref().is_some_and(|castling| castling.is_opposite)
    }

    /// Whether a side wins by being rid of its pieces.
    pub(crate) fn is_giveaway(&self) -> bool {
        self.goals.extinction.as_ref().is_some_and(|it| matches!(it.result, Some((_, Payoff::Win))))
    }

    /// Whether a piece that is taken can come back.
    #[inline(always)]
    pub(crate) fn recycles(&self) -> bool {
        self.hands.as_ref().is_some_and(|rules| rules.takes_captures && rules.may_drop)
    }

    /// Whether a side that loses this piece loses the game.
    #[inline(always)]
    pub(crate) fn is_leader(&self, role: Role) -> bool {
        self.has_leader && role == Role::King
    }

    /// How many of a piece a side starts with, on the board or in hand.
    pub(crate) fn count_at_start(&self, color: Color, role: Role) -> usize {
        let men = self.start.men.iter().flatten().chain(self.start.unplaced.iter().flatten());
        men.filter(|man| man.color() == color && man.is(role)).count()
    }

    /// Whether the network of chess can stand in for one of the game's own, and its pieces and moves
    /// have short forms.
    pub(crate) fn is_like_chess(&self) -> bool {
        let has_kings =
            Color::ALL.map(|color| self.start.men.contains(&Some(Role::King.of(color))));
        self.size == Size::CHESS
            && self.army.is_short
            && (self.has_king, has_kings) == (true, [true; 2])
            && self.hands.is_none()
            && self.flips.is_none()
            && self.blast.is_none()
            && self.goals.extinction.is_none()
    }

    /// Whether the network of chess can play it, though another may play it better.
    pub(crate) fn fits_the_chess_network(&self) -> bool {
        self.is_like_chess() || self.is_close_to_chess()
    }

    /// Whether the network of chess plays it better than one that knows many games, whatever its
    /// goals. In matches it did not with other pawns or kings, very weak pieces, or several queens.
    pub(crate) fn is_close_to_chess(&self) -> bool {
        let is_familiar = |color| {
            let army = || self.army.iter().map(|it| (it, self.count_at_start(color, it.role)));
            let queens = army().filter(|(piece, _)| piece.stand_in == Some(Role::Queen));
            self.start.men.contains(&Some(Role::King.of(color)))
                && queens.map(|(_, count)| count).sum::<usize>() <= 1
                && army().all(|(piece, count)| count == 0 || piece.is_like_its_stand_in())
        };
        self.size == Size::CHESS
            && self.army.iter().all(|piece| piece.role.index() < Role::SHORT_COUNT)
            && self.has_leader
            && Color::ALL.into_iter().all(is_familiar)
            && !(self.recycles() || self.flips.is_some() || self.blast.is_some())
            && self.goals.extinction.as_ref().is_none_or(Extinction::is_fatal)
    }
}
