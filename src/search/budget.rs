//! When to stop: a hard limit that aborts an iteration, and a soft one that starts no other.

use std::time::Duration;

use super::params::*;
use super::value::{MAX_PLY, Value, is_decisive, to_score};
use super::{Clock, Control, Limits, Score};

/// With one legal move, a search on the clock goes only deep enough to give a score.
const FORCED_MOVE_DEPTH: i32 = 4;

/// Longer than any search, and short enough that arithmetic on it cannot overflow.
const FOREVER: Duration = Duration::from_secs(1 << 32);

#[derive(Clone, Copy)]
pub(super) struct Budget<'a> {
    pub(super) control: &'a Control,
    soft_time: Duration,
    hard_time: Duration,
    soft_nodes: u64,
    pub(super) hard_nodes: u64,
    pub(super) depth: i32,
    mate: Option<u32>,
}

/// How an iteration went.
pub(super) struct Iteration {
    pub(super) depth: i32,
    pub(super) nodes: u64,
    pub(super) value: Value,
    /// How far the value is below its running mean.
    pub(super) fall: Value,
    /// What the last search found, for the side that is now to move.
    pub(super) expected: Option<Value>,
    pub(super) is_forced: bool,
    /// The iterations for which the best move has stood.
    pub(super) stability: usize,
    /// The best move's share of the nodes.
    pub(super) effort: f64,
}

impl<'a> Budget<'a> {
    /// `level_nodes` is the limit of a level below full strength.
    pub(super) fn new(
        limits: &Limits,
        level_nodes: Option<u64>,
        control: &'a Control,
    ) -> Budget<'a> {
        let (soft_time, on_clock) =
            limits.clock.map_or((FOREVER, FOREVER), |clock| share(clock, limits.overhead));
        // A fixed time is a promise to be kept, but the overhead never takes most of it.
        let fixed = limits.move_time.map_or(FOREVER, |time| time - limits.overhead.min(time / 2));
        let hard_nodes = limits.nodes.into_iter().chain(level_nodes).min();
        let for_mate = |moves: u32| moves.saturating_add(1).saturating_mul(DEPTH_PER_MOVE_OF_MATE);
        let deepest = limits.mate.map_or(u32::MAX, for_mate).min(MAX_PLY as u32 - 1);
        Budget {
            control,
            soft_time,
            hard_time: on_clock.min(fixed),
            soft_nodes: limits.soft_nodes.unwrap_or(u64::MAX),
            hard_nodes: hard_nodes.unwrap_or(u64::MAX),
            depth: limits.depth.unwrap_or(deepest).clamp(1, deepest) as i32,
            mate: limits.mate,
        }
    }

    /// The budget for one of several searches to `depth`, after `nodes` went on the others.
    pub(super) fn part(&self, depth: i32, nodes: u64) -> Budget<'a> {
        let hard_nodes = self.hard_nodes.saturating_sub(nodes);
        Budget { soft_time: FOREVER, soft_nodes: u64::MAX, hard_nodes, depth, mate: None, ..*self }
    }

    /// The length of the mate that is sought, or 0.
    pub(super) fn plies_of_mate(&self) -> usize {
        self.mate.map_or(0, |moves| (moves as usize).saturating_mul(2))
    }

    pub(super) fn is_timed(&self) -> bool {
        self.hard_time < FOREVER
    }

    /// Whether the search must stop at once.
    pub(super) fn is_spent(&self, nodes: u64) -> bool {
        nodes >= self.hard_nodes
            || self.control.is_stopped()
            || self.is_timed() && self.has_used(self.hard_time)
    }

    pub(super) fn allows_another_iteration(&self, last: &Iteration) -> bool {
        let found_mate = match (to_score(last.value), self.mate) {
            (Score::Mate(moves), Some(wanted)) => moves.unsigned_abs() <= wanted,
            _ => false,
        };
        let out_of_time = self.soft_time < FOREVER && self.has_used(self.soft_limit(last));
        last.depth < self.depth
            && last.nodes < self.soft_nodes
            && !(found_mate || out_of_time || self.is_spent(last.nodes))
    }

    /// Less time for a move that is clearly best, and more for one in doubt.
    fn soft_limit(&self, last: &Iteration) -> Duration {
        let expected = last.expected.unwrap_or(last.value);
        let has_lost_sight_of_mate = is_decisive(expected) && !is_decisive(last.value);
        if last.is_forced && last.depth >= FORCED_MOVE_DEPTH && !has_lost_sight_of_mate {
            return Duration::ZERO;
        }
        let scales = [tm_stable_0(), tm_stable_1(), tm_stable_2(), tm_stable_3(), tm_stable_4()];
        let stability = percent(scales[last.stability.min(scales.len() - 1)]);
        let effort =
            percent(tm_no_effort()) + percent(tm_all_effort() - tm_no_effort()) * last.effort;
        let worry = percent((100 + last.fall * tm_per_fall() / 16).clamp(85, 160));
        let setback = (100 + (expected - last.value) * tm_per_setback() / 16).clamp(75, 150);
        self.soft_time.mul_f64(stability * effort * worry * percent(setback))
    }

    fn has_used(&self, time: Duration) -> bool {
        self.control.time_used().is_some_and(|used| used >= time)
    }
}

