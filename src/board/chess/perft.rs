//! Counting move sequences, which proves the move generator and measures its speed.

use arrayvec::ArrayVec;

use super::movegen::generate;
use super::sink::{Count, Each};
use super::{Bitboard, MAX_MOVES, Move, Position, Rule};
use crate::board::{All, Searchable};
use crate::cpu::Level;

impl Position {
    pub(crate) fn perft(&self, depth: u8) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves() as u64,
            _ if self.in_setup() => {
                self.legal_moves().into_iter().map(|mv| self.after(mv).perft(depth - 1)).sum()
            }
            _ if self.rules.has(Rule::Nimble) => count::<true>(Level::best(), self, depth),
            _ => count::<false>(Level::best(), self, depth),
        }
    }
}

/// `depth` is at least 2. The last ply is counted without being listed.
fn count<const NIMBLE: bool>(level: Level, position: &Position, depth: u8) -> u64 {
    level.run(
        #[inline(always)]
        || {
            let mut moves = ArrayVec::<Move, MAX_MOVES>::new();
            generate::<NIMBLE, All>(position, Bitboard::FULL, &mut Each(|mv| moves.push(mv)));
            let (mut next, mut total) = (*position, 0);
            for &mv in &moves {
                position.advance::<NIMBLE>(mv, &mut next, &mut ());
                total += if depth == 2 {
                    let mut leaves = Count(0);
                    generate::<NIMBLE, All>(&next, Bitboard::FULL, &mut leaves);
                    leaves.0 as u64
                } else {
                    count::<NIMBLE>(level, &next, depth - 1)
                };
            }
            total
        },
    )
}
