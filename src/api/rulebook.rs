//! Games from a file: which of them load, and how one is played.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Refusal, bad, line, view};
use crate::board::fairy::{Caption, Definition, PieceType, Region};
use crate::board::{CATALOGUE, Role, Rule, Rules};
use crate::notation::variants::Variants;
use crate::rulebook::{Portrait, departures, is_usual};

/// The games of one file.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct VariantList {
    games: Vec<GameCard>,
    refusals: Vec<String>,
}

/// A game that can be picked.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameCard {
    /// The name to ask for it by.
    game: String,
    title: String,
    sentence: String,
}

fn cards(variants: &Variants) -> Vec<GameCard> {
    let card = |(game, Caption { title, sentence, .. })| GameCard { game, title, sentence };
    variants.captions().map(card).collect()
}

pub(super) fn built_in() -> Vec<GameCard> {
    cards(Variants::built_in())
}

pub(super) fn list(file: &[u8]) -> Result<VariantList, Refusal> {
    let variants = Variants::from_bytes(file).map_err(bad)?;
    let refusals = variants.games().filter_map(|(name, cause)| Some(format!("{name}: {}", cause?)));
    Ok(VariantList { games: cards(&variants), refusals: refusals.collect() })
}

#[derive(Deserialize)]
pub(super) struct RulebookRequest {
    game: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Rulebook {
    #[serde(flatten)]
    card: GameCard,
    #[serde(flatten)]
    size: view::Size,
    credit: Option<String>,
    departures: Vec<String>,
    pieces: Vec<PieceCard>,
    /// Why it does not take an inventors' game, by that game's name.
    refusals: BTreeMap<&'static str, String>,
}

/// A piece on an open board, and the squares open to it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct PieceCard {
    man: view::Man,
    /// Only in a game from a file.
    betza: Option<String>,
    /// In centipawns.
    worth: i32,
    /// Where jumps are counted.
    height: Option<u8>,
    /// Whether it moves as the piece of chess that has its name.
    is_usual: bool,
    square: String,
    /// Pieces to hop over.
    screens: Vec<String>,
    moves: Vec<String>,
    first_moves: Vec<String>,
    captures: Vec<String>,
}

pub(super) fn rulebook(request: RulebookRequest) -> Result<Rulebook, Refusal> {
    let rules = line::rules(&request.game)?;
    let game = &rules.definition().ok_or_else(|| bad(format!("{rules} is no game from a file")))?;
    let in_play = game.army.iter().filter(|piece| piece.spec.arises);
    Ok(Rulebook {
        card: GameCard {
            game: rules.base().portable(),
            title: game.caption.title.clone(),
            sentence: game.caption.sentence.clone(),
        },
        size: rules.into(),
        credit: game.caption.credit.clone(),
        departures: departures(game),
        pieces: in_play.map(|piece| piece_card(rules, game, piece)).collect(),
        refusals: (CATALOGUE.iter())
            .filter_map(|it| Some((it.name, rules.base().join(it.rules).err()?.to_string())))
            .collect(),
    })
}

fn piece_card(rules: Rules, game: &Definition, piece: &PieceType) -> PieceCard {
    PieceCard {
        betza: Some(piece.spec.betza.clone()),
        height: rules.has(Rule::Nimble).then_some(piece.height),
        is_usual: is_usual(piece),
        ..card(rules, piece.role, Portrait::of(game, piece))
    }
}

/// The extra jumpers of Jack-be-Nimble Chess.
pub(super) fn jumpers() -> Vec<PieceCard> {
    let jumper = |role: Role| {
        let mut card = card(Rules::CHESS, role, Portrait::of_jumper(role));
        card.man.letter = Some(role.letter());
        card
    };
    Role::ALL.into_iter().filter(|role| role.is_extra()).map(jumper).collect()
}

fn card(rules: Rules, role: Role, drawn: Portrait) -> PieceCard {
    let names = |region: Region| region.squares().map(|it| it.to_string()).collect();
    PieceCard {
        man: view::bare_man(rules, role.of(drawn.color)),
        betza: None,
        worth: rules.worth(role),
        height: None,
        is_usual: false,
        square: drawn.square.to_string(),
        screens: names(drawn.screens),
        moves: names(drawn.moves),
        first_moves: names(drawn.first_moves),
        captures: names(drawn.captures),
    }
}
