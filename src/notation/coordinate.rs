//! Coordinate moves, as UCI writes them: `e2e4`, `a7a8q`, `B@a1`.

use super::{MoveError, excerpt};
use crate::board::{CastlingSide, File, Move, MoveKind, Position, Role, Rule, Square};

/// How castling is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Castling {
    /// `e1g1`, except in Chess960 or with the king off the e-file.
    #[default]
    Usual,
    /// Always `e1h1`, as under `UCI_Chess960`.
    KingTakesRook,
}

/// Writes `mv`, a move of `position`.
pub fn write(position: &Position, mv: Move, castling: Castling) -> String {
    if let Some(role) = mv.dropped() {
        return format!("{}@{}", role.letter(), mv.to());
    }
    let is_usual = castling == Castling::Usual
        && !position.rules().has(Rule::Chess960)
        && mv.from().file() == File::E;
    let to = if is_usual { mv.destination() } else { mv.to() };
    let mut text = format!("{}{to}", mv.from());
    text.extend(mv.promotion().map(|role| role.letter().to_ascii_lowercase()));
    text
}

/// Reads a legal move. Castling may be written either way, or as `O-O` and `O-O-O`.
pub fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    let find = |fits: &dyn Fn(&Move) -> bool| {
        position.legal_moves().into_iter().find(fits).ok_or_else(|| MoveError::Illegal(text.into()))
    };
    if let Some(side) = castling_side(text) {
        find(&|mv| mv.castling_side() == Some(side))
    } else if let Some((role, square)) = read_drop(text) {
        find(&|mv| mv.dropped() == Some(role) && mv.to() == square)
    } else if let Some((from, to, promotion)) = read_squares(text) {
        // A king's single step is never castling, even where castling ends on that square.
        let lands = |mv: &Move| mv.to() == to || mv.destination() == to && from.distance(to) > 1;
        let leaves = |mv: &Move| mv.kind() != MoveKind::Drop && mv.from() == from;
        find(&|mv| leaves(mv) && lands(mv) && mv.promotion() == promotion)
    } else {
        Err(MoveError::Syntax(excerpt(text)))
    }
}

fn castling_side(text: &str) -> Option<CastlingSide> {
    match text {
        "O-O" | "0-0" | "o-o" => Some(CastlingSide::KingSide),
        "O-O-O" | "0-0-0" | "o-o-o" => Some(CastlingSide::QueenSide),
        _ => None,
    }
}

/// The role and square of a drop such as `B@a1`.
pub(crate) fn read_drop(text: &str) -> Option<(Role, Square)> {
    let (letter, square) = text.split_once('@')?;
    Some((Role::from_letter(letter.parse().ok()?)?, read_square(square)?))
}

fn read_squares(text: &str) -> Option<(Square, Square, Option<Role>)> {
    let promotion = match text.get(4..)? {
        "" => None,
        letter => Some(Role::from_letter(letter.parse().ok()?)?),
    };
    Some((read_square(text.get(..2)?)?, read_square(text.get(2..4)?)?, promotion))
}

fn read_square(text: &str) -> Option<Square> {
    let &[file, rank] = text.as_bytes() else { return None };
    Square::from_ascii(&[file.to_ascii_lowercase(), rank]).ok()
}
