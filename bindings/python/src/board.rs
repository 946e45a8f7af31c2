//! A game in progress.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use steeplechase::bindings;
use steeplechase::board::{
    Color, Ending, File, Game, Man, MoveKind, Position, Rank, Rules, Square,
};
use steeplechase::notation::variants::Variants;
use steeplechase::notation::{MoveError, coordinate, epd, fen, pgn, san};

use crate::moves::{LegalMoves, Move, refusal};
use crate::values::{Outcome, Piece, Pocket, Termination, square};
use crate::{bad, svg};

/// A position, and the moves that led to it. A method that raises leaves it as it was.
#[pyclass(module = "steeplechase")]
#[derive(Clone)]
pub(crate) struct Board {
    pub(crate) game: Game,
    /// The FEN as it was given. A position forgets an en passant square where no pawn can take.
    given: Option<String>,
}

impl From<Game> for Board {
    fn from(game: Game) -> Board {
        Board { game, given: None }
    }
}

type Read = fn(&Position, &str) -> Result<steeplechase::board::Move, MoveError>;

impl Board {
    fn at(rules: Rules, text: Option<&str>) -> PyResult<Board> {
        let start = text.map_or(Ok(Position::start(rules)), |text| fen::read(rules, text));
        Ok(Board { game: Game::new(start.map_err(bad)?), given: text.map(String::from) })
    }

    fn position(&self) -> &Position {
        self.game.position()
    }

    fn piece(&self, man: Man) -> Piece {
        Piece::of(self.position().rules(), man)
    }

    fn parse(&self, read: Read, text: &str) -> PyResult<Move> {
        Ok(Move::of(self.position(), read(self.position(), text).map_err(refusal)?))
    }

    fn has_ended_by(&self, cause: Termination) -> bool {
        self.outcome().is_some_and(|outcome| outcome.termination == cause)
    }

