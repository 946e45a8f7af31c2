//! The goals that end a game before mate: flags, and counted checks.

use super::bitboard::{Bitboard, Width};
use super::definition::Flag;
use super::movegen::Wanted;
use super::position::Position;
use super::sink::{Each, Sink};
use crate::board::{Color, Ending, Move, MoveKind, Payoff, Role};

impl<W: Width> Position<'_, W> {
    /// The goal that has ended the game before the side to move has a turn.
    #[inline(always)]
    pub(crate) fn goal_reached(&self) -> Option<(Ending, Payoff)> {
        let goals = &self.game.goals;
        if let Some(flag) = &goals.flag
            && (flag.zones.white.bits() & self.pieces.side(Color::White)
                | flag.zones.black.bits() & self.pieces.side(Color::Black))
            .any()
            && let Some(payoff) = self.flag_payoff(flag)
        {
            return Some((Ending::Flag, payoff));
        }
        (goals.counts_checks && self.checks[!self.turn as usize] == 0)
            .then_some((Ending::Checks, Payoff::Loss))
    }

    #[inline(never)]
    fn flag_payoff(&self, flag: &Flag) -> Option<Payoff> {
        let (us, them) = (self.turn, !self.turn);
        if (flag.allows_reply || flag.must_be_safe) && self.holds_flag(flag, us) {
            // In a race of kings, Black draws by arriving straight after White.
            let may_tie = !flag.allows_reply || us == Color::White && flag.is_royal[Color::Black];
            let is_tied = may_tie && self.holds_flag(flag, them);
            return Some(if is_tied { Payoff::Draw } else { Payoff::Win });
        }
        let is_due = !flag.allows_reply || flag.must_be_safe || flag.is_royal[us];
        if !is_due || !self.holds_flag(flag, them) {
            return None;
        }
        let mut catches_up = false;
        if flag.allows_reply && flag.is_royal[us] && us == Color::Black && !self.in_check() {
            let arrives = |mv: Move| !mv.is(MoveKind::Castle) && flag.zones[us].contains(mv.to());
            let sink = &mut Each(|mv| catches_up |= arrives(mv));
            self.before_goals::<dyn Sink<W>>(self.pieces.of(us, Role::King), Wanted::ALL, sink);
        }
        (!catches_up).then_some(Payoff::Loss)
    }

    fn holds_flag(&self, flag: &Flag, color: Color) -> bool {
        let (zone, occupied) = (flag.zones[color].bits(), self.pieces.occupied());
        let bearers = zone & self.bearers(flag, color);
        let is_full = flag.wins_when_full && (zone & !occupied).is_empty();
        let needs_safety = flag.must_be_safe
            && (!flag.allows_reply || color != self.turn)
            && bearers.count() == flag.count;
        let is_attacked = |square| self.attackers(square, !color, occupied).any();
        bearers.any()
            && (bearers.count() >= flag.count || is_full)
            && !(needs_safety && bearers.into_iter().any(is_attacked))
    }

    /// The pieces of `color` that could win by reaching its zone.
    #[inline(always)]
    pub(crate) fn bearers(&self, flag: &Flag, color: Color) -> Bitboard<W> {
        (self.pieces.any_of(flag.bearers[color]) & self.pieces.side(color))
            .only_if(flag.zones[color].any())
    }

    /// Whether the side to move has a plain way to its goal in one move. It may overlook one.
    pub(crate) fn wins_at_once(&self) -> bool {
        let (game, us, mut wins) = (self.game, self.turn, false);
        let flag = game.goals.flag.as_ref();
        let flag = flag.filter(|it| it.is_royal[us] && it.count == 1 && !it.allows_reply);
        if let Some((flag, king)) = flag.zip(self.pieces.king(us))
            && game.may_check
            && !game.must_capture
        {
            let (piece, occupied) = (&game.army[Role::King], self.pieces.occupied());
            let moves = &piece.tables[us].moves;
            let steps =
                moves.leaps(king) & self.reach(piece, moves, (king, Role::King.of(us)), occupied);
            wins = (steps & !occupied & !self.threats()).intersects(flag.zones[us].bits());
        }
        if game.goals.counts_checks && self.checks[us as usize] == 1 && !wins {
            self.visit_moves(Bitboard::full(), Wanted::ALL, |mv| {
                wins = wins || self.gives_check(mv)
            });
        }
        wins
    }
}
