//! Playing a move.

use super::bitboard::Width;
use super::movegen::Wanted;
use super::pieces::Observer;
use super::position::{LastMove, Position, TURN_KEY};
use crate::board::keys::scramble;
use crate::board::{Color, Man, Move, MoveKind, Rule};
use crate::cpu::Level;

impl<W: Width> Position<'_, W> {
    /// Writes the position after `mv`, a legal move, into `next`.
    #[inline(always)]
    pub(crate) fn play_into(&self, mv: Move, next: &mut Self, observer: &mut impl Observer) {
        *next = *self;
        let state = &mut next.state;
        self.move_pieces(mv, &mut (&mut (&mut state.pieces, &mut state.keys), observer));
        self.finish_move(mv, next);
    }

    #[inline(never)]
    fn finish_move(&self, mv: Move, next: &mut Self) {
        Level::best().run(
            #[inline(always)]
            || {
                let (us, man) = (self.turn, self.mover(mv));
                next.turn = !us;
                next.fullmoves = self.fullmoves.saturating_add(u32::from(us == Color::Black));
                next.halfmoves =
                    if self.resets_clock(mv, man) { 0 } else { self.halfmoves.saturating_add(1) };
                if self.castling.any() && !mv.is(MoveKind::Pass) {
                    self.revoke_castling(mv, next);
                }
                if let Some(rules) = &self.game.hands {
                    self.pass_through_hands(rules, mv, next);
                    if rules.grants_castling && mv.is(MoveKind::Drop) {
                        next.grant_castling_to_dropped(us, mv.to());
                    }
                }
                if self.gates.any() {
                    next.gates = self.gates_after(mv, next);
                }
                next.passage = self.passage_of(mv, man);
                next.last_move = match mv.kind() {
                    MoveKind::Pass if self.last_move == LastMove::Pass => LastMove::SecondPass,
                    MoveKind::Pass => LastMove::Pass,
                    MoveKind::Drop => LastMove::Drop,
                    MoveKind::Castle => LastMove::Castling { is_king_side: mv.to() > mv.from() },
                    _ => LastMove::Other,
                };
                next.danger = next.danger();
                next.checks[us as usize] =
                    self.checks[us as usize].saturating_sub(next.danger.checkers.any().into());
                next.conclude();
            },
        );
    }

    #[inline(always)]
    fn resets_clock(&self, mv: Move, man: Man) -> bool {
        let (from, to) = (mv.from(), mv.to());
        let can_go_back =
            || self.game.army[man].tables[self.turn].moves.span::<W>(to).contains(from);
        let can_turn_back = || self.game.flips.as_ref().is_some_and(|flips| flips.can_demote);
        match mv.kind() {
            MoveKind::PiecePromotion if !can_turn_back() => true,
            MoveKind::Normal | MoveKind::PiecePromotion | MoveKind::PieceDemotion
                if self.pieces.at(to).is_some() =>
            {
                true
            }
            MoveKind::Normal
            | MoveKind::Castle
            | MoveKind::PiecePromotion
            | MoveKind::PieceDemotion
            | MoveKind::Pass => {
                self.game.side(self.turn).clock_resetters.has(man.role()) && !can_go_back()
            }
            _ => true,
        }
    }

    /// Tells `observer` which pieces `mv` takes up and puts down, all of the former first.
    #[inline(always)]
    pub(super) fn move_pieces(&self, mv: Move, observer: &mut impl Observer) {
        let (us, from, to, man) = (self.turn, mv.from(), mv.to(), self.mover(mv));
        match mv.kind() {
            MoveKind::Pass => return,
            MoveKind::Drop => return observer.put(man, to),
            _ => observer.take(man, from),
        }
        let taken = match mv.kind() {
            MoveKind::EnPassant => self.en_passant_victim(to),
            _ => self.pieces.at(to).map(|other| (to, other)),
        };
        if let Some((square, other)) = taken {
            observer.take(other, square);
        }
        let survives = match &self.game.blast {
            Some(blast) if self.victim(mv).is_some() => {
                let exploding = self.exploding(blast, mv);
                for (square, other) in self.pieces.on(exploding.without(from)) {
                    observer.take(other, square);
                }
                !exploding.contains(from)
            }
            _ => true,
        };
        let (arrives, landing) = match (mv.kind(), mv.promotion(), taken) {
            (MoveKind::PiecePromotion, Some(role), _) => {
                (role.of(us).promoted_from(man.role()), to)
            }
            (MoveKind::Promotion, Some(role), _) if self.game.marks_promotions() => {
                (role.of(us).once_a_pawn(), to)
            }
            (_, Some(role), _) => (role.of(us), to),
            (MoveKind::Castle, _, Some((_, partner))) => {
                let (king_to, partner_to) = self.game.castled(from, to);
                observer.put(partner, partner_to);
                (man, king_to)
            }
            (MoveKind::PawnSwap, _, Some((_, other))) => {
                observer.put(other, from);
                (man, to)
            }
            _ if self.rules.has(Rule::Nimble) && self.is_a_jump(mv, man) => {
                (man.with_jumps(man.jumps() + 1), to)
            }
            _ => (man, to),
        };
        if survives {
            observer.put(arrives, landing);
        }
        if let Some(role) = mv.gated() {
            observer.put(role.of(us), mv.gate());
        }
    }

    /// Works out all that is derived.
    pub(crate) fn survey(&mut self) {
        self.state.danger = self.danger();
        self.conclude();
    }

    /// Works out all that follows from the rest and from the danger.
    #[inline(always)]
    fn conclude(&mut self) {
        let counts = u64::from(u16::from_le_bytes(self.checks));
        let passage = self.passage.0.folded() ^ counts.wrapping_mul(TURN_KEY);
        let castling = self.castling.0.folded() ^ self.gates.0.folded().wrapping_mul(TURN_KEY);
        let rights = scramble(castling ^ scramble(passage)) ^ self.hands.key();
        self.key = self.keys.all() ^ rights ^ self.turn.fold_wb(TURN_KEY, 0);
        if self.game.goals.repetition.forbids_perpetual_check {
            // Then a list of keys is all that it takes to tell perpetual check.
            self.key = self.key & !1 | u64::from(self.king_is_in_check());
        }
        self.must_capture = self.game.must_capture && self.has_any(Wanted::CAPTURES);
        self.result = self.goal_reached();
        if let Some(rules) = self.game.sudden_extinction() {
            self.peril = self.find_peril(rules);
        }
    }
}
