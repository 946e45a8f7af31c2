//! Quick guesses at what a quiet move does, for trying the promising ones first. They know nothing
//! of discovered attacks.

use shakmaty::attacks::{bishop_attacks, king_attacks, knight_attacks, pawn_attacks, rook_attacks};

use super::games::nimble;
use super::{Bitboard, Man, Move, MoveKind, Position, Role, Rule};

pub(crate) struct Hints {
    /// The unattacked squares from which each role would check.
    safe_checks: [Bitboard; Role::SLOTS],
    /// The squares on which a cheaper man would attack each role.
    dangers: [Bitboard; Role::SLOTS],
}

impl Position {
    #[inline(always)]
    pub(crate) fn hints(&self) -> Hints {
        let (men, them, safe) = (&self.men, !self.turn, !self.threats());
        let mut safe_checks = [Bitboard::EMPTY; Role::SLOTS];
        safe_checks[Role::Pawn.slot()] = pawn_attacks(them, men.king(them));
        for (role, squares) in Role::PROMOTIONS.into_iter().zip(men.check_squares(self.turn)) {
            safe_checks[role.slot()] = squares & safe;
        }
        if let Some(game) = self.rules.definition() {
            safe_checks = self.checking_squares(game).map(|squares| squares & safe);
        }
        let [pawns, knights, bishops, rooks, ..] = men.forces(self.rules, them).attacks;
        let mut dangers = [pawns; Role::SLOTS];
        dangers[Role::Pawn.slot()] = Bitboard::EMPTY;
        dangers[Role::Rook.slot()] |= knights | bishops;
        dangers[Role::Queen.slot()] |= knights | bishops | rooks;
        Hints { safe_checks, dangers }
    }

    /// Whether `mv` puts a piece of chess where it aims at the enemy king, hobbles aside.
    #[inline(always)]
    pub(crate) fn checks_directly(&self, mv: Move) -> bool {
        if let Some(game) = self.rules.definition() {
            return self.gives_check(game, mv);
        }
        let (king, occupied) = (self.men.king(!self.turn), self.men.occupied().without(mv.from()));
        let reach = match self.mover(mv).role() {
            Role::Pawn => pawn_attacks(!self.turn, king),
            Role::Knight => knight_attacks(king),
            Role::Bishop => bishop_attacks(king, occupied),
            Role::Rook => rook_attacks(king, occupied),
            Role::Queen => bishop_attacks(king, occupied) | rook_attacks(king, occupied),
            _ => return false,
        };
        reach.contains(mv.to())
    }

    /// Whether `mv` is a swap or a jump that attacks a piece or makes a passed pawn, or frees a
    /// knight to attack a piece, or hobbles one that does.
    #[inline(always)]
    pub(crate) fn threatens_by_rule(&self, mv: Move) -> bool {
        let (men, us) = (&self.men, self.turn);
        if matches!(mv.kind(), MoveKind::PawnSwap | MoveKind::PawnJump) {
            let pieces = men.side(!us) & !men.all(Role::Pawn);
            pawn_attacks(us, mv.to()).intersects(pieces) || !men.pawn_shadow(!us).contains(mv.to())
        } else {
            self.rules.has(Rule::Nimble) && nimble::frees_or_hobbles(self, mv)
        }
    }

    /// Whether the enemy has left the king of the side to move at most `flights` squares.
    #[inline(always)]
    pub(crate) fn king_is_netted(&self, flights: usize) -> bool {
        self.around_king().intersects(self.threats()) && self.king_flights() <= flights
    }

    /// The squares beside the king of the side to move that are neither its own nor attacked.
    #[inline(always)]
    pub(crate) fn king_flights(&self) -> usize {
        (self.around_king() & !self.threats()).count()
    }

    #[inline(always)]
    fn around_king(&self) -> Bitboard {
        king_attacks(self.men.king(self.turn)) & !self.men.side(self.turn)
    }

    /// Whether `mv`, which may be another position's, takes up a man of the side to move.
    #[inline(always)]
    pub(crate) fn moves_own_man(&self, mv: Move) -> bool {
        self.men.side(self.turn).contains(mv.from())
    }

    /// The one plain move, legal or not, that would leave men on just the squares of `occupied`.
    #[inline(always)]
    pub(crate) fn only_move_to(&self, occupied: Bitboard) -> Option<Move> {
        let from = (self.men.occupied() & !occupied).single_square()?;
        let mv = Move::new(from, (occupied & !self.men.occupied()).first()?, MoveKind::Normal);
        self.moves_own_man(mv).then_some(mv)
    }
}

impl Hints {
    #[inline(always)]
    pub(crate) fn checks_safely(&self, man: Man, mv: Move) -> bool {
        self.safe_checks[man.role_slot()].contains(mv.to())
    }

    /// 1 if a piece leaves a cheaper man's attack, -1 if it walks into one, and otherwise 0.
    #[inline(always)]
    pub(crate) fn escapes(&self, man: Man, mv: Move) -> i32 {
        let is_attacked = |square| i32::from(self.dangers[man.role_slot()].contains(square));
        is_attacked(mv.from()) - is_attacked(mv.to())
    }
}
