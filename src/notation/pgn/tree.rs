//! A game with its variations, comments and marks.

use std::iter;
use std::ops::{Index, IndexMut};

use super::{Outcome, Tags};
use crate::board::{Game, IllegalMove, Move, Position};

/// All that PGN says about a game. Its nodes are numbered from [`Tree::ROOT`], each after its
/// parent, and indexing by a number that it has not given out panics.
///
/// ```
/// use steeplechase::notation::{pgn, san};
///
/// let entry = pgn::Reader::from_text("1. e4! {best} (1. d4 d5) e5 *").next().unwrap()?;
/// let mut tree = entry.tree()?;
/// let c4 = san::read(tree[pgn::Tree::ROOT].position(), "c4")?;
/// let added = tree.add(pgn::Tree::ROOT, c4)?;
/// tree[added].before.push("or".into());
/// assert!(pgn::write_tree(&tree).contains("1. e4 $1 {best} (1. d4 d5) ({or} 1. c4) 1... e5 *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    /// The tags, which are written as [a record's](super::Record::tags) are.
    pub tags: Tags,
    /// How the game ended.
    pub outcome: Outcome,
    nodes: Vec<Node>,
}

/// A position in a [`Tree`], and what is said about the move that leads to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The comments before the move: at the start of a variation, or after the end of one.
    pub before: Vec<String>,
    /// The move's marks, as PGN numbers them: 1 is `!`, 2 is `?`, and so on.
    pub marks: Vec<u8>,
    /// The comments after the move. The root's come before the first move.
    pub comments: Vec<String>,
    /// The parent, and the move from there.
    origin: Option<(usize, Move)>,
    position: Position,
    children: Vec<usize>,
    pub(super) unread: Vec<String>,
}

impl Node {
    fn new(origin: Option<(usize, Move)>, position: Position) -> Node {
        let (before, marks, comments, children, unread) = Default::default();
        Node { before, marks, comments, origin, position, children, unread }
    }

    /// The node before this one. The root has none.
    pub fn parent(&self) -> Option<usize> {
        self.origin.map(|(parent, _)| parent)
    }

    /// The move that leads here. The root has none.
    pub fn mv(&self) -> Option<Move> {
        self.origin.map(|(_, mv)| mv)
    }

    /// The position after the move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The nodes that follow: first the continuation, then its variations.
    pub fn children(&self) -> &[usize] {
        &self.children
    }

    /// The lines from here that start with a null move or an illegal one. They are kept as PGN
    /// text, and written back as they came.
    pub fn unread(&self) -> &[String] {
        &self.unread
    }
}

impl Tree {
    /// The node of the start.
    pub const ROOT: usize = 0;

    /// A game with no tags, moves or result.
    pub fn new(start: Position) -> Tree {
        let (tags, outcome) = Default::default();
        Tree { tags, outcome, nodes: vec![Node::new(None, start)] }
    }

    /// Every node, by its number.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Adds a move after `parent`, as its continuation or else its last variation. Gives its node.
    pub fn add(&mut self, parent: usize, mv: Move) -> Result<usize, IllegalMove> {
        let position = self[parent].position.play(mv)?;
        Ok(self.attach(parent, mv, position))
    }

    /// As [`Tree::add`], for a move that is known to be legal.
    pub(crate) fn add_legal(&mut self, parent: usize, mv: Move) -> usize {
        self.attach(parent, mv, self[parent].position.after(mv))
    }

    fn attach(&mut self, parent: usize, mv: Move, position: Position) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node::new(Some((parent, mv)), position));
        self.nodes[parent].children.push(node);
        node
    }

    /// The root and each continuation from it, so that the nth is the node after n plies.
    pub fn main_line(&self) -> impl Iterator<Item = usize> {
        iter::successors(Some(Tree::ROOT), |&node| self[node].children.first().copied())
    }

    /// The main line, set-up plies included.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self[Tree::ROOT].position);
        for mv in self.main_line().filter_map(|node| self[node].mv()) {
            game.play(mv).expect("a tree holds legal moves");
        }
        game
    }
}

/// The game as a main line, with the outcome that the rules give.
impl From<&Game> for Tree {
    fn from(game: &Game) -> Tree {
        let mut tree = Tree { outcome: Outcome::of(game), ..Tree::new(*game.start()) };
        game.moves().iter().fold(Tree::ROOT, |node, &mv| tree.add_legal(node, mv));
        tree
    }
}

impl Index<usize> for Tree {
    type Output = Node;

    fn index(&self, node: usize) -> &Node {
        &self.nodes[node]
    }
}

impl IndexMut<usize> for Tree {
    fn index_mut(&mut self, node: usize) -> &mut Node {
        &mut self.nodes[node]
    }
}
