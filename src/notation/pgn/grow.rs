//! Grows a tree from a game's tokens.

use std::mem;

use super::dialect::Dialect;
use super::movetext::{Kind, Token, is_null_move, read_mark};
use super::writer::braced;
use super::{Entry, Tree};
use crate::board::Rules;
use crate::notation::ReadError;

/// The most moves in one tree, which holds a position for each.
const MAX_MOVES: usize = 200_000;

impl Entry {
    /// As [`Entry::record`], with the variations and marks too. It takes every game that has a
    /// record: what cannot be played in a variation becomes [`unread`](super::Node::unread).
    pub fn tree(&self) -> Result<Tree, ReadError> {
        self.tree_as(self.rules()?)
    }

    /// As [`Entry::tree`], in the game `rules`, whichever the tags name.
    pub fn tree_as(&self, rules: Rules) -> Result<Tree, ReadError> {
        if self.movetext.tokens().filter(|token| token.kind == Kind::Move).count() > MAX_MOVES {
            return Err(self.place.error(format!("one game has over {MAX_MOVES} moves")));
        }
        let mut tree = Tree::from(&self.start(rules)?.0);
        (tree.tags, tree.outcome) = (self.tags.clone(), self.outcome());
        let line = Line::after(tree.nodes().len() - 1);
        let dialect = Dialect::of(&self.movetext, tree[line.end].position());
        let mut grower = Grower { tree, line, outer: Vec::new() };
        let mut tokens = self.movetext.tokens().peekable();
        while let Some(token) = tokens.next() {
            let is_read = match token.kind {
                Kind::Move => {
                    let position = grower.tree[grower.line.end].position();
                    match dialect.read(position, token.text) {
                        Ok(mv) => grower.extend(mv, token.text),
                        Err(cause) if token.is_main && !is_null_move(token.text) => {
                            return Err(self.move_error(position, token, cause));
                        }
                        Err(_) => false,
                    }
                }
                _ => grower.annotate(token),
            };
            if !is_read {
                // A variation with no move before it ends with its own bracket.
                let is_stray = token.kind == Kind::Open;
                let mut depth = 0;
                let rest = std::iter::from_fn(|| {
                    let next = tokens.next_if(|next| depth > 0 || next.kind != Kind::Close)?;
                    depth += i32::from(next.kind == Kind::Open);
                    depth -= i32::from(next.kind == Kind::Close);
                    Some(next)
                });
                let rest: Vec<Token> = [token].into_iter().chain(rest).collect();
                match is_stray {
                    true => grower.comment(as_pgn(rest.into_iter().chain(tokens.next()))),
                    false => grower.keep_unread(rest),
                }
            }
        }
        grower.end_line();
        Ok(grower.tree)
    }
}

struct Grower<'a> {
    tree: Tree,
    line: Line<'a>,
    /// The lines that the present one is a variation in.
    outer: Vec<Line<'a>>,
}

struct Line<'a> {
    /// The node of its last move, or else the one that it starts from.
    end: usize,
    has_moves: bool,
    /// Whether a bracket has come since that move, so that comments are about the next one.
    looks_ahead: bool,
    /// The comments that wait for the next move.
    waiting: Vec<String>,
    /// That move's number, if it has come.
    number: Option<Token<'a>>,
}

impl Line<'_> {
    fn after(end: usize) -> Self {
        Line { end, has_moves: false, looks_ahead: false, waiting: Vec::new(), number: None }
    }
}

impl<'a> Grower<'a> {
    fn extend(&mut self, mv: crate::board::Move, text: &str) -> bool {
        let node = self.tree.add_legal(self.line.end, mv);
        let line = mem::replace(&mut self.line, Line { has_moves: true, ..Line::after(node) });
        self.tree[node].before = line.waiting;
        let bare = text.trim_end_matches(['+', '#']);
        self.mark(&bare[bare.trim_end_matches(['!', '?']).len()..]);
        true
    }

    /// Takes any token but a move, and tells whether it has a place.
    fn annotate(&mut self, token: Token<'a>) -> bool {
        match token.kind {
            Kind::Number if token.text.starts_with(char::is_numeric) => {
                self.line.number = Some(token);
            }
            Kind::Move | Kind::Number => {}
            Kind::Mark => self.mark(token.text),
            Kind::Comment | Kind::Aside => self.comment(token.text.to_owned()),
            Kind::Open => {
                let parent = self.tree[self.line.end].parent().filter(|_| self.line.has_moves);
                let Some(parent) = parent else { return false };
                self.end_line();
                let variation = Line { looks_ahead: true, ..Line::after(parent) };
                self.outer.push(mem::replace(&mut self.line, variation));
            }
            Kind::Close => {
                let outer = self.outer.pop().expect("the reader pairs the brackets");
                if !self.line.has_moves {
                    self.line.end = outer.end;
                }
                self.end_line();
                self.line = Line { looks_ahead: true, ..outer };
            }
        }
        true
    }

    /// A mark that has no number, or no move, is kept as a comment.
    fn mark(&mut self, text: &str) {
        match read_mark(text) {
            Some(mark) if self.line.has_moves => self.tree[self.line.end].marks.push(mark),
            _ if matches!(text, "" | "+" | "++" | "#" | "-" | "e.p." | "ep") => {}
            _ => self.comment(text.to_owned()),
        }
    }

    fn comment(&mut self, text: String) {
        match self.line.looks_ahead {
            true => self.line.waiting.push(text),
            false => self.tree[self.line.end].comments.push(text),
        }
    }

    /// Gives the comments that no move has followed to the last move.
    fn end_line(&mut self) {
        self.tree[self.line.end].comments.append(&mut self.line.waiting);
    }

    fn keep_unread(&mut self, rest: Vec<Token>) {
        let mut text: String = self.line.waiting.drain(..).map(|it| braced(&it) + " ").collect();
        text += &as_pgn(self.line.number.take().into_iter().chain(rest));
        self.tree[self.line.end].unread.push(text);
    }
}

fn as_pgn<'a>(tokens: impl Iterator<Item = Token<'a>>) -> String {
    let (mut text, mut last) = (String::new(), Kind::Open);
    for token in tokens {
        if last != Kind::Open && token.kind != Kind::Close {
            text.push(' ');
        }
        match token.kind {
            Kind::Comment | Kind::Aside => text += &braced(token.text),
            _ => text += token.text,
        }
        last = token.kind;
    }
    text
}
