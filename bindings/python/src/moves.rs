//! A move as python-chess has it: squares that mean something in any position.

use arrayvec::ArrayString;
use pyo3::create_exception;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList};
use steeplechase::bindings;
use steeplechase::board::{self, MoveKind, Position, Rank, Square};
use steeplechase::notation::MoveError;
use steeplechase::notation::coordinate::{self, Castling};

use crate::values::square;

create_exception!(steeplechase, InvalidMoveError, PyValueError, "The text is not a move.");
create_exception!(steeplechase, IllegalMoveError, PyValueError, "The move is not legal here.");
create_exception!(steeplechase, AmbiguousMoveError, PyValueError, "Several moves fit the text.");

pub(crate) fn refusal(error: MoveError) -> PyErr {
    match error {
        MoveError::Illegal(_) => IllegalMoveError::new_err(error.to_string()),
        MoveError::Ambiguous(_) => AmbiguousMoveError::new_err(error.to_string()),
        _ => InvalidMoveError::new_err(error.to_string()),
    }
}

/// A move from one square to another, or a piece that is dropped or placed.
#[pyclass(module = "steeplechase", frozen, eq, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Move(ArrayString<8>);

impl Move {
    /// `mv`, a legal move of `position`.
    pub(crate) fn of(position: &Position, mv: board::Move) -> Move {
        let mut text = ArrayString::new();
        if mv.kind() == MoveKind::Normal && mv.gated().is_none() {
            // Nearly every move is so, and this way allocates nothing.
            for square in [mv.from(), mv.to()] {
                text.push(square.file().char());
                if square.rank() == Rank::Tenth {
                    text.push('1');
                }
                text.push(square.rank().char());
            }
        } else {
            text.push_str(&coordinate::write(position, mv, Castling::Usual));
        }
        Move(text)
    }

    /// The legal move that this stands for in `position`.
    pub(crate) fn find(self, position: &Position) -> PyResult<board::Move> {
        coordinate::read(position, &self.0).map_err(refusal)
    }

    /// Its two squares, and what follows them, or the `+` before a drop.
    fn parts(&self) -> Option<(Square, Square, &str)> {
        if let Some((piece, square)) = self.0.split_once('@') {
            let side = piece.strip_suffix(|it: char| it.is_ascii_alphabetic())?;
            return square.parse().ok().map(|square| (square, square, side));
        }
        let (from, rest) = bindings::split_square(&self.0)?;
        bindings::split_square(rest).map(|(to, rest)| (from, to, rest))
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion=None, drop=None))]
    fn new(
        from_square: i64,
        to_square: i64,
        promotion: Option<&str>,
        drop: Option<&str>,
    ) -> PyResult<Move> {
        let (from, to) = (square(from_square)?, square(to_square)?);
        Move::from_uci(&match drop {
            Some(piece) => format!("{}{piece}@{to}", promotion.unwrap_or_default()),
            None => format!("{from}{to}{}", promotion.unwrap_or_default()),
        })
    }

    /// Reads coordinates: `e2e4`, `a7a8q`, `B@a1`, `+P@c3`, `c6c7+`, `c7c6-`.
    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<Move> {
        let mut text = ArrayString::from(uci).unwrap_or_default();
        text.make_ascii_lowercase();
        match (text.as_bytes(), Move(text).parts().map(|parts| parts.2.as_bytes())) {
            ([b'a'..=b'z', b'@', ..], Some(_)) => text[..1].make_ascii_uppercase(),
            ([b'+', _, b'@', ..], Some(_)) => text[..2].make_ascii_uppercase(),
            ([b'a'..=b'l', b'1'..=b'9', ..], Some([] | [b'a'..=b'z' | b'+' | b'-']))
                if !text.contains('@') => {}
            _ => return Err(refusal(MoveError::Syntax(uci.chars().take(40).collect()))),
        }
        Ok(Move(text))
    }

    fn uci(&self) -> &str {
        &self.0
    }

    /// For a drop or a set-up ply, the same as `to_square`.
    #[getter(from_square)]
    fn first_square(&self) -> Option<u8> {
        Some(self.parts()?.0.into())
    }

    #[getter(to_square)]
    fn last_square(&self) -> Option<u8> {
        Some(self.parts()?.1.into())
    }

    /// The type of the piece that is promoted to or gated, `+` for turning over, or `-` for back.
    #[getter]
    fn promotion(&self) -> Option<char> {
        self.parts()?.2.chars().next()
    }

    /// The type of the piece that is dropped or placed.
    #[getter]
    fn drop(&self) -> Option<String> {
        self.0
            .split_once('@')
            .map(|(letter, _)| letter.trim_start_matches('+').to_ascii_lowercase())
    }

    fn __str__(&self) -> &str {
        &self.0
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.0)
    }

    fn __getnewargs__(&self) -> (Option<u8>, Option<u8>, Option<char>, Option<String>) {
        (self.first_square(), self.last_square(), self.promotion(), Move::drop(self))
    }
}

/// The legal moves of a position. Later moves on its board do not change it.
#[pyclass(module = "steeplechase", frozen, sequence)]
pub(crate) struct LegalMoves(Vec<Move>, Position);

impl LegalMoves {
    pub(crate) fn of(position: &Position) -> LegalMoves {
        let moves = position.legal_moves().into_iter();
        LegalMoves(moves.map(|mv| Move::of(position, mv)).collect(), *position)
    }
}

#[pymethods]
impl LegalMoves {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__(&self, index: isize) -> PyResult<Move> {
        let index =
            if index < 0 { self.0.len().wrapping_add_signed(index) } else { index as usize };
        self.0.get(index).copied().ok_or_else(|| PyIndexError::new_err("there is no such move"))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.0.iter().copied())?.try_iter()
    }

    fn __contains__(&self, candidate: &Bound<PyAny>) -> bool {
        candidate.extract::<Move>().is_ok_and(|mv| coordinate::read(&self.1, &mv.0).is_ok())
    }

    fn __repr__(&self) -> String {
        let moves: Vec<&str> = self.0.iter().map(Move::uci).collect();
        format!("<LegalMoves ({})>", moves.join(", "))
    }
}
