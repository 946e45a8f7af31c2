//! En passant, which any piece's first move may allow.

use super::bitboard::{Bitboard, Width};
use super::paths::between;
use super::position::{Position, State};
use crate::board::{Color, Man, Move, MoveKind, Role, Square};

impl<W: Width> State<W> {
    /// The piece that a capture en passant onto `target` takes.
    #[cold]
    pub(super) fn en_passant_victim(&self, target: Square) -> Option<(Square, Man)> {
        let (theirs, marked) =
            (self.pieces.side(!self.turn), self.passage & self.pieces.occupied());
        let mut file = theirs.into_iter().filter(|square| square.file() == target.file());
        let square = match self.turn {
            Color::White => marked.first().or_else(|| file.filter(|&it| it < target).last()),
            Color::Black => marked.last().or_else(|| file.find(|&it| it > target)),
        }?;
        self.pieces.on(theirs & square & !self.pieces.all(Role::King)).next()
    }
}

impl<W: Width> Position<'_, W> {
    /// The squares that the FEN after `mv`, a move of `man`, lists for en passant.
    #[inline(always)]
    pub(super) fn passage_of(&self, mv: Move, man: Man) -> Bitboard<W> {
        let (us, from, to) = (man.color(), mv.from(), mv.to());
        let (piece, them) = (&self.game.army[man], self.game.side(!us));
        let tables = &piece.tables[us];
        let squares =
            if piece.captures_as_it_moves || !mv.is(MoveKind::Normal) || man.is(Role::King) {
                return Bitboard::EMPTY;
            } else if piece.is_pawn {
                let seen = self.pieces.of(!us, Role::Pawn).pawn_threats(!us);
                between(from, to)
                    & if them.sees_every_double_step { Bitboard::full() } else { seen }
            } else {
                let only_at_first = tables.first_moves.span::<W>(from) & !tables.moves.span(from);
                (between(from, to) | to).only_if(only_at_first.contains(to))
            };
        squares & them.en_passant_zone.bits()
    }

    /// The passage of the one last move that would explain a FEN's en passant field. Other programs
    /// list only the square that was passed.
    pub(super) fn passage_behind(&self, listed: Bitboard<W>) -> Option<Bitboard<W>> {
        let (them, empty) = (!self.turn, self.game.board.bits() & !self.pieces.occupied());
        let (side, mut explanations) = (self.game.side(them), Vec::new());
        for (to, man) in self.pieces.on(self.pieces.side(them)) {
            let piece = &self.game.army[man];
            for from in empty {
                let (passed, mv) = (between(from, to), Move::new(from, to, MoveKind::Normal));
                let could_step =
                    match (piece.is_pawn, (to.rank() - from.rank()) * them.fold_wb(1, -1)) {
                        (true, _) if from.file() != to.file() || (passed & !empty).any() => false,
                        (true, 2) => side.double_steps.contains(from),
                        (true, ranks) => ranks == 3 && side.triple_steps.contains(from),
                        (false, _) => {
                            let first_moves = piece.tables[them].first_moves.span::<W>(from);
                            side.double_steps.contains(from) && first_moves.contains(to)
                        }
                    };
                match self.passage_of(mv, man) {
                    passage if passage == listed && (could_step || !piece.is_pawn) => {
                        return Some(passage);
                    }
                    passage if could_step && (listed & !passed).is_empty() => {
                        explanations.push((to, passage))
                    }
                    _ => {}
                }
            }
        }
        let &(victim, passage) = explanations.first()?;
        explanations.iter().all(|other| other.0 == victim).then_some(passage)
    }

    /// The captures en passant of `movers`, whatever they do to the kings.
    #[inline(never)]
    pub(super) fn en_passants(&self, movers: Bitboard<W>, mut visit: impl FnMut(Move)) {
        let (us, occupied) = (self.turn, self.pieces.occupied());
        for to in self.passage & !occupied {
            for placed @ (from, man) in self.pieces.on(self.aiming_at(to, us) & movers) {
                let (piece, side) = (&self.game.army[man], self.game.side(us));
                let reaches = |table| self.reach(piece, table, placed, occupied).contains(to);
                let tables = &piece.tables[us];
                let takes = || {
                    reaches(&tables.captures)
                        && !reaches(&tables.moves)
                        && !(side.double_steps.contains(from) && reaches(&tables.first_moves))
                };
                if (piece.is_pawn || side.en_passant_takers.has(man.role()) && takes())
                    && self.en_passant_victim(to).is_some()
                {
                    visit(Move::new(from, to, MoveKind::EnPassant));
                }
            }
        }
    }
}
