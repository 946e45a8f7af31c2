//! Moves, marked squares and lines of thought, as CECP writes them.

use crate::board::{Move, MoveKind, Position, Rules, Square};
use crate::notation::coordinate::{self, Castling};
use crate::notation::{MoveError, san};
use crate::search::{Bound, Report, Score};

pub(super) const PASS: &str = "@@@@";

/// What a mate scores, before its distance is added.
const MATE: i32 = 100_000;

/// On a board of ten ranks, they count from 0.
fn to_gui(rules: Rules, text: String) -> String {
    let lower = |c: char| c.to_digit(10).and_then(|rank| char::from_digit(rank - 1, 10));
    match rules.ranks() {
        10 => text
            .replace("10", ":")
            .chars()
            .map(|c| lower(c).unwrap_or(c))
            .collect::<String>()
            .replace(':', "9"),
        _ => text,
    }
}

fn from_gui(rules: Rules, text: &str) -> String {
    let raise = |c: char| c.to_digit(10).filter(|_| rules.ranks() == 10).map(|rank| rank + 1);
    text.chars().map(|c| raise(c).map_or(c.to_string(), |rank| rank.to_string())).collect()
}

pub(super) fn write(position: &Position, mv: Move) -> String {
    let rules = position.rules();
    match mv.castling_side().filter(|_| rules.castles_as_in_chess960() && mv.gated().is_none()) {
        Some(side) => if side.is_king_side() { "O-O" } else { "O-O-O" }.into(),
        None if mv.kind() == MoveKind::Pass => PASS.into(),
        None => to_gui(rules, coordinate::write(position, mv, Castling::Usual)),
    }
}

pub(super) fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    let text = from_gui(position.rules(), text);
    coordinate::read(position, &text).or_else(|_| san::read(position, &text))
}

/// The answer to `lift`: where the piece may go, in yellow, in red if it captures, and in magenta if
/// it may promote. XBoard allows no other square, so a premove gets no answer.
pub(super) fn highlight(position: &Position, lifted: &str) -> Option<String> {
    let rules = position.rules();
    let from: Square = from_gui(rules, lifted).parse().ok()?;
    position.man_at(from).filter(|man| man.color() == position.turn())?;
    let mut moves = position.legal_moves();
    moves.retain(|mv| mv.from() == from && mv.dropped().is_none());
    let color = |square: Square| {
        // Castling can be made on the partner's square too, as it must be if a piece enters there.
        let on_partner = |mv: Move| rules.castles_as_in_chess960() || mv.gated().is_some();
        let lands =
            |mv: Move| position.landing(mv) == square || mv.to() == square && on_partner(mv);
        let there = || moves.iter().copied().filter(|&mv| lands(mv));
        if there().any(|mv| mv.promotion().is_some()) {
            Some('M')
        } else {
            there().next().map(|mv| if position.captured(mv).is_some() { 'R' } else { 'Y' })
        }
    };
    let row = |&rank| {
        let (mut text, mut gap) = (String::new(), 0);
        for &file in rules.size().files() {
            let Some(color) = color(Square::from_coords(file, rank)) else {
                gap += 1;
                continue;
            };
            text.extend((gap > 0).then(|| std::mem::take(&mut gap).to_string()));
            text.push(color);
        }
        text.extend((gap > 0).then(|| gap.to_string()));
        text
    };
    let rows: Vec<String> = rules.size().ranks().iter().rev().map(row).collect();
    let mut answer = format!("highlight {}", rows.join("/"));
    let mut choices: Vec<_> = moves
        .iter()
        .filter(|mv| mv.is(MoveKind::Promotion))
        .filter_map(|mv| mv.promotion())
        .collect();
    choices.sort_by_key(|&role| (-rules.worth(role), role.index()));
    choices.dedup();
    if rules.is_defined() && !choices.is_empty() {
        answer += "\nchoice ";
        answer.extend(choices.into_iter().map(|role| rules.role_letter(role)));
    }
    Some(answer)
}

/// A line of thought: the depth, the score, the centiseconds, the nodes and the moves.
pub(super) fn thought(position: &Position, report: &Report) -> String {
    let score = match report.score {
        Score::Centipawns(centipawns) => centipawns,
        Score::Mate(moves @ 1..) => MATE + moves,
        Score::Mate(moves) => moves - MATE,
    };
    let line = position.along(report.moves.iter().copied());
    let line: String = line.map(|(position, mv)| format!(" {}", write(&position, mv))).collect();
    let bound = match report.bound {
        Bound::Exact => "",
        Bound::Lower => "!",
        Bound::Upper => "?",
    };
    let (depth, time, nodes) = (report.depth, report.elapsed.as_millis() / 10, report.nodes);
    format!(
        "{depth} {score} {time} {nodes}{line}{}{bound}",
        if bound.is_empty() { "" } else { " " }
    )
}
