//! Moves as the page offers them, lists them and reads them out.

use std::collections::BTreeMap;

use serde::Serialize;

use super::men::{Man, bare_man, placed, slot};
use super::{Side, name};
use crate::board::{Game, Move, MoveKind, Position, Square, marks};
use crate::notation::coordinate::{self, Castling};
use crate::notation::san;

/// A legal move, with the squares that choose it and what it changes, so that it shows at once.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Option", optional_fields))]
pub(super) struct LegalMove {
    ply: Ply,
    /// Empty for a pass.
    targets: Vec<String>,
    changes: BTreeMap<String, Option<Man>>,
    /// What tells it from other moves between the same squares.
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<Choice>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Choice {
    man: Man,
    words: String,
    /// Where `man` enters, if it is gated.
    gate: Option<String>,
}

/// A legal move as the list of moves keeps it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Ply {
    uci: String,
    san: String,
    spoken: String,
    color: Side,
    number: u32,
    /// A square, or a hand's slot. Null in a set-up.
    from: Option<String>,
    to: String,
    /// What is placed, or promoted to.
    role: Option<&'static str>,
    shape: Option<Shape>,
    /// The squares that its explosion clears.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    blast: Option<Vec<String>>,
}

/// How a move is drawn, if it is no ordinary one.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Shape {
    Arc,
    BothWays,
}

/// Why a move is forbidden.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Objection {
    /// Null in a set-up.
    from: Option<String>,
    /// Null for every move of the piece that is not legal.
    to: Option<String>,
    reason: String,
}

pub(super) fn objections(position: &Position) -> Vec<Objection> {
    let rules = position.rules();
    let may_drop = rules.definition().and_then(|game| Some(game.hands.as_ref()?.may_drop));
    let mut held = position.in_hand();
    held.retain(|man| man.color() == position.turn());
    held.dedup();
    let to_drops = held.into_iter().map(|man| {
        let name = rules.piece_name(man.role());
        let reason = match (may_drop, position.in_check()) {
            (Some(true), true) => format!("You are in check, and no {name} can be dropped there."),
            (Some(true), false) => format!("The {name} cannot be dropped there."),
            _ => format!("The {name} enters when a piece first leaves your back rank."),
        };
        Objection { from: Some(slot(rules, man)), to: None, reason }
    });
    let to_moves = position.objections().into_iter();
    to_moves
        .map(|it| Objection { from: name(it.from), to: name(it.to), reason: it.reason })
        .chain(to_drops)
        .collect()
}

/// Of the moves between two squares, the last is the one to make without asking: the strongest
/// promotion, or else the plain move.
pub(super) fn legal_moves(position: &Position) -> Vec<LegalMove> {
    let mut moves = position.legal_moves();
    moves.sort_by_key(|mv| match mv.kind() {
        MoveKind::Promotion | MoveKind::PiecePromotion => 2,
        MoveKind::PieceDemotion => 0,
        _ => u8::from(mv.gated().is_none() && !mv.drops_promoted()),
    });
    moves.iter().map(|&mv| legal_move(position, mv, &moves)).collect()
}

fn legal_move(position: &Position, mv: Move, legal: &[Move]) -> LegalMove {
    let (next, landing) = (position.after(mv), position.landing(mv));
    let others_to = |to: Square| {
        let is_alike = move |it: &&Move| {
            (it.from(), it.to(), it.dropped()) == (mv.from(), to, mv.dropped()) && **it != mv
        };
        legal.iter().filter(is_alike)
    };
    let mut targets = Vec::from_iter((!mv.is(MoveKind::Pass)).then(|| mv.to().to_string()));
    if ![mv.from(), mv.to()].contains(&landing) && others_to(landing).next().is_none() {
        targets.push(landing.to_string());
    }
    let rivals: Vec<Move> = others_to(mv.to()).copied().collect();
    LegalMove {
        ply: ply(position, mv),
        targets,
        changes: changes(position, &next),
        choice: (!rivals.is_empty()).then(|| choice(position, mv, &rivals)),
    }
}

pub(super) fn changes(before: &Position, after: &Position) -> BTreeMap<String, Option<Man>> {
    let change =
        |square: Square| (square.to_string(), after.man_at(square).map(|it| placed(after, it)));
    changed(before, after).map(change).collect()
}

