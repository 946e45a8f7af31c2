//! Filling a file with a plan's games, in order, from wherever an earlier run left off.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::data::{FORMAT, LabelledGame, MoveWidth};
use super::{GamePlan, Labeller};
use crate::jobs::journal::Journal;
use crate::jobs::{self, Halt};

/// So many games dropped in a row show that none will ever be kept.
const MAX_DROPPED: u32 = 2_000;

pub(crate) struct DataWriter {
    journal: Journal,
    first: Option<LabelledGame>,
    /// The number of the first game that the file lacked.
    next: u64,
    positions: u64,
}

impl DataWriter {
    /// Opens a new file, or one that holds the first games of `plan`, less any torn last one.
    pub(crate) fn open(path: &Path, plan: &GamePlan) -> Result<DataWriter> {
        let (mut first, mut next, mut positions) = (None, 0, 0);
        let read = |body: &[u8]| Some((LabelledGame::from_body(body)?, MoveWidth::in_body(body)));
        let journal = Journal::open(path, FORMAT, read, |(game, width)| {
            if next == 0 {
                let (opening, rules) = (plan.opening(game.number)?.0, game.start.rules());
                // Version 1 drew the openings of games from files from moves in another order.
                let tells_its_seed = width == MoveWidth::Long || !rules.is_defined();
                ensure!(
                    if tells_its_seed { game.start == opening } else { rules == opening.rules() },
                    "it was made for another game or seed: name a new file"
                );
            }
            next = game.number.saturating_add(1);
            positions += game.positions();
            first.get_or_insert(game);
            Ok(())
        })?;
        Ok(DataWriter { journal, first, next, positions })
    }

    /// Whether `player` would have played the file's first game, if it has one, just as it stands.
    pub(crate) fn goes_on_alike(
        &self,
        plan: &GamePlan,
        player: &mut dyn Labeller,
        halt: &Halt,
    ) -> Result<bool> {
        let Some(first) = &self.first else { return Ok(true) };
        Ok(plan.play(first.number, player, halt)?.is_none_or(|again| again == *first))
    }

    /// The positions in the file.
    pub(crate) fn positions(&self) -> u64 {
        self.positions
    }

    /// Plays, on a thread for each player, until the file has `wanted` positions or `halt` is called.
    pub(crate) fn gather(
        &mut self,
        plan: &GamePlan,
        players: Vec<Box<dyn Labeller>>,
        wanted: u64,
        halt: &Halt,
        on_progress: impl Fn(u64) + Sync,
    ) -> Result<()> {
        let numbers = if self.positions < wanted { self.next..u64::MAX } else { 0..0 };
        let play = |player: &mut Box<dyn Labeller>, number| plan.play(number, &mut **player, halt);
        let (mut queue, mut dropped) = (jobs::InOrder::from(self.next), 0);
        let outcome = jobs::run(numbers, players, halt, play, |number, game| {
            dropped = if game.plies.is_empty() { dropped + 1 } else { 0 };
            ensure!(
                dropped < MAX_DROPPED,
                "every opening is scored as lopsided: try another player"
            );
            for game in queue.add(number, game) {
                self.write(&game, wanted).context("cannot write the games")?;
            }
            on_progress(self.positions);
            if self.positions >= wanted {
                halt.call();
            }
            Ok(())
        });
        outcome.and(self.journal.sync().context("cannot write the games"))
    }

    fn write(&mut self, game: &LabelledGame, wanted: u64) -> std::io::Result<()> {
        if self.positions < wanted && !game.plies.is_empty() {
            self.journal.append(&game.to_body())?;
            self.positions += game.positions();
        }
        Ok(())
    }
}
