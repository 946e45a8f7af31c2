//! How much time a side gets, and its text.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::search::Clock;

/// The longest time that a control may name: a year, in seconds.
const MAX_SECONDS: f64 = 365.0 * 86_400.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TimeControl {
    #[default]
    Unlimited,
    PerMove(Duration),
    /// The clock as it starts. If it counts moves, its time is added again after that many.
    Clock(Clock),
}

impl TimeControl {
    /// The same control with `time` on it.
    pub(super) fn with(self, time: Duration) -> TimeControl {
        match self {
            TimeControl::Unlimited => self,
            TimeControl::PerMove(_) => TimeControl::PerMove(time),
            TimeControl::Clock(clock) => TimeControl::Clock(Clock { time, ..clock }),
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
        Some(("0" | "inf" | "infinite", rest)) => (None, rest),
        Some((moves, rest)) => (Some(moves.parse().ok().filter(|&moves| moves > 0)?), rest),
        None => (None, text),
    };
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    let (minutes, seconds) = time.split_once(':').unwrap_or(("0", time));
    let time = read_seconds(minutes)? * 60 + read_seconds(seconds)?;
    let increment = read_seconds(increment)?;
    Some(Clock { time, increment, moves_to_go })
}

impl FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<TimeControl, Self::Err> {
        if matches!(text, "inf" | "infinite") {
            return Ok(TimeControl::Unlimited);
        }
        let hint = "use [MOVES/][MINUTES:]SECONDS[+INCREMENT], as in 10+0.1 or 40/1:30";
        let clock = read_clock(text).ok_or(hint)?;
        let is_empty = (clock.time + clock.increment).is_zero();
        Ok(if is_empty { TimeControl::Unlimited } else { TimeControl::Clock(clock) })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_read_and_written() {
        for (text, tag) in [
            ("10+0.1", "10+0.1"),
            ("40/1:30", "40/90"),
            ("0+1", "0+1"),
            ("0/10", "10"),
            ("inf", "-"),
            ("0", "-"),
        ] {
            assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), tag);
        }
        for text in ["", "-1", "-1/10", "1e99", "nan", "10+", "1+2+3", "fast"] {
            assert!(text.parse::<TimeControl>().is_err(), "{text}");
        }
    }
}
