//! Draws and take-backs, which need both sides.

use std::time::Duration;

use super::{Offer, Referee, Refusal, Termination, Verdict, seat};
use crate::board::Color;
use crate::notation::pgn::Outcome;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Offers {
    standing: Option<(Color, Offer)>,
    /// Which offers each side has made since the last ply, so that nobody can be pestered.
    made: [[bool; 2]; 2],
}

impl Offers {
    pub(super) fn standing(&self) -> Option<(Color, Offer)> {
        self.standing
    }

    /// Removes the offer that `side` answers.
    pub(super) fn answer(&mut self, side: Color, offer: Offer) -> Result<(), Refusal> {
        self.standing.take_if(|made| *made == (!side, offer)).map(drop).ok_or(Refusal::NoOffer)
    }

    /// A move declines an offer. Only the mover's own offer of a draw outlasts it.
    pub(super) fn after_move(&mut self, mover: Color) {
        let standing = self.standing.filter(|&made| made == (mover, Offer::Draw));
        *self = Offers { standing, ..Offers::default() };
    }
}

impl Referee {
    pub(super) fn propose(
        &mut self,
        now: Duration,
        side: Color,
        offer: Offer,
    ) -> Result<(), Refusal> {
        let standing = self.offers.standing;
        if self.offers.made[seat(side)][offer as usize] || standing == Some((side, offer)) {
            return Err(Refusal::Repeated);
        } else if offer == Offer::Draw && standing == Some((!side, offer)) {
            return self.accept(now, side, offer);
        } else if offer == Offer::TakeBack && self.plies_before_last_move(side).is_none() {
            return Err(Refusal::NothingToTakeBack);
        }
        self.offers.made[seat(side)][offer as usize] = true;
        self.offers.standing = Some((side, offer));
        Ok(())
    }

    pub(super) fn accept(
        &mut self,
        now: Duration,
        side: Color,
        offer: Offer,
    ) -> Result<(), Refusal> {
        self.offers.answer(side, offer)?;
        if offer == Offer::Draw {
            self.end(now, Verdict { outcome: Outcome::Draw, termination: Termination::Agreement });
        } else if let Some(kept) = self.plies_before_last_move(!side) {
            self.clocks.rewind(now, self.game.moves().len() - kept);
            self.game = self.game.first_plies(kept);
            self.offers = Offers::default();
        }
        Ok(())
    }

    /// How many plies came before the last that `side` chose. A coin is not tossed twice.
    pub(crate) fn plies_before_last_move(&self, side: Color) -> Option<usize> {
        self.game.plies().enumerate().fold(None, |last, (count, (position, _))| {
            match position.turn() == side && position.forced_placement().is_none() {
                _ if position.coin_is_due() => None,
                true => Some(count),
                false => last,
            }
        })
    }
}
