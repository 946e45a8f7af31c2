//! FEN and PGN, in and out. Text comes as the bytes of a file, in any encoding.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::line::{self, Line};
use super::{Refusal, bad, tree, view};
use crate::board::Rules;
use crate::notation::pgn::{self, Entry, MAX_TAGS, Outcome, Reader, Record, Tags, Tree};
use crate::notation::text::Lines;
use crate::notation::{decode, epd, excerpt, fen, notes};

/// The most that a file may hold once it is unpacked, as a request may.
const MAX_MEBIBYTES: u64 = 1;
/// More games than a request can hold, unless they are all but empty.
const MAX_LISTED: usize = 50_000;
/// The tags that tell the games of a file apart.
const LISTED_TAGS: [&str; 7] = ["White", "Black", "Event", "Round", "Date", "Variant", "Placement"];

enum Item {
    Fen(String),
    Game(Entry),
}

type Items<'a> = Box<dyn Iterator<Item = Result<Item, Refusal>> + 'a>;

/// The games of a PGN, or the positions of a text with a FEN or an EPD on each line.
fn items(bytes: &[u8]) -> Result<Items<'_>, Refusal> {
    let mut lines = Lines::new(bytes).map_err(bad)?;
    if !lines.advance_to_content().map_err(bad)? {
        return Err(bad("there is nothing to read: give a FEN or a PGN"));
    }
    let first = lines.line().split_whitespace().next().unwrap_or_default();
    // A result has two slashes, and a FEN that lacks a few ranks still deserves a FEN's error.
    let is_fen = first.matches('/').count() > 2 && first.starts_with(char::is_alphanumeric);
    if !is_fen {
        let entries = Reader::new(bytes).map_err(bad)?;
        return Ok(Box::new(entries.map(|entry| entry.map(Item::Game).map_err(bad))));
    }
    lines.hold();
    Ok(Box::new(std::iter::from_fn(move || {
        let found = lines.advance_to_content().map_err(bad);
        found.map(|found| found.then(|| Item::Fen(lines.line().into()))).transpose()
    })))
}

/// Values by the names of their tags.
type Row = BTreeMap<&'static str, String>;

#[derive(Serialize)]
pub(super) struct Listing {
    games: Vec<Row>,
    fault: Option<String>,
}

/// A row for each game. After the first, a fault ends the list but does not spoil it.
pub(super) fn list(file: &[u8]) -> Result<Listing, Refusal> {
    let (mut games, mut fault) = (Vec::new(), None);
    for item in items(&decode::inflate(file, MAX_MEBIBYTES).map_err(bad)?)? {
        match item {
            Ok(item) if games.len() < MAX_LISTED => games.push(row(item)),
            Ok(_) => fault = Some(format!("only the first {MAX_LISTED} games are listed")),
            Err(refusal) if games.is_empty() => return Err(refusal),
            Err(refusal) => fault = Some(refusal.to_string()),
        }
        if fault.is_some() {
            break;
        }
    }
    Ok(Listing { games, fault })
}

fn row(item: Item) -> Row {
    match item {
        Item::Fen(text) => {
            let id = text.split_once(" id \"").and_then(|(_, rest)| rest.split('"').next());
            let id = id.map(|id| ("Event", excerpt(id)));
            id.into_iter().chain([("FEN", excerpt(&text))]).collect()
        }
        Item::Game(entry) => {
            let tag = |name| Some((name, excerpt(entry.tags().get(name)?)));
            let tags = LISTED_TAGS.into_iter().filter_map(tag);
            tags.chain([("Result", entry.outcome().to_string())]).collect()
        }
    }
}

