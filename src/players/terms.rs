//! What a player may spend on its moves.

use std::fmt;
use std::time::Duration;

use uci::Go;

use crate::referee::TimeControl;
use crate::search::Limits;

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

    /// What it asks of our search, but for a clock.
    pub(super) fn limits(&self) -> Limits {
        let Terms { nodes, depth, .. } = *self;
        Limits { nodes, depth, move_time: self.move_time(), ..Limits::default() }
    }

    /// The same for another engine.
    pub(super) fn go(&self) -> Go {
        let mut go = Go::default();
        (go.nodes, go.depth, go.movetime) = (self.nodes, self.depth, self.move_time());
        go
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
