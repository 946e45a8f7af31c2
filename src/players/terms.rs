//! What a player may spend on its moves.

use std::fmt;
use std::time::Duration;

use crate::referee::TimeControl;

/// One player's limits. A move ends at the first that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) time: TimeControl,
    /// By how much a move may overrun its time.
    pub(crate) margin: Duration,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
}

impl Terms {
    pub(crate) fn move_time(&self) -> Option<Duration> {
        if let TimeControl::PerMove(time) = self.time { Some(time) } else { None }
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