#[derive(Deserialize)]
pub(super) struct ReadRequest {
    index: Option<String>,
    /// The rules of a FEN, or of moves whose tags name none.
    game: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Read {
    game: String,
    title: String,
    fen: String,
    tags: Vec<(String, String)>,
    plies: Vec<view::Ply>,
    comments: BTreeMap<usize, String>,
    ending: Option<view::Ending>,
    is_cut_short: bool,
}

impl ReadRequest {
    fn find(self, file: &[u8]) -> Result<(Item, Rules), Refusal> {
        let rules = line::rules(self.game.as_deref().unwrap_or("chess"))?;
        let index = self.index.map_or(Ok(0), |text| text.parse());
        let index: usize = index.map_err(|_| bad("index must be a whole number"))?;
        let file = decode::inflate(file, MAX_MEBIBYTES).map_err(bad)?;
        let item = items(&file)?.nth(index);
        Ok((item.ok_or_else(|| bad(format!("there is no game with index {index}")))??, rules))
    }
}

/// One game of the list, whole. Any that has no tag to name its rules takes the request's.
pub(super) fn read_tree(file: &[u8], request: ReadRequest) -> Result<tree::Annotated, Refusal> {
    let (item, rules) = request.find(file)?;
    let entry = match item {
        Item::Fen(text) => return position_as_tree(&epd::read(rules, &text).map_err(bad)?),
        Item::Game(entry) => entry,
    };
    let is_named = ["Variant", "Placement"].into_iter().any(|tag| entry.tags().get(tag).is_some());
    let rules = if is_named { entry.rules().map_err(bad)? } else { rules };
    let (_, repairs) = entry.start(rules).map_err(bad)?;
    let mut notes: Vec<String> = notes(&repairs).collect();
    notes.extend(entry.is_unplayed().then(|| "this game was not played".into()));
    tree::describe(&entry.tree_as(rules).map_err(bad)?, notes)
}

/// EPD's `id` names the position, and its other operations become a comment.
fn position_as_tree(record: &epd::Record) -> Result<tree::Annotated, Refusal> {
    let mut tree = Tree::from(&record.game().map_err(bad)?);
    for (opcode, operands) in &record.operations {
        match opcode.as_str() {
            "id" => tree.tags.set("Event", operands.join(" ")),
            "moves" => {}
            _ => tree[Tree::ROOT].comments.push(format!("{opcode} {};", operands.join(" "))),
        }
    }
    tree::describe(&tree, notes(&record.repairs).collect())
}

/// The main line of one game of the list.
pub(super) fn read(file: &[u8], request: ReadRequest) -> Result<Read, Refusal> {
    let (item, rules) = request.find(file)?;
    let record = match item {
        Item::Fen(text) => {
            Record::new(epd::read(rules, &text).and_then(|record| record.game()).map_err(bad)?)
        }
        Item::Game(entry) if entry.tags().iter().next().is_none() => {
            entry.record_as(rules).map_err(bad)?
        }
        Item::Game(entry) => entry.record().map_err(bad)?,
    };
    let (game, start) = (&record.game, record.game.start());
    line::check_length(game.moves().len())?;
    // The rules' own endings come with the last position, and with their cause.
    let is_decided_otherwise = ![Outcome::Unknown, Outcome::of(game)].contains(&record.outcome);
    Ok(Read {
        game: start.rules().portable(),
        title: start.rules().title(),
        fen: fen::write(start),
        tags: record.tags.iter().map(|(name, value)| (name.into(), value.into())).collect(),
        plies: view::plies(game),
        comments: record.comments,
        ending: is_decided_otherwise.then(|| view::ending(record.outcome, "")),
        is_cut_short: record.is_cut_short,
    })
}

#[derive(Deserialize)]
pub(super) struct PgnRequest {
    #[serde(flatten)]
    line: Line,
    #[serde(default)]
    tags: Vec<(String, String)>,
    /// Each under the number of plies before it.
    #[serde(default)]
    comments: BTreeMap<usize, String>,
    /// In place of the moves and their comments.
    steps: Option<Vec<tree::Step<String>>>,
    result: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Pgn {
    pgn: String,
}

pub(super) fn write(request: PgnRequest) -> Result<Pgn, Refusal> {
    let game = request.line.replay()?;
    if request.tags.len() > MAX_TAGS {
        return Err(bad(format!("the game has over {MAX_TAGS} tags")));
    }
    let unknown = || bad("result must be 1-0, 0-1, 1/2-1/2 or *");
    let outcome =
        request.result.map(|text| Outcome::read(&text).ok_or_else(unknown)).transpose()?;
    let mut tags = Tags::default();
    for (name, value) in request.tags {
        tags.set(&name, value);
    }
    let pgn = if let Some(steps) = request.steps {
        let mut tree = tree::grow(&game, steps)?;
        (tree.tags, tree.outcome) = (tags, outcome.unwrap_or(tree.outcome));
        pgn::write_tree(&tree)
    } else {
        let outcome = outcome.unwrap_or(Outcome::of(&game));
        pgn::write(&Record { tags, outcome, comments: request.comments, ..Record::new(game) })
    };
    Ok(Pgn { pgn })
}
