//! PGN, for `pgn.py`.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::PathBuf;
use std::rc::Rc;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use steeplechase::bindings;
use steeplechase::board::Game;
use steeplechase::notation::ReadError;
use steeplechase::notation::pgn::{self, Tags};

use crate::bad;
use crate::board::Board;
use crate::moves::Move;

/// What a Python file's `read` has raised, which must reach the caller as it is.
type Raised = Rc<Cell<Option<PyErr>>>;

/// A Python file, of text or of bytes.
struct Stream {
    file: Py<PyAny>,
    ready: VecDeque<u8>,
    raised: Raised,
}

#[derive(FromPyObject)]
enum Chunk {
    Text(PyBackedStr),
    Bytes(PyBackedBytes),
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.is_empty() {
            let read =
                |py: Python| self.file.call_method1(py, "read", (buffer.len(),))?.extract(py);
            match Python::attach(read) {
                Ok(Chunk::Text(text)) => self.ready.extend(text.as_bytes()),
                Ok(Chunk::Bytes(bytes)) => self.ready.extend(&*bytes),
                Err(error) => {
                    self.raised.set(Some(error));
                    return Err(io::ErrorKind::Other.into());
                }
            }
        }
        self.ready.read(buffer)
    }
}

/// The games of a file. After one that raises, the next can be read.
#[pyclass(module = "steeplechase._core", unsendable)]
pub(crate) struct Reader {
    entries: pgn::Reader<'static>,
    raised: Raised,
}

fn refusal(raised: &Raised, error: ReadError) -> PyErr {
    raised.take().unwrap_or_else(|| bad(error))
}

#[pymethods]
impl Reader {
    #[new]
    fn new(file: Py<PyAny>) -> PyResult<Reader> {
        let raised = Raised::default();
        let stream = Stream { file, ready: VecDeque::new(), raised: Rc::clone(&raised) };
        let entries = pgn::Reader::new(stream).map_err(|error| refusal(&raised, error))?;
        Ok(Reader { entries, raised })
    }

    #[staticmethod]
    fn open(path: PathBuf) -> PyResult<Reader> {
        Ok(Reader { entries: pgn::Reader::open(&path).map_err(bad)?, raised: Raised::default() })
    }

    fn __iter__(reader: PyRef<Reader>) -> PyRef<Reader> {
        reader
    }

    fn __next__(&mut self) -> PyResult<Option<Tree>> {
        let tree = self.entries.next().map(|entry| entry?.tree().map(Tree));
        tree.transpose().map_err(|error| refusal(&self.raised, error))
    }
}

/// A game's nodes, by number. The root is 0.
#[pyclass(module = "steeplechase._core")]
pub(crate) struct Tree(pgn::Tree);

/// The comments before a move, its marks, and the comments after it.
type Notes = (Vec<String>, Vec<u8>, Vec<String>);

impl Tree {
    fn node(&self, node: usize) -> PyResult<&pgn::Node> {
        self.0.nodes().get(node).ok_or_else(|| PyIndexError::new_err("there is no such node"))
    }
}

#[pymethods]
impl Tree {
    #[new]
    fn new(board: PyRef<Board>) -> Tree {
        Tree(pgn::Tree::from(&board.game))
    }

    fn tags(&self) -> Vec<(&str, &str)> {
        self.0.tags.iter().collect()
    }

    fn result(&self) -> String {
        self.0.outcome.to_string()
    }

    fn children(&self, node: usize) -> PyResult<Vec<usize>> {
        Ok(self.node(node)?.children().into())
    }

    /// The parent, and the move from there.
    fn origin(&self, node: usize) -> PyResult<Option<(usize, Move)>> {
        let origin = self.node(node).map(|node| node.parent().zip(node.mv()))?;
        Ok(origin.map(|(parent, mv)| (parent, Move::of(self.0[parent].position(), mv))))
    }

    fn board(&self, node: usize) -> PyResult<Board> {
        let path = std::iter::successors(Some(self.node(node)?), |at| Some(&self.0[at.parent()?]));
        let moves: Vec<_> = path.filter_map(pgn::Node::mv).collect();
        let mut game = Game::new(*self.0[pgn::Tree::ROOT].position());
        moves.into_iter().rev().try_for_each(|mv| game.play(mv)).map_err(bad)?;
        Ok(game.into())
    }

    fn add(&mut self, parent: usize, mv: Move) -> PyResult<usize> {
        self.0.add(parent, mv.find(self.node(parent)?.position())?).map_err(bad)
    }

    fn notes(&self, node: usize) -> PyResult<Notes> {
        self.node(node).map(|node| (node.before.clone(), node.marks.clone(), node.comments.clone()))
    }

    fn set_notes(&mut self, node: usize, notes: Notes) -> PyResult<()> {
        self.node(node)?;
        let node = &mut self.0[node];
        (node.before, node.marks, node.comments) = notes;
        Ok(())
    }

    fn write(&mut self, tags: Vec<(String, String)>, result: &str) -> PyResult<String> {
        self.0.outcome = bindings::read_outcome(result).map_err(bad)?;
        self.0.tags = Tags::default();
        tags.into_iter().for_each(|(name, value)| self.0.tags.set(&name, value));
        Ok(pgn::write_tree(&self.0))
    }
}
