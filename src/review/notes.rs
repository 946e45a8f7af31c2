//! The marks, comments and lines that a review adds to a game, and how a later review tells them
//! from the user's own.

use regex_lite::{Captures, Regex, escape};

use crate::analysis::judge::{Review, Severity};
use crate::board::{Color, Rules};
use crate::notation::pgn::{Node, Tree};

/// Ends the verdict on a move that had its mark already. Without it, the mark is the review's.
const CONFIRMATION: &str = " This confirms the mark.";
const END_OF_VERDICT: &str = " was best.";

/// Puts `review` in the place of an earlier one, whose better lines stay.
pub(super) fn replace(review: &Review, tree: &mut Tree) {
    let main_line: Vec<usize> = tree.main_line().collect();
    let sentences = our_sentences(tree[Tree::ROOT].position().rules());
    main_line.iter().for_each(|&node| remove(&sentences, &mut tree[node]));
    for fault in &review.faults {
        let (parent, played) = (main_line[fault.ply], main_line[fault.ply + 1]);
        let Node { marks, comments, .. } = &mut tree[played];
        if marks.contains(&fault.verdict.mark()) {
            let confirmed = [END_OF_VERDICT, CONFIRMATION].concat();
            comments.push(fault.comment.replacen(END_OF_VERDICT, &confirmed, 1));
        } else {
            marks.push(fault.verdict.mark());
            comments.push(fault.comment.clone());
        }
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

/// Matches a review's own sentences word for word, so that no word of the user's is among them.
fn our_sentences(rules: Rules) -> Regex {
    let (score, mv) = (r"(?:[+-]\d+\.\d\d|#-?\d+)", r"\d+(?:\.|\.\.\.) [^\s.,]+");
    let titles = rules.parts().map(|part| escape(part.title)).chain([escape(&rules.title())]);
    let title = format!("(?:{})", titles.collect::<Vec<_>>().join("|"));
    let reason = r"This \S+ (?:needs \d+ jumps? to clear an? \S+|keeps the \S+ on \S+ from attacking your king)";
    let points = [
        format!("The point is the pawn (?:jump|swap) {mv}"),
        format!("The point is {mv}, which is no move in chess but is in {title}"),
        format!(r"In chess the answer would be {mv}, which {title} forbids(?:\. {reason})?"),
    ];
    let [names, points] = [Severity::ALL.map(Severity::name).join("|"), points.join("|")];
    let [end, confirmation] = [END_OF_VERDICT, CONFIRMATION].map(escape);
    let verdict = format!(
        r"(?<verdict>{names}) \({score} to {score}\): {mv}{end}(?<confirmed>{confirmation})?(?: (?:{points})\.)?"
    );
    let summary =
        r"(?:White|Black): accuracy \d+%, \d+ inaccurac(?:y|ies), \d+ mistakes?, \d+ blunders?\.";
    Regex::new(&format!("(?:{verdict}|{summary}) ?")).expect("every title is escaped")
}

fn remove(sentences: &Regex, Node { comments, marks, .. }: &mut Node) {
    comments.retain_mut(|comment| {
        let rest = sentences.replace_all(comment, |found: &Captures| {
            let name = found.name("verdict").filter(|_| found.name("confirmed").is_none());
            let verdict = Severity::ALL
                .into_iter()
                .find(|it| name.is_some_and(|name| name.as_str() == it.name()));
            if let Some(index) =
                marks.iter().rposition(|&it| Some(it) == verdict.map(Severity::mark))
            {
                marks.remove(index);
            }
            ""
        });
        *comment = rest.trim_end().to_owned();
        !comment.is_empty()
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
    Some(format!("{name}: accuracy {accuracy:.0}%, {}.", counts.join(", ")))
}
