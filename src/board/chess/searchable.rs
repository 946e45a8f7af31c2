//! The answers of the 160 games to the search's questions.

use shakmaty::attacks::{bishop_attacks, king_attacks, knight_attacks, pawn_attacks, rook_attacks};

use super::games::nimble;
use super::keys::key_of_man;
use super::sink::{Count, Each};
use super::{Bitboard, Color, Move, MoveKind, Position, Role, Rule};
use crate::board::Ending;
use crate::board::keys::Keys;
use crate::board::{
    All, DrawRules, FIFTY_MOVES, MoveIndex, Payoff, Promise, Searchable, Selection,
};

pub(crate) struct Hints {
    /// The unattacked squares from which each role would check.
    safe_checks: [Bitboard; Role::SLOTS],
    /// The squares on which a cheaper man would attack each role.
    dangers: [Bitboard; Role::SLOTS],
}

impl Searchable for Position {
    type Move = Move;
    type Occupancy = Bitboard;
    type Hints = Hints;
    const SQUARES: usize = 64;

    #[inline(always)]
    fn turn(&self) -> Color {
        self.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.keys.whole(self.turn, self.castling, self.en_passant)
    }

    #[inline(always)]
    fn partial_keys(&self) -> &Keys {
        &self.keys
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.danger.checkers.any()
    }

    #[inline(always)]
    fn occupancy(&self) -> Bitboard {
        self.men.occupied()
    }

    #[inline(always)]
    fn piece_count(&self) -> usize {
        self.men.occupied().count()
    }

    #[inline(always)]
    fn decided(&self) -> Option<Payoff> {
        None
    }

    fn without_moves(&self) -> (Ending, Payoff) {
        if self.in_check() {
            (Ending::Checkmate, Payoff::Loss)
        } else {
            (Ending::Stalemate, Payoff::Draw)
        }
    }

    #[inline(always)]
    fn material_is_insufficient(&self) -> bool {
        let men = &self.men;
        if (men.all(Role::Pawn) | men.straight_sliders() | men.extras()).any() {
            return false;
        }
        let (knights, bishops) = (men.all(Role::Knight), men.all(Role::Bishop));
        if knights.any() {
            !(knights | bishops).more_than_one()
        } else {
            bishops.is_subset(Bitboard::DARK_SQUARES) || bishops.is_subset(Bitboard::LIGHT_SQUARES)
        }
    }

    #[inline(always)]
    fn move_limit_reached(&self) -> bool {
        self.clock() >= FIFTY_MOVES
    }

    #[inline(always)]
    fn clock(&self) -> u32 {
        self.halfmoves.into()
    }

    #[inline(always)]
    fn follows_irreversible_move(&self) -> bool {
        self.halfmoves == 0
    }

    #[inline(always)]
    fn repetition_limit(&self) -> Option<usize> {
        DrawRules::CHESS.repetitions
    }

    #[inline(always)]
    fn each_move<S: Selection>(&self, visit: impl FnMut(Move)) {
        self.visit_moves::<S>(Bitboard::FULL, &mut Each(visit));
    }

    fn count_moves(&self) -> usize {
        let mut count = Count(0);
        self.visit_moves::<All>(Bitboard::FULL, &mut count);
        count.0
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        let mut found = false;
        self.visit_moves::<All>(mv.from().into(), &mut Each(|legal| found |= legal == mv));
        found
    }

    fn after(&self, mv: Move) -> Position {
        let mut next = *self;
        match self.rules.setup() {
            Some(setup) if self.in_setup() => setup.play(&mut next, mv),
            _ => self.play_into(mv, &mut next, &mut ()),
        }
        next
    }

    #[inline(always)]
    fn allows_null_move(&self) -> bool {
        (self.men.side(self.turn) & !self.men.all(Role::Pawn)).more_than_one()
    }

    #[inline(always)]
    fn after_null_move(&self) -> Position {
        let mut next = Position { turn: !self.turn, en_passant: None, ..*self };
        next.survey();
        next
    }

    #[inline(always)]
    fn likely_key_after(&self, mv: Move) -> u64 {
        let (man, from, to) = (self.mover(mv), mv.from(), mv.to());
        let victim = self.men.at(to).map_or(0, |victim| key_of_man(victim, to));
        let before = self.keys.whole(!self.turn, self.castling, None);
        before ^ key_of_man(man, from) ^ key_of_man(man, to) ^ victim
    }

