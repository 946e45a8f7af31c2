//! Quick guesses at what a quiet move does, for trying the promising ones first. They know nothing
//! of discovered attacks or hobbled jumpers.

use shakmaty::attacks::{bishop_attacks, knight_attacks, pawn_attacks, rook_attacks};

use super::attacks::pawn_threats;
use super::{Bitboard, Man, Move, Position, Role};

pub(crate) struct Hints {
    /// The unattacked squares from which each role would check.
    safe_checks: [Bitboard; Role::SLOTS],
    pawn_threats: Bitboard,
}

impl Position {
    #[inline(always)]
    pub(crate) fn hints(&self) -> Hints {
        let (men, them, safe) = (&self.men, !self.turn, !self.threats());
        let (king, occupied) = (men.king(them), men.occupied());
        let mut safe_checks = [Bitboard::EMPTY; Role::SLOTS];
        let (diagonals, straights) = (bishop_attacks(king, occupied), rook_attacks(king, occupied));
        safe_checks[Role::Pawn.slot()] = pawn_attacks(them, king);
        safe_checks[Role::Knight.slot()] = knight_attacks(king) & safe;
        safe_checks[Role::Bishop.slot()] = diagonals & safe;
        safe_checks[Role::Rook.slot()] = straights & safe;
        safe_checks[Role::Queen.slot()] = (diagonals | straights) & safe;
        if let Some(game) = self.rules.definition() {
            safe_checks = self.checking_squares(game).map(|squares| squares & safe);
        }
        Hints { safe_checks, pawn_threats: pawn_threats(them, men.of(them, Role::Pawn)) }
    }

    /// Whether `mv` puts a piece of chess where it aims at the enemy king, hobbles aside.
    #[inline(always)]
    pub(crate) fn checks_directly(&self, mv: Move) -> bool {
        if let Some(game) = self.rules.definition() {
            return self.gives_check(game, mv);
        }
        let (king, occupied) = (self.men.king(!self.turn), self.men.occupied().without(mv.from()));
        let reach = match self.mover(mv).role() {
            Role::Knight => knight_attacks(king),
            Role::Bishop => bishop_attacks(king, occupied),
            Role::Rook => rook_attacks(king, occupied),
            Role::Queen => bishop_attacks(king, occupied) | rook_attacks(king, occupied),
            _ => return false,
        };
        reach.contains(mv.to())
    }
}

impl Hints {
    #[inline(always)]
    pub(crate) fn checks_safely(&self, man: Man, mv: Move) -> bool {
        self.safe_checks[man.role_slot()].contains(mv.to())
    }

    /// 1 if a piece leaves a pawn's attack, -1 if it walks into one, and otherwise 0.
    #[inline(always)]
    pub(crate) fn escapes_pawn(&self, man: Man, mv: Move) -> i32 {
        let is_attacked = |square| i32::from(self.pawn_threats.contains(square));
        i32::from(!man.is(Role::Pawn)) * (is_attacked(mv.from()) - is_attacked(mv.to()))
    }
}
