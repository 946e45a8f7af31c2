//! Playing a move.

use shakmaty::attacks::pawn_attacks;

use super::attacks::king_is_attacked;
use super::games::{filesharing, nimble};
use super::position::Danger;
use super::{Color, Move, MoveKind, Observer, Position, Role, Rule, Square};
use crate::cpu::Level;

impl Position {
    /// Writes the position after `mv`, a legal move in play, into `next`.
    #[inline(always)]
    pub(crate) fn play_into(&self, mv: Move, next: &mut Position, observer: &mut impl Observer) {
        if self.rules.has(Rule::Nimble) {
            self.play_with_keys::<true>(mv, next, observer);
        } else {
            self.play_with_keys::<false>(mv, next, observer);
        }
    }

    #[inline(always)]
    fn play_with_keys<const NIMBLE: bool>(
        &self,
        mv: Move,
        next: &mut Position,
        observer: &mut impl Observer,
    ) {
        Level::best().run(
            #[inline(always)]
            || {
                let mut keys = self.keys;
                self.advance::<NIMBLE>(mv, next, &mut (&mut keys, observer));
                next.keys = keys;
            },
        );
    }

    /// All of a move but the keys, which counting moves does not need.
    #[inline(always)]
    pub(super) fn advance<const NIMBLE: bool>(
        &self,
        mv: Move,
        next: &mut Position,
        observer: &mut impl Observer,
    ) {
        let (us, from, to, man) = (self.turn, mv.from(), mv.to(), self.mover(mv));
        *next = *self;
        self.move_men::<NIMBLE>(mv, &mut (&mut next.men, observer));
        next.turn = !us;
        next.fullmoves = self.fullmoves.saturating_add(u32::from(us == Color::Black));
        let resets = man.is(Role::Pawn) | self.men.side(!us).contains(to);
        next.halfmoves = if resets { 0 } else { self.halfmoves.saturating_add(1) };
        next.castling = self.castling.without(from).without(to);
        if man.is(Role::King) {
            next.castling.discard(us.backrank());
        }
        next.danger = Danger::of::<NIMBLE>(&next.men, self.rules, !us);
        next.en_passant = None;
        if man.is(Role::Pawn) & (from.abs_diff(to) == 16) {
            next.offer_en_passant(Square::new(u32::midpoint(from.to_u32(), to.to_u32())));
        }
    }

    /// Tells `hands` which men `mv` takes up and puts down, all of the former first.
    #[inline(always)]
    fn move_men<const NIMBLE: bool>(&self, mv: Move, hands: &mut impl Observer) {
        let (us, from, to, man) = (self.turn, mv.from(), mv.to(), self.mover(mv));
        hands.take(man, from);
        match mv.kind() {
            MoveKind::Castle => {
                let (king_to, rook_to) = super::moves::castled(from, to);
                hands.take(Role::Rook.piece(us), to);
                hands.put(Role::Rook.piece(us), rook_to);
                hands.put(man, king_to);
            }
            MoveKind::EnPassant => {
                hands.take(Role::Pawn.piece(!us), Square::from_coords(to.file(), from.rank()));
                hands.put(man, to);
            }
            MoveKind::PawnSwap => filesharing::finish_swap(us, mv, hands),
            _ => {
                if let Some(victim) = self.men.at(to) {
                    hands.take(victim, to);
                }
                let arrives = match mv.promotion() {
                    Some(role) => role.piece(us),
                    None if NIMBLE => nimble::after_move(&self.men, self.rules, man, mv),
                    None => man,
                };
                hands.put(arrives, to);
            }
        }
    }

    /// Tries `mv`, which the man could make if its king did not matter, and looks for check.
    pub(super) fn leaves_king_safe(&self, mv: Move) -> bool {
        // The mover's own skill cannot matter to its own king.
        let mut men = self.men;
        self.move_men::<false>(mv, &mut men);
        !king_is_attacked(&men, self.rules, self.turn)
    }

    /// Grants the en passant right on `square`, behind a pawn that stepped two, if it can be used.
    #[inline(always)]
    pub(super) fn offer_en_passant(&mut self, square: Square) {
        for from in self.en_passant_capturers(square) {
            if self.leaves_king_safe(Move::new(from, square, MoveKind::EnPassant)) {
                self.en_passant = Some(square);
            }
        }
    }

    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, square: Square) -> super::Bitboard {
        pawn_attacks(!self.turn, square) & self.men.of(self.turn, Role::Pawn)
    }
}
