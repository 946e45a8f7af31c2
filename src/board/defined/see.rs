//! Static exchange evaluation, and guesses at checks, for the search.

use super::Definition;
use crate::board::{Bitboard, Move, MoveKind, Position, Role};

impl Position {
    /// As [`Position::see_ge`], for any move but castling.
    #[inline(never)]
    pub(in crate::board) fn see_ge_in(&self, game: &Definition, mv: Move, threshold: i32) -> bool {
        let worth = |role: Role| game.army.worths[role.index()];
        let (scene, to, mover) = (self.scene(game), mv.to(), self.mover(mv).role());
        let at_stake = worth(mv.promotion().unwrap_or(mover));
        let surplus = self.captured(mv).map_or(0, worth) + at_stake - worth(mover) - threshold;
        let is_contested = self.threats().intersects(Bitboard::from(mv.from()) | to);
        if surplus < 0 || surplus >= at_stake || !is_contested {
            return surplus >= 0;
        }
        let (mut balance, mut side) = (surplus - at_stake, !self.turn);
        let mut occupied = self.men.occupied().without(mv.from()).without(to);
        let takers =
            |side, occupied| scene.hitting(scene.aiming_at(to, side) & occupied, to, occupied);
        let rank = |role| if role == Role::King { i32::MAX } else { worth(role) };
        while let Some((from, taker)) =
            self.men.on(takers(side, occupied)).min_by_key(|(_, man)| rank(man.role()))
        {
            occupied ^= from;
            if taker.is(Role::King) && takers(!side, occupied).any() {
                break;
            }
            side = !side;
            balance = -balance - 1 - worth(taker.role());
            if balance >= 0 {
                break;
            }
        }
        side != self.turn
    }

    /// Whether the piece that `mv` moves then attacks the enemy king.
    #[inline(never)]
    pub(in crate::board) fn gives_check(&self, game: &Definition, mv: Move) -> bool {
        let man = mv.promotion().map_or(self.mover(mv), |role| role.of(self.turn));
        let (king, span) =
            (self.men.king(!self.turn), &game.army[man].gaits[self.turn].captures.span);
        let occupied = self.men.occupied().without(mv.from());
        span[mv.to().to_usize()].contains(king)
            && mv.kind() != MoveKind::Castle
            && self.scene(game).attacks((mv.to(), man), occupied).contains(king)
    }

    /// By [`Role::slot`], about the squares from which a piece would check.
    #[inline(never)]
    pub(in crate::board) fn checking_squares(&self, game: &Definition) -> [Bitboard; Role::SLOTS] {
        let (king, mut squares) = (self.men.king(!self.turn), [Bitboard::EMPTY; Role::SLOTS]);
        for piece in game.army.iter().filter(|it| self.men.of(self.turn, it.role).any()) {
            squares[piece.role.slot()] |=
                piece.gaits[!self.turn].captures.reach(king, self.men.occupied());
        }
        squares
    }

    /// Whether the side to move has a plain way to its goal in one move. It may overlook one.
    pub(crate) fn wins_at_once(&self, game: &Definition) -> bool {
        let us = self.turn;
        let is_last_check = game.goals.counts_checks && self.counters.checks()[us as usize] == 1;
        let flag = game.goals.flag.as_ref();
        let flag = flag.filter(|it| it.is_royal[us] && it.count == 1 && !it.allows_reply);
        let (king, mut wins) = (self.men.king(us), false);
        if let Some(flag) = flag.filter(|_| game.may_check && !game.must_capture) {
            let piece = &game.army[Role::King];
            let (gait, placed) = (&piece.gaits[us].moves, (king, Role::King.of(us)));
            let reach = self.scene(game).reach(piece, gait, placed, self.men.occupied());
            let steps = gait.leaps[king.to_usize()] & reach;
            wins = (steps & !self.men.occupied() & !self.threats()).intersects(flag.zones[us]);
        }
        if is_last_check && !wins {
            self.each_move::<crate::board::movegen::All>(|mv| {
                wins = wins || self.gives_check(game, mv)
            });
        }
        wins
    }
}
