//! The time control, which in CECP lasts from one search to the next.

use std::time::Duration;

use uci::Go;

use super::command::ClockCommand;

/// The moves over which a clock that counts nodes is spread, if it is never refilled.
const MOVES_AHEAD: u32 = 30;

pub(super) struct TimeControl {
    /// The moves of a period, or 0 if it lasts the whole game.
    moves: u32,
    period: Duration,
    increment: Duration,
    per_move: Option<Duration>,
    depth: Option<u32>,
    /// With a number, time is counted in nodes.
    nodes_per_second: Option<u64>,
    left: Duration,
    /// How long the game was when the first period began.
    first_ply: usize,
}

impl Default for TimeControl {
    /// XBoard's: 40 moves in five minutes.
    fn default() -> TimeControl {
        let period = Duration::from_secs(300);
        let (increment, per_move, depth, nodes_per_second, first_ply) = Default::default();
        TimeControl {
            moves: 40,
            period,
            increment,
            per_move,
            depth,
            nodes_per_second,
            left: period,
            first_ply,
        }
    }
}

impl TimeControl {
    pub(super) fn new_game(&mut self) {
        (self.left, self.first_ply) = (self.period, 0);
        (self.depth, self.nodes_per_second) = (None, None);
    }

    /// Obeys a command that comes when the game has `plies`.
    pub(super) fn obey(&mut self, command: ClockCommand, plies: usize) {
        match command {
            ClockCommand::Level { moves, time, increment } => {
                (self.moves, self.period, self.increment) = (moves, time, increment);
                (self.left, self.per_move, self.first_ply) = (time, None, plies);
            }
            ClockCommand::PerMove(time) => self.per_move = Some(time),
            ClockCommand::Depth(depth) => self.depth = Some(depth),
            ClockCommand::NodesPerSecond(nodes) => {
                self.nodes_per_second = Some(nodes).filter(|&it| it > 0)
            }
            ClockCommand::Own(time) => self.left = time,
        }
    }

    /// Runs the clock for a move that was made after `plies`. Pondering starts before the GUI has
    /// said what is left.
    pub(super) fn spend(&mut self, time: Duration, plies: usize) {
        let refill = if self.moves_to_go(plies) == Some(1) { self.period } else { Duration::ZERO };
        self.left = self.left.saturating_sub(time).saturating_add(self.increment + refill);
    }

    fn moves_to_go(&self, plies: usize) -> Option<u32> {
        let made = (plies.saturating_sub(self.first_ply) / 2) as u32;
        Some(self.moves - made.checked_rem(self.moves)?)
    }

    /// The limits for a move after `plies`.
    pub(super) fn go(&self, plies: usize) -> Go {
        let (mut go, moves_to_go) = (Go::default(), self.moves_to_go(plies));
        go.depth = self.depth;
        match (self.nodes_per_second, self.per_move) {
            (Some(speed), time) => {
                let time = time
                    .unwrap_or(self.left / moves_to_go.unwrap_or(MOVES_AHEAD).saturating_add(1));
                go.nodes = Some((time.as_secs_f64() * speed as f64) as u64);
            }
            (None, Some(time)) => go.movetime = Some(time),
            (None, None) => {
                (go.wtime, go.btime, go.movestogo) =
                    (Some(self.left), Some(self.left), moves_to_go);
                (go.winc, go.binc) = (Some(self.increment), Some(self.increment));
            }
        }
        go
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::cecp::command::{Aside, Command};

    fn after(lines: &str) -> TimeControl {
        let mut control = TimeControl::default();
        for line in lines.split(", ") {
            let Ok(Command::Aside(Aside::Clock(command))) = line.parse() else { panic!("{line}") };
            control.obey(command, 0);
        }
        control
    }

    #[test]
    fn each_kind_of_control_becomes_its_limits() {
        for (lines, plies, go) in [
            ("level 0 2:30 1.5", 9, "wtime 150000 btime 150000 winc 1500 binc 1500"),
            ("level 40 5 0, time 1234", 79, "wtime 12340 btime 12340 winc 0 binc 0 movestogo 1"),
            ("level 40 5 0, time -5", 80, "wtime 0 btime 0 winc 0 binc 0 movestogo 40"),
            ("st 0.5, sd 7", 0, "movetime 500 depth 7"),
            ("nps 1, st 3000", 0, "nodes 3000"),
        ] {
            assert_eq!(after(lines).go(plies).to_string(), format!("go {go}"));
        }
    }

    #[test]
    fn the_last_move_of_a_period_refills_the_clock() {
        let mut control = after("level 2 1 0");
        control.spend(Duration::from_secs(10), 1);
        control.spend(Duration::from_secs(10), 3);
        assert_eq!(control.left, Duration::from_secs(100));
    }
}
