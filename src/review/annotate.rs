//! Adds a review to each game of a file, and keeps all that the game had.

use std::path::Path;

use anyhow::Result;

use super::job::{Job, Work};
use crate::analysis::analyst::Analyst;
use crate::analysis::judge::{Review, Severity};
use crate::board::{Color, Rules};
use crate::notation::pgn::{self, Node, Tree};

const ACCURACY: &str = ": accuracy ";

pub(crate) fn annotate(path: &Path, variant: Option<Rules>, job: &Job) -> Result<()> {
    // An entry takes a small part of the memory that its tree does.
    let games = super::read_games(path, variant, |entry, rules| {
        let tree = entry.tree_as(rules)?;
        let checksum = crc32fast::hash(pgn::write_tree(&tree).as_bytes());
        Ok((entry, rules, Review::searches(&tree.game(), 0), checksum))
    })?;
    let checksums: Vec<u8> = games.iter().flat_map(|game| game.3.to_le_bytes()).collect();
    let work = Work {
        games: games.len(),
        steps: games.iter().map(|game| game.2).sum(),
        settings: format!("a review of games {:08x}", crc32fast::hash(&checksums)),
    };
    let analyst = || Ok(Analyst::new(job.network.clone(), job.halt.control()));
    job.run(work, analyst, |analyst, index, bar| {
        let (entry, rules, ..) = &games[index];
        let mut tree = entry.tree_as(*rules)?;
        let review = Review::of(analyst, &tree.game(), 0, job.nodes, || bar.inc(1));
        Ok(review.map(|review| {
            add(&review, &mut tree);
            pgn::write_tree(&tree)
        }))
    })
}

/// It takes the place of an earlier review, whose better lines stay.
fn add(review: &Review, tree: &mut Tree) {
    let main_line: Vec<usize> = tree.main_line().collect();
    main_line.iter().for_each(|&node| remove_review(&mut tree[node]));
    for fault in &review.faults {
        let (parent, played) = (main_line[fault.ply], main_line[fault.ply + 1]);
        if !tree[played].marks.contains(&fault.verdict.mark()) {
            tree[played].marks.push(fault.verdict.mark());
        }
        tree[played].comments.push(fault.comment.clone());
        let is_better = |&child: &usize| tree[child].mv() == fault.better.first().copied();
        if !tree[parent].children().iter().any(is_better) {
            fault.better.iter().fold(parent, |node, &mv| tree.add_legal(node, mv));
        }
    }
    let sides: Vec<String> =
        [Color::White, Color::Black].into_iter().filter_map(|side| summary(review, side)).collect();
    if let Some(&last) = main_line.last().filter(|_| !sides.is_empty()) {
        tree[last].comments.push(sides.join(" "));
    }
}

fn remove_review(Node { comments, marks, .. }: &mut Node) {
    comments.retain(|comment| {
        let verdict = Severity::of_comment(comment);
        marks.retain(|&mark| Some(mark) != verdict.map(Severity::mark));
        let is_summary =
            comment.get("White".len()..).is_some_and(|rest| rest.starts_with(ACCURACY));
        verdict.is_none()
            && !(is_summary && comment.trim_end_matches(['s', '.']).ends_with("blunder"))
    });
}

fn summary(review: &Review, side: Color) -> Option<String> {
    const NAMES: [[&str; 2]; 3] =
        [["inaccuracy", "inaccuracies"], ["mistake", "mistakes"], ["blunder", "blunders"]];
    let counts = Severity::ALL.map(|verdict| {
        let own = review.faults.iter().filter(|fault| fault.position.turn() == side);
        let count = own.filter(|fault| fault.verdict == verdict).count();
        format!("{count} {}", NAMES[verdict as usize][usize::from(count != 1)])
    });
    let (name, accuracy) = (side.fold_wb("White", "Black"), (*review.accuracy.get(side))?);
    Some(format!("{name}{ACCURACY}{accuracy:.0}%, {}.", counts.join(", ")))
}
