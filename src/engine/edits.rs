//! Changes to a position that are no moves, for analysis.

use anyhow::{Result, ensure};

use crate::board::{Color, Draft, Man, Position, Square};
use crate::notation::fen;

/// The position after a null move.
pub(super) fn turn_passed(position: &Position) -> Result<Position> {
    ensure!(!position.in_check(), "a null move cannot answer a check");
    ensure!(!position.in_setup(), "a set-up has no null move");
    edited(position, |draft| {
        draft.fullmoves = draft.fullmoves.saturating_add(draft.turn.fold_wb(0, 1));
        (draft.turn, draft.halfmoves) = (!draft.turn, draft.halfmoves + 1);
        draft.en_passant.clear();
    })
}

/// The position with the board turned upside down and the colours exchanged.
pub(super) fn flipped(position: &Position) -> Result<Position> {
    let size = position.rules().size();
    let mirror =
        |at: Square| Square::from_coords(at.file(), size.relative_rank(Color::Black, at.rank()));
    edited(position, |draft| {
        draft.men = Draft::of(draft.men().map(|(at, man)| (mirror(at), changing_sides(man)))).men;
        draft.unplaced.iter_mut().flatten().for_each(|man| *man = changing_sides(*man));
        draft.turn = !draft.turn;
        draft.castling.iter_mut().for_each(|(color, _)| *color = !*color);
        draft.en_passant.iter_mut().for_each(|at| *at = mirror(*at));
        draft.jumps.iter_mut().for_each(|(at, _)| *at = mirror(*at));
        draft.checks.iter_mut().for_each(|counts| counts.reverse());
    })
}

fn changing_sides(man: Man) -> Man {
    let other = man.role().of(!man.color());
    let other = man.origin().map_or(other, |origin| other.promoted_from(origin));
    if man.was_a_pawn() { other.once_a_pawn() } else { other }
}

fn edited(position: &Position, edit: impl FnOnce(&mut Draft)) -> Result<Position> {
    let mut draft = fen::draft_of(position, position.rules())?;
    edit(&mut draft);
    Ok(draft.check(position.rules())?.0)
}
