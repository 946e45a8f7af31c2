//! Syzygy endgame tables, asked only where our rules cannot change their answer.

mod root;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use shakmaty::{CastlingMode, Chess, FromSetup, PositionError, Setup};
use shakmaty_syzygy::{SyzygyError, Tablebase, Wdl};

use crate::board::Searchable;
use crate::board::chess::Position;
pub(crate) use root::Outlook;

/// No Syzygy table has more.
pub(crate) const MAX_PIECES: usize = 7;

/// What perfect play gives the side to move: `Greater` is a win.
pub(crate) type Verdict = Ordering;

/// Which positions are looked up, and how the answers are read.
#[derive(Clone, Copy)]
pub(crate) struct Probing {
    /// The most pieces.
    pub(crate) limit: usize,
    /// The least depth of a node that has so many.
    pub(crate) depth: i32,
    /// Whether a win that the fifty-move rule would spoil is a draw.
    pub(crate) counts_fifty_moves: bool,
}

impl Default for Probing {
    fn default() -> Probing {
        Probing { limit: MAX_PIECES, depth: 1, counts_fifty_moves: true }
    }
}

#[derive(Default)]
pub(crate) struct Tablebases {
    probing: Probing,
    tables: Option<Tablebase<Chess>>,
    /// The most pieces in a position that is looked up.
    reach: usize,
    /// Why each table that failed in a probe did so, until that has been told.
    faults: Mutex<BTreeMap<String, Option<String>>>,
}

/// The tables in some folders, and what kept others out.
pub(crate) struct Found {
    pub(crate) tablebases: Tablebases,
    pub(crate) files: usize,
    pub(crate) errors: Vec<io::Error>,
}

impl Found {
    /// For a caller that wants every table or none.
    pub(crate) fn whole(mut self) -> io::Result<Found> {
        self.errors.pop().map_or(Ok(self), Err)
    }
}

impl Tablebases {
    pub(crate) fn find(folders: &[PathBuf]) -> Found {
        #[cfg(any(unix, windows))]
        let mut tables = Some(Tablebase::new());
        #[cfg(not(any(unix, windows)))]
        let mut tables = None::<Tablebase<Chess>>;
        let (mut files, mut errors) = (0, Vec::new());
        let mut fail = |path: &Path, error: io::Error| {
            errors.push(io::Error::new(error.kind(), format!("{}: {error}", path.display())));
        };
        for folder in folders {
            let entries = fs::read_dir(folder).map_err(|error| fail(folder, error));
            for path in entries.into_iter().flatten().flatten().map(|entry| entry.path()) {
                match tables.as_mut().map(|tables| tables.add_file(&path)) {
                    Some(Ok(())) => files += 1,
                    Some(Err(error)) if error.kind() != io::ErrorKind::InvalidInput => {
                        fail(&path, error)
                    }
                    // It is not named as a table is.
                    _ => {}
                }
            }
        }
        let mut tablebases = Tablebases { tables, ..Tablebases::default() };
        tablebases.set_probing(Probing::default());
        Found { tablebases, files, errors }
    }

    pub(crate) fn probing(&self) -> Probing {
        self.probing
    }

    pub(crate) fn set_probing(&mut self, probing: Probing) {
        self.probing = probing;
        self.reach = self.tables.as_ref().map_or(0, Tablebase::max_pieces).min(probing.limit);
    }

    /// As [`Tablebases::after_reset`], for a node of the search.
    #[inline(always)]
    pub(crate) fn at_depth(&self, position: &Position, depth: i32) -> Option<Verdict> {
        let is_shallow =
            depth < self.probing.depth && position.board().occupied().count() == self.probing.limit;
        if is_shallow { None } else { self.after_reset(position) }
    }

    /// The faults that probes have met since the last call, each table's once.
    pub(crate) fn take_faults(&mut self) -> Vec<String> {
        let faults = self.faults.get_mut().into_iter().flat_map(BTreeMap::values_mut);
        faults.filter_map(Option::take).collect()
    }

    /// The verdict on a position whose fifty-move count has just been reset.
    #[inline(always)]
    pub(crate) fn after_reset(&self, position: &Position) -> Option<Verdict> {
        if position.board().occupied().count() > self.reach {
            return None;
        }
        // 2 is a win, and 1 a win that the fifty-move rule would spoil.
        let wdl = self.wdl(position)? as i32;
        Some(if self.probing.counts_fifty_moves { wdl / 2 } else { wdl }.cmp(&0))
    }

    /// The tables' own value of a position, as if its fifty-move count had just been reset.
    pub(crate) fn wdl(&self, position: &Position) -> Option<Wdl> {
        self.probe(position, Tablebase::probe_wdl_after_zeroing)
    }

    fn probe<T>(
        &self,
        position: &Position,
        ask: impl FnOnce(&Tablebase<Chess>, &Chess) -> Result<T, SyzygyError>,
    ) -> Option<T> {
        let note = |error: SyzygyError| {
            if let (SyzygyError::ProbeFailed { metric, material, .. }, Ok(mut faults)) =
                (&error, self.faults.lock())
            {
                faults
                    .entry(format!("{metric} {material}"))
                    .or_insert_with(|| Some(error.to_string()));
            }
        };
        ask(self.tables.as_ref()?, &self.as_chess(position)?).map_err(note).ok()
    }

    /// The same position in orthodox chess, if the tables may hold it and are true of it.
    fn as_chess(&self, position: &Position) -> Option<Chess> {
        let men = position.board();
        if men.occupied().count() > self.reach
            || position.castling_rooks().any()
            || !position.tables_hold()
        {
            return None;
        }
        let mut setup =
            Setup { turn: position.turn(), ep_square: position.en_passant(), ..Setup::empty() };
        for (square, man) in men.on(men.occupied()) {
            setup.board.set_piece_at(
                square,
                shakmaty::Piece::from_char(crate::board::Man::from(man).letter())?,
            );
        }
        Chess::from_setup(setup, CastlingMode::Standard)
            .or_else(PositionError::ignore_impossible_check)
            .ok()
    }
}
