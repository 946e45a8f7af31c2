//! Static exchange evaluation (SEE): what a move wins or loses if both sides keep taking on its square.

use shakmaty::attacks::{bishop_attacks, ray, rook_attacks};

use super::attacks::attackers;
use super::{Bitboard, Color, Move, MoveKind, Position, Role, Rule, Rules, Square};

/// The order in which men join an exchange, cheapest first. The alfil stands for all the short
/// extra jumpers, which share its slot.
const CHEAPEST_FIRST: [Role; 8] = {
    use Role::*;
    [Pawn, Alfil, Knight, Bishop, HalfDuck, Rook, Queen, King]
};

impl Role {
    /// The rough worth in hundredths of a pawn. Kings are never taken.
    #[inline(always)]
    pub(crate) const fn worth(self) -> i32 {
        WORTHS[self.index()]
    }
}

const WORTHS: [i32; Role::EVERY.len()] =
    [100, 320, 330, 500, 950, 0, 480, 120, 140, 340, 190, 0, 0, 0, 0];

impl Rules {
    /// What each role is worth in this game.
    #[inline(always)]
    pub(crate) fn worths(self) -> impl Fn(Role) -> i32 + Copy {
        let worths = self.definition().map_or(&WORTHS, |game| &game.army.worths);
        move |role| worths[role.index()]
    }

    /// Whether no promotion of `color` brings more than `role`.
    #[inline(always)]
    pub(crate) fn is_best_promotion(self, role: Role, color: Color) -> bool {
        match self.definition() {
            Some(game) => game.side(color).promotions.last() == Some(&role),
            None => role == Role::Queen,
        }
    }
}

impl Position {
    /// Whether `mv` gains at least `threshold`. A side may stop taking whenever it likes.
    #[inline]
    pub(crate) fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        if mv.kind() == MoveKind::Castle {
            return threshold <= 0;
        } else if let Some(game) = self.rules.definition() {
            return self.see_ge_in(game, mv, threshold);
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
    fn survives_recaptures<const NIMBLE: bool>(&self, mv: Move, mut balance: i32) -> bool {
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
