//! Explosions, as in Atomic Chess: a capture also takes the capturer, and the pieces around it.

use super::bitboard::{Bitboard, Width};
use super::families::Blast;
use super::position::Position;
use crate::board::{Move, Role};

impl<W: Width> Position<'_, W> {
    /// The pieces that `mv`, a capture, blows up besides its victim. The capturer is among them on
    /// its first square, unless it is immune.
    #[inline(always)]
    pub(crate) fn exploding(&self, blast: &Blast, mv: Move) -> Bitboard<W> {
        let arriving: Role = mv.promotion().unwrap_or(self.mover(mv).role());
        let victim = self.victim(mv).map_or(mv.to(), |(square, _)| square);
        let around = Bitboard::of(mv.to()).grown() & !self.pieces.any_of(blast.sheltered);
        (around & self.pieces.occupied()).without(mv.from()).without(victim)
            | Bitboard::of(mv.from()).only_if(!blast.immune.has(arriving))
    }
}
