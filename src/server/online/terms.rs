//! What is agreed before a game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::api::view::Side;
use crate::referee::{Conditions, TimeControl};
use crate::search::{Clock, Strength};
use crate::server::refusal::Refusal;

const MAX_SECONDS: u32 = 3 * 3600;
const MAX_INCREMENT: u32 = 180;
const MAX_DAYS: u32 = 14;
/// The most of a move's time that is put down to the network.
pub(super) const MAX_LAG: Duration = Duration::from_millis(500);
/// For each placement and each side's first move, which are off the clock.
const FREE_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Terms {
    pub(crate) pace: Pace,
    /// The challenger's, or none to draw lots.
    pub(crate) side: Option<Side>,
    /// The engine's, if it is the opponent.
    pub(crate) level: Option<u32>,
    #[serde(default)]
    pub(crate) is_rated: bool,
    /// Whether the lobby shows it.
    #[serde(default)]
    pub(crate) is_listed: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(untagged))]
#[serde(untagged, expecting = "pace must have whole `seconds` and `increment`, or `days`")]
pub(crate) enum Pace {
    Live { seconds: u32, increment: u32 },
    Correspondence { days: u32 },
}

impl Terms {
    pub(super) fn check(self) -> Result<(), Refusal> {
        let within = |name, value, least, most| match (least..=most).contains(&value) {
            true => Ok(()),
            false => Err(Refusal::bad(format!("{name} must be from {least} to {most}"))),
        };
        match self.pace {
            Pace::Live { seconds, increment } => {
                within("seconds", seconds, 1, MAX_SECONDS)?;
                within("increment", increment, 0, MAX_INCREMENT)?;
            }
            Pace::Correspondence { days } => within("days", days, 1, MAX_DAYS)?,
        }
        match self.level {
            Some(_) if self.is_rated => Err(Refusal::bad("a game with the engine is not rated")),
            level => within("level", level.unwrap_or(0), 0, Strength::MAX_LEVEL),
        }
    }

    pub(super) fn is_live(self) -> bool {
        matches!(self.pace, Pace::Live { .. })
    }

    pub(super) fn time_control(self) -> TimeControl {
        let time = |seconds: u32| Duration::from_secs(seconds.into());
        match self.pace {
            Pace::Live { seconds, increment } => {
                TimeControl::Clock(Clock::new(time(seconds), time(increment)))
            }
            Pace::Correspondence { days } => TimeControl::PerMove(time(days) * 86_400),
        }
    }

    /// Stored events are replayed under these, so a change must not end a game in progress.
    pub(super) fn conditions(self, claim_after: Duration) -> Conditions {
        let time = self.time_control();
        Conditions {
            time: [time; 2],
            max_lag: MAX_LAG,
            free_plies: Some(2),
            free_time: Some(if let TimeControl::PerMove(days) = time { days } else { FREE_TIME }),
            claim_after: self.may_be_claimed().then_some(claim_after),
            ..Conditions::default()
        }
    }

    /// Nobody need stay at a game by correspondence, and the engine never leaves.
    pub(super) fn may_be_claimed(self) -> bool {
        self.is_live() && self.level.is_none()
    }
}
