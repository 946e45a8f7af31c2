//! Adjudication by endgame tables.

use std::cmp::Ordering;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::board::Position;
use crate::notation::pgn::Outcome;
use crate::tablebase::Tables;

/// Which endings the tables decide.
#[derive(Clone, Debug)]
pub(crate) struct TableRule {
    pub(crate) folders: Vec<PathBuf>,
    pub(crate) max_pieces: Option<usize>,
    pub(crate) ignores_fifty_moves: bool,
    pub(crate) wins: bool,
    pub(crate) draws: bool,
}

impl Default for TableRule {
    fn default() -> TableRule {
        let (folders, max_pieces, ignores_fifty_moves) = Default::default();
        TableRule { folders, max_pieces, ignores_fifty_moves, wins: true, draws: true }
    }
}

pub(crate) struct Endings {
    tables: Tables,
    rule: TableRule,
}

impl Endings {
    pub(crate) fn open(rule: &TableRule) -> Result<Endings> {
        let (tables, files) = Tables::open(&rule.folders)?;
        ensure!(files > 0, "there are no Syzygy tables in {:?}", rule.folders);
        Ok(Endings { tables, rule: rule.clone() })
    }

    /// The result of perfect play, where the tables know it and our rules leave them true.
    pub(crate) fn outcome(&self, position: &Position) -> Option<Outcome> {
        let TableRule { max_pieces, ignores_fifty_moves, wins, draws, .. } = self.rule;
        if max_pieces.is_some_and(|most| position.board().occupied().count() > most) {
            return None;
        }
        // 2 is a win, and 1 a win that the fifty-move rule would spoil.
        let wdl = self.tables.wdl(position)? as i32;
        let verdict = if ignores_fifty_moves { wdl } else { wdl / 2 }.cmp(&0);
        // The tables count from a reset, so they do not say whether a win still comes in time.
        let is_in_time = ignores_fifty_moves || position.halfmoves() == 0;
        match verdict {
            Ordering::Equal => draws.then_some(Outcome::Draw),
            _ if !wins || !is_in_time => None,
            Ordering::Greater => Some(Outcome::Win(position.turn())),
            Ordering::Less => Some(Outcome::Win(!position.turn())),
        }
    }
}