    fn push_text(&mut self, read: Read, text: &str) -> PyResult<Move> {
        let mv = self.parse(read, text)?;
        self.push(mv).map(|()| mv)
    }
}

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen=None, game="chess", variants=None))]
    fn new(fen: Option<&str>, game: &str, variants: Option<PathBuf>) -> PyResult<Board> {
        if let Some(name) =
            fen.filter(|text| !text.trim().is_empty() && text.parse::<Rules>().is_ok())
        {
            return Err(bad(format!("the first argument is a FEN: write Board(game={name:?})")));
        }
        let variants = variants.as_deref().map(Variants::open).transpose().map_err(bad)?;
        Board::at(variants.unwrap_or_default().rules(game).map_err(bad)?, fen)
    }

    /// The name of the game whose rules hold.
    #[getter]
    fn game(&self) -> String {
        self.position().rules().to_string()
    }

    /// The width of the board.
    #[getter]
    fn files(&self) -> u8 {
        self.position().rules().files()
    }

    /// The height of the board.
    #[getter]
    fn ranks(&self) -> u8 {
        self.position().rules().ranks()
    }

    #[getter]
    fn turn(&self) -> bool {
        self.position().turn().is_white()
    }

    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().fullmoves()
    }

    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position().halfmoves()
    }

    /// The square that a pawn has just stepped over, even if no pawn can take there.
    #[getter]
    fn ep_square(&self) -> Option<u8> {
        bindings::passed_square(&self.game, self.given.as_deref()).map(u8::from)
    }

    /// The pieces in hand, by colour.
    #[getter]
    fn pockets(&self) -> [Pocket; 2] {
        [Color::Black, Color::White].map(|color| Pocket::of(self.position(), color))
    }

    /// A bit for each square whose piece the FEN marks as promoted.
    #[getter]
    fn promoted(&self) -> u128 {
        let men = self.position().men();
        let marked = men.filter(|&(_, man)| man.was_a_pawn() || man.origin().is_some());
        marked.map(|(square, _)| 1 << square.to_u32()).sum()
    }

    #[getter]
    fn legal_moves(&self) -> LegalMoves {
        LegalMoves::of(self.position())
    }

    #[getter]
    fn move_stack(&self) -> Vec<Move> {
        self.game.plies().map(|(position, mv)| Move::of(&position, mv)).collect()
    }

    /// Plays a move. Unlike python-chess's, it checks that the move is legal.
    fn push(&mut self, r#move: Move) -> PyResult<()> {
        self.game.play(r#move.find(self.position())?).map_err(bad)
    }

    fn push_san(&mut self, san: &str) -> PyResult<Move> {
        self.push_text(san::read, san)
    }

    fn push_uci(&mut self, uci: &str) -> PyResult<Move> {
        self.push_text(coordinate::read, uci)
    }

    fn parse_san(&self, san: &str) -> PyResult<Move> {
        self.parse(san::read, san)
    }

    fn parse_uci(&self, uci: &str) -> PyResult<Move> {
        self.parse(coordinate::read, uci)
    }

    /// Takes back the last move, and returns it.
    fn pop(&mut self) -> PyResult<Move> {
        let mv = bindings::take_back(&mut self.game);
        Ok(Move::of(self.position(), mv.ok_or_else(no_moves)?))
    }

    fn peek(&self) -> PyResult<Move> {
        self.game.plies().last().map(|(position, mv)| Move::of(&position, mv)).ok_or_else(no_moves)
    }

    fn san(&self, r#move: Move) -> PyResult<String> {
        Ok(san::write(self.position(), r#move.find(self.position())?))
    }

    fn is_legal(&self, r#move: Move) -> bool {
        r#move.find(self.position()).is_ok()
    }

    fn is_capture(&self, r#move: Move) -> PyResult<bool> {
        Ok(self.position().captured(r#move.find(self.position())?).is_some())
    }

    fn is_castling(&self, r#move: Move) -> PyResult<bool> {
        Ok(r#move.find(self.position())?.kind() == MoveKind::Castle)
    }

    fn is_en_passant(&self, r#move: Move) -> PyResult<bool> {
        Ok(r#move.find(self.position())?.kind() == MoveKind::EnPassant)
    }

    fn gives_check(&self, r#move: Move) -> PyResult<bool> {
        Ok(self.position().play(r#move.find(self.position())?).map_err(bad)?.in_check())
    }

    fn fen(&self) -> String {
        fen::write(self.position())
    }

    fn epd(&self) -> String {
        epd::write(self.position())
    }

    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        Board::at(self.position().rules(), Some(fen)).map(|board| *self = board)
    }

    fn reset(&mut self) {
        *self = Game::new(Position::start(self.position().rules())).into();
    }

    /// The board before its first move.
    fn root(&self) -> Board {
        Board { game: Game::new(*self.game.start()), given: self.given.clone() }
    }

    fn copy(&self) -> Board {
        self.clone()
    }

    #[pyo3(signature = (square))]
    fn piece_at(&self, square: i64) -> PyResult<Option<Piece>> {
        let square = self::square(square)?;
        if square.file().to_u32() >= self.files().into()
            || square.rank().to_u32() >= self.ranks().into()
        {
            return Err(bad(format!("{} is not a square of this board", square.to_u32())));
        }
        Ok(self.position().man_at(square).map(|man| self.piece(man)))
    }

    fn piece_map(&self) -> BTreeMap<u8, Piece> {
        self.position().men().map(|(square, man)| (square.into(), self.piece(man))).collect()
    }

    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// Whether pieces are still to be placed, as in JockeyChess.
    fn in_setup(&self) -> bool {
        self.position().in_setup()
    }

    /// How the rules have ended the game, if they have. A draw needs no claim.
    fn outcome(&self) -> Option<Outcome> {
        Outcome::of(&self.game)
    }

    fn result(&self) -> String {
        pgn::Outcome::of(&self.game).to_string()
    }

    fn is_game_over(&self) -> bool {
        self.game.ending().is_some()
    }

    fn is_checkmate(&self) -> bool {
        bindings::has_ended_by(&self.game, Ending::Checkmate)
    }

    fn is_stalemate(&self) -> bool {
        bindings::has_ended_by(&self.game, Ending::Stalemate)
    }

    fn is_insufficient_material(&self) -> bool {
        bindings::has_ended_by(&self.game, Ending::InsufficientMaterial)
    }

    fn is_variant_end(&self) -> bool {
        self.is_variant_win() || self.is_variant_loss() || self.is_variant_draw()
    }

    /// Whether the side to move has won by the game's own goal.
    fn is_variant_win(&self) -> bool {
        self.has_ended_by(Termination::VariantWin)
    }

    fn is_variant_loss(&self) -> bool {
        self.has_ended_by(Termination::VariantLoss)
    }

    fn is_variant_draw(&self) -> bool {
        self.has_ended_by(Termination::VariantDraw)
    }

    /// The board as an SVG picture, with the last move and any check marked.
    #[pyo3(signature = (*, flipped=false, size=360))]
    fn svg(&self, flipped: bool, size: u16) -> String {
        svg::draw(&self.game, flipped, size)
    }

    fn _repr_svg_(&self) -> String {
        self.svg(false, 360)
    }

    fn __str__(&self) -> String {
        let symbol = |file, rank| match self.position().man_at(Square::from_coords(file, rank)) {
            Some(man) => self.piece(man).symbol().to_string(),
            None => ".".into(),
        };
        let (files, ranks) =
            (&File::EVERY[..self.files().into()], &Rank::EVERY[..self.ranks().into()]);
        let row =
            |&rank| files.iter().map(|&file| symbol(file, rank)).collect::<Vec<_>>().join(" ");
        ranks.iter().rev().map(row).collect::<Vec<_>>().join("\n")
    }

    fn __repr__(&self) -> String {
        format!("Board('{}', game='{}')", self.fen(), self.game())
    }

    /// As in python-chess, the moves that led to the position do not count.
    fn __eq__(&self, other: PyRef<Board>) -> bool {
        self.position() == other.position()
    }

    // These three serve `pickle` and `copy`.

    fn __getnewargs__(&self) -> (String, String) {
        let start = self.given.clone().unwrap_or_else(|| fen::write(self.game.start()));
        (start, self.position().rules().portable())
    }

    fn __getstate__(&self) -> Vec<Move> {
        self.move_stack()
    }

    fn __setstate__(&mut self, moves: Vec<Move>) -> PyResult<()> {
        moves.into_iter().try_for_each(|mv| self.push(mv))
    }
}

fn no_moves() -> PyErr {
    PyIndexError::new_err("no move has been played")
}
