//! A side's material, and whether that is enough to win.

use super::bitboard::{Bitboard, Width};
use super::piece_spec::Mating;
use super::position::Position;
use crate::board::{Color, Payoff, Role};

impl<W: Width> Position<'_, W> {
    /// What its pieces on the board and in hand are worth, but for its leader.
    #[inline(always)]
    pub(crate) fn material(&self, color: Color) -> i32 {
        let mut material = 0;
        for piece in self.game.army.iter().filter(|it| !self.game.is_leader(it.role)) {
            material += piece.worth * self.population(color, Some(piece.role)) as i32;
        }
        material
    }

    /// Whether `color` wins if the other side runs out of time. It does unless it has a bare king,
    /// which nothing in this game could bring a win.
    pub(in crate::board) fn can_win_on_time(&self, color: Color) -> bool {
        let goals = &self.game.goals;
        self.pieces.side(color) != self.pieces.of(color, Role::King)
            || !self.game.has_leader
            || self.has_other_hopes(color)
            || goals.stalemate != Payoff::Draw
            || goals.tiebreak.is_some()
            || goals.checkmate == Payoff::Win
    }

    /// Whether `color` could win with no mating material on the board.
    #[inline(always)]
    fn has_other_hopes(&self, color: Color) -> bool {
        let (game, goals) = (self.game, &self.game.goals);
        game.hands
            .as_ref()
            .is_some_and(|it| it.takes_captures || !self.hands.held(color).is_empty())
            || goals.extinction.as_ref().is_some_and(|it| !it.are_royal)
            || goals.draws.repetitions.is_some() && goals.repetition.payoff != Payoff::Draw
            || goals.flag.as_ref().is_some_and(|flag| self.bearers(flag, color).any())
            || goals.castling_wins.is_some()
    }

    #[inline(always)]
    pub(super) fn nobody_can_win(&self) -> bool {
        match self.game.goals.dead_positions {
            Some(rules) => self.is_dead(rules),
            None => !self.can_win(Color::White) && !self.can_win(Color::Black),
        }
    }

    /// Fairy-Stockfish's judgement, which errs towards playing on. That of an unusual king is ours.
    #[inline(never)]
    fn can_win(&self, color: Color) -> bool {
        if self.has_other_hopes(color) {
            return true;
        }
        let (game, pieces, side) = (self.game, &self.pieces, self.game.side(color));
        let (ours, king) =
            (pieces.side(color), game.army.get(Role::King).filter(|_| game.has_king));
        let kings_zone = king.map_or(game.board, |king| king.spec.zones[!color]);
        let would_explode =
            |role| game.blast.is_some() && game.royalty().is_some_and(|it| it.counts(role));
        let can_promote = pieces.any_of(side.promoters).intersects(ours);
        let (mut harmless, mut bound) =
            (pieces.all(Role::King).only_if(game.has_king), Bitboard::EMPTY);
        for piece in game.army.iter().filter(|piece| !piece.spec.is_king) {
            let own = pieces.of(color, piece.role);
            match piece.spec.mating {
                _ if !piece.spec.zones[color].intersects(&kings_zone)
                    || would_explode(piece.role) =>
                {
                    harmless |= own
                }
                Mating::Alone
                    if own.any() || can_promote && side.promotions.contains(&piece.role) =>
                {
                    return true;
                }
                // It could still turn into something stronger.
                _ if own.any() && game.promoted(piece.role).is_some() => return true,
                Mating::OnOneColour => bound |= pieces.all(piece.role),
                _ => {}
            }
        }
        let (free, dark) = (pieces.occupied() ^ harmless ^ bound, game.dark_squares.bits());
        let stalemate_decides = self.stalemate_payoff() != Payoff::Draw;
        let needs_little =
            stalemate_decides || game.goals.counts_checks || game.goals.king_is_unusual;
        let covers_both_colours = bound.intersects(dark) && bound.intersects(!dark);
        bound.intersects(ours) && (covers_both_colours || free.any() || needs_little)
            || free.intersects(ours) && ((free | bound).more_than_one() || needs_little)
            || stalemate_decides
                && self.king(color).is_some()
                && king.is_some_and(|it| {
                    it.spec.mating == Mating::Alone && it.spec.zones[color].intersects(&kings_zone)
                })
    }
}
