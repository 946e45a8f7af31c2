//! The game that a request brings, and moves as people type them.

use serde::{Deserialize, Serialize};

use super::{Refusal, bad, view};
use crate::board::marks::Objection;
use crate::board::{Game, Move, Position, Rules, Square};
use crate::notation::{MoveError, fen, san};

pub(crate) const MAX_PLIES: usize = 5_000;

/// A game's name, its start, and the moves from there.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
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
#[serde(rename_all = "camelCase")]
pub(super) struct MoveRequest {
    #[serde(flatten)]
    line: Line,
    text: String,
    /// Whether a promotion may leave out its piece.
    #[serde(default)]
    any_promotion: bool,
}

/// The last of the `choices`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TypedMove {
    #[serde(flatten)]
    ply: view::Ply,
    /// Every move that the text may stand for, with the strongest promotion last.
    choices: Vec<view::Ply>,
}

pub(super) fn typed_move(request: MoveRequest) -> Result<TypedMove, Refusal> {
    let MoveRequest { line, text, any_promotion } = request;
    let position = *line.replay()?.position();
    let read = read_typed(&position, &text);
    let mut moves = Vec::from_iter(read.as_ref().ok().copied());
    if any_promotion {
        moves.extend(promotions(&position, &text));
    }
    Ok(TypedMove {
        ply: view::ply(&position, moves.last().copied().map_or(read, Ok)?),
        choices: moves.into_iter().map(|mv| view::ply(&position, mv)).collect(),
    })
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
    let is_placing = |mv: &Move| position.in_setup() && mv.to().to_string() == text;
    if let Some(mv) = position.legal_moves().into_iter().find(is_placing) {
        return Ok(mv);
    }
    if let Some(mv) = completed(position, text, "/s").or_else(|| san::read(position, text).ok()) {
        return Ok(mv);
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
    let square_at = |start: usize| {
        let read = |length| text.get(start..start + length)?.parse::<Square>().ok();
        Some((start, read(3).or_else(|| read(2))?))
    };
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
