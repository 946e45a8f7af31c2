//! The goals that end a game before mate.

use shakmaty::ByColor;

use super::bitboard::{Bitboard, Width};
use super::definition::Flag;
use super::movegen::Wanted;
use super::position::{LastMove, Position};
use super::sink::{Each, Sink};
use crate::board::{Color, Ending, Move, MoveKind, Payoff, Role};

impl<W: Width> Position<'_, W> {
    /// The goal that has ended the game before the side to move has a turn.
    #[inline(always)]
    pub(super) fn goal_reached(&self) -> Option<(Ending, Payoff)> {
        let goals = &self.game.goals;
        if let Some(result) = goals.extinction.as_ref().and_then(|it| self.extinction_result(it)) {
            return Some(result);
        }
        if let Some(flag) = &goals.flag
            && (flag.zones.white.bits() & self.pieces.side(Color::White)
                | flag.zones.black.bits() & self.pieces.side(Color::Black))
            .any()
            && let Some(payoff) = self.flag_payoff(flag)
        {
            return Some((Ending::Flag, payoff));
        }
        if let Some(payoff) = goals.castling_wins.and_then(|wings| self.castling_payoff(wings)) {
            return Some((Ending::Castling, payoff));
        }
        if goals.counts_checks && self.checks[!self.turn as usize] == 0 {
            return Some((Ending::Checks, Payoff::Loss));
        }
        (self.last_move == LastMove::SecondPass).then(|| (Ending::Passes, self.tiebreak()))
    }

    /// A side wins by castling on one of its `wings`, the king's first, and loses once it cannot.
    #[inline(never)]
    fn castling_payoff(&self, wings: ByColor<[bool; 2]>) -> Option<Payoff> {
        let wins = |color, is_king_side: bool| wings[color][usize::from(!is_king_side)];
        if matches!(self.last_move, LastMove::Castling { is_king_side } if wins(!self.turn, is_king_side))
        {
            return Some(Payoff::Loss);
        }
        let has_lost = |&color: &Color| {
            let mut partners = (self.castling & self.pieces.side(color)).into_iter();
            wings[color] != [false; 2]
                && !partners
                    .any(|partner| wins(color, Some(partner) > self.castlers[color as usize]))
        };
        [!self.turn, self.turn]
            .into_iter()
            .find(has_lost)
            .map(|color| Payoff::Loss.if_it_is(color == self.turn))
    }

    /// How the game ends if the side to move has no move.
    pub(super) fn result_without_moves(&self) -> (Ending, Payoff) {
        let pawn = self.game.hands.as_ref().and_then(|rules| rules.may_not_mate);
        let only_pawns_check = |pawn| (self.danger.checkers & !self.pieces.all(pawn)).is_empty();
        if !self.state.in_check() {
            (Ending::Stalemate, self.stalemate_payoff())
        } else if self.last_move == LastMove::Drop
            && self.king_is_in_check()
            && pawn.is_some_and(only_pawns_check)
        {
            (Ending::PawnDropMate, Payoff::Win)
        } else {
            (Ending::Checkmate, self.game.goals.checkmate)
        }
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
        if let Some((flag, king)) = flag.zip(self.king(us))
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
        wins || self.can_blow_up_the_leader()
    }

    /// Whether a leader that is no king is open to an explosion beside it.
    #[inline(always)]
    fn can_blow_up_the_leader(&self) -> bool {
        let (us, pieces) = (self.turn, &self.pieces);
        let Some((blast, leader)) = self.game.blast.as_ref().zip(self.leader(!us)) else {
            return false;
        };
        let around = Bitboard::of(leader).grown() & !pieces.of(us, Role::King).grown();
        let targets = around.only_if(!blast.immune.has(Role::King)) & pieces.side(!us);
        let takers =
            |square| self.attackers(square, us, pieces.occupied()) & !pieces.all(Role::King);
        !self.game.has_king
            && self.is_last_of_its_kind(!us, Role::King)
            && targets.into_iter().any(|square| takers(square).any())
    }
}
