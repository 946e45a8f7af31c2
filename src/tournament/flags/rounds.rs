//! `-rounds`, `-games` and `-repeat`, which become rounds of one game or one pair.

use anyhow::{Result, ensure};

use super::words::Flag;
use crate::tournament::plan::{Kind, Plan};

const MAX_ROUNDS: u64 = 1_000_000_000;
/// What fastchess makes of `-rounds 0` in a test.
const ROUNDS_OF_A_TEST: u64 = 500_000;

#[derive(Default)]
pub(super) struct Rounds {
    rounds: Option<u64>,
    games: Option<u64>,
    /// How many games each opening gets.
    repeats: Option<u64>,
}

impl Rounds {
    pub(super) fn apply(&mut self, flag: Flag) -> Result<()> {
        if flag.name == "rounds" {
            self.rounds = Some(flag.value()?.count(0)?);
            return Ok(());
        }
        let is_bare = flag.name == "repeat" && flag.words.is_empty();
        let count = if is_bare { 2 } else { flag.value()?.count(1)? };
        // Up to a pair, the two are fastchess's names for one setting. Beyond, they are Cute Chess's.
        if flag.name == "games" {
            self.games = Some(count);
            self.repeats = self.repeats.filter(|&repeats| count.max(repeats) > 2);
        } else {
            self.repeats = Some(count);
            self.games = self.games.filter(|&games| count != 2 || games > 2);
        }
        Ok(())
    }

    pub(super) fn settle(self, plan: &mut Plan) -> Result<()> {
        let tournament = &mut plan.tournament;
        let games = self.games.or(self.repeats).unwrap_or(2);
        let is_pairs = games.is_multiple_of(2) && self.repeats.unwrap_or(2).is_multiple_of(2);
        tournament.games = if is_pairs { 2 } else { 1 };
        tournament.rounds_per_opening = self.repeats.map_or(1, |games| games / tournament.games);
        let rounds = match self.rounds {
            Some(0) if plan.sprt.is_some() => ROUNDS_OF_A_TEST,
            Some(rounds) => rounds,
            None if games > 2 || tournament.kind == Kind::Knockout => 1,
            None => 2,
        };
        tournament.rounds = rounds * (games / tournament.games);
        ensure!(tournament.rounds <= MAX_ROUNDS, "with -games, that is over a billion rounds");
        if rounds == 0 {
            ensure!(tournament.kind != Kind::Knockout, "a knockout needs at least one");
            plan.warnings.push("-rounds 0 plays no game".into());
        }
        Ok(())
    }
}
