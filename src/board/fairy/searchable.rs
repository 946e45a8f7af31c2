//! The answers of a game from a file to the search's questions.

use bytemuck::Contiguous;

use super::bitboard::{Bitboard, Width};
use super::families::RepetitionRules;
use super::move_table::Lines;
use super::movegen::Wanted;
use super::pieces::key_of_man;
use super::position::{LastMove, Position, TURN_KEY};
use crate::board::keys::Keys;
use crate::board::searchable::HISTORY_SLOTS;
use crate::board::{
    Color, Ending, FIFTY_MOVES, Move, MoveIndex, MoveKind, Payoff, Promise, Role, Searchable,
    Selection, Square,
};

// In the table's 16 bits, a move is two fields of seven and a code. With code 0, the fields are a
// plain move's squares.
/// The square, and the role with one more bit for a piece that is dropped promoted.
const DROP: u16 = 1 << 14;
/// The squares of a piece that promotes by turning over.
const FLIP: u16 = 2 << 14;
/// The first square, and the move's place among the others from there that are not plain.
const UNUSUAL_MOVE: u16 = 3 << 14;
const DROPPED_PROMOTED: u16 = 1 << 12;

/// Counted with the material that is left, as a lead among the last few pieces means little.
const LAST_PIECES: i64 = 600;

impl<W: Width> Position<'_, W> {
    /// Visits the legal moves from a square that are not plain, each with its number.
    fn each_unusual_move(&self, from: Square, mut visit: impl FnMut(u16, Move)) {
        let mut number = 0;
        self.visit_moves(Bitboard::of(from), Wanted::ALL, |mv| {
            if !mv.is_plain() {
                visit(number, mv);
                number += 1;
            }
        });
    }

    #[inline(always)]
    fn is_best_promotion(&self, role: Role) -> bool {
        self.game.side(self.turn).promotions.last() == Some(&role)
    }

    #[inline(always)]
    fn is_on_board(&self, square: Square) -> bool {
        self.game.board.contains(square)
    }
}

