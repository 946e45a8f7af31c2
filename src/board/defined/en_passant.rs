//! En passant, which any piece's first move may allow.

use arrayvec::ArrayVec;
use shakmaty::attacks::{between, pawn_attacks};

use super::Definition;
use crate::board::{Bitboard, Color, Man, Move, MoveKind, Position, Role, Square};

impl Position {
    /// The squares that the FEN after `mv` lists for en passant.
    pub(super) fn passage_of(&self, game: &Definition, mv: Move) -> Bitboard {
        let (us, from, to, man) = (self.turn, mv.from(), mv.to(), self.mover(mv));
        let (piece, them) = (&game.army[man], game.side(!us));
        let gaits = &piece.gaits[us];
        let squares = if mv.kind() != MoveKind::Normal || man.is(Role::King) {
            Bitboard::EMPTY
        } else if piece.is_pawn {
            let pawns = self.men.of(!us, Role::Pawn);
            let is_seen = |&at: &Square| {
                them.sees_every_double_step || pawn_attacks(us, at).intersects(pawns)
            };
            between(from, to).into_iter().filter(is_seen).collect()
        } else if (gaits.first_moves.span[from.to_usize()] & !gaits.moves.span[from.to_usize()])
            .contains(to)
        {
            between(from, to) | to
        } else {
            Bitboard::EMPTY
        };
        squares & them.en_passant_zone
    }

    /// The squares that the FEN lists for en passant: those that a piece has just passed, and
    /// unless it is the pawn of chess, its own.
    pub(crate) fn passage(&self) -> Bitboard {
        let Some(game) = self.rules.definition() else {
            return self.en_passant.into_iter().collect();
        };
        match self.counters.passage.map(|end| Square::try_from(end.wrapping_sub(1))) {
            [Ok(one), Ok(other)] => {
                (between(one, other) | one | other) & game.side(self.turn).en_passant_zone
            }
            _ => Bitboard::EMPTY,
        }
    }

    /// The piece that a capture en passant onto `target` takes.
    pub(in crate::board) fn en_passant_victim(&self, target: Square) -> Option<(Square, Man)> {
        let (us, theirs) = (self.turn, self.men.side(!self.turn));
        let (marked, file) = (self.passage() & self.men.occupied(), theirs & target.file());
        let square = match us {
            Color::White => marked.first().or(file.into_iter().rfind(|&it| it < target)),
            Color::Black => marked.last().or(file.into_iter().find(|&it| it > target)),
        };
        self.men
            .on(square.into_iter().collect::<Bitboard>() & theirs & !self.men.all(Role::King))
            .next()
    }

    /// The captures en passant of `movers`, whatever they do to the kings.
    #[inline(never)]
    pub(super) fn en_passants(&self, game: &Definition, movers: Bitboard) -> ArrayVec<Move, 64> {
        let (scene, us, occupied) = (self.scene(game), self.turn, self.men.occupied());
        let mut moves = ArrayVec::new();
        let targets = (self.passage() & !occupied).into_iter();
        for to in targets.filter(|&to| self.en_passant_victim(to).is_some()) {
            for placed @ (from, man) in self.men.on(scene.aiming_at(to, us) & movers) {
                let (piece, side) = (&game.army[man], game.side(us));
                let reaches = |gait| scene.reach(piece, gait, placed, occupied).contains(to);
                let gaits = &piece.gaits[us];
                let takes = || {
                    reaches(&gaits.captures)
                        && !reaches(&gaits.moves)
                        && !(side.double_steps.contains(from) && reaches(&gaits.first_moves))
                };
                if piece.is_pawn || side.en_passant_takers.has(man.role()) && takes() {
                    // No board has room for more of them.
                    let _ = moves.try_push(Move::new(from, to, MoveKind::EnPassant));
                }
            }
        }
        moves
    }
}
