//! Which of the moves that pieces can make the rules allow: those that keep the kings safe, and
//! that neglect no duty to capture or to drop.

use super::bitboard::{Bitboard, Width};
use super::definition::Pass;
use super::gating::Gating;
use super::movegen::{Generator, Wanted};
use super::position::Position;
use super::sink::{Count, Each, Sink};
use crate::board::{Move, MoveKind};
use crate::cpu::Level;

impl<W: Width> Position<'_, W> {
    /// Visits the legal moves of the pieces on `origins`, and the drops there.
    #[inline(always)]
    pub(super) fn visit_moves(
        &self,
        origins: Bitboard<W>,
        wanted: Wanted,
        visit: impl FnMut(Move),
    ) {
        if self.result.is_none() {
            self.before_goals::<dyn Sink<W>>(origins, wanted, &mut Each(visit));
        }
    }

    pub(super) fn count_legal_moves(&self) -> usize {
        let mut count = Count(0);
        if self.result.is_none() {
            self.before_goals(Bitboard::full(), Wanted::ALL, &mut count);
        }
        count.0
    }

    /// The moves that would be legal if no side had reached its goal.
    #[inline(always)]
    pub(super) fn before_goals<S: Sink<W> + ?Sized>(
        &self,
        origins: Bitboard<W>,
        wanted: Wanted,
        sink: &mut S,
    ) {
        if self.must_capture {
            self.with_gating(origins, wanted.and(Wanted::CAPTURES), sink);
        } else if self.must_drop() {
            self.generate(origins, wanted.and(Wanted::DROPS), sink);
        } else {
            self.with_gating(origins, wanted, sink);
            if wanted.quiet && self.game.side(self.turn).pass != Pass::Never {
                self.pass()
                    .into_iter()
                    .filter(|mv| origins.contains(mv.from()))
                    .for_each(|mv| sink.one(mv));
            }
        }
    }

    #[inline(always)]
    fn with_gating<S: Sink<W> + ?Sized>(&self, origins: Bitboard<W>, wanted: Wanted, sink: &mut S) {
        match &self.game.hands {
            Some(rules) if rules.may_gate && self.gates.intersects(self.pieces.side(self.turn)) => {
                self.generate::<dyn Sink<W> + '_>(
                    origins,
                    wanted,
                    &mut Gating { position: self, rules, sink },
                );
            }
            _ => self.generate(origins, wanted, sink),
        }
    }

    #[inline(never)]
    fn generate<S: Sink<W> + ?Sized>(&self, origins: Bitboard<W>, wanted: Wanted, sink: &mut S) {
        Level::best().run(
            #[inline(always)]
            || Generator::new(self, wanted, sink).all(origins),
        );
    }

    pub(super) fn has_any(&self, wanted: Wanted) -> bool {
        let mut count = Count(0);
        self.generate(Bitboard::full(), wanted, &mut count);
        count.0 > 0
    }

    #[inline(always)]
    pub(super) fn must_drop(&self) -> bool {
        let urgent =
            self.game.hands.as_ref().map(|rules| rules.urgent & self.hands.held(self.turn));
        urgent.is_some_and(|urgent| !urgent.is_empty()) && self.has_any(Wanted::DROPS)
    }

    /// A pass is written as a move of the king, or of the first piece, to its own square.
    #[cold]
    fn pass(&self) -> Option<Move> {
        let square = self.king(self.turn).or(self.pieces.side(self.turn).first())?;
        let is_due = self.game.side(self.turn).pass == Pass::Always || !self.has_any(Wanted::ALL);
        Some(Move::new(square, square, MoveKind::Pass)).filter(|&mv| is_due && self.is_safe(mv))
    }

    /// Whether `mv` leaves both kings, and any royal pieces, as they must be.
    #[inline(never)]
    pub(super) fn is_safe(&self, mv: Move) -> bool {
        Level::best().run(
            #[inline(always)]
            || {
                let (game, us, mut after) = (self.game, self.turn, *self);
                self.move_pieces(mv, &mut after.state.pieces);
                let may_check = game.may_check
                    && (!mv.is(MoveKind::Drop)
                        || game.hands.as_ref().is_some_and(|it| it.may_check));
                !after.is_in_check(us)
                    && (may_check || !after.is_in_check(!us))
                    && (game.kings_may_face || !after.kings_face())
                    && game.royalty().is_none_or(|rules| self.keeps_royals(rules, mv, &after))
            },
        )
    }
}
