//! Coordinate moves, as UCI writes them: `e2e4`, `a7a8q`, `B@a1`.

use super::{MoveError, excerpt};
use crate::board::{CastlingSide, File, Move, MoveKind, Position, Role, Rules, Square};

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
    let rules = position.rules();
    if let Some(role) = mv.dropped() {
        return format!("{}@{}", rules.role_letter(role), mv.to());
    }
    let is_usual = castling == Castling::Usual
        && mv.kind() == MoveKind::Castle
        && !rules.castles_as_in_chess960()
        && if rules.is_defined() {
            !position.could_be_a_step(mv)
        } else {
            mv.from().file() == File::E
        };
    let to = if is_usual { position.landing(mv) } else { mv.to() };
    let mut text = format!("{}{to}", mv.from());
    text.extend(mv.promotion().map(|role| rules.role_letter(role).to_ascii_lowercase()));
    text
}

/// Reads a legal move. Castling may be written either way, or as `O-O` and `O-O-O`.
pub fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    let find = |fits: &dyn Fn(&Move) -> bool| {
        position.legal_moves().into_iter().find(fits).ok_or_else(|| MoveError::Illegal(text.into()))
    };
    if let Some(side) = castling_side(text) {
        find(&|mv| mv.castling_side() == Some(side))
    } else if let Some((role, square)) = read_drop(position.rules(), text) {
        find(&|mv| mv.dropped() == Some(role) && mv.to() == square)
    } else if let Some((from, to, promotion)) = read_squares(position.rules(), text) {
        // A king's single step is never castling, even where castling ends on that square.
        let lands = |mv: &Move| {
            mv.to() == to || position.landing(*mv) == to && !position.could_be_a_step(*mv)
        };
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
pub(crate) fn read_drop(rules: Rules, text: &str) -> Option<(Role, Square)> {
    let (letter, square) = text.split_once('@')?;
    let (square, "") = read_square(rules, square)? else { return None };
    Some((rules.role_of(letter.parse().ok()?)?, square))
}

fn read_squares(rules: Rules, text: &str) -> Option<(Square, Square, Option<Role>)> {
    let (from, rest) = read_square(rules, text)?;
    let (to, rest) = read_square(rules, rest)?;
    let promotion = match rest {
        "" => None,
        letter => Some(rules.role_of(letter.parse().ok()?)?),
    };
    Some((from, to, promotion))
}

/// The square of the game's board with which `text` starts, and what follows it.
fn read_square(rules: Rules, text: &str) -> Option<(Square, &str)> {
    Square::split_off(text).filter(|&(square, _)| rules.size().contains(square))
}