impl<W: Width> Searchable for Position<'_, W> {
    type Move = Move;
    type Occupancy = Bitboard<W>;
    /// By history slot, about the unattacked squares from which a piece would check.
    type Hints = [Bitboard<W>; HISTORY_SLOTS];
    const SQUARES: usize = W::BITS;

    #[inline(always)]
    fn turn(&self) -> Color {
        self.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.state.key()
    }

    #[inline(always)]
    fn partial_keys(&self) -> &Keys {
        &self.keys
    }

    #[inline(always)]
    fn in_check(&self) -> bool {
        self.state.in_check()
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.is_threatened() || self.must_capture || self.peril.may_win
    }

    #[inline(always)]
    fn is_threatened(&self) -> bool {
        self.state.in_check() || self.peril.is_threatened
    }

    #[inline(always)]
    fn occupancy(&self) -> Bitboard<W> {
        self.pieces.occupied()
    }

    #[inline(always)]
    fn piece_count(&self) -> usize {
        self.pieces.occupied().count()
    }

    #[inline(always)]
    fn decided(&self) -> Option<Payoff> {
        self.result.map(|(_, payoff)| payoff)
    }

    fn without_moves(&self) -> (Ending, Payoff) {
        self.result_without_moves()
    }

    #[inline(always)]
    fn payoff_of_a_draw(&self) -> Payoff {
        self.tiebreak()
    }

    fn payoff_of_repetition(&self, cycle: &[u64]) -> Payoff {
        self.repetition_result(cycle, [false; 2]).1
    }

    #[inline(always)]
    fn material_is_insufficient(&self) -> bool {
        self.nobody_can_win()
    }

    #[inline(always)]
    fn move_limit_reached(&self) -> bool {
        self.game.goals.draws.move_limit.is_some_and(|limit| u32::from(self.halfmoves) >= limit)
    }

    #[inline(always)]
    fn clock(&self) -> u32 {
        match self.game.goals.draws.move_limit {
            Some(FIFTY_MOVES) => self.halfmoves.into(),
            limit => limit.map_or(0, |limit| u32::from(self.halfmoves) * FIFTY_MOVES / limit),
        }
    }

    #[inline(always)]
    fn follows_irreversible_move(&self) -> bool {
        self.halfmoves == 0 && !self.game.hands.as_ref().is_some_and(|it| it.takes_captures)
    }

    #[inline(always)]
    fn repetition_limit(&self) -> Option<usize> {
        self.game.goals.draws.repetitions
    }

    #[inline(always)]
    fn each_move<S: Selection>(&self, visit: impl FnMut(Move)) {
        self.visit_moves(Bitboard::full(), Wanted::of(S::NOISY, S::QUIET), visit);
    }

    fn count_moves(&self) -> usize {
        self.count_legal_moves()
    }

    fn is_legal(&self, mv: Move) -> bool {
        let mut found = false;
        if self.is_on_board(mv.from()) {
            self.visit_moves(Bitboard::of(mv.from()), Wanted::ALL, |legal| found |= legal == mv);
        }
        found
    }

    fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        self.play_into(mv, &mut next, &mut ());
        next
    }

    #[inline(always)]
    fn allows_null_move(&self) -> bool {
        (self.pieces.side(self.turn) & !self.pieces.all(Role::Pawn)).more_than_one()
            && !self.game.must_capture
            && (self.game.has_leader || self.game.goals.extinction.is_some())
    }

    fn after_null_move(&self) -> Self {
        let mut next = *self;
        (next.turn, next.passage, next.last_move) = (!self.turn, Bitboard::EMPTY, LastMove::Other);
        next.survey();
        next
    }

    #[inline(always)]
    fn likely_key_after(&self, mv: Move) -> u64 {
        let (man, from, to) = (self.mover(mv), mv.from(), mv.to());
        let hand = |role, change| self.hands.key() ^ self.hands.key_after(self.turn, role, change);
        let origin = mv.dropped().map_or_else(|| key_of_man(man, from), |role| hand(role, -1));
        let victim = self.pieces.at(to).map_or(0, |victim| {
            let rules = self.game.hands.as_ref().filter(|it| it.takes_captures);
            key_of_man(victim, to) ^ rules.map_or(0, |it| hand(self.role_in_hand(it, victim), 1))
        });
        self.key() ^ TURN_KEY ^ origin ^ key_of_man(man, to) ^ victim
    }

    #[inline(always)]
    fn only_move_to(&self, occupied: Bitboard<W>) -> Option<Move> {
        let left = self.pieces.occupied() & !occupied;
        let from = left.first().filter(|_| !left.more_than_one())?;
        let mv = Move::new(from, (occupied & !self.pieces.occupied()).first()?, MoveKind::Normal);
        let goals = &self.game.goals;
        let is_a_draw = goals.repetition == RepetitionRules::DRAW && goals.tiebreak.is_none();
        (is_a_draw && self.moves_own_man(mv)).then_some(mv)
    }

    #[inline(always)]
    fn moves_own_man(&self, mv: Move) -> bool {
        self.pieces.side(self.turn).contains(mv.from()) || mv.is(MoveKind::Drop)
    }

    #[inline(always)]
    fn pack(&self, mv: Move) -> u16 {
        let mut rest = (mv.to() as u16) << 7;
        if let Some(role) = mv.dropped() {
            rest = DROP
                | (role.index() as u16) << 7
                | (DROPPED_PROMOTED * u16::from(mv.drops_promoted()));
        } else if mv.is(MoveKind::PiecePromotion) {
            rest |= FLIP;
        } else if !mv.is_plain() {
            self.each_unusual_move(mv.from(), |number, other| {
                if other == mv {
                    rest = UNUSUAL_MOVE | (number % 128) << 7;
                }
            });
        }
        rest | mv.from() as u16
    }

    #[inline(always)]
    fn unpack(&self, bits: u16) -> Option<Move> {
        let square =
            |field: u16| Square::from_integer(field as u8 % 128).filter(|&it| self.is_on_board(it));
        let from = square(bits).filter(|_| bits > 0)?;
        match bits & UNUSUAL_MOVE {
            0 => return Some(Move::new(from, square(bits >> 7)?, MoveKind::Normal)),
            DROP => {
                let role = self.game.army.get(*Role::EVERY.get(usize::from(bits >> 7) % 32)?)?.role;
                let drop = Move::dropping(role, from);
                return Some(if bits & DROPPED_PROMOTED == 0 { drop } else { drop.turned_over() });
            }
            FLIP => {
                let role = self.game.promoted(self.pieces.at(from)?.role())?;
                return Some(
                    Move::turning(from, MoveKind::PiecePromotion, role)
                        .going_to(square(bits >> 7)?),
                );
            }
            _ => {}
        }
        let mut found = None;
        self.each_unusual_move(from, |number, mv| {
            found = found.or((number == (bits >> 7) % 128).then_some(mv))
        });
        found
    }

    #[inline(always)]
    fn is_noisy(&self, mv: Move) -> bool {
        self.captured(mv).is_some() || mv.is(MoveKind::Promotion)
    }

    #[inline(always)]
    fn gain(&self, mv: Move) -> i32 {
        let promotion = mv.promotion().filter(|_| !self.underpromotes(mv));
        self.victim(mv).map_or(0, |(_, man)| self.stake(man))
            + promotion.map_or(0, |role| self.worth(role))
    }

    #[inline(always)]
    fn plain_gain(&self, mv: Move) -> Option<i32> {
        let is_plain =
            mv.promotion().is_none() && self.game.blast.is_none() && !self.game.must_capture;
        // A piece that changes sides counts twice.
        let times = 1 + i32::from(self.game.hands.as_ref().is_some_and(|it| it.takes_captures));
        self.victim(mv).filter(|_| is_plain).map(|(_, man)| times * self.stake(man))
    }

    #[inline(always)]
    fn underpromotes(&self, mv: Move) -> bool {
        mv.is(MoveKind::Promotion)
            && !self.game.is_giveaway()
            && mv.promotion().is_some_and(|role| !self.is_best_promotion(role))
    }

    #[inline(always)]
    fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        self.exchange_gains(mv, threshold)
    }

    #[inline(always)]
    fn index(&self, mv: Move) -> MoveIndex {
        let piece =
            self.turn as usize * HISTORY_SLOTS + self.game.army[self.mover(mv)].history_slot;
        MoveIndex { piece, from: mv.from().to_usize(), to: mv.to().to_usize() }
    }

    #[inline(always)]
    fn victim_index(&self, mv: Move) -> usize {
        self.captured(mv).map_or(HISTORY_SLOTS - 1, |role| self.game.army[role].history_slot)
    }

    #[inline(always)]
    fn attacked_ends(&self, mv: Move) -> [bool; 2] {
        [self.threats().contains(mv.from()), self.threats().contains(mv.to())]
    }

    #[inline(always)]
    fn hints(&self) -> Self::Hints {
        let mut squares = [Bitboard::EMPTY; HISTORY_SLOTS];
        let Some(king) = self.leader(!self.turn) else { return squares };
        let has =
            |role| self.pieces.of(self.turn, role).any() || self.hands.held(self.turn).has(role);
        let lines = Lines::new(king, self.pieces.occupied());
        for piece in self.game.army.iter().filter(|it| has(it.role)) {
            let origins = piece.tables[!self.turn].captures.reach_along(&lines);
            squares[piece.history_slot % HISTORY_SLOTS] |= origins & !self.threats();
        }
        squares
    }

    #[inline(always)]
    fn promise(&self, hints: &Self::Hints, mv: Move) -> Promise {
        let piece = &self.game.army[self.mover(mv)];
        let cheaper =
            piece.tier.checked_sub(1).map_or(Bitboard::EMPTY, |tier| self.danger.threats[tier % 4]);
        let cheaper = cheaper | self.threats().only_if(self.peril.vital.contains(mv.from()));
        Promise {
            checks_safely: hints[piece.history_slot % HISTORY_SLOTS].contains(mv.to()),
            escapes: i32::from(cheaper.contains(mv.from()) && !mv.is(MoveKind::Drop))
                - i32::from(cheaper.contains(mv.to())),
        }
    }

    /// An attack on a piece whose loss ends the game is as forcing.
    #[inline(always)]
    fn checks_directly(&self, mv: Move) -> bool {
        let vital = self.peril.vital & self.pieces.side(!self.turn);
        self.then_attacks(mv, self.leaders(!self.turn) | vital)
    }

    /// A swap or a jump that attacks a piece.
    #[inline(always)]
    fn threatens_by_rule(&self, mv: Move) -> bool {
        let pieces = || self.pieces.side(!self.turn) & !self.pieces.all(Role::Pawn);
        matches!(mv.kind(), MoveKind::PawnSwap | MoveKind::PawnJump)
            && Bitboard::of(mv.to()).pawn_threats(self.turn).intersects(pieces())
    }

    #[inline(always)]
    fn king_flights(&self) -> (usize, bool) {
        let Some(king) = self.leader(self.turn) else { return (0, false) };
        let piece = &self.game.army[Role::King];
        let around = piece.tables[self.turn].moves.leaps(king) & piece.spec.zones[self.turn].bits();
        let around = around & !self.pieces.side(self.turn);
        ((around & !self.threats()).count(), around.intersects(self.threats()))
    }

    #[inline(always)]
    fn reserves(&self) -> i32 {
        if !(self.game.must_capture && self.game.is_giveaway()) {
            return 0;
        }
        let [ours, theirs] = [self.turn, !self.turn].map(|color| i64::from(self.material(color)));
        (1024 * (ours - theirs) / (ours + theirs + LAST_PIECES)) as i32
    }
}
