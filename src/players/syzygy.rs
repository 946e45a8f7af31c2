//! Adjudication by endgame tables.

use std::cmp::Ordering;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::board::Position;
use crate::notation::pgn::Outcome;
use crate::tablebase::{Found, Tablebases};

/// Which endings the tables decide.
#[derive(Clone, Debug)]
pub(crate) struct SyzygyRule {
    pub(crate) folders: Vec<PathBuf>,
    pub(crate) max_pieces: Option<usize>,
    pub(crate) ignores_fifty_moves: bool,
    pub(crate) wins: bool,
    pub(crate) draws: bool,
}

impl Default for SyzygyRule {
    fn default() -> SyzygyRule {
        let (folders, max_pieces, ignores_fifty_moves) = Default::default();
        SyzygyRule { folders, max_pieces, ignores_fifty_moves, wins: true, draws: true }
    }
}

pub(crate) struct Syzygy {
    tables: Tablebases,
    rule: SyzygyRule,
}

impl Syzygy {
    pub(crate) fn open(rule: &SyzygyRule) -> Result<Syzygy> {
        let Found { tablebases: tables, files, .. } = Tablebases::find(&rule.folders).whole()?;
        ensure!(files > 0, "there are no Syzygy tables in {:?}", rule.folders);
        Ok(Syzygy { tables, rule: rule.clone() })
    }

    /// The result of perfect play, where the tables know it and our rules leave them true.
    pub(crate) fn outcome(&self, position: &Position) -> Option<Outcome> {
        let SyzygyRule { max_pieces, ignores_fifty_moves, wins, draws, .. } = self.rule;
        let board = position.as_chess()?;
        if max_pieces.is_some_and(|most| board.board().occupied().count() > most) {
            return None;
        }
        // 2 is a win, and 1 a win that the fifty-move rule would spoil.
        let wdl = self.tables.wdl(board)? as i32;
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
