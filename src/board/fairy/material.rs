//! Whether a side has the pieces to win.

use super::bitboard::{Bitboard, Width};
use super::piece_spec::Mating;
use super::position::Position;
use crate::board::{Color, Payoff, Role};

impl<W: Width> Position<'_, W> {
    /// Whether `color` wins if the other side runs out of time. It does unless it has a bare king,
    /// which nothing in this game could bring a win.
    pub(in crate::board) fn can_win_on_time(&self, color: Color) -> bool {
        let goals = &self.game.goals;
        self.pieces.side(color) != self.pieces.of(color, Role::King)
            || self.has_a_bearer(color)
            || goals.stalemate != Payoff::Draw
            || goals.checkmate == Payoff::Win
    }

    fn has_a_bearer(&self, color: Color) -> bool {
        self.game.goals.flag.as_ref().is_some_and(|flag| self.bearers(flag, color).any())
    }

    /// Fairy-Stockfish's judgement, which errs towards playing on. That of an unusual king is ours.
    #[inline(never)]
    pub(super) fn can_win(&self, color: Color) -> bool {
        let (game, pieces, side) = (self.game, &self.pieces, self.game.side(color));
        let (ours, king) = (pieces.side(color), &game.army[Role::King].spec);
        let can_promote = pieces.any_of(side.promoters).intersects(ours);
        let (mut harmless, mut bound) = (pieces.all(Role::King), Bitboard::EMPTY);
        for piece in game.army.iter().filter(|piece| piece.role != Role::King) {
            let own = pieces.of(color, piece.role);
            match piece.spec.mating {
                _ if !piece.spec.zones[color].intersects(&king.zones[!color]) => harmless |= own,
                Mating::Alone
                    if own.any() || can_promote && side.promotions.contains(&piece.role) =>
                {
                    return true;
                }
                Mating::OnOneColour => bound |= pieces.all(piece.role),
                _ => {}
            }
        }
        let (free, dark) = (pieces.occupied() ^ harmless ^ bound, game.dark_squares.bits());
        let stalemate_decides = game.goals.stalemate != Payoff::Draw;
        let needs_little =
            stalemate_decides || game.goals.counts_checks || game.goals.king_is_unusual;
        let covers_both_colours = bound.intersects(dark) && bound.intersects(!dark);
        self.has_a_bearer(color)
            || bound.intersects(ours) && (covers_both_colours || free.any() || needs_little)
            || free.intersects(ours) && ((free | bound).more_than_one() || needs_little)
            || stalemate_decides
                && king.mating == Mating::Alone
                && king.zones[color].intersects(&king.zones[!color])
    }
}
