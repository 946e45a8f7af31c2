//! Castling, by the Chess960 rule, which contains the orthodox one.

use shakmaty::attacks::between;

use super::games::nimble;
use super::sink::Sink;
use super::{Bitboard, CastlingSide, Color, Move, MoveKind, Position, Role, RuleSet, Square};

impl RuleSet {
    pub(crate) fn has_castling(self) -> bool {
        self.setup().is_none_or(|setup| setup.allows_castling)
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
        let (king_to, rook_to) = super::moves::castled(king, rook);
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
