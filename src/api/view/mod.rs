//! Positions and moves as the page draws them.

mod men;
mod moves;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::board::{self, Color, Game, Rules, Square};
use crate::notation::fen;
use crate::referee::{Termination, Verdict};
pub(crate) use men::origin;
#[cfg(feature = "bindings")]
pub(crate) use men::stand_in;
use men::{Held, placed};
pub(super) use men::{Man, bare_man};
use moves::{LegalMove, Objection};
pub(crate) use moves::{Ply, plies, ply};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Position {
    #[serde(flatten)]
    picture: Picture,
    fen: String,
    turn: Side,
    /// Empty, but in a set-up.
    unplaced: Vec<Man>,
    /// The pieces that each side is down since the start, beyond what the other is.
    taken: Vec<Man>,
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
    /// Null in a game without hands.
    hands: Option<Vec<Held>>,
    /// The square of a piece in check.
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

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Ending {
    pub(crate) result: String,
    pub(crate) reason: String,
}

impl From<Verdict> for Ending {
    fn from(verdict: Verdict) -> Ending {
        Ending { result: verdict.outcome.to_string(), reason: verdict.to_string() }
    }
}

/// The last position of `game`, and all that can happen in it.
pub(crate) fn position(game: &Game) -> Position {
    let position = game.position();
    let (turn, moves) = (position.turn(), moves::legal_moves(position));
    Position {
        picture: picture(position),
        fen: fen::write(position),
        turn: turn.into(),
        unplaced: position
            .unplaced()
            .into_iter()
            .map(|it| bare_man(position.rules(), it))
            .collect(),
        taken: men::taken(game.start(), position),
        automatic: match position.coin_is_due() {
            true => Some(Automatic::Coin),
            false => position.forced_placement().map(|_| Automatic::Forced),
        },
        moves,
        objections: moves::objections(position),
        ending: Verdict::by_rules(game).map(Ending::from),
        timeout: Verdict::by_default(game, !turn, Termination::Time).into(),
    }
}

pub(crate) fn picture(position: &board::Position) -> Picture {
    Picture {
        size: position.rules().into(),
        men: position
            .men()
            .map(|(square, it)| (square.to_string(), placed(position, it)))
            .collect(),
        hands: men::hands(position),
        check: name(position.checked()),
    }
}

/// A move, and how it changes the picture.
#[cfg(feature = "server")]
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Frame {
    ply: Ply,
    changes: BTreeMap<String, Option<Man>>,
    hands: Option<Vec<Held>>,
    check: Option<String>,
}

#[cfg(feature = "server")]
pub(crate) fn frame((position, mv): (board::Position, board::Move)) -> Frame {
    let next = &position.after(mv);
    let (hands, check) = (men::hands(next), name(next.checked()));
    Frame { ply: ply(&position, mv), changes: moves::changes(&position, next), hands, check }
}

pub(super) fn name(square: Option<Square>) -> Option<String> {
    square.map(|square| square.to_string())
}
