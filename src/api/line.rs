//! The game that a request brings, and moves as people type them.

use serde::Deserialize;

use super::{Refusal, bad, view};
use crate::board::guide::Objection;
use crate::board::{Game, Move, Position, Rules, Square};
use crate::notation::{MoveError, fen, san};

pub(crate) const MAX_PLIES: usize = 5_000;

/// A game's name, its start, and the moves from there.
#[derive(Deserialize)]
pub(super) struct Line {
    game: String,
    fen: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
}

impl Line {
    pub(super) fn replay(&self) -> Result<Game, Refusal> {
        check_length(self.moves.len())?;
        let rules = rules(&self.game)?;
        let start =
            self.fen.as_ref().map_or(Ok(Position::start(rules)), |text| fen::read(rules, text));
        let mut game = Game::new(start.map_err(bad)?);
        for (number, text) in (1..).zip(&self.moves) {
            let mv = san::read(game.position(), text);
            game.play(mv.map_err(|error| bad(format!("ply {number}: {error}")))?).map_err(bad)?;
        }
        Ok(game)
    }
}

pub(super) fn position(line: Line) -> Result<view::Position, Refusal> {
    Ok(view::position(&line.replay()?))
}

#[derive(Deserialize)]
pub(super) struct TypedMove {
    #[serde(flatten)]
    line: Line,
    text: String,
}

pub(super) fn typed_move(TypedMove { line, text }: TypedMove) -> Result<view::Ply, Refusal> {
    let game = line.replay()?;
    Ok(view::ply(game.position(), read_typed(game.position(), &text)?))
}

/// Every move that the text may stand for: one, or the promotions of a move that names none.
pub(super) fn meanings(TypedMove { line, text }: TypedMove) -> Result<Vec<view::Ply>, Refusal> {
    let game = line.replay()?;
    let mut moves = promotions(game.position(), &text);
    if moves.is_empty() {
        moves.push(read_typed(game.position(), &text)?);
    }
    Ok(moves.into_iter().map(|mv| view::ply(game.position(), mv)).collect())
}

/// The move that `text` would be if `ending` followed it.
fn completed(position: &Position, text: &str, ending: &str) -> Option<Move> {
    san::read(position, &format!("{}{ending}", text.trim().trim_end_matches(['+', '#']))).ok()
}

fn promotions(position: &Position, text: &str) -> Vec<Move> {
    let fits = |mv: &Move| {
        let ending = mv.promotion().map(|role| format!("={}", position.rules().role_letter(role)));
        ending.is_some_and(|ending| completed(position, text, &ending) == Some(*mv))
    };
    position.legal_moves().into_iter().filter(fits).collect()
}

pub(crate) fn rules(name: &str) -> Result<Rules, Refusal> {
    name.parse().map_err(bad)
}

pub(super) fn check_length(plies: usize) -> Result<(), Refusal> {
    match plies {
        ..=MAX_PLIES => Ok(()),
        _ => Err(bad(format!("the game has {plies} plies, and the board takes {MAX_PLIES}"))),
    }
}

/// Reads a move, and if a game's own rule forbids it, refuses it in that rule's words.
pub(crate) fn read_typed(position: &Position, text: &str) -> Result<Move, Refusal> {
    let text = text.trim();
    let is_placing = |mv: &Move| mv.dropped().is_some() && mv.to().to_string() == text;
    if let Some(mv) = position.legal_moves().into_iter().find(is_placing) {
        return Ok(mv);
    }
    if let Some(swap) = completed(position, text, "/s") {
        return Ok(swap);
    } else if let Some(&mv) = promotions(position, text).last() {
        return Err(bad(format!("name the new piece, as in {}", san::write(position, mv))));
    }
    // A piece's letter may be in lower case, where the text is no move as it stands.
    let mut letters = text.chars();
    let capitalised =
        letters.next().map(|first| first.to_ascii_uppercase().to_string() + letters.as_str());
    let (text, read) = match (san::read(position, text), &capitalised) {
        (Err(MoveError::Syntax(_)), Some(other)) => (other.as_str(), san::read(position, other)),
        (read, _) => (text, read),
    };
    read.map_err(|error| {
        let objection = position.objections().into_iter().find(|it| is_meant(position, it, text));
        match (error, objection) {
            (MoveError::Illegal(_), Some(objection)) => bad(objection.reason),
            (error, _) => bad(error),
        }
    })
}

/// Whether `text` could stand for the move that `objection` is about.
fn is_meant(position: &Position, objection: &Objection, text: &str) -> bool {
    let square_at = |start| Some((start, text.get(start..start + 2)?.parse::<Square>().ok()?));
    let Some((start, to)) = (0..text.len()).rev().find_map(square_at) else { return false };
    let names_the_man = |from: Square| {
        let said = text[..start].replace(['x', '-'], "");
        let role = position
            .man_at(from)
            .map(|man| man.role())
            .filter(|&role| !position.rules().is_pawn(role));
        let letter =
            role.map(|role| position.rules().role_letter(role).to_string()).unwrap_or_default();
        let is_part_of_from = |rest: &str| from.to_string().contains(rest);
        said == from.to_string() || said.strip_prefix(&letter).is_some_and(is_part_of_from)
    };
    objection.to.is_none_or(|own| own == to) && objection.from.is_none_or(names_the_man)
}
