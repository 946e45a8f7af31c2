//! Gating, as in Seirawan Chess: a piece from the hand enters on a square that another first leaves.

use super::bitboard::{Bitboard, Width};
use super::families::HandRules;
use super::position::Position;
use super::sink::Sink;
use crate::board::{Move, MoveKind, Role, Square};

/// Passes each move on, and with it each that adds a gated piece.
pub(super) struct Gating<'a, W: Width, S: ?Sized> {
    pub(super) position: &'a Position<'a, W>,
    pub(super) rules: &'a HandRules,
    pub(super) sink: &'a mut S,
}

impl<W: Width, S: Sink<W> + ?Sized> Gating<'_, W, S> {
    /// Visits the roles that may enter on `square`.
    #[inline(always)]
    fn each_entrant(&mut self, square: Square, mut visit: impl FnMut(&mut S, Role)) {
        let us = self.position.turn;
        if self.position.gates.contains(square) {
            for role in self.position.hands.held(us).iter() {
                if self.rules.zones[us][role.index()].contains(square) {
                    visit(self.sink, role);
                }
            }
        }
    }
}

impl<W: Width, S: Sink<W> + ?Sized> Sink<W> for Gating<'_, W, S> {
    fn one(&mut self, mv: Move) {
        self.sink.one(mv);
        let (position, from, to) = (self.position, mv.from(), mv.to());
        let gates = match mv.kind() {
            MoveKind::Normal | MoveKind::EnPassant => Bitboard::<W>::of(from),
            MoveKind::Castle => {
                let (king_to, partner_to) = position.game.castled(from, to);
                (Bitboard::of(from) | to).without(king_to).without(partner_to)
            }
            _ => return,
        };
        for gate in gates {
            self.each_entrant(gate, |sink, role| {
                let gated = mv.gating(role, gate);
                if position.game.may_check || position.is_safe(gated) {
                    sink.one(gated);
                }
            });
        }
    }

    fn fan(&mut self, model: Move, targets: Bitboard<W>) {
        if !self.position.game.may_check {
            return targets.into_iter().for_each(|to| self.one(model.going_to(to)));
        }
        self.sink.fan(model, targets);
        if model.is(MoveKind::Normal) {
            let from = model.from();
            self.each_entrant(from, |sink, role| sink.fan(model.gating(role, from), targets));
        }
    }

    fn drops(&mut self, model: Move, targets: Bitboard<W>) {
        self.sink.drops(model, targets);
    }

    fn pawn_moves(&mut self, targets: Bitboard<W>, step: i32) {
        let from_gates = targets & self.position.gates.shifted(step);
        self.sink.pawn_moves(targets ^ from_gates, step);
        for (from, to) in from_gates.shifted(-step).into_iter().zip(from_gates) {
            self.one(Move::new(from, to, MoveKind::Normal));
        }
    }
}

impl<W: Width> Position<'_, W> {
    /// The gates that are still open in `next`, which follows by `mv`.
    #[inline(always)]
    pub(super) fn gates_after(&self, mv: Move, next: &Self) -> Bitboard<W> {
        let rules = self.game.hands.as_ref();
        let is_spent = rules.is_some_and(|it| it.may_gate && !it.takes_captures)
            && next.hands.held(self.turn).is_empty();
        let open = self.gates.without(mv.from()).without(mv.to()) & next.pieces.occupied();
        open & !self.pieces.side(self.turn).only_if(is_spent)
    }
}
