//! Pieces in hand: how they get there, and where they may be dropped.

use shakmaty::ByColor;

use super::bitboard::{Bitboard, Width};
use super::definition::Roles;
use super::position::Position;
use super::region::Region;
use crate::board::keys::key_of;
use crate::board::{Color, Man, Move, Role};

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
    /// Whether a pawn that has promoted must be told from other pieces.
    #[inline(always)]
    pub(crate) fn marks_promotions(&self) -> bool {
        self.takes_captures && !self.keeps_promotions
    }
}

/// What both sides hold.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Hands {
    key: u64,
    held: [Roles; 2],
    counts: [[u8; Role::COUNT]; 2],
}

impl Hands {
    #[inline(always)]
    pub(crate) fn count(&self, color: Color, role: Role) -> usize {
        self.counts[color as usize][role.index()].into()
    }

    /// The kinds of which `color` holds any.
    #[inline(always)]
    pub(crate) fn held(&self, color: Color) -> Roles {
        self.held[color as usize]
    }

    #[inline(always)]
    pub(crate) fn total(&self, color: Color) -> usize {
        self.held(color).iter().map(|role| self.count(color, role)).sum()
    }

    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        self.key
    }

    /// `change` is 1 or -1.
    #[inline(always)]
    pub(super) fn add(&mut self, color: Color, role: Role, change: i8) {
        let count = &mut self.counts[color as usize][role.index()];
        *count = count.wrapping_add_signed(change);
        self.held[color as usize].set(role, *count > 0);
        let key = key_of(u64::from(role.of(color).bits()) << 8 | 0xff);
        self.key = self.key.wrapping_add(key.wrapping_mul(i64::from(change) as u64));
    }
}

impl<W: Width> Position<'_, W> {
    /// Brings the hands of `next` up to date with `mv`.
    #[inline(always)]
    pub(super) fn pass_through_hands(&self, rules: &HandRules, mv: Move, next: &mut Self) {
        if let Some(role) = mv.dropped().or(mv.gated()) {
            next.hands.add(self.turn, role, -1);
        }
        if let Some((_, victim)) = self.victim(mv).filter(|_| rules.takes_captures) {
            let mut change_sides = |man: Man| {
                next.state.hands.add(!man.color(), self.role_in_hand(rules, man), 1);
            };
            change_sides(victim);
            if let Some(blast) = &self.game.blast {
                self.pieces.on(self.exploding(blast, mv)).for_each(|(_, man)| change_sides(man));
            }
        }
    }

    #[inline(always)]
    fn role_in_hand(&self, rules: &HandRules, man: Man) -> Role {
        let pawn = self.game.side(man.color()).pawn.filter(|_| man.was_a_pawn());
        man.origin().or(pawn).filter(|_| !rules.keeps_promotions).unwrap_or(man.role())
    }

    /// The empty squares on which the side to move may drop `role`, if kings did not matter.
    #[inline(always)]
    pub(super) fn drop_targets(&self, rules: &HandRules, role: Role) -> Bitboard<W> {
        let mut targets = rules.zones[self.turn][role.index()].bits() & !self.pieces.occupied();
        if let Some((_, limit)) = rules.file_limit.filter(|&(limited, _)| limited == role) {
            let own = self.pieces.of(self.turn, role);
            for file in rules.files.iter().map(Region::bits) {
                targets &= !file.only_if((file & own).count() >= limit);
            }
        }
        match rules.paired {
            Some(bishop) => targets & self.leaving_room_for_bishops(rules, bishop, role),
            None => targets,
        }
    }

    /// Where `role` may go so that half of the bishops can still stand on each colour.
    #[inline(never)]
    fn leaving_room_for_bishops(&self, rules: &HandRules, bishop: Role, role: Role) -> Bitboard<W> {
        let (us, dark) = (self.turn, self.game.dark_squares.bits::<W>());
        let placed = self.pieces.of(us, bishop);
        let all = placed.count() + self.hands.count(us, bishop);
        if role == bishop {
            let has_room =
                |shade: Bitboard<W>| shade.only_if((shade & placed).count() < all.div_ceil(2));
            return has_room(dark) | has_room(!dark);
        }
        let free = rules.zones[us][bishop.index()].bits() & !self.pieces.occupied();
        let mut allowed = Bitboard::full();
        for shade in [dark, !dark] {
            match (shade & (placed | free)).count().checked_sub(all / 2) {
                None => return Bitboard::EMPTY,
                Some(0) => allowed &= !(shade & free),
                Some(_) => {}
            }
        }
        allowed
    }
}
