//! Castling, by the Chess960 rule, which contains the orthodox one.

use shakmaty::attacks::between;

use super::games::nimble;
use super::movegen::Sink;
use super::{
    Bitboard, CastlingRight, CastlingSide, Color, Move, MoveKind, Position, Role, Rule, Rules,
    Square,
};

impl Rules {
    /// Whether castling is always written as the king taking its partner.
    pub(crate) fn castles_as_in_chess960(self) -> bool {
        self.has(Rule::Chess960) || self.definition().is_some_and(|game| game.is_chess960)
    }

    pub(crate) fn has_castling(self) -> bool {
        self.setup().is_none_or(|setup| setup.allows_castling)
            && self.definition().is_none_or(|game| game.castling.is_some())
    }
}

/// Where the king and the rook stand after castling.
#[inline(always)]
pub(super) fn destinations(king: Square, rook: Square) -> (Square, Square) {
    let side = CastlingSide::from_king_side(rook > king);
    let on_rank = |file| Square::from_coords(file, king.rank());
    (on_rank(side.king_to_file()), on_rank(side.rook_to_file()))
}

impl Move {
    /// Where the moving man ends up: for castling, the king's last square. A game from a file
    /// may castle onto other files, which only [`Position::landing`] knows.
    pub fn destination(self) -> Square {
        match self.kind() {
            MoveKind::Castle => destinations(self.from(), self.to()).0,
            _ => self.to(),
        }
    }
}

/// Hands out the legal castling moves of a king that is not in check.
#[inline(always)]
pub(super) fn generate<const NIMBLE: bool>(
    position: &Position,
    king: Square,
    sink: &mut impl Sink,
) {
    let (occupied, theirs) = (position.men.occupied(), position.men.side(!position.turn));
    for rook in position.castling & position.men.side(position.turn) {
        if between(king, rook).intersects(occupied) {
            continue;
        }
        let (king_to, rook_to) = destinations(king, rook);
        let crossed = between(king, king_to);
        let needed = crossed | king_to | rook_to;
        if needed.intersects(occupied ^ king ^ rook) || crossed.intersects(position.threats()) {
            continue;
        }
        let mv = Move::new(king, rook, MoveKind::Castle);
        // A corner rook shields nothing, unless a jumper cares about who stands where.
        let jumper_aims = NIMBLE && nimble::aiming_at(&position.men, king_to).intersects(theirs);
        let is_safe = if !jumper_aims && Bitboard::CORNERS.contains(rook) {
            !position.threats().contains(king_to)
        } else {
            position.leaves_king_safe(mv)
        };
        if is_safe {
            sink.one(mv);
        }
    }
}

impl Position {
    /// Where the piece that makes `mv` ends up: for castling, the king's last square.
    pub fn landing(&self, mv: Move) -> Square {
        match self.rules.definition() {
            Some(game) if mv.kind() == MoveKind::Castle => game.castled(mv.from(), mv.to()).0,
            _ => mv.destination(),
        }
    }

    /// Whether a FEN writes the right to castle with `partner` as `K` or `Q`, and not as its file.
    pub(crate) fn letter_stands_for(
        &self,
        color: Color,
        side: CastlingSide,
        partner: Square,
    ) -> bool {
        let Some(game) = self.rules.definition() else {
            return self.outermost_rook(color, side) == Some(partner);
        };
        !self.rules.castles_as_in_chess960()
            && side.is_king_side() == (partner > self.men.king(color))
            && game.partner(&self.men, (color, CastlingRight::Outermost(side))) == Ok(partner)
    }

    /// The rook nearest the edge on one side of a king that stands on its back rank.
    pub(crate) fn outermost_rook(&self, color: Color, side: CastlingSide) -> Option<Square> {
        let king = self.men.king(color);
        let rooks = self.men.of(color, Role::Rook) & color.backrank();
        match side {
            _ if king.rank() != color.backrank() => None,
            CastlingSide::KingSide => rooks.last().filter(|&rook| rook > king),
            CastlingSide::QueenSide => rooks.first().filter(|&rook| rook < king),
        }
    }
}
