//! Ranking the moves of a game's last position by the tables.

use std::cmp::Ordering;

use shakmaty_syzygy::{Dtz, Tablebase};

use super::{Tablebases, Verdict};
use crate::board::chess::Position;
use crate::board::{FIFTY_MOVES, Game, Move, Searchable};

/// What a move leads to, for its maker. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Outlook {
    pub(crate) verdict: Verdict,
    /// The plies to the next mate, capture or pawn move: few in a win, and many in a loss.
    progress: i32,
}

impl Outlook {
    const DRAW: Outlook = Outlook::new(Ordering::Equal, 0);

    const fn new(verdict: Verdict, plies: u32) -> Outlook {
        Outlook { verdict, progress: -(verdict as i32) * plies as i32 }
    }
}

impl Tablebases {
    /// One for each of `moves`, unless a table is missing.
    pub(crate) fn outlooks(&self, game: &Game, moves: &[Move]) -> Option<Vec<Outlook>> {
        let position = game.position().as_chess().filter(|_| !game.position().in_setup())?;
        self.as_chess(position)?;
        moves.iter().map(|&mv| self.outlook(game, &position.after(mv.try_into().ok()?))).collect()
    }

    fn outlook(&self, game: &Game, next: &Position) -> Option<Outlook> {
        if next.in_check() && next.count_moves() == 0 {
            return Some(Outlook::new(Ordering::Greater, 0));
        } else if next.clock() == 0 {
            return Some(Outlook::new(self.after_reset(next)?.reverse(), 1));
        }
        let Dtz(distance) = self.probe(next, Tablebase::probe_dtz)?.ignore_rounding();
        let is_third = |position: &Position| {
            let earlier = game.earlier_keys().iter().copied().chain([game.position().key()]);
            earlier.filter(|&key| key == position.key()).count() >= 2
        };
        let loser_may_repeat = || next.legal_moves().iter().any(|&mv| is_third(&next.after(mv)));
        let is_late = next.clock() + distance.unsigned_abs() > FIFTY_MOVES;
        let is_drawn = is_late && self.probing.counts_fifty_moves
            || is_third(next)
            || distance < 0 && loser_may_repeat();
        Some(if is_drawn {
            Outlook::DRAW
        } else {
            Outlook::new(0.cmp(&distance), distance.unsigned_abs() + 1)
        })
    }
}
