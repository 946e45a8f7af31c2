//! Playing a move.

use super::gait::{passed_over, stops};
use super::{Definition, Scene};
use crate::board::games::filesharing;
use crate::board::{Bitboard, Color, Man, Move, MoveKind, Observer, Position, Role, Rule, Square};
use crate::cpu::Level;

/// What only a game from a file keeps in a position. In the other games it is all zero.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::board) struct Counters {
    /// The checks that each side has yet to give, in four bits each.
    checks: u8,
    /// The two ends of the squares that a FEN's en passant field lists, each plus 1.
    pub(super) passage: [u8; 2],
}

impl Counters {
    pub(in crate::board) fn new(checks: [u8; 2], passage: Bitboard) -> Counters {
        let end = |square: Option<Square>| square.map_or(0, |square| square as u8 + 1);
        Counters {
            checks: checks[1] << 4 | checks[0],
            passage: [passage.first(), passage.last()].map(end),
        }
    }

    /// By colour.
    #[inline(always)]
    pub(in crate::board) fn checks(self) -> [u8; 2] {
        [self.checks & 15, self.checks >> 4]
    }

    #[inline(always)]
    pub(super) fn has_passage(self) -> bool {
        self.passage[0] > 0
    }

    pub(in crate::board) fn without_passage(self) -> Counters {
        Counters { passage: [0; 2], ..self }
    }

    /// Its share of the position's key.
    #[inline(always)]
    pub(in crate::board) fn key(self) -> u64 {
        let word = u32::from_le_bytes([self.checks, self.passage[0], self.passage[1], 0]);
        u64::from(word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Position {
    /// Writes the position after `mv`, a legal move in play, into `next`.
    #[inline(never)]
    pub(in crate::board) fn play_defined(
        &self,
        game: &Definition,
        mv: Move,
        next: &mut Position,
        observer: &mut impl Observer,
    ) {
        *next = *self;
        self.move_pieces(game, mv, &mut (&mut (&mut next.men, &mut next.keys), observer));
        self.finish_move(game, mv, next);
    }

    #[inline(never)]
    fn finish_move(&self, game: &Definition, mv: Move, next: &mut Position) {
        let (us, from, to, man) = (self.turn, mv.from(), mv.to(), self.mover(mv));
        next.turn = !us;
        next.fullmoves = self.fullmoves.saturating_add(u32::from(us == Color::Black));
        let is_for_good = || !game.army[man].gaits[us].moves.span[to.to_usize()].contains(from);
        let resets = match mv.kind() {
            MoveKind::Normal if self.men.at(to).is_some() => true,
            MoveKind::Normal | MoveKind::Castle => {
                game.side(us).clock_resetters.has(man.role()) && is_for_good()
            }
            _ => true,
        };
        next.halfmoves = if resets { 0 } else { self.halfmoves.saturating_add(1) };
        next.castling = self.castling.without(from).without(to) & next.men.occupied();
        if man.is(Role::King) {
            next.castling &= self.men.side(!us);
        }
        next.danger = Level::best().run(
            #[inline(always)]
            || next.scene(game).danger(!us),
        );
        let mut checks = self.counters.checks();
        checks[us as usize] = checks[us as usize].saturating_sub(next.in_check().into());
        next.counters = Counters::new(checks, self.passage_of(game, mv));
    }

    /// Tells `hands` which pieces `mv` takes up and puts down, all of the former first.
    #[inline(always)]
    pub(super) fn move_pieces(&self, game: &Definition, mv: Move, hands: &mut impl Observer) {
        let (from, to, man) = (mv.from(), mv.to(), self.mover(mv));
        hands.take(man, from);
        if mv.kind() == MoveKind::PawnSwap {
            return filesharing::finish_swap(self.turn, mv, hands);
        }
        let taken = match mv.kind() {
            MoveKind::EnPassant => self.en_passant_victim(to),
            _ => self.men.at(to).map(|other| (to, other)),
        };
        if let Some((square, other)) = taken {
            hands.take(other, square);
        }
        match (mv.promotion(), taken) {
            (Some(role), _) => hands.put(role.of(self.turn), to),
            (_, Some((_, partner))) if mv.kind() == MoveKind::Castle => {
                let (king_to, partner_to) = game.castled(from, to);
                hands.put(partner, partner_to);
                hands.put(man, king_to);
            }
            _ if self.rules.has(Rule::Nimble) && self.scene(game).is_a_jump(mv, man) => {
                hands.put(man.with_jumps(man.jumps() + 1), to);
            }
            _ => hands.put(man, to),
        }
    }
}

impl Scene<'_> {
    /// Whether Jack-be-Nimble Chess counts `mv`, a move of `man`, as a jump.
    pub(super) fn is_a_jump(self, mv: Move, man: Man) -> bool {
        let (from, to, piece) = (mv.from(), mv.to(), &self.game.army[man]);
        let (passed, gaits) = (passed_over(from, to), &piece.gaits[man.color()]);
        let leaps = match self.men.at(to) {
            Some(_) => gaits.captures.leaps[from.to_usize()],
            None => gaits.moves.leaps[from.to_usize()] | gaits.first_moves.leaps[from.to_usize()],
        };
        let practises = self.rules.has(Rule::NimblePractice)
            && passed.any()
            && (leaps.contains(to) || stops(from, to).any());
        let is_its_own_move = !matches!(mv.kind(), MoveKind::Castle | MoveKind::PawnJump);
        piece.is_jumper && is_its_own_move && (practises || passed.intersects(self.men.occupied()))
    }
}
