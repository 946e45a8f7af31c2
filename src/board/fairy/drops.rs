//! Pieces in hand: how they get there, and where they may be dropped.

use super::bitboard::{Bitboard, Width};
use super::families::HandRules;
use super::position::Position;
use super::region::Region;
use crate::board::{Man, Move, Role};

impl<W: Width> Position<'_, W> {
    /// Brings the hands of `next` up to date with `mv`.
    #[inline(always)]
    pub(super) fn pass_through_hands(&self, rules: &HandRules, mv: Move, next: &mut Self) {
        if let Some(role) = mv.dropped().or(mv.gated()) {
            next.hands.add(self.turn, role, -1);
        }
        if let Some((_, victim)) =
            self.victim(mv).filter(|_| rules.takes_captures && rules.are_used())
        {
            let mut change_sides = |man: Man| {
                // A king that blows up ends the game, and gives nobody a second one.
                if !(self.game.has_king && man.is(Role::King)) {
                    next.state.hands.add(!man.color(), self.role_in_hand(rules, man), 1);
                }
            };
            change_sides(victim);
            if let Some(blast) = &self.game.blast {
                self.pieces.on(self.exploding(blast, mv)).for_each(|(_, man)| change_sides(man));
            }
        }
    }

    #[inline(always)]
    pub(super) fn role_in_hand(&self, rules: &HandRules, man: Man) -> Role {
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
