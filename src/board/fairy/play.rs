//! Playing a move.

use super::bitboard::Width;
use super::pieces::Observer;
use super::position::Position;
use crate::board::{Color, Move, MoveKind, Role, Rule};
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
                let us = self.turn;
                next.turn = !us;
                next.fullmoves = self.fullmoves.saturating_add(u32::from(us == Color::Black));
                next.halfmoves =
                    if self.resets_clock(mv) { 0 } else { self.halfmoves.saturating_add(1) };
                next.castling =
                    self.castling.without(mv.from()).without(mv.to()) & next.pieces.occupied();
                if self.mover(mv).is(Role::King) {
                    next.castling &= self.pieces.side(!us);
                }
                next.passage = self.passage_of(mv, self.mover(mv));
                next.danger = next.danger();
                next.checks[us as usize] =
                    self.checks[us as usize].saturating_sub(next.in_check().into());
                next.update_key();
            },
        );
    }

    #[inline(always)]
    fn resets_clock(&self, mv: Move) -> bool {
        let (man, from, to) = (self.mover(mv), mv.from(), mv.to());
        let can_go_back =
            || self.game.army[man].tables[self.turn].moves.span::<W>(to).contains(from);
        match mv.kind() {
            MoveKind::Normal if self.pieces.at(to).is_some() => true,
            MoveKind::Normal | MoveKind::Castle => {
                self.game.side(self.turn).clock_resetters.has(man.role()) && !can_go_back()
            }
            _ => true,
        }
    }

    /// Tells `observer` which pieces `mv` takes up and puts down, all of the former first.
    #[inline(always)]
    pub(super) fn move_pieces(&self, mv: Move, observer: &mut impl Observer) {
        let (from, to, man) = (mv.from(), mv.to(), self.mover(mv));
        observer.take(man, from);
        let taken = match mv.kind() {
            MoveKind::EnPassant => self.en_passant_victim(to),
            _ => self.pieces.at(to).map(|other| (to, other)),
        };
        if let Some((square, other)) = taken {
            observer.take(other, square);
        }
        let (arrives, landing) = match (mv.kind(), mv.promotion(), taken) {
            (_, Some(role), _) => (role.of(self.turn), to),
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
        observer.put(arrives, landing);
    }
}
