//! How far a piece is from a goal.

use shakmaty::ByColor;

use super::bitboard::{Bitboard, Width};
use super::definition::{Definition, Flag};
use super::piece_type::PieceType;
use super::position::Position;
use super::region::Region;
use crate::board::{Color, Man, Square};

/// By square, the fewest moves that it takes on an empty board. The greatest number means never.
pub(crate) type Distances = [u8; Square::COUNT];

impl Definition {
    pub(crate) fn distances<W: Width>(
        &self,
        piece: &PieceType,
        color: Color,
        goal: &Region,
    ) -> Distances {
        let mut distances = [u8::MAX; Square::COUNT];
        let (mut unseen, mut ring, mut moves) = (self.board.bits::<W>(), goal.bits::<W>(), 0);
        while ring.any() {
            ring.into_iter().for_each(|square| distances[square.to_usize()] = moves);
            (unseen, moves) = (unseen & !ring, moves + 1);
            let leads_in = |&from: &Square| piece.tables[color].moves.span(from).intersects(ring);
            ring = unseen.into_iter().filter(leads_in).collect::<Bitboard<W>>();
        }
        distances
    }
}

impl<W: Width> Position<'_, W> {
    /// The fewest moves in which a bearer of `color` could arrive, were nothing in its way.
    #[inline(always)]
    pub(crate) fn moves_to_flag(&self, flag: &Flag, color: Color) -> u8 {
        let by_role = flag.distances.get_or_init(|| {
            ByColor::new_with(|color| {
                let of = |piece| self.game.distances::<W>(piece, color, &flag.zones[color]);
                let by_role = crate::board::Role::EVERY.map(|role| self.game.army.get(role));
                by_role.iter().map(|piece| piece.map_or([u8::MAX; Square::COUNT], of)).collect()
            })
        });
        let distance =
            |(square, man): (Square, Man)| by_role[color][man.role().index()][square.to_usize()];
        self.pieces.on(self.bearers(flag, color)).map(distance).min().unwrap_or(u8::MAX)
    }
}
