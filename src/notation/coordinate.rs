//! Coordinate moves, as UCI writes them: `e2e4`, `a7a8q`, `B@a1`, and in games from files `c6c7+`
//! for a piece that turns over, `c7c6-` for one that turns back, and `g1f3h` for gating.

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
        let side = if mv.drops_promoted() { "+" } else { "" };
        return format!("{side}{}@{}", rules.role_letter(role), mv.to());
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
    let (from, to) = if gates_behind_partner(mv) { (mv.to(), mv.from()) } else { (mv.from(), to) };
    let mut text = format!("{from}{to}");
    text.extend(suffix(rules, mv));
    text
}

/// Such castling is written from the partner's square to the king's.
fn gates_behind_partner(mv: Move) -> bool {
    mv.gate() != mv.from()
}

/// What follows the squares.
fn suffix(rules: Rules, mv: Move) -> Option<char> {
    match mv.kind() {
        MoveKind::PiecePromotion => Some('+'),
        MoveKind::PieceDemotion => Some('-'),
        _ => mv.promotion().or(mv.gated()).map(|role| rules.role_letter(role).to_ascii_lowercase()),
    }
}

/// Reads a legal move. Castling may be written either way, or as `O-O` and `O-O-O`.
pub fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    let find = |fits: &dyn Fn(&Move) -> bool| {
        position.legal_moves().into_iter().find(fits).ok_or_else(|| MoveError::Illegal(text.into()))
    };
    if let Some(side) = castling_side(text) {
        find(&|mv| mv.castling_side() == Some(side) && mv.gated().is_none())
    } else if let Some((role, square)) = read_drop(position.rules(), text.trim_start_matches('+')) {
        let is_promoted = text.starts_with('+');
        find(&|mv| {
            (mv.dropped(), mv.to(), mv.drops_promoted()) == (Some(role), square, is_promoted)
        })
    } else if let Some((from, to, last)) = read_squares(position.rules(), text) {
        // A king's single step is never castling, even where castling ends on that square.
        let lands = |mv: &Move| {
            mv.to() == to || position.landing(*mv) == to && !position.could_be_a_step(*mv)
        };
        let has_its_squares = |mv: &Move| match gates_behind_partner(*mv) {
            true => (mv.to(), mv.from()) == (from, to),
            false => mv.kind() != MoveKind::Drop && mv.from() == from && lands(mv),
        };
        find(&|mv| has_its_squares(mv) && suffix(position.rules(), *mv) == last)
    } else {
        Err(MoveError::Syntax(excerpt(text)))
    }
}

pub(super) fn castling_side(text: &str) -> Option<CastlingSide> {
    match text {
        "O-O" | "0-0" | "o-o" => Some(CastlingSide::KingSide),
        "O-O-O" | "0-0-0" | "o-o-o" => Some(CastlingSide::QueenSide),
        _ => None,
    }
}

/// The role and square of a drop such as `B@a1`. A pawn's needs no letter.
fn read_drop(rules: Rules, text: &str) -> Option<(Role, Square)> {
    let (letter, square) = text.split_once(['@', '*'])?;
    let letter = if letter.is_empty() { "P" } else { letter };
    let (square, "") = read_square(rules, square)? else { return None };
    Some((rules.role_of(letter.parse().ok()?)?, square))
}

fn read_squares(rules: Rules, text: &str) -> Option<(Square, Square, Option<char>)> {
    let (from, rest) = read_square(rules, text)?;
    let (to, rest) = read_square(rules, rest)?;
    let suffix = match rest {
        "" | "=" => None,
        "+" | "-" if rules.is_defined() => rest.parse().ok(),
        letter => {
            Some(rules.role_letter(rules.role_of(letter.parse().ok()?)?).to_ascii_lowercase())
        }
    };
    Some((from, to, suffix))
}

/// The square of the game's board with which `text` starts, and what follows it.
fn read_square(rules: Rules, text: &str) -> Option<(Square, &str)> {
    Square::split_off(text).filter(|&(square, _)| rules.size().contains(square))
}
