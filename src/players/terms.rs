//! What a player may spend on its moves, and the clock that holds it to that.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::search::Clock;

/// The longest time that a control may name: a year, in seconds.
const MAX_SECONDS: f64 = 365.0 * 86_400.0;

/// One player's limits. A move ends at the first that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) time: TimeControl,
    /// By how much a move may overrun its time.
    pub(crate) margin: Duration,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TimeControl {
    #[default]
    Unlimited,
    PerMove(Duration),
    /// The clock as it starts. If it counts moves, its time is added again after that many.
    Clock(Clock),
}

/// A player's terms, and what is left of them in one game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    pub(crate) terms: Terms,
    pub(crate) clock: Option<Clock>,
}

impl Allowance {
    pub(crate) fn new(terms: Terms) -> Allowance {
        let clock = match terms.time {
            TimeControl::Clock(clock) if clock.time.is_zero() => {
                Some(Clock { time: clock.increment, ..clock })
            }
            TimeControl::Clock(clock) => Some(clock),
            _ => None,
        };
        Allowance { terms, clock }
    }

    pub(crate) fn move_time(&self) -> Option<Duration> {
        if let TimeControl::PerMove(time) = self.terms.time { Some(time) } else { None }
    }

    /// The longest that the next move may take without losing.
    pub(crate) fn longest(&self) -> Option<Duration> {
        let time = self.clock.map(|clock| clock.time).or(self.move_time())?;
        Some(time + self.terms.margin)
    }

    /// Pays for a move that came in time.
    pub(super) fn spend(&mut self, used: Duration) {
        let (Some(clock), TimeControl::Clock(full)) = (&mut self.clock, self.terms.time) else {
            return;
        };
        clock.time = clock.time.saturating_sub(used) + clock.increment;
        clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
        if clock.moves_to_go == Some(0) {
            clock.time += full.time;
            clock.moves_to_go = full.moves_to_go;
        }
    }
}

/// Reads a number of seconds, such as `0.25`.
pub(crate) fn read_seconds(text: &str) -> Option<Duration> {
    let seconds: f64 = text.strip_suffix('s').unwrap_or(text).parse().ok()?;
    (0.0..=MAX_SECONDS).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

fn read_clock(text: &str) -> Option<Clock> {
    let (moves_to_go, text) = match text.split_once('/') {
        Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
        None => (None, text),
    };
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    let (minutes, seconds) = time.split_once(':').unwrap_or(("0", time));
    let time = read_seconds(minutes)? * 60 + read_seconds(seconds)?;
    let increment = read_seconds(increment)?;
    (!(time + increment).is_zero()).then_some(Clock { time, increment, moves_to_go })
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<TimeControl, Self::Err> {
        if matches!(text, "inf" | "infinite") {
            return Ok(TimeControl::Unlimited);
        }
        let hint = "use [MOVES/][MINUTES:]SECONDS[+INCREMENT], as in 10+0.1 or 40/1:30";
        read_clock(text).map(TimeControl::Clock).ok_or(hint)
    }
}

/// As PGN's `TimeControl` tag has it.
impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        match *self {
            TimeControl::Unlimited => f.write_str("-"),
            TimeControl::PerMove(time) => write!(f, "{}/move", seconds(time)),
            TimeControl::Clock(Clock { time, increment, moves_to_go }) => {
                if let Some(moves) = moves_to_go {
                    write!(f, "{moves}/")?;
                }
                write!(f, "{}", seconds(time))?;
                if increment.is_zero() { Ok(()) } else { write!(f, "+{}", seconds(increment)) }
            }
        }
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let limits = [
            (self.time != TimeControl::Unlimited).then(|| self.time.to_string()),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.depth.map(|depth| format!("{depth} plies")),
        ];
        f.write_str(&limits.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_read_and_written() {
        for (text, tag) in
            [("10+0.1", "10+0.1"), ("40/1:30", "40/90"), ("0+1", "0+1"), ("inf", "-")]
        {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), tag);
        }
        for text in ["", "0", "-1", "0/10", "1e99", "nan", "10+", "1+2+3", "fast"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_clock_gains_its_increment_and_its_next_period() {
        let time = "2/10+1".parse().unwrap();
        let mut allowance = Allowance::new(Terms { time, ..Terms::default() });
        for (used, left, moves) in [(4, 7, 1), (7, 11, 2), (1, 11, 1)] {
            allowance.spend(Duration::from_secs(used));
            assert_eq!(allowance.longest(), Some(Duration::from_secs(left)));
            assert_eq!(allowance.clock.unwrap().moves_to_go, Some(moves));
        }
    }
}
