//! A game with its variations, comments and marks, as a list of steps. The first step is the start.
//! Each other comes after its parent, and a parent's first child is its continuation.

use serde::{Deserialize, Serialize};

use super::{Refusal, bad, line, view};
use crate::board::Game;
use crate::notation::pgn::{Node, Outcome, Tree};
use crate::notation::{fen, san};

const MAX_STEPS: usize = 20_000;

#[derive(Serialize)]
pub(super) struct Annotated {
    game: String,
    title: String,
    fen: String,
    tags: Vec<(String, String)>,
    steps: Vec<Step<view::Ply>>,
    ending: Option<view::Ending>,
    /// What could not be kept as it was.
    notes: Vec<String>,
}

/// In an answer its ply is in full, and in a question it is text.
#[derive(Deserialize, Serialize)]
pub(super) struct Step<Ply> {
    parent: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<Ply>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    preface: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    nags: Vec<u8>,
}

pub(super) fn describe(tree: &Tree, mut notes: Vec<String>) -> Result<Annotated, Refusal> {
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
    let start = tree[Tree::ROOT].position();
    Ok(Annotated {
        game: start.rules().portable(),
        title: start.rules().title(),
        fen: fen::write(start),
        tags: tree.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
        steps: tree.nodes().iter().map(step).collect(),
        ending: ending(tree),
        notes,
    })
}

fn ending(tree: &Tree) -> Option<view::Ending> {
    let game = tree.game();
    let agrees = [Outcome::Unknown, Outcome::of(&game)].contains(&tree.outcome);
    match agrees {
        true => view::ending_by_rules(&game),
        false => Some(view::ending(tree.outcome, "")),
    }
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
