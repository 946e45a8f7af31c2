//! Games from a file: which of them load, and how one is played.

use serde::{Deserialize, Serialize};

use super::{Refusal, bad, line, view};
use crate::board::defined::{Definition, Piece};
use crate::board::{Bitboard, DEFINED, Rule, Rules};
use crate::notation::variants::Variants;

#[derive(Serialize)]
pub(super) struct Shelf {
    games: Vec<GameCard>,
    refusals: Vec<String>,
}

/// A game that can be picked.
#[derive(Serialize)]
pub(super) struct GameCard {
    /// The name to ask for it by.
    game: String,
    title: String,
    sentence: String,
}

impl GameCard {
    fn of(game: &Definition) -> GameCard {
        let name = if game.is_built_in { &game.name } else { &game.portable };
        GameCard { game: name.clone(), title: game.title.clone(), sentence: game.sentence.clone() }
    }
}

pub(super) fn built_in() -> Vec<GameCard> {
    DEFINED
        .iter()
        .filter_map(|name| name.parse::<Rules>().ok()?.definition().map(GameCard::of))
        .collect()
}

pub(super) fn shelf(file: &[u8]) -> Result<Shelf, Refusal> {
    let variants = Variants::from_bytes(file).map_err(bad)?;
    let mut shelf = Shelf { games: Vec::new(), refusals: Vec::new() };
    for (name, refusal) in variants.games() {
        match refusal {
            Some(cause) => shelf.refusals.push(format!("{name}: {cause}")),
            None => shelf.games.extend(variants.definition(name).as_ref().map(GameCard::of)),
        }
    }
    Ok(shelf)
}

#[derive(Deserialize)]
pub(super) struct RulebookRequest {
    game: String,
}

#[derive(Serialize)]
pub(super) struct Rulebook {
    #[serde(flatten)]
    offer: GameCard,
    credit: Option<String>,
    departures: Vec<String>,
    pieces: Vec<Portrait>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Portrait {
    man: view::Man,
    betza: String,
    /// In centipawns.
    worth: i32,
    /// In Jack-be-Nimble Chess.
    height: Option<u8>,
    /// Whether it moves as the piece of chess that has its name.
    is_usual: bool,
    square: String,
    screens: Vec<String>,
    moves: Vec<String>,
    first_moves: Vec<String>,
    captures: Vec<String>,
}

pub(super) fn rulebook(request: RulebookRequest) -> Result<Rulebook, Refusal> {
    let rules = line::rules(&request.game)?;
    let game = rules.definition().ok_or_else(|| bad(format!("{rules} is no game from a file")))?;
    Ok(Rulebook {
        offer: GameCard::of(game),
        credit: game.credit.clone(),
        departures: game.departures(),
        pieces: game.army.iter().map(|piece| portrait(rules, game, piece)).collect(),
    })
}

fn portrait(rules: Rules, game: &Definition, piece: &Piece) -> Portrait {
    let drawn = game.portrait(piece);
    let names = |squares: Bitboard| squares.into_iter().map(|it| it.to_string()).collect();
    Portrait {
        man: view::bare_man(rules, piece.role.of(drawn.color)),
        betza: piece.betza.clone(),
        worth: piece.worth,
        height: rules.has(Rule::Nimble).then_some(piece.height),
        is_usual: piece.is_usual(),
        square: drawn.square.to_string(),
        screens: names(drawn.screens),
        moves: names(drawn.moves),
        first_moves: names(drawn.first_moves),
        captures: names(drawn.captures),
    }
}
