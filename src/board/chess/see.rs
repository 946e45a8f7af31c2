//! Static exchange evaluation (SEE): what a move wins or loses if both sides keep taking on its square.

use shakmaty::attacks::{bishop_attacks, ray, rook_attacks};

use super::attacks::attackers;
use super::{Bitboard, Move, MoveKind, Position, Role, Rule, Square};
use crate::cpu::Level;

/// The order in which men join an exchange, cheapest first. The alfil stands for all the short
/// extra jumpers, which share its slot.
const CHEAPEST_FIRST: [Role; 8] = {
    use Role::*;
    [Pawn, Alfil, Knight, Bishop, HalfDuck, Rook, Queen, King]
};

impl Position {
    #[inline(always)]
    pub(super) fn exchange_gains(&self, mv: Move, threshold: i32) -> bool {
        if mv.kind() == MoveKind::Castle {
            return threshold <= 0;
        }
        let promotion = mv.promotion().map_or(0, |role| role.worth() - Role::Pawn.worth());
        let surplus = self.captured(mv).map_or(0, Role::worth) + promotion - threshold;
        let at_stake = self.mover(mv).role().worth() + promotion;
        if surplus < 0 || surplus >= at_stake {
            surplus >= 0
        } else if self.rules.has(Rule::Nimble) {
            self.survives_recaptures::<true>(mv, surplus - at_stake)
        } else {
            // Only a slider behind the mover could take on a square that nothing attacks now.
            let is_contested = self.threats().intersects(Bitboard::from(mv.from()) | mv.to());
            (!is_contested && mv.kind() != MoveKind::EnPassant)
                || self.survives_recaptures::<false>(mv, surplus - at_stake)
        }
    }

    /// `balance` is what the mover has, above the threshold, if its man is taken for nothing.
    #[inline(never)]
    fn survives_recaptures<const NIMBLE: bool>(&self, mv: Move, balance: i32) -> bool {
        Level::best().run(
            #[inline(always)]
            || self.swap_off::<NIMBLE>(mv, balance),
        )
    }

    #[inline(always)]
    fn swap_off<const NIMBLE: bool>(&self, mv: Move, mut balance: i32) -> bool {
        let (men, to) = (&self.men, mv.to());
        let mut occupied = match mv.kind() {
            MoveKind::PawnSwap => men.occupied().without(to),
            MoveKind::EnPassant => {
                men.occupied() ^ mv.from() ^ Square::from_coords(to.file(), mv.from().rank())
            }
            _ => men.occupied().without(mv.from()).without(to),
        };
        let held = self.danger.pinned & men.side(self.turn) & !ray(men.king(self.turn), to);
        let mut takers = attackers::<NIMBLE>(men, self.rules, to, occupied);
        let mut side = !self.turn;
        while let Some(taker) = self.cheapest(takers & men.side(side) & !held) {
            let role = men.at(taker).map_or(Role::Pawn, |man| man.role());
            if role == Role::King && takers.intersects(men.side(!side)) {
                break;
            }
            side = !side;
            balance = -balance - 1 - role.worth();
            if balance >= 0 {
                break;
            }
            occupied ^= taker;
            takers = if NIMBLE {
                // Any man that leaves may free a jumper, or take away its screen.
                attackers::<true>(men, self.rules, to, occupied)
            } else {
                let sliders = bishop_attacks(to, occupied) & men.diagonal_sliders()
                    | rook_attacks(to, occupied) & men.straight_sliders();
                (takers | sliders) & occupied
            };
        }
        // The side that would have to take next, and cannot or had better not, loses the exchange.
        side != self.turn
    }

    #[inline(always)]
    fn cheapest(&self, candidates: Bitboard) -> Option<Square> {
        candidates.first()?;
        CHEAPEST_FIRST.into_iter().find_map(|role| (candidates & self.men.all(role)).first())
    }
}
