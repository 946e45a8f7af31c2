//! A game with its variations, comments and marks, as a list of steps. The first step is the start.
//! Each other comes after its parent, and a parent's first child is its continuation.

use serde::{Deserialize, Serialize};

use super::{Refusal, bad, line, view};
use crate::board::Game;
use crate::notation::pgn::{Node, Outcome, Tree};
use crate::notation::san;

const MAX_STEPS: usize = 20_000;

/// The start of a game, or a move after its `parent`, with their notes. In an answer its ply is in full, and in a question it is text.
#[derive(Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PgnStep"))]
pub(super) struct Step<P> {
    parent: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    ply: Option<P>,
    /// The comment before the move.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    preface: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    nags: Vec<u8>,
}

/// Adds to `notes` what cannot be kept as it is.
pub(super) fn steps(tree: &Tree, notes: &mut Vec<String>) -> Result<Vec<Step<view::Ply>>, Refusal> {
    check_size(tree)?;
    if tree.nodes().iter().any(|node| !node.unread().is_empty()) {
        notes.push("a line with a null or illegal move is kept as a comment".into());
    }
    let step = |node: &Node| {
        let origin = node.parent().zip(node.mv());
        // A comment cannot hold braces.
        let unread = node.unread().iter().map(|text| format!("({})", text.replace(['{', '}'], "")));
        Step {
            parent: node.parent(),
            ply: origin.map(|(parent, mv)| view::ply(tree[parent].position(), mv)),
            preface: node.before.join(" "),
            comment: node.comments.iter().cloned().chain(unread).collect::<Vec<_>>().join(" "),
            nags: node.marks.clone(),
        }
    };
    Ok(tree.nodes().iter().map(step).collect())
}

/// The tree that `steps` grow from the start of `game`.
pub(super) fn grow(game: &Game, steps: Vec<Step<String>>) -> Result<Tree, Refusal> {
    if !game.moves().is_empty() {
        return Err(bad("give moves or steps, not both"));
    }
    let mut tree = Tree::new(*game.start());
    for (index, Step { parent, ply, preface, comment, nags }) in steps.into_iter().enumerate() {
        match parent.filter(|&parent| parent < index).zip(ply) {
            Some((parent, text)) => {
                let mv = san::read(tree[parent].position(), &text);
                let mv = mv.map_err(|error| bad(format!("step {index}: {error}")))?;
                tree.add(parent, mv).map_err(bad)?;
            }
            None if index == Tree::ROOT => {}
            None => return Err(bad(format!("step {index} needs a ply, and an earlier parent"))),
        }
        let node = &mut tree[index];
        node.before.extend(Some(preface).filter(|text| !text.is_empty()));
        node.comments.extend(Some(comment).filter(|text| !text.is_empty()));
        node.marks = nags;
    }
    check_size(&tree)?;
    tree.outcome = Outcome::of(&tree.game());
    Ok(tree)
}

fn check_size(tree: &Tree) -> Result<(), Refusal> {
    let mut depths: Vec<usize> = Vec::new();
    for node in tree.nodes() {
        depths.push(node.parent().map_or(0, |parent| depths[parent] + 1));
    }
    line::check_length(depths.iter().copied().max().unwrap_or_default())?;
    match depths.len() - 1 {
        ..=MAX_STEPS => Ok(()),
        all => Err(bad(format!(
            "the game and its variations have {all} plies, and the board takes {MAX_STEPS}"
        ))),
    }
}
