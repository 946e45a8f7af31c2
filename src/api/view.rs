//! Positions and moves as the page draws them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::board::{self, Color, Game, Move, Role, Rules, Square, marks};
use crate::notation::coordinate::{self, Castling};
use crate::notation::pgn::Outcome;
use crate::notation::{fen, san};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Position {
    #[serde(flatten)]
    picture: Picture,
    fen: String,
    turn: Side,
    /// Empty, but in a set-up.
    unplaced: Vec<Man>,
    automatic: Option<Automatic>,
    moves: Vec<LegalMove>,
    objections: Vec<Objection>,
    ending: Option<Ending>,
    /// The ending if the side to move runs out of time.
    timeout: Ending,
}

/// A colour, as JSON has it.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Color"))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Side {
    White,
    Black,
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        color.fold_wb(Side::White, Side::Black)
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        Color::from_white(matches!(side, Side::White))
    }
}

/// All that a board needs if nobody moves on it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Picture {
    #[serde(flatten)]
    size: Size,
    /// By square.
    men: BTreeMap<String, Man>,
    /// The square of a king in check.
    check: Option<String>,
}

/// The size of a board.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Size {
    files: u8,
    ranks: u8,
}

impl From<Rules> for Size {
    fn from(rules: Rules) -> Size {
        Size { files: rules.files(), ranks: rules.ranks() }
    }
}

/// Why no player chooses a ply.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Automatic {
    Coin,
    Forced,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Man {
    color: Side,
    role: &'static str,
    /// In a game from a file, where the page may have no picture for the role.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    letter: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    badge: Option<Badge>,
}

/// A number that a piece wears.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Badge {
    number: u8,
    meaning: String,
}

/// Why a move is forbidden.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Objection {
    /// Null in a set-up.
    from: Option<String>,
    /// Null for every move of the piece that is not legal.
    to: Option<String>,
    reason: String,
}

/// A legal move, with the squares that choose it and what it changes, so that it shows at once.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Option"))]
struct LegalMove {
    ply: Ply,
    targets: Vec<String>,
    changes: BTreeMap<String, Option<Man>>,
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
    /// Null in a set-up.
    from: Option<String>,
    to: String,
    /// What is placed, or promoted to.
    role: Option<&'static str>,
    shape: Option<Shape>,
}

/// How a move is drawn, if it is no ordinary one.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
enum Shape {
    Arc,
    BothWays,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Ending {
    pub(crate) result: String,
    pub(crate) reason: String,
}

/// The last position of `game`, and all that can happen in it.
pub(crate) fn position(game: &Game) -> Position {
    let position = game.position();
    let (turn, moves) = (position.turn(), position.legal_moves());
    let objections = position.objections().into_iter();
    let is_forced = position.in_setup() && moves.len() == 1;
    Position {
        picture: picture(position),
        fen: fen::write(position),
        turn: turn.into(),
        unplaced: position
            .unplaced()
            .into_iter()
            .map(|it| bare_man(position.rules(), it))
            .collect(),
        automatic: match position.coin_is_due() {
            true => Some(Automatic::Coin),
            false => is_forced.then_some(Automatic::Forced),
        },
        moves: moves.iter().map(|&mv| legal_move(position, mv, &moves)).collect(),
        objections: objections
            .map(|it| Objection { from: name(it.from), to: name(it.to), reason: it.reason })
            .collect(),
        ending: ending_by_rules(game),
        timeout: match position.winner_on_time() {
            Some(winner) => ending(Outcome::Win(winner), "on time"),
            None => ending(Outcome::Draw, "by timeout against a bare king"),
        },
    }
}

pub(super) fn ending_by_rules(game: &Game) -> Option<Ending> {
    game.ending().map(|cause| ending(Outcome::of(game), &format!("by {cause}")))
}

pub(crate) fn picture(position: &board::Position) -> Picture {
    let king = position.king(position.turn());
    Picture {
        size: position.rules().into(),
        men: position
            .men()
            .map(|(square, it)| (square.to_string(), placed(position, it)))
            .collect(),
        check: name(king.filter(|_| position.in_check())),
    }
}

pub(crate) fn ending(outcome: Outcome, how: &str) -> Ending {
    let what = match outcome {
        Outcome::Win(side) => side.fold_wb("White wins", "Black wins"),
        _ => "Draw",
    };
    Ending { result: outcome.to_string(), reason: format!("{what} {how}").trim_end().into() }
}

pub(super) fn name(square: Option<Square>) -> Option<String> {
    square.map(|square| square.to_string())
}

fn man(rules: Rules, man: board::Man) -> Man {
    let badge = rules.badge(man).map(|it| Badge { number: it.number, meaning: it.meaning });
    Man { badge, ..bare_man(rules, man) }
}

pub(super) fn bare_man(rules: Rules, man: board::Man) -> Man {
    let letter = rules.is_defined().then(|| rules.role_letter(man.role()));
    Man { color: man.color().into(), role: rules.piece_name(man.role()), letter, badge: None }
}

/// Where checks are counted, a king wears the number of them that would lose its game.
fn placed(position: &board::Position, it: board::Man) -> Man {
    let shown = man(position.rules(), it);
    match position.checks_left(!it.color()).filter(|_| it.is(Role::King)) {
        Some(number) => {
            let meaning = format!("lost after {number} more of the other side's checks");
            Man { badge: Some(Badge { number, meaning }), ..shown }
        }
        None => shown,
    }
}

fn legal_move(position: &board::Position, mv: Move, legal: &[Move]) -> LegalMove {
    let (next, landing) = (position.after(mv), position.landing(mv));
    let is_rival = |other: &Move| other.from() == mv.from() && other.to() == landing;
    let mut targets = vec![mv.to().to_string()];
    if landing != mv.from() && !legal.iter().any(is_rival) {
        targets.push(landing.to_string());
    }
    let changed =
        position.rules().squares().filter(|&square| next.man_at(square) != position.man_at(square));
    let change =
        |square: Square| (square.to_string(), next.man_at(square).map(|it| placed(&next, it)));
    LegalMove { ply: ply(position, mv), targets, changes: changed.map(change).collect() }
}

pub(crate) fn ply(position: &board::Position, mv: Move) -> Ply {
    let landing = position.landing(mv);
    Ply {
        uci: coordinate::write(position, mv, Castling::Usual),
        san: san::write(position, mv),
        spoken: spoken(position, mv),
        color: position.turn().into(),
        number: position.fullmoves(),
        from: name((!position.in_setup()).then_some(mv.from())),
        to: if landing == mv.from() { mv.to() } else { landing }.to_string(),
        role: mv.promotion().or(mv.dropped()).map(|role| position.rules().piece_name(role)),
        shape: position.mark(mv).map(|mark| match mark.shape {
            marks::Shape::Arc => Shape::Arc,
            marks::Shape::BothWays => Shape::BothWays,
        }),
    }
}

/// Each ply of `game`.
pub(crate) fn plies(game: &Game) -> Vec<Ply> {
    game.plies().map(|(position, mv)| ply(&position, mv)).collect()
}

/// The move in words, for a screen reader.
fn spoken(position: &board::Position, mv: Move) -> String {
    let (side, to) = (position.turn(), mv.to());
    let name = |role| position.rules().piece_name(role);
    let mut text = if let Some(role) = mv.dropped() {
        format!("{side} {} placed on {to}", name(role))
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
        text += &format!(", promotes to {}", name(role));
    }
    if position.after(mv).in_check() {
        text += ", check";
    }
    text
}
