//! The draws that the search sees on its path.

use super::worker::Worker;
use crate::board::Payoff;
use crate::eval::Evaluated;

impl<P: Evaluated> Worker<'_, P> {
    /// What it means if chess would have a draw here, or a side can have one by repeating what it
    /// just did.
    #[inline(always)]
    pub(super) fn draw(&self, position: &P) -> Option<Payoff> {
        if position.move_limit_reached() {
            let is_mate = position.without_moves().1 != Payoff::Draw && position.count_moves() == 0;
            return (!is_mate).then(|| position.payoff_of_a_draw());
        }
        if position.material_is_insufficient() {
            return Some(position.payoff_of_a_draw());
        }
        let distance = self.repetition(position)?;
        Some(position.payoff_of_repetition(&self.keys[self.keys.len() - 1 - distance..]))
    }

    /// The plies back to the last time that the position arose, if that counts as a repetition.
    /// Once is enough for the root or a position below it, so a winner wastes no moves. One from
    /// earlier in the game must occur as often as the rules ask.
    #[inline(always)]
    fn repetition(&self, position: &P) -> Option<usize> {
        let (key, last) = (self.key(), self.keys.len() - 1);
        let mut distances = (4..self.frame().reversible + 1).step_by(2);
        let mut next_match = || distances.find(|distance| self.keys[last - distance] == key);
        let distance = next_match()?;
        let is_reached = |limit| (2..limit).all(|_| next_match().is_some());
        (distance <= self.ply || position.repetition_limit().is_some_and(is_reached))
            .then_some(distance)
    }

    /// Upcoming repetition: whether one move brings back a position of the path.
    #[inline(always)]
    pub(super) fn can_repeat(&self, position: &P) -> bool {
        (3..self.frame().reversible.min(self.ply) + 1).step_by(2).any(|distance| {
            let earlier = self.frames[self.ply - distance].occupied;
            position.only_move_to(earlier).is_some_and(|mv| {
                position.likely_key_after(mv) == self.keys[self.keys.len() - 1 - distance]
                    && position.is_legal(mv)
            })
        })
    }
}
