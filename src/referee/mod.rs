//! One game in progress: whose turn it is, the clocks, the coin, offers and the result.
//!
//! A [`Referee`] does no I/O and draws no lots. It is told each [`Event`] with its time, which is
//! a duration since any one moment. An event that it refuses changes nothing, and those that it
//! takes, told again at the same times, rebuild it exactly.

mod clocks;
mod event;
mod offers;
#[cfg(test)]
mod tests;
mod time_control;
mod verdict;

use std::time::Duration;

use crate::board::{Color, Game, Move};
use crate::search::Clock;
use clocks::Clocks;
pub(crate) use event::{Event, Offer, Refusal};
use offers::Offers;
pub(crate) use time_control::{TimeControl, read_seconds};
pub(crate) use verdict::{Termination, Verdict};

/// What is settled before a game. Pairs are White's, then Black's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conditions {
    pub(crate) time: [TimeControl; 2],
    /// By how much a move may overrun its time.
    pub(crate) margin: [Duration; 2],
    /// The most of a move's time that may be put down to the network.
    pub(crate) max_lag: Duration,
    /// With a number, the set-up and that many plies after it are off the clock.
    pub(crate) free_plies: Option<usize>,
    /// The longest that a ply off the clock may take.
    pub(crate) free_time: Option<Duration>,
    /// How long a player must have been gone before the other may claim the game.
    pub(crate) claim_after: Option<Duration>,
}

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Due {
    Move(Color),
    Coin,
    Nothing(Verdict),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Referee {
    game: Game,
    conditions: Conditions,
    clocks: Clocks,
    offers: Offers,
    verdict: Option<Verdict>,
}

impl Referee {
    /// Takes over `game`, whose next turn begins `now`. To go on from a snapshot, pass the time at
    /// which that turn began, and call [`Referee::set_time`] with what each side had then.
    pub(crate) fn new(game: Game, conditions: Conditions, now: Duration) -> Referee {
        let (clocks, verdict) = (Clocks::new(conditions.time, now), Verdict::by_rules(&game));
        Referee { game, conditions, clocks, offers: Offers::default(), verdict }
    }

    /// Sets what `side` had at the start of this turn, if it has a clock.
    pub(crate) fn set_time(&mut self, side: Color, time: Duration) {
        self.clocks.set(side, time);
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn into_game(self) -> Game {
        self.game
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub(crate) fn due(&self) -> Due {
        match self.verdict {
            Some(verdict) => Due::Nothing(verdict),
            None if self.game.position().coin_is_due() => Due::Coin,
            None => Due::Move(self.game.position().turn()),
        }
    }

    /// Any ply that nobody need be asked for.
    pub(crate) fn forced(&self) -> Option<Move> {
        self.game.position().forced_placement().filter(|_| self.verdict.is_none())
    }

    /// The offer that awaits an answer, with the side that made it.
    pub(crate) fn offer(&self) -> Option<(Color, Offer)> {
        self.offers.standing().filter(|_| self.verdict.is_none())
    }

    /// A game can be called off until both sides have moved. A placement is not a move.
    pub(crate) fn may_abort(&self) -> bool {
        self.verdict.is_none() && self.moves_after_setup() < 2
    }

    /// The side whose time is being spent.
    pub(crate) fn on_the_clock(&self) -> Option<Color> {
        let Due::Move(side) = self.due() else { return None };
        (!self.is_free() && self.clocks.left(side).is_some()).then_some(side)
    }

    /// What `side` has left, on its clock or for this move.
    pub(crate) fn time_left(&self, side: Color, now: Duration) -> Option<Duration> {
        let is_running = self.on_the_clock() == Some(side);
        let used = if is_running { self.clocks.used(now) } else { Duration::ZERO };
        Some(self.clocks.left(side)?.saturating_sub(used))
    }

    /// The clock of `side` at the start of this turn. A time for each move is no clock.
    pub(crate) fn clock(&self, side: Color) -> Option<Clock> {
        self.clocks.clock(side)
    }

    pub(crate) fn turn_began(&self) -> Duration {
        self.clocks.when_used(Duration::ZERO)
    }

    /// The last moment at which a move can come. After it, [`Event::Flag`] ends the game.
    pub(crate) fn deadline(&self) -> Option<Duration> {
        Some(self.clocks.when_used(self.longest()?.saturating_add(self.conditions.max_lag)))
    }

    /// Takes or refuses an event. One that comes too late is taken, but only ends the game on time.
    pub(crate) fn apply(&mut self, now: Duration, event: Event) -> Result<(), Refusal> {
        if self.verdict.is_some() {
            return Err(Refusal::Over);
        } else if self.deadline().is_some_and(|deadline| now > deadline) {
            self.end(now, self.on_time());
            return Ok(());
        }
        match event {
            Event::Move { side, mv, lag } => self.play(now, side, mv, lag)?,
            Event::Coin(face) if self.due() == Due::Coin => {
                let mv = self.game.position().legal_moves()[usize::from(face)];
                self.advance(now, mv, None)?;
            }
            Event::Coin(_) => return Err(Refusal::NoCoin),
            Event::Flag => return Err(Refusal::InTime),
            Event::Offer(side, offer) => self.propose(now, side, offer)?,
            Event::Accept(side, offer) => self.accept(now, side, offer)?,
            Event::Decline(side, offer) => self.offers.answer(side, offer)?,
            Event::Resign(side) => self.end(now, Verdict::win(!side, Termination::Resignation)),
            Event::Abort if self.may_abort() => self.end(now, Verdict::ABORTED),
            Event::Abort => return Err(Refusal::Begun),
            Event::Claim { side, absence } => self.claim(now, side, absence)?,
            Event::Forfeit(side) => self.end(now, Verdict::win(!side, Termination::Forfeit)),
            Event::Adjudicate(outcome) => {
                self.end(now, Verdict { outcome, termination: Termination::Adjudication });
            }
        }
        Ok(())
    }

    fn moves_after_setup(&self) -> usize {
        self.game.moves().len() - self.game.setup_plies()
    }

    fn is_free(&self) -> bool {
        let is_free = |plies| self.game.position().in_setup() || self.moves_after_setup() < plies;
        self.conditions.free_plies.is_some_and(is_free)
    }

    /// The most that this turn may take.
    fn longest(&self) -> Option<Duration> {
        let Due::Move(side) = self.due() else { return None };
        let time = if self.is_free() { self.conditions.free_time } else { self.clocks.left(side) };
        Some(time?.saturating_add(self.conditions.margin[seat(side)]))
    }

    fn play(&mut self, now: Duration, side: Color, mv: Move, lag: Duration) -> Result<(), Refusal> {
        if self.due() != Due::Move(side) {
            return Err(Refusal::OutOfTurn);
        }
        let used = self.clocks.used(now).saturating_sub(lag.min(self.conditions.max_lag));
        if self.longest().is_some_and(|longest| used > longest) {
            self.end(now, self.on_time());
            return Ok(());
        }
        self.advance(now, mv, (!self.is_free()).then_some(used))
    }

    /// Plays a ply, which has `used` that much of the mover's time if it was on the clock.
    fn advance(&mut self, now: Duration, mv: Move, used: Option<Duration>) -> Result<(), Refusal> {
        let side = self.game.position().turn();
        self.game.play(mv).map_err(|_| Refusal::Illegal)?;
        self.clocks.press(now, side, used);
        self.offers.after_move(side);
        self.verdict = Verdict::by_rules(&self.game);
        Ok(())
    }

    fn claim(&mut self, now: Duration, side: Color, absence: Duration) -> Result<(), Refusal> {
        if self.conditions.claim_after.is_none_or(|wait| absence < wait) {
            return Err(Refusal::NotGone);
        }
        let verdict = match self.may_abort() {
            true => Verdict::ABORTED,
            false => Verdict::by_default(&self.game, side, Termination::Abandonment),
        };
        self.end(now, verdict);
        Ok(())
    }

    /// The verdict if the side to move runs out of time.
    pub(crate) fn on_time(&self) -> Verdict {
        match self.is_free() {
            true => Verdict::ABORTED,
            false => {
                Verdict::by_default(&self.game, !self.game.position().turn(), Termination::Time)
            }
        }
    }

    fn end(&mut self, now: Duration, verdict: Verdict) {
        if let Some(side) = self.on_the_clock() {
            self.clocks.stop(now, side);
        }
        self.verdict = Some(verdict);
    }
}

/// The index of a side in a pair.
pub(crate) fn seat(side: Color) -> usize {
    side.fold_wb(0, 1)
}
