//! A knockout's bracket, which follows from the results so far.
//!
//! No two engines meet twice, so its games are some of those of a round robin, and are saved as such.

use rand::seq::SliceRandom;

use super::plan::Plan;
use super::schedule::{Schedule, TIE_BREAKS};
use super::state::State;
use crate::jobs;

/// The most games of one tie that are listed as due.
const MAX_AT_ONCE: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Bracket {
    /// The games that can be played now.
    pub(super) due: Vec<u64>,
    /// What has been decided.
    pub(super) lines: Vec<String>,
}

impl Bracket {
    pub(super) fn of(plan: &Plan, schedule: &Schedule, state: &State) -> Bracket {
        let name = |engine: usize| &plan.entrants[engine].name;
        let mut bracket = Bracket::default();
        let mut field = draw(plan.entrants.len(), plan.tournament.seeds, state.seed);
        for stage in 1..=field.len().ilog2() {
            let mut winners = Vec::new();
            for tie in field.chunks(2) {
                let &[Some(one), Some(other)] = tie else {
                    winners.push(tie.iter().find_map(|&engine| engine));
                    continue;
                };
                let engines = [one.min(other), one.max(other)];
                let (due, half_points) = progress(plan, schedule, state, engines);
                let winner = usize::from(half_points[1] > half_points[0]);
                let [won, lost] = [winner, 1 - winner].map(|side| half_points[side] as f64 / 2.0);
                let how = if won > lost { "beats" } else { "is listed before" };
                let (first, second) = (name(engines[winner]), name(engines[1 - winner]));
                if due.is_empty() {
                    bracket
                        .lines
                        .push(format!("Stage {stage}: {first} {how} {second}, {won}-{lost}"));
                }
                bracket.due.extend(due);
                winners.push(Some(engines[winner]));
            }
            if !bracket.due.is_empty() {
                return bracket;
            }
            field = winners;
        }
        bracket.lines.extend(field[0].map(|winner| format!("Winner: {}", name(winner))));
        bracket
    }
}

/// The games that a tie needs next, and each engine's half points.
fn progress(
    plan: &Plan,
    schedule: &Schedule,
    state: &State,
    engines: [usize; 2],
) -> (Vec<u64>, [u64; 2]) {
    let pairing = schedule.pairings.partition_point(|&other| other < engines);
    let tally = state.whole_tally(pairing);
    let (rounds, played) = (plan.tournament.rounds, tally.games() / plan.tournament.games);
    let is_level = tally.wins() == tally.losses();
    let needed = rounds.max(played + u64::from(is_level)).min(rounds + TIE_BREAKS);
    let tasks = (0..needed).flat_map(|round| schedule.encounter(round, pairing));
    let due = tasks.filter(|&task| !state.done.contains(task)).take(MAX_AT_ONCE).collect();
    (due, [tally.wins(), tally.losses()].map(|wins| 2 * wins + tally.draws()))
}

/// Who starts where, in a field of a power of two. The seeds meet last, and get the byes first.
fn draw(engines: usize, seeds: usize, seed: u64) -> Vec<Option<usize>> {
    let mut ranking: Vec<usize> = (0..engines).collect();
    ranking[seeds.min(engines)..].shuffle(&mut jobs::rng(seed, u64::MAX));
    let mut ranks = vec![0];
    while ranks.len() < engines {
        let last = 2 * ranks.len() - 1;
        ranks = ranks.into_iter().flat_map(|rank| [rank, last - rank]).collect();
    }
    ranks.into_iter().map(|rank| ranking.get(rank).copied()).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn seeds_are_kept_apart_and_get_the_byes() {
        let field = [Some(0), None, Some(3), Some(4), Some(1), None, Some(2), Some(5)];
        assert_eq!(super::draw(6, 6, 1), field);
        let draws: Vec<_> = (0..9).map(|seed| super::draw(6, 2, seed)).collect();
        assert!(draws.iter().all(|drawn| (drawn[0], drawn[4]) == (Some(0), Some(1))));
        assert!(draws.iter().any(|drawn| *drawn != draws[0]));
    }
}
