//! A picture of how a piece moves.

use crate::board::fairy::{Definition, MoveTable, PieceType, Region};
use crate::board::{Color, Square};
#[cfg(feature = "api")]
use crate::board::{Role, chess};

/// Where a hopper's screens stand, in files and ranks from it as its side sees them.
const SCREENS: [(i32, i32); 5] = [(0, 2), (2, 2), (2, 0), (-2, -2), (-2, 0)];

/// One piece on an open board, and where it may go.
pub(crate) struct Portrait {
    /// White, unless only Black starts with the piece.
    pub(crate) color: Color,
    pub(crate) square: Square,
    /// Pieces for a hopper to hop over.
    pub(crate) screens: Region,
    pub(crate) moves: Region,
    /// Further moves, from where it starts.
    pub(crate) first_moves: Region,
    pub(crate) captures: Region,
}

impl Portrait {
    /// That of an extra jumper of Jack-be-Nimble Chess.
    #[cfg(feature = "api")]
    pub(crate) fn of_jumper(role: Role) -> Portrait {
        let (from, hops) = (chess::Square::D4, matches!(role, Role::Cannon | Role::Grasshopper));
        let around = SCREENS.into_iter().filter(|_| hops);
        let screens: Region =
            around.filter_map(|(x, y)| Square::from(from).shifted(x, y)).collect();
        let reach = role.skilled_reach(from, chess::Bitboard(screens.bits().0));
        let [moves, captures] = reach.map(|set| set.into_iter().map(Square::from).collect());
        let (color, square, first_moves) = (Color::White, from.into(), Region::EMPTY);
        Portrait { color, square, screens, moves, first_moves, captures }
    }

    pub(crate) fn of(game: &Definition, piece: &PieceType) -> Portrait {
        let starts_with_it = |color| game.start.men.contains(&Some(piece.role.of(color)));
        let color =
            Color::from_white(starts_with_it(Color::White) || !starts_with_it(Color::Black));
        let (size, ahead) = (game.size, color.fold_wb(1, -1));
        let middle = |count: usize| (count - usize::from(color.is_white())) / 2;
        let (files, ranks) = (size.files(), size.ranks());
        let square = Square::from_coords(files[middle(files.len())], ranks[middle(ranks.len())]);
        let around = SCREENS.into_iter().filter(|_| piece.spec.hops(size));
        let around = around.filter_map(|(x, y)| square.shifted(x * ahead, y * ahead));
        let screens = around.collect::<Region>().on(size);
        let reach = |table: &MoveTable| match size.is_wide() {
            true => table.reach::<u128>(square, screens.bits()).into_iter().collect::<Region>(),
            false => table.reach::<u64>(square, screens.bits()).into_iter().collect(),
        };
        let tables = &piece.tables[color];
        let (moves, captures) = (reach(&tables.moves), reach(&tables.captures));
        let further: Region = match piece.is_pawn {
            true => square.shifted(0, 2 * ahead).into_iter().collect(),
            false => reach(&tables.first_moves),
        };
        let has_first_moves = game.side(color).double_steps.any();
        let first_moves =
            Region::of(size, |to| has_first_moves && further.contains(to) && !moves.contains(to));
        Portrait { color, square, screens, moves, first_moves, captures }
    }
}

/// Whether it moves as the piece of chess that has its name.
pub(crate) fn is_usual(piece: &PieceType) -> bool {
    let moves_as_named = piece.is_pawn || piece.spec.betza == piece.role.letter().to_string();
    moves_as_named && piece.spec.name == piece.role.name() && !piece.role.is_extra()
}
