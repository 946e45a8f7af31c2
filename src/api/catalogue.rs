//! The games that have names, and how each starts.

use serde::{Deserialize, Serialize};

use super::rulebook::{self, GameCard, PieceCard};
use super::{Refusal, bad, line, view};
use crate::board::{CATALOGUE, Game, Rules};
use crate::notation::{fen, variants};
use crate::search::Strength;

const FEATURED: [&str; 4] = ["jockey", "dynamic", "filesharing", "nimble"];

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Catalogue {
    games: Vec<NamedGame>,
    /// Those that are built in as a file.
    others: Vec<GameCard>,
    families: Vec<Family>,
    /// The pieces that a FEN may add to the games that count jumps.
    jumpers: Vec<PieceCard>,
    max_level: u32,
    /// The name of another engine that plays in our place.
    rival: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Family {
    title: &'static str,
    games: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct NamedGame {
    name: &'static str,
    title: &'static str,
    sentence: &'static str,
    /// Its inventor.
    credit: Option<&'static str>,
    /// The games whose rules it has, itself among them.
    includes: Vec<&'static str>,
    /// The games that it does not combine with.
    clashes: Vec<&'static str>,
    /// Whether it brings a rule of its own.
    is_basic: bool,
    /// Whether it is one of the four on the front page.
    is_featured: bool,
    diagram: Diagram,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Diagram {
    position: view::Position,
    corner: String,
    focus: Option<String>,
}

/// Every named game, with what the page needs to explain it and to combine it with others.
pub(super) fn catalogue(rival: Option<&str>) -> Result<Catalogue, Refusal> {
    let names = |keep: &dyn Fn(Rules) -> bool| -> Vec<&str> {
        CATALOGUE.iter().filter(|other| keep(other.rules)).map(|other| other.name).collect()
    };
    let mut games = Vec::new();
    for entry in CATALOGUE {
        let (rules, diagram) = (entry.rules, &entry.diagram);
        games.push(NamedGame {
            name: entry.name,
            title: entry.title,
            sentence: entry.sentence,
            credit: entry.credit,
            includes: names(&|other| rules.includes(other)),
            clashes: names(&|other| rules.join(other).is_err()),
            is_basic: entry.is_basic(),
            is_featured: FEATURED.contains(&entry.name),
            diagram: Diagram {
                position: view::position(&Game::new(fen::read(rules, diagram.fen).map_err(bad)?)),
                corner: diagram.corner.to_string(),
                focus: view::name(diagram.focus),
            },
        });
    }
    let families = variants::families();
    let families =
        families.map(|(title, names)| Family { title, games: names.collect() }).collect();
    Ok(Catalogue {
        games,
        others: rulebook::built_in(),
        families,
        jumpers: rulebook::jumpers(),
        max_level: Strength::MAX_LEVEL,
        rival: rival.map(String::from),
    })
}

#[derive(Deserialize)]
pub(super) struct StartRequest {
    game: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Start {
    game: String,
    title: String,
    fen: String,
}

pub(super) fn start(request: StartRequest) -> Result<Start, Refusal> {
    let rules = line::rules(&request.game)?;
    let fen = fen::write(&rules.random_start(&mut rand::rng()));
    Ok(Start { game: rules.portable(), title: rules.title(), fen })
}
