//! Both sides' time.

use std::time::Duration;

use super::{TimeControl, seat};
use crate::board::Color;
use crate::search::Clock;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Clocks {
    controls: [TimeControl; 2],
    /// What each side had when this turn began.
    left: [TimeControl; 2],
    /// The mover and its time before each ply of a timed game, for take-backs.
    history: Vec<(Color, TimeControl)>,
    turn_began: Duration,
}

impl Clocks {
    pub(super) fn new(controls: [TimeControl; 2], now: Duration) -> Clocks {
        let left = controls.map(|control| match control {
            TimeControl::Clock(clock) if clock.time.is_zero() => control.with(clock.increment),
            _ => control,
        });
        Clocks { controls, left, history: Vec::new(), turn_began: now }
    }

    pub(super) fn left(&self, side: Color) -> Option<Duration> {
        match self.left[seat(side)] {
            TimeControl::Unlimited => None,
            TimeControl::PerMove(time) | TimeControl::Clock(Clock { time, .. }) => Some(time),
        }
    }

    pub(super) fn clock(&self, side: Color) -> Option<Clock> {
        if let TimeControl::Clock(clock) = self.left[seat(side)] { Some(clock) } else { None }
    }

    pub(super) fn set(&mut self, side: Color, time: Duration) {
        self.left[seat(side)] = self.left[seat(side)].with(time);
    }

    /// How long this turn has lasted.
    pub(super) fn used(&self, now: Duration) -> Duration {
        now.saturating_sub(self.turn_began)
    }

    /// When this turn will have lasted for `time`.
    pub(super) fn when_used(&self, time: Duration) -> Duration {
        self.turn_began.saturating_add(time)
    }

    /// Ends the turn of `side`, which pays `used` if the move was on the clock.
    pub(super) fn press(&mut self, now: Duration, side: Color, used: Option<Duration>) {
        let (control, left) = (self.controls[seat(side)], &mut self.left[seat(side)]);
        if self.controls != [TimeControl::Unlimited; 2] {
            self.history.push((side, *left));
        }
        match (left, control, used) {
            (TimeControl::Clock(clock), TimeControl::Clock(full), Some(used)) => {
                clock.time = clock.time.saturating_sub(used).saturating_add(clock.increment);
                clock.moves_to_go = clock.moves_to_go.map(|moves| moves.saturating_sub(1));
                if clock.moves_to_go == Some(0) {
                    clock.time = clock.time.saturating_add(full.time);
                    clock.moves_to_go = full.moves_to_go;
                }
            }
            (left, TimeControl::PerMove(_), _) => *left = control,
            _ => {}
        }
        self.turn_began = now;
    }

    /// Leaves on the clock of `side` what it shows `now`.
    pub(super) fn stop(&mut self, now: Duration, side: Color) {
        self.set(side, self.left(side).unwrap_or_default().saturating_sub(self.used(now)));
    }

    /// Goes back to the time before the last `plies`, as far as it was seen.
    pub(super) fn rewind(&mut self, now: Duration, plies: usize) {
        for (side, left) in self.history.drain(self.history.len().saturating_sub(plies)..).rev() {
            self.left[seat(side)] = left;
        }
        self.turn_began = now;
    }
}