/// The soft and hard limits for one move.
fn share(clock: Clock, overhead: Duration) -> (Duration, Duration) {
    let (time, increment) = (clock.time.min(FOREVER / 8), clock.increment.min(FOREVER / 8));
    let due = clock.moves_to_go.map(|moves| moves.max(1));
    // Each move still due loses the overhead, less what the one before it brought in.
    let owed = overhead
        .saturating_sub(increment)
        .saturating_mul(due.unwrap_or(1) - 1)
        .saturating_add(overhead);
    // A clock that lives on its increment sinks to this, so it must outlast a few late replies.
    let cushion =
        overhead.saturating_mul(due.unwrap_or(u32::MAX).min(tm_overheads_in_reserve() as u32));
    // Once late replies have eaten into the cushion, the increment first goes to refill it.
    let spare = increment.saturating_sub(cushion.saturating_sub(time));
    let usable = match due {
        // The clock cannot pay that overhead on every move, so the real one must be smaller.
        Some(moves @ 2..) if owed > time => return (time / moves / 4, time / moves / 2),
        _ => time.saturating_sub(owed.max(cushion.min(time / 16 * 15))),
    };
    if due == Some(1) {
        // Nothing is kept for later, however clear the best move looks.
        return (usable * 4, usable.mul_f64(percent(tm_last_move_share())));
    }
    let horizon = tm_moves_to_go() as u32;
    let share = usable / due.map_or(horizon, |moves| moves.min(2 * horizon))
        + spare.mul_f64(percent(tm_increment_share()));
    let hard =
        share.mul_f64(percent(tm_hard_share())).min(usable.mul_f64(percent(tm_most_of_clock())));
    (share.mul_f64(percent(tm_soft_share())).min(hard), hard)
}

fn percent(number: i32) -> f64 {
    f64::from(number) / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::value::MATE;

    #[test]
    fn even_the_hard_limit_at_every_move_leaves_time_for_the_moves_still_due() {
        let overhead = Duration::from_millis(10);
        for (millis, moves) in [(40, 1), (1500, 9), (60_000, 40), (3000, 200)] {
            let mut time = Duration::from_millis(millis);
            for due in (1..=moves).rev() {
                let clock = Clock { time, increment: Duration::ZERO, moves_to_go: Some(due) };
                let (soft, hard) = share(clock, overhead);
                assert!((soft <= hard || due == 1) && hard + overhead <= time, "{clock:?}");
                time -= hard + overhead;
            }
        }
    }

    #[test]
    fn a_clock_that_lives_on_its_increment_keeps_a_cushion() {
        let (overhead, increment) = (Duration::from_millis(10), Duration::from_millis(10));
        let mut clock = Clock { time: Duration::from_secs(1), increment, moves_to_go: None };
        for _ in 0..500 {
            clock.time -= share(clock, overhead).1;
            assert!(clock.time > 3 * overhead, "{clock:?}");
            clock.time += increment;
        }
    }

    #[test]
    fn the_cushion_holds_when_late_replies_take_most_of_the_increment() {
        let [overhead, increment, lateness] = [10, 3, 2].map(Duration::from_millis);
        let mut clock = Clock { time: Duration::from_millis(300), increment, moves_to_go: None };
        for _ in 0..500 {
            clock.time -= share(clock, overhead).1 + lateness;
            assert!(clock.time > 5 * overhead, "{clock:?}");
            clock.time += increment;
        }
    }

    fn limits(millis: [u64; 3], moves_to_go: u32) -> [u128; 2] {
        let [time, increment, overhead] = millis.map(Duration::from_millis);
        let (soft, hard) =
            share(Clock { time, increment, moves_to_go: Some(moves_to_go) }, overhead);
        [soft.as_millis(), hard.as_millis()]
    }

    #[test]
    fn many_moves_to_go_leave_time_for_a_real_search() {
        assert!(limits([4000, 1000, 10], 500)[0] > 400);
        assert!(limits([4000, 1000, 10], u32::MAX)[0] > 400);
        assert_eq!(limits([4000, 0, 10], 500), [2, 4]);
    }

    #[test]
    fn the_last_moves_of_a_period_keep_only_their_own_overhead() {
        let [soft, hard] = limits([960, 0, 300], 1);
        assert!((500..660).contains(&hard) && soft > 2 * hard, "{soft} {hard}");
        assert!((200..360).contains(&limits([960, 0, 300], 2)[1]));
    }

    #[test]
    fn a_forced_move_is_searched_until_a_known_mate_is_seen_again() {
        let (time, control) = (Duration::from_secs(60), Control::default());
        let clock = Clock { time, increment: Duration::ZERO, moves_to_go: None };
        let budget =
            Budget::new(&Limits { clock: Some(clock), ..Limits::default() }, None, &control);
        let goes_on = |expected, value| {
            let (depth, expected, is_forced) = (FORCED_MOVE_DEPTH, Some(expected), true);
            let (nodes, fall, stability, effort) = (1, 0, 0, 1.0);
            let last =
                Iteration { depth, nodes, value, fall, expected, is_forced, stability, effort };
            !budget.soft_limit(&last).is_zero()
        };
        assert!(goes_on(MATE - 11, 600) && goes_on(11 - MATE, -600));
        assert!(!goes_on(MATE - 11, MATE - 9) && !goes_on(100, 600));
    }

    #[test]
    fn an_increment_is_not_spent_before_it_arrives() {
        let time = Duration::from_millis(50);
        let clock = Clock { time, increment: Duration::MAX, moves_to_go: None };
        assert!(share(clock, Duration::ZERO).1 < time);
    }
}
