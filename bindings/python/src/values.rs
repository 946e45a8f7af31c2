//! Squares, pieces, pockets and outcomes.

use pyo3::prelude::*;
use steeplechase::bindings;
use steeplechase::board::{Color, Ending, Game, Man, Position, Rules, Square};
use steeplechase::notation::pgn;

use crate::bad;

pub(crate) fn square(index: i64) -> PyResult<Square> {
    Square::try_from(index).map_err(|_| bad(format!("{index} is not a square: use 0 to 119")))
}

fn piece_type(rules: Rules, man: Man) -> char {
    rules.letter(man).to_ascii_lowercase()
}

/// A piece on the board.
#[pyclass(module = "steeplechase", frozen, eq, hash, get_all)]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    /// Its letter in FEN, in lower case.
    piece_type: char,
    color: bool,
    name: String,
    /// Its count in Jack-be-Nimble Chess.
    jumps: u8,
    /// The type that it was, where a FEN marks that with `+` or `~`.
    promoted_from: Option<char>,
}

impl Piece {
    pub(crate) fn of(rules: Rules, man: Man) -> Piece {
        Piece {
            piece_type: piece_type(rules, man),
            color: man.color().is_white(),
            name: rules.piece_name(man.role()).into(),
            jumps: man.jumps(),
            promoted_from: bindings::origin(rules, man).map(|it| piece_type(rules, it)),
        }
    }
}

#[pymethods]
impl Piece {
    /// Its letter in FEN.
    pub(crate) fn symbol(&self) -> char {
        if self.color { self.piece_type.to_ascii_uppercase() } else { self.piece_type }
    }

    fn __str__(&self) -> String {
        self.symbol().into()
    }

    fn __repr__(&self) -> String {
        format!("<Piece {} {}>", Color::from_white(self.color), self.name)
    }
}

/// The pieces that one side has in hand. Later moves on its board do not change it.
#[pyclass(module = "steeplechase", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Pocket(String);

impl Pocket {
    pub(crate) fn of(position: &Position, color: Color) -> Pocket {
        let held = position.in_hand().into_iter().filter(|man| man.color() == color);
        Pocket(held.map(|man| piece_type(position.rules(), man)).collect())
    }
}

#[pymethods]
impl Pocket {
    fn count(&self, piece_type: char) -> usize {
        self.0.matches(piece_type.to_ascii_lowercase()).count()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __str__(&self) -> &str {
        &self.0
    }

    fn __repr__(&self) -> String {
        format!("<Pocket '{}'>", self.0)
    }
}

/// Why a game has ended. The last three are by a game's own goal, for the side to move.
#[pyclass(module = "steeplechase", frozen, eq, hash)]
#[pyo3(rename_all = "SCREAMING_SNAKE_CASE")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Termination {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    FiftyMoves,
    ThreefoldRepetition,
    VariantWin,
    VariantLoss,
    VariantDraw,
}

/// How a game has ended.
#[pyclass(module = "steeplechase", frozen, eq, get_all)]
#[derive(PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) termination: Termination,
    winner: Option<bool>,
    /// The cause in words.
    reason: String,
}

impl Outcome {
    pub(crate) fn of(game: &Game) -> Option<Outcome> {
        let (ending, winner) = (game.ending()?, game.winner());
        let turn = game.position().turn();
        let termination = match (ending, winner) {
            (Ending::Checkmate, _) => Termination::Checkmate,
            (Ending::Stalemate, _) if winner != Some(turn) => Termination::Stalemate,
            (Ending::InsufficientMaterial, _) => Termination::InsufficientMaterial,
            (Ending::FiftyMoves, _) => Termination::FiftyMoves,
            (Ending::Repetition, _) => Termination::ThreefoldRepetition,
            (_, Some(side)) if side == turn => Termination::VariantWin,
            (_, Some(_)) => Termination::VariantLoss,
            (_, None) => Termination::VariantDraw,
        };
        let (winner, reason) = (winner.map(Color::is_white), ending.to_string());
        Some(Outcome { termination, winner, reason })
    }
}

#[pymethods]
impl Outcome {
    /// `1-0`, `0-1` or `1/2-1/2`.
    fn result(&self) -> String {
        let winner = self.winner.map(Color::from_white);
        winner.map_or(pgn::Outcome::Draw, pgn::Outcome::Win).to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Outcome {} by {}>", self.result(), self.reason)
    }
}
