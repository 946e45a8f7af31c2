//! Games, positions and moves as the page draws them. `web/types.js` describes each value.

use serde_json::{Map, Value, json};

use super::http::{Refusal, bad};
use crate::board::guide::Shape;
use crate::board::{CATALOGUE, Game, Man, Move, Position, Role, Rules, Square};
use crate::notation::coordinate::{self, Castling};
use crate::notation::pgn::Outcome;
use crate::notation::{fen, san};
use crate::search::Strength;

/// Every named game, with what the page needs to explain it and to combine it with others.
pub(super) fn catalogue() -> Result<Value, Refusal> {
    let names = |keep: &dyn Fn(Rules) -> bool| -> Vec<&str> {
        CATALOGUE.iter().filter(|other| keep(other.rules)).map(|other| other.name).collect()
    };
    let mut games = Vec::new();
    for entry in CATALOGUE {
        let (rules, diagram) = (entry.rules, &entry.diagram);
        games.push(json!({
            "name": entry.name,
            "title": entry.title,
            "sentence": entry.sentence,
            "credit": entry.guide.credit,
            "includes": names(&|other| rules.includes(other)),
            "clashes": names(&|other| rules.join(other).is_err()),
            "isBasic": entry.is_basic(),
            "diagram": {
                "position": game(&Game::new(fen::read(rules, diagram.fen).map_err(bad)?)),
                "corner": diagram.corner.to_string(),
                "focus": name(diagram.focus),
            },
        }));
    }
    Ok(json!({ "games": games, "maxLevel": Strength::MAX_LEVEL }))
}

/// The last position of `game`, and all that can happen in it.
pub(super) fn game(game: &Game) -> Value {
    let position = game.position();
    let (rules, turn, moves) = (position.rules(), position.turn(), position.legal_moves());
    let men = position.men().map(|(square, it)| (square.to_string(), man(rules, it)));
    let king = position.men().find(|&(_, it)| it == Role::King.of(turn)).map(|(square, _)| square);
    let objections = position.objections().into_iter();
    let objections = objections
        .map(|it| json!({ "from": name(it.from), "to": name(it.to), "reason": it.reason }));
    let is_forced = position.in_setup() && moves.len() == 1;
    json!({
        "fen": fen::write(position),
        "turn": turn.to_string(),
        "men": men.collect::<Map<_, _>>(),
        "unplaced": position.unplaced().into_iter().map(|it| man(Rules::CHESS, it)).collect::<Value>(),
        "check": name(king.filter(|_| position.in_check())),
        "automatic": if position.coin_is_due() { Some("coin") } else { is_forced.then_some("forced") },
        "moves": moves.iter().map(|&mv| option(position, mv, &moves)).collect::<Value>(),
        "objections": objections.collect::<Value>(),
        "ending": game.ending().map(|cause| ending(Outcome::of(game), &format!("by {cause}"))),
        "timeout": match position.winner_on_time() {
            Some(winner) => ending(Outcome::Win(winner), "on time"),
            None => ending(Outcome::Draw, "by timeout against a bare king"),
        },
    })
}

pub(super) fn ending(outcome: Outcome, how: &str) -> Value {
    let what = match outcome {
        Outcome::Win(side) => side.fold_wb("White wins", "Black wins"),
        _ => "Draw",
    };
    json!({ "result": outcome.to_string(), "reason": format!("{what} {how}").trim_end() })
}

fn name(square: Option<Square>) -> Option<String> {
    square.map(|square| square.to_string())
}

fn man(rules: Rules, man: Man) -> Value {
    let mut value = json!({ "color": man.color().to_string(), "role": man.role().name() });
    if let Some(badge) = rules.badge(man) {
        value["badge"] = json!({ "number": badge.number, "meaning": badge.meaning });
    }
    value
}

/// A legal move, with the squares that choose it and what it changes, so that it shows at once.
fn option(position: &Position, mv: Move, legal: &[Move]) -> Value {
    let (next, landing) = (position.after(mv), mv.destination());
    let is_rival = |other: &Move| other.from() == mv.from() && other.to() == landing;
    let mut targets = vec![mv.to().to_string()];
    if landing != mv.from() && !legal.iter().any(is_rival) {
        targets.push(landing.to_string());
    }
    let changed =
        Square::ALL.into_iter().filter(|&square| next.man_at(square) != position.man_at(square));
    let change = |square: Square| {
        (square.to_string(), next.man_at(square).map(|it| man(next.rules(), it)).into())
    };
    json!({ "ply": ply(position, mv), "targets": targets, "changes": changed.map(change).collect::<Map<_, _>>() })
}

/// A legal move as the list of moves keeps it.
pub(super) fn ply(position: &Position, mv: Move) -> Value {
    let stays = mv.destination() == mv.from();
    json!({
        "uci": coordinate::write(position, mv, Castling::Usual),
        "san": san::write(position, mv),
        "spoken": spoken(position, mv),
        "color": position.turn().to_string(),
        "number": position.fullmoves(),
        "from": name((!position.in_setup()).then_some(mv.from())),
        "to": if stays { mv.to() } else { mv.destination() }.to_string(),
        "role": mv.promotion().or(mv.dropped()).map(Role::name),
        "shape": position.mark(mv).map(|mark| match mark.shape {
            Shape::Arc => "arc",
            Shape::BothWays => "both-ways",
        }),
    })
}

/// The move in words, for a screen reader.
fn spoken(position: &Position, mv: Move) -> String {
    let (side, to) = (position.turn(), mv.to());
    let mut text = if let Some(role) = mv.dropped() {
        format!("{side} {} placed on {to}", role.name())
    } else if let Some(wing) = mv.castling_side() {
        format!("{side} castles {}", if wing.is_king_side() { "kingside" } else { "queenside" })
    } else {
        let verb = match position.captured(mv) {
            Some(victim) => &format!("takes {} on", victim.name()),
            None => position.mark(mv).map_or("to", |mark| mark.verb),
        };
        format!("{side} {} {} {verb} {to}", position.mover(mv).role().name(), mv.from())
    };
    if let Some(role) = mv.promotion() {
        text += &format!(", promotes to {}", role.name());
    }
    if position.after(mv).in_check() {
        text += ", check";
    }
    text
}