    #[inline(always)]
    fn only_move_to(&self, occupied: Bitboard) -> Option<Move> {
        let from = (self.men.occupied() & !occupied).single_square()?;
        let mv = Move::new(from, (occupied & !self.men.occupied()).first()?, MoveKind::Normal);
        self.moves_own_man(mv).then_some(mv)
    }

    #[inline(always)]
    fn moves_own_man(&self, mv: Move) -> bool {
        self.men.side(self.turn).contains(mv.from())
    }

    #[inline(always)]
    fn pack(&self, mv: Move) -> u16 {
        mv.bits()
    }

    #[inline(always)]
    fn unpack(&self, bits: u16) -> Option<Move> {
        Move::from_bits(bits)
    }

    #[inline(always)]
    fn is_noisy(&self, mv: Move) -> bool {
        self.captured(mv).is_some() || mv.promotion().is_some()
    }

    #[inline(always)]
    fn gain(&self, mv: Move) -> i32 {
        let queens = mv.promotion() == Some(Role::Queen);
        self.captured(mv).map_or(0, Role::worth) + i32::from(queens) * Role::Queen.worth()
    }

    #[inline(always)]
    fn plain_gain(&self, mv: Move) -> Option<i32> {
        self.captured(mv).filter(|_| mv.promotion().is_none()).map(Role::worth)
    }

    #[inline(always)]
    fn underpromotes(&self, mv: Move) -> bool {
        mv.promotion().is_some_and(|role| role != Role::Queen)
    }

    #[inline(always)]
    fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        self.exchange_gains(mv, threshold)
    }

    #[inline(always)]
    fn index(&self, mv: Move) -> MoveIndex {
        let (from, to) = (mv.from().to_usize(), mv.to().to_usize());
        MoveIndex { piece: self.mover(mv).slot(), from, to }
    }

    #[inline(always)]
    fn victim_index(&self, mv: Move) -> usize {
        // No king is captured, so its place serves the promotions that capture nothing.
        self.captured(mv).unwrap_or(Role::King).slot()
    }

    #[inline(always)]
    fn attacked_ends(&self, mv: Move) -> [bool; 2] {
        [self.threats().contains(mv.from()), self.threats().contains(mv.to())]
    }

    #[inline(always)]
    fn hints(&self) -> Hints {
        let (men, them, safe) = (&self.men, !self.turn, !self.threats());
        let mut safe_checks = [Bitboard::EMPTY; Role::SLOTS];
        safe_checks[Role::Pawn.slot()] = pawn_attacks(them, men.king(them));
        for (role, squares) in Role::PROMOTIONS.into_iter().zip(men.check_squares(self.turn)) {
            safe_checks[role.slot()] = squares & safe;
        }
        let [pawns, knights, bishops, rooks, ..] = men.attacks_by_role(self.rules, them);
        let mut dangers = [pawns; Role::SLOTS];
        dangers[Role::Pawn.slot()] = Bitboard::EMPTY;
        dangers[Role::Rook.slot()] |= knights | bishops;
        dangers[Role::Queen.slot()] |= knights | bishops | rooks;
        Hints { safe_checks, dangers }
    }

    #[inline(always)]
    fn promise(&self, hints: &Hints, mv: Move) -> Promise {
        let slot = self.mover(mv).role_slot();
        let is_attacked = |square| i32::from(hints.dangers[slot].contains(square));
        Promise {
            checks_safely: hints.safe_checks[slot].contains(mv.to()),
            escapes: is_attacked(mv.from()) - is_attacked(mv.to()),
        }
    }

    /// Hobbles and the extra jumpers aside.
    #[inline(always)]
    fn checks_directly(&self, mv: Move) -> bool {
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

    /// A swap or a jump that attacks a piece or makes a passed pawn, or a move that frees a knight
    /// to attack a piece, or hobbles one that does.
    #[inline(always)]
    fn threatens_by_rule(&self, mv: Move) -> bool {
        let (men, us) = (&self.men, self.turn);
        if matches!(mv.kind(), MoveKind::PawnSwap | MoveKind::PawnJump) {
            let pieces = men.side(!us) & !men.all(Role::Pawn);
            pawn_attacks(us, mv.to()).intersects(pieces) || !men.pawn_shadow(!us).contains(mv.to())
        } else {
            self.rules.has(Rule::Nimble) && nimble::frees_or_hobbles(self, mv)
        }
    }

    #[inline(always)]
    fn king_flights(&self) -> (usize, bool) {
        let around = king_attacks(self.men.king(self.turn)) & !self.men.side(self.turn);
        ((around & !self.threats()).count(), around.intersects(self.threats()))
    }

    #[inline(always)]
    fn reserves(&self) -> i32 {
        0
    }
}
