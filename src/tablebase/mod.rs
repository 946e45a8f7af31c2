//! Syzygy endgame tables, asked only where our rules cannot change their answer.

use std::cmp::Ordering;
use std::io;
use std::path::PathBuf;

use shakmaty::{CastlingMode, Chess, FromSetup, PositionError, Setup};
use shakmaty_syzygy::{Dtz, Tablebase};

use crate::board::{FIFTY_MOVES, Move, Position};

#[derive(Default)]
pub(crate) struct Tablebases(Tablebase<Chess>);

/// What perfect play gives the side to move: `Greater` is a win. The fifty-move rule counts.
pub(crate) type Verdict = Ordering;

impl Tablebases {
    /// Finds the tables in `folders`, and tells how many there are.
    pub(crate) fn open(folders: &[PathBuf]) -> io::Result<(Tablebases, usize)> {
        let (mut tables, mut files) = (Tablebase::new(), 0);
        for folder in folders {
            let name = |error: io::Error| {
                io::Error::new(error.kind(), format!("{}: {error}", folder.display()))
            };
            files += tables.add_directory(folder).map_err(name)?;
        }
        Ok((Tablebases(tables), files))
    }

    /// The verdict on a position whose fifty-move count has just been reset.
    #[inline(always)]
    pub(crate) fn after_reset(&self, position: &Position) -> Option<Verdict> {
        if position.board().occupied().count() > self.0.max_pieces() {
            return None;
        }
        let wdl = self.0.probe_wdl_after_zeroing(&self.as_chess(position)?).ok()?;
        Some((wdl as i32 / 2).cmp(&0))
    }

    /// The tables' own value of a position, as if its fifty-move count had just been reset.
    pub(crate) fn wdl(&self, position: &Position) -> Option<shakmaty_syzygy::Wdl> {
        self.0.probe_wdl_after_zeroing(&self.as_chess(position)?).ok()
    }

    /// Keeps the moves that hold the best result and, in a won ending, come closer to the win.
    /// Returns that result. If a table is missing, it keeps them all.
    pub(crate) fn narrow(&self, position: &Position, moves: &mut Vec<Move>) -> Option<Verdict> {
        self.as_chess(position)?;
        let outlooks: Vec<_> =
            moves.iter().map(|&mv| self.outlook(position, mv)).collect::<Option<_>>()?;
        let best = outlooks.iter().map(|&(verdict, _)| verdict).max()?;
        let plies = || outlooks.iter().filter(|outlook| outlook.0 == best).map(|outlook| outlook.1);
        let wanted = match best {
            // A mate, a reset, or else a shortest way to one of them.
            Ordering::Greater => 0..=plies().min()?,
            Ordering::Equal => 0..=u32::MAX,
            Ordering::Less => plies().max()?..=u32::MAX,
        };
        let mut keeps =
            outlooks.iter().map(|(verdict, plies)| *verdict == best && wanted.contains(plies));
        moves.retain(|_| keeps.next() == Some(true));
        Some(best)
    }

    /// The verdict after `mv`, for its maker, and the plies from now to the next reset or mate.
    fn outlook(&self, position: &Position, mv: Move) -> Option<(Verdict, u32)> {
        let next = position.after(mv);
        if next.in_check() && next.count_moves() == 0 {
            return Some((Ordering::Greater, 0));
        } else if next.halfmoves() == 0 {
            return Some((self.after_reset(&next)?.reverse(), 1));
        }
        let Dtz(distance) = self.0.probe_dtz(&self.as_chess(&next)?).ok()?.ignore_rounding();
        let is_in_time = next.halfmoves() + distance.unsigned_abs() <= FIFTY_MOVES;
        Some((
            if is_in_time { 0.cmp(&distance) } else { Ordering::Equal },
            distance.unsigned_abs() + 1,
        ))
    }

    /// The same position in orthodox chess, if the tables may hold it and are true of it.
    fn as_chess(&self, position: &Position) -> Option<Chess> {
        let men = position.board();
        if men.occupied().count() > self.0.max_pieces()
            || position.has_castling_rights()
            || !position.rules().tables_hold(men)
        {
            return None;
        }
        let mut setup =
            Setup { turn: position.turn(), ep_square: position.en_passant(), ..Setup::empty() };
        for (square, man) in position.men() {
            setup.board.set_piece_at(square, shakmaty::Piece::from_char(man.letter())?);
        }
        Chess::from_setup(setup, CastlingMode::Standard)
            .or_else(PositionError::ignore_impossible_check)
            .ok()
    }
}