fn changed(before: &Position, after: &Position) -> impl Iterator<Item = Square> {
    before.rules().squares().filter(|&square| after.man_at(square) != before.man_at(square))
}

fn choice(position: &Position, mv: Move, rivals: &[Move]) -> Choice {
    let (rules, mover) = (position.rules(), position.mover(mv));
    let man = mv.promotion().or(mv.gated()).map_or(mover, |role| role.of(position.turn()));
    let name = rules.piece_name(man.role());
    let words = match mv.kind() {
        _ if mv.gated().is_some() => format!("gate {name} on {}", mv.gate()),
        MoveKind::Promotion => name.into(),
        MoveKind::PiecePromotion => format!("promote to {name}"),
        MoveKind::PieceDemotion => format!("turn back to {name}"),
        MoveKind::Drop => format!("drop as {name}"),
        _ if rivals.iter().any(|it| it.promotion().is_some()) => format!("stay {name}"),
        _ if rivals.iter().any(|it| it.gated().is_some()) => "gate nothing".into(),
        _ => spoken(position, mv),
    };
    let man = if mv.is(MoveKind::PiecePromotion) { man.promoted_from(mover.role()) } else { man };
    Choice { man: bare_man(rules, man), words, gate: mv.gated().map(|_| mv.gate().to_string()) }
}

pub(crate) fn ply(position: &Position, mv: Move) -> Ply {
    let (rules, landing) = (position.rules(), position.landing(mv));
    let from = match mv.dropped() {
        Some(role) => slot(rules, role.of(position.turn())),
        None => mv.from().to_string(),
    };
    Ply {
        uci: coordinate::write(position, mv, Castling::Usual),
        san: san::write(position, mv),
        spoken: spoken(position, mv),
        color: position.turn().into(),
        number: position.fullmoves(),
        from: (!position.in_setup()).then_some(from),
        to: if landing == mv.from() { mv.to() } else { landing }.to_string(),
        role: mv.promotion().or(mv.dropped()).map(|role| rules.piece_name(role)),
        shape: position.mark(mv).map(|mark| match mark.shape {
            marks::Shape::Arc => Shape::Arc,
            marks::Shape::BothWays => Shape::BothWays,
        }),
        blast: blast(position, mv),
    }
}

/// Each ply of `game`.
pub(crate) fn plies(game: &Game) -> Vec<Ply> {
    game.plies().map(|(position, mv)| ply(&position, mv)).collect()
}

fn blast(position: &Position, mv: Move) -> Option<Vec<String>> {
    position.captured(mv)?;
    position.rules().definition()?.blast.as_ref()?;
    let next = position.after(mv);
    let others = changed(position, &next).filter(|it| ![mv.from(), mv.to()].contains(it));
    Some([mv.to()].into_iter().chain(others).map(|it| it.to_string()).collect())
}

/// The move in words, for a screen reader.
fn spoken(position: &Position, mv: Move) -> String {
    let (side, to) = (position.turn(), mv.to());
    let name = |role| position.rules().piece_name(role);
    let mut text = if let Some(role) = mv.dropped() {
        let verb = if position.in_setup() { "placed" } else { "dropped" };
        let way = if mv.drops_promoted() { " promoted" } else { "" };
        format!("{side} {} {verb}{way} on {to}", name(role))
    } else if mv.is(MoveKind::Pass) {
        format!("{side} passes")
    } else if let Some(wing) = mv.castling_side() {
        format!("{side} castles {}", if wing.is_king_side() { "kingside" } else { "queenside" })
    } else {
        let verb = match position.captured(mv) {
            Some(victim) => &format!("takes {} on", name(victim)),
            None => position.mark(mv).map_or("to", |mark| mark.verb),
        };
        format!("{side} {} {} {verb} {to}", name(position.mover(mv).role()), mv.from())
    };
    if let Some(role) = mv.promotion() {
        let verb = if mv.is(MoveKind::PieceDemotion) { "turns back" } else { "promotes" };
        text += &format!(", {verb} to {}", name(role));
    }
    if let Some(role) = mv.gated() {
        text += &format!(", {} enters on {}", name(role), mv.gate());
    }
    if let Some(squares) = blast(position, mv) {
        text += &format!(", explosion on {}", squares.join(" "));
    }
    if position.after(mv).in_check() {
        text += ", check";
    }
    text
}
